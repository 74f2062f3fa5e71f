"""Results in one form, whether they come as solutions, as a sweep's rows or as a DataFrame.

A `Record` is what the package works with. A `Row` is the same as plain data, for users and files.
"""

from __future__ import annotations

import math
import numbers
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from minimax.base.errors import InputError, LimitError, Message, MinimaxError, show
from minimax.base.frames import DataFrame, is_frame, read_frame
from minimax.base.numbers import rational
from minimax.base.text import from_text, to_text
from minimax.base.writing import utf8
from minimax.core import display
from minimax.core.algebraic import Algebraic
from minimax.core.decisions.counts import Horizon
from minimax.core.interval import Interval
from minimax.core.question import Question
from minimax.export.scales import CUSTOM, Scale, require_scale, rescaled
from minimax.problems.names import name_of
from minimax.routes import QUESTIONS
from minimax.solution import Solution

Row = dict[str, Any]
Group = Solution | Iterable["Solution | Row | Record"] | DataFrame
Results = Group | Mapping[Any, Group]

COLUMNS = (
    "problem",
    "kind",
    "options",
    "n",
    "value",
    "lower",
    "upper",
    "exact",
    "status",
    "reason",
)
EXTRAS = ("scale", "algebraic", "polynomial")  # the columns that only some rows have
TEXT_COLUMNS = ("problem", "kind", "options", "status", "reason")
# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", " ", "'")

_FLOAT_DIGITS = 17  # enough to tell any two floats apart
_WHOLE_FLOATS = 2**53  # from here on, a float may be the rounding of another whole number


@dataclass(frozen=True)
class Record:
    """One value, or the reason why there is none."""

    problem: str  # the game's name
    kind: str
    options: str  # in words
    n: Horizon
    bounds: Interval | None = None  # in units of `scale`; a job that hit a limit may have some
    status: str = "ok"  # or "limit", "failed" or "unchecked"
    reason: str | None = None
    scale: str = "per_round"
    game: tuple[Hashable, Hashable] | None = None  # a solution's problem and options
    is_named: bool = True  # otherwise `problem` only describes the game
    algebraic: Algebraic | None = None  # the value itself, if it is proved and irrational
    is_wide: bool = False  # whether a call with no tol stopped short of its aim
    seconds: float | None = None  # how long a sweep's job took
    key: str | None = None  # a sweep's digest of the job

    @classmethod
    def asked(cls, name: str, question: Question, bounds: Interval | None = None) -> Record:
        name = utf8(name).decode()  # as a file will hold it
        return cls(name, question.kind, ", ".join(question.setting()), question.n, bounds)

    @classmethod
    def of(cls, name: str, solution: Solution) -> Record:
        """The solution's value, without its strategies."""
        bounds = Interval(solution.lower, solution.upper, checked=solution.checked)
        return replace(
            cls.asked(name, solution._question, bounds),
            status="ok" if solution.checked else "unchecked",
            game=(solution.problem, solution.options),
            algebraic=solution.algebraic if solution.width and solution.checked else None,
        )

    @property
    def online(self) -> bool:
        """Whether the value, before it was scaled, is a regret per round."""
        return self.kind in QUESTIONS and QUESTIONS[self.kind].online

    @property
    def is_per_round(self) -> bool:
        """Whether the value, as it stands, is per round."""
        asked = QUESTIONS.get(self.kind)
        is_unscaled = self.scale == "per_round"
        return asked is not None and is_unscaled and "per round" in asked.title + asked.unit()

    @property
    def series(self) -> Hashable:
        """What the records of one curve, or of one column, have in common."""
        return self.problem, self.kind, self.options, self.game, self.key

    @property
    def value(self) -> float | None:
        """The midpoint, if there is one and a float can hold it."""
        if self.bounds is None or math.isinf(midpoint := _midpoint(self.bounds)):
            return None
        return midpoint

    def stopped_by(self, error: BaseException) -> Record:
        """The same record, marked as unfinished."""
        from_limit = isinstance(error, LimitError | MemoryError)
        text = error.message if isinstance(error, MinimaxError) else str(error)
        reason = Message(type(error).__name__, ": ", text)
        return replace(self, status="limit" if from_limit else "failed", reason=reason)

    def scaled(self, scale: Scale) -> Record:
        """The same value in other units."""
        if scale == self.scale:
            return self
        bounds = self.bounds and rescaled(self.bounds, self.n, self.scale, scale)
        name = CUSTOM if callable(scale) else scale
        return replace(self, scale=name, bounds=bounds, algebraic=None)

    def row(self) -> Row:
        """`COLUMNS`, and then whichever apply of a sweep's own two and the `EXTRAS`."""
        row: Row = dict.fromkeys(COLUMNS)
        row.update(problem=self.problem, kind=self.kind, options=self.options, n=self.n)
        row.update(status=self.status, reason=self.reason and str(self.reason))
        if self.bounds is not None:
            row.update(bounds_text(self.bounds), value=_midpoint(self.bounds))
        if self.key is not None:
            row.update(seconds=self.seconds, key=self.key)
        if self.scale != "per_round":
            row.update(scale=self.scale)
        if self.algebraic is not None:
            coefficients = ", ".join(map(to_text, self.algebraic.polynomial))
            row.update(algebraic=str(self.algebraic), polynomial=f"({coefficients})")
        return row


def bounds_text(bounds: Interval) -> dict[str, str | None]:
    """An interval with its fractions as strings."""
    exact = to_text(bounds.lower) if bounds.checked and not bounds.width else None
    return {"lower": to_text(bounds.lower), "upper": to_text(bounds.upper), "exact": exact}


