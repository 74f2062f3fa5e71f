"""The options that say how to read a table, and the refusal that asks for one of them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import flag, listed

LAYOUTS = ("both", "rows", "columns", "none")  # which of the two have labels
_CORNER = r"\$?([A-Z]{1,3})\$?([1-9]\d{0,8})"

Choice = str | Iterable[object] | None  # labels, ranges such as "Small:Large", or "all"
Advice = dict[str, str | bool]  # the options that ask for one reading


@dataclass
class Options:
    """The keywords of `read_table`, which says what each means."""

    decimal: str | None = None
    separator: str | None = None
    encoding: str | None = None
    labels: str | None = None
    sheet: str | None = None
    rows: Choice = None
    columns: Choice = None
    cells: str | None = None
    transpose: bool = False
    prior: str | None = None  # the label of a line of probabilities, which is no part of the game

    def __post_init__(self) -> None:
        flag(self.transpose, "transpose")
        for name, allowed in (("labels", LAYOUTS), ("decimal", (".", ","))):
            if vars(self)[name] is not None and str(vars(self)[name]) not in allowed:
                raise bad_option(name, vars(self)[name], f"it must be one of {show(allowed)}")
        for name in ("rows", "columns"):
            if not isinstance(vars(self)[name], str | None):  # an iterator serves only once
                vars(self)[name] = listed(vars(self)[name], name)

    def area(self) -> tuple[range, range] | None:
        """The lines of `cells`, counted from 1, and its columns, counted from 0."""
        if self.cells is None:
            return None
        if found := re.fullmatch(f"{_CORNER}:{_CORNER}", str(self.cells).strip().upper()):
            columns = range(column_index(found[1]), column_index(found[3]) + 1)
            return range(int(found[2]), int(found[4]) + 1), columns
        raise bad_option("cells", self.cells, "it must give two corners, such as 'B8:E11'")


class Doubt(InputError):
    """A refusal with the options for each reading. The keys of `readings` say what each means."""

    def __init__(self, question: str, readings: dict[str, Advice] | None = None) -> None:
        self.question, self.readings = question, readings or {}
        parts: list[str | Keyword] = [question]
        for i, (meaning, advice) in enumerate(self.readings.items()):
            parts.append(", or" if i else " Say")
            parts += [part for option in advice.items() for part in (" ", Keyword(*option))]
            parts.append(f" {meaning}")
        super().__init__(Message(*parts, "." if self.readings else ""))


def bad_option(name: str, value: object, rule: str) -> InputError:
    return InputError(Message(Keyword(name), f" is {show(value)}, but {rule}."))


def column_index(letters: str) -> int:
    """A spreadsheet column's position, where A is 0, Z is 25 and AA is 26."""
    return sum((ord(x) - ord("A") + 1) * 26**k for k, x in enumerate(reversed(letters))) - 1


def cell_name(line: int, column: int) -> str:
    """A cell as a spreadsheet names it, such as B8."""
    last = f"{chr(ord('A') + column % 26)}{line}"
    return last if column < 26 else cell_name(0, column // 26 - 1).removesuffix("0") + last
