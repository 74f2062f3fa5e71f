"""Tables, values and JSON on standard output."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from rich.cells import cell_len

from minimax.certificates.codec import encode
from minimax.core import display
from minimax.core.interval import Interval
from minimax.export.records import Record, bounds_text

GAP = "   "  # between columns

_LONGEST_RULE = 60  # dashes under a heading, so that one long cell does not flood the terminal
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # in a label, these would steer the terminal


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print padded columns. None is cut, so no digit is lost at a narrow terminal or in a pipe."""
    print(*table_lines([header], rows), sep="\n")


def table_lines(header: Sequence[Sequence[str]], rows: Sequence[Sequence[object]]) -> list[str]:
    """The lines of the `header`, a rule, and the rows."""
    lines = [[one_line(str(cell)) for cell in row] for row in (*header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines)]
    lines.insert(len(header), ["-" * min(width, _LONGEST_RULE) for width in widths])
    return [GAP.join(map(_padded, line, widths)).rstrip() for line in lines]


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - cell_len(cell))


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", text)


def bracketed(bounds: Interval) -> str:
    """Both ends, rounded outwards."""
    lower, upper = display.ends(bounds.lower, bounds.upper)
    return f"[{lower}, {upper}]"


def value_text(record: Record) -> str:
    """A value. One that is wide, or that a limit cut short, is marked as such."""
    if record.bounds is None:
        return ""
    wide = ", wide" if record.is_wide else ""
    if record.status != "ok":
        return f"in {bracketed(record.bounds)}{wide} (proved before a limit)"
    if record.bounds.exact is not None:
        return display.with_decimal(record.bounds.exact)
    if record.algebraic is not None:
        is_radical = "√" in str(record.algebraic)
        return f"{record.algebraic} ({record.bounds:.10g})" if is_radical else str(record.algebraic)
    return f"{record.bounds}{wide}"


def value_data(record: Record) -> dict[str, object]:
    """A value for JSON. What is usual, such as the status ``ok``, is left out."""
    data: dict[str, object] = dict(bounds_text(record.bounds)) if record.bounds else {}
    if record.algebraic is not None:
        data |= {
            "algebraic": str(record.algebraic),
            "polynomial": encode(record.algebraic.polynomial),
        }
    if record.scale != "per_round":
        data["scale"] = record.scale
    if record.status != "ok":
        data["status"] = record.status
    if record.is_wide:
        data["wide"] = True
    return data
