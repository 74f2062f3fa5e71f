"""The lines around a table: titles above it, and footnotes below it.

A line is taken off only if it cannot be a row. A damaged row stays, and is then refused by name.
"""

from __future__ import annotations

import itertools
import re
from dataclasses import replace

from minimax.base.errors import InputError, show
from minimax.core.gains import warn
from minimax.tables.cells import is_amount
from minimax.tables.delimited import SEPARATORS
from minimax.tables.grid import Grid, IsEntry, Row, without_empty_columns

# What a footnote has and a label lacks: a mark first, a colon, a full stop, or four words.
_PROSE = re.compile(r"^[*†(]|:( |$)|\w{3}\.$|(\S+ +){3}\S")


def table_alone(grid: Grid, is_entry: IsEntry) -> Grid:
    """The grid without its titles and footnotes. The titles' text moves to ``titles``."""
    rows = _without_footnotes(grid, is_entry)
    rows = _without_margin(rows, is_entry)
    start = _Titles(grid, rows, is_entry).count()
    titles = [" ".join(row.filled) for row in rows[:start]]
    rows = rows[start:]
    if len(rows) < len(grid.rows):
        rows = without_empty_columns(rows)
    return replace(grid, rows=rows, titles=(*grid.titles, *titles))


def _without_margin(rows: list[Row], is_entry: IsEntry) -> list[Row]:
    """Drop the columns on the left that hold only titles, and move those into the first column."""

    def is_lone_text(row: Row) -> bool:
        return len(row.filled) == 1 and not is_entry(row.filled[0])

    starts = [row.cells.index(row.filled[0]) for row in rows if not is_lone_text(row)]
    margin = min(starts, default=0)
    if margin == 0:
        return rows
    return [
        replace(row, cells=row.filled if any(row.cells[:margin]) else row.cells[margin:])
        for row in rows
    ]


def _without_footnotes(grid: Grid, is_entry: IsEntry) -> list[Row]:
    rows = grid.rows
    end = len(rows)  # the table ends with the last row that has an entry in its place
    while end > 0 and not _has_entries(rows[end - 1], is_entry):
        end -= 1
    if end == 0 or end == len(rows):
        return rows

    last = rows[end - 1]
    usual_step = last.line - rows[end - 2].line if end > 2 else 1
    is_set_apart = rows[end].line - last.line > usual_step
    doubtful = []
    for row in rows[end:]:
        text = " ".join(row.filled)
        if text.startswith("#"):
            # Below the labels #1 and #2, the line "#3,," is a row.
            is_label = last.cells[0].startswith("#") and not re.match("#( |$)", text)
            if is_label and (len(row.cells) > 1 or text[1].isdigit()):
                return rows
        elif len(row.filled) == len(last.filled) or _hides_a_row(text, last, is_entry):
            return rows
        elif not is_set_apart:
            if not _PROSE.search(text):
                return rows
            doubtful.append(row)
    for row in doubtful:
        warn(
            f"{grid.name}, line {row.line}: {show(' '.join(row.filled))} has no entries, so it was "
            "left out as a footnote. An empty line above it marks it as one."
        )
    return rows[:end]


def _has_entries(row: Row, is_entry: IsEntry) -> bool:
    if row.cells[0].startswith("#"):
        # A comment may mention numbers, but not in the first cell that it fills after its mark.
        return any(map(is_entry, row.filled[1:2]))
    return any(map(is_entry, row.filled))


def _hides_a_row(text: str, model: Row, is_entry: IsEntry) -> bool:
    """Whether a lone text is a row like `model`, with a stray quote or the wrong separator."""
    if re.search(r"\d", text) and not re.search(r"[^\W\d]", text):
        return True  # figures without a letter
    has_labels = not is_entry(model.filled[0])
    for line, separator in itertools.product(text.splitlines(), SEPARATORS):
        cells = [cell for part in line.split(separator) if (cell := part.strip(' "'))]
        if len(cells) < 2 or not all(map(is_amount, cells[1:])):
            continue
        if is_amount(cells[0]):
            return True
        # "Table 1" and "Losses, 2024" are titles, and so is "Results 2023 2024" unless it fits.
        reads_as_prose = separator == " " or separator + " " in line
        fits = len(cells) == len(model.filled) > 2 or len(cells) > 3
        if has_labels and (fits or not reads_as_prose):
            return True
    return False


class _Titles:
    """Tells the lines above the header from the header and the rows."""

    def __init__(self, grid: Grid, rows: list[Row], is_entry: IsEntry) -> None:
        self._name = grid.name
        self._spaced = grid.separator == " "
        self._rows = rows
        self._width = len(rows[-1].cells)
        self._is_entry = is_entry

    def count(self) -> int:
        rows = self._rows
        count = 0
        while count + 1 < len(rows) and self._is_title(rows[count], rows[count + 1]):
            count += 1
        if not self._is_header(rows[count]):  # above a header, nothing can be a row
            for row in rows[:count]:
                self._check_not_a_row(row)
        return count

    def _check_not_a_row(self, row: Row) -> None:
        text = row.filled[0]
        if not text.startswith("# ") and _hides_a_row(text, self._rows[-1], self._is_entry):
            raise InputError(
                f"{self._name}, line {row.line}: {show(text)} looks like a row, but it is not "
                "split into cells like the others. Check its separators and quotes."
            )

    def _is_wordy(self, row: Row) -> bool:
        return not any(map(self._is_entry, row.cells))

    def _is_header(self, row: Row) -> bool:
        is_marked = self._is_wordy(row) or not row.cells[0] or row.indented
        is_full = len(row.filled) >= self._width - 1
        return is_marked and is_full and row is not self._rows[-1]

    def _is_title(self, row: Row, following: Row) -> bool:
        filled = row.filled
        if self._spans_columns(row, following):
            return True
        if not row.cells[0] or self._is_entry(row.cells[0]):
            return False
        if len(filled) == 1:
            return (self._width > 1 or self._is_wordy(following)) and not row.indented
        if self._is_header(following) and not all(map(self._is_entry, filled[1:])):
            # A comma or a space in a title splits it, by chance into as many cells as a row has.
            return len(filled) != self._width or self._spaced or self._width == 2
        could_be_header = len(filled) in (self._width - 1, self._width)
        is_short = 2 * len(filled) < self._width
        return self._is_wordy(row) and not could_be_header and (self._spaced or is_short)

    def _spans_columns(self, row: Row, following: Row) -> bool:
        """Whether a row names groups of columns, such as "Demand" above "Weak" and "Strong"."""
        groups = set(row.cells[1:]) - {""}
        columns = set(following.cells[1:]) - {""}
        return (
            0 < len(groups) < len(columns)
            and self._is_wordy(row)
            and self._is_header(following)
            and not following.indented
        )