def _midpoint(bounds: Interval) -> float:
    """The midpoint as a float. Past the range of floats it is infinite, and raises nothing."""
    return float(display.decimal((bounds.lower + bounds.upper) / 2, _FLOAT_DIGITS))


def records(results: Results, scale: Scale | None = None) -> list[Record]:
    """Read anything that `to_csv` takes, in units of `scale`.

    With ``None``, rows that all have one scale keep it, and anything else is per round.
    """
    found: list[Record] = []
    if isinstance(results, Mapping):
        for name, group in results.items():
            found += _group(group, str(name))
    else:
        found += _group(results, None)
    if scale is None:
        if len({record.scale for record in found}) == 1:
            return found
        scale = "per_round"
    require_scale(scale)
    return [record.scaled(scale) for record in found]


def by_series(found: Sequence[Record]) -> list[dict[Horizon, Record]]:
    """The records of each curve or column. A second value for one n opens another one."""
    series: dict[Hashable, dict[Horizon, Record]] = {}
    seen: Counter[Hashable] = Counter()
    for record in found:
        seen[record.series, record.n] += 1
        repeat = seen[record.series, record.n]
        series.setdefault((record.series, repeat), {})[record.n] = record
    return list(series.values())


def _group(group: object, name: str | None) -> Iterator[Record]:
    if is_frame(group):
        group = map(unescaped, read_frame(group, "results", limited=False).records())
    if isinstance(group, str) or not isinstance(group, Iterable):
        group = [group]
    for item in group:
        if isinstance(item, Record):
            yield item
        elif isinstance(item, Solution) and (known := name or name_of(item.problem)):
            yield Record.of(known, item)
        elif isinstance(item, Solution):
            yield replace(Record.of(repr(item.problem).strip("<>"), item), is_named=False)
        elif isinstance(item, Mapping) and set(COLUMNS) <= set(item):
            yield record_of(item)
        else:
            raise InputError(
                f"results has {show(item)}, but it must hold solutions or the rows of a sweep."
            )


def unescaped(row: Row) -> Row:
    """A row of a CSV file, without the apostrophes that kept its text from being run."""
    plain = dict(row)
    for column in TEXT_COLUMNS:
        text = row.get(column)
        if isinstance(text, str) and text[:1] == "'" and text[1:].startswith(FORMULA_STARTS):
            plain[column] = text[1:]
    return plain


def record_of(row: Mapping[str, Any]) -> Record:
    """Read a row, whose cells a reader of CSV may have turned into numbers, NaN or strings."""
    cells = {column: cell for column, cell in row.items() if not _is_missing(cell)}
    kind, scale = str(cells.get("kind")), cells.get("scale", "per_round")
    if scale != CUSTOM:
        require_scale(scale)
    n = _horizon(cells.get("n"), kind)
    status = str(cells.get("status"))
    bounds = None
    if status == "ok" or "lower" in cells:
        ends = _fraction(cells, "lower"), _fraction(cells, "upper")
        bounds = Interval(*ends, checked=status != "unchecked")
        if bounds.lower > bounds.upper:
            raise InputError("A row's bounds are in the wrong order.")
    algebraic = None
    if bounds is not None and "polynomial" in cells:
        terms = map(from_text, str(cells["polynomial"]).strip("()").split(", "))
        algebraic = Algebraic(tuple(map(int, terms)), bounds.lower, bounds.upper)
    return Record(
        algebraic=algebraic,
        problem=str(cells.get("problem", "")),
        kind=kind,
        options=str(cells.get("options", "")),
        n=n,
        bounds=bounds,
        status=status,
        reason=str(cells["reason"]) if "reason" in cells else None,
        scale=scale,
        seconds=float(rational(cells["seconds"], "seconds")) if "seconds" in cells else None,
        key=str(cells["key"]) if "key" in cells else None,
    )


def _horizon(cell: object, kind: str) -> Horizon:
    """A whole number or, for several samples, a tuple of them. A file has it as ``(10, 15)``."""
    if kind in QUESTIONS and QUESTIONS[kind].several_sizes:
        if isinstance(cell, str) and cell.startswith("(") and cell.endswith(")"):
            cell = [part.strip() for part in cell[1:-1].split(",")]
        if isinstance(cell, tuple | list):
            return tuple(_size(part, 0) for part in cell)
    return _size(cell, least=int(kind in QUESTIONS and QUESTIONS[kind].online))


def _size(cell: object, least: int) -> int:
    n = _fraction({"n": cell}, "n")
    if n.denominator != 1 or n < least:
        raise InputError(f"A row's n is {show(n)}, but it must be whole and at least {least}.")
    return int(n)


def _is_missing(cell: object) -> bool:
    """Whether a cell is empty: None, "", NaN or pandas' NA, depending on who read the file."""
    if isinstance(cell, float):
        return math.isnan(cell)
    if isinstance(cell, str):
        return not cell
    return cell is None or type(cell).__name__ == "NAType"


def _fraction(cells: Mapping[str, object], column: str) -> Fraction:
    """A cell as a fraction. pandas gives whole numbers as floats if their column has a gap."""
    cell = cells.get(column)
    if isinstance(cell, str):
        return from_text(cell)
    if isinstance(cell, numbers.Rational):
        return Fraction(int(cell.numerator), int(cell.denominator))
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < _WHOLE_FLOATS:
        return Fraction(int(cell))
    raise InputError(
        f"A row's {column} is {show(cell)}, but it must be exact, such as '2/5'. "
        "Read the file as text: pandas.read_csv(path, dtype=str)."
    )
