"""The two forms that a table takes while it is read: a `Grid` of cells, and then a `Sheet`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from minimax.base.errors import InputError, LimitError, show
from minimax.base.limits import TABLE_CELLS
from minimax.core.labels import Label, distinct_labels

IsEntry = Callable[[str], bool]  # whether a cell was meant as an entry, and not as a label

# The labels of a table with one column take as many cells as its entries, and a header 4 more.
MOST_CELLS = 2 * TABLE_CELLS + 4


class Stored(str):
    """A number that the file stores as one, so no local way of writing numbers applies to it."""


@dataclass(frozen=True)
class Row:
    line: int  # counted from 1
    cells: list[str]
    indented: bool = False  # whether it starts with a space, in a file where spaces separate

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Grid:
    """The rows of a file that are not empty."""

    name: str
    rows: list[Row]
    separator: str | None  # None in a workbook
    notes: tuple[str, ...]  # how it was read, such as "separated by tabs"
    titles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sheet:
    """A rectangle of entries, still as text, with its labels."""

    name: str
    cells: list[list[str]]
    lines: list[int]  # the line of each row
    down: tuple[Label, ...] | None  # the labels of the rows
    across: tuple[Label, ...] | None  # the labels of the columns
    separator: str | None = None
    titles: tuple[str, ...] = ()  # the text above the table and in its corner
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # notes that the user should check

    def where(self, i: int, j: int) -> str:
        row = i if self.down is None else self.down[i]
        column = j if self.across is None else self.across[j]
        return (
            f"{self.name}, line {self.lines[i]}: "
            f"the entry in row {show(row)}, column {show(column)}"
        )

    def with_rows(self, kept: Sequence[int]) -> Sheet:
        """Only these rows. If they have no labels, they are named by their old positions."""
        labels = self.down or range(len(self.cells))
        return replace(
            self,
            cells=[self.cells[i] for i in kept],
            lines=[self.lines[i] for i in kept],
            down=tuple(labels[i] for i in kept),
        )

    def with_columns(self, kept: Sequence[int]) -> Sheet:
        """Only these columns. If they have no labels, they are named by their old positions."""
        labels = self.across or range(len(self.cells[0]))
        return replace(
            self,
            cells=[[row[j] for j in kept] for row in self.cells],
            across=tuple(labels[j] for j in kept),
        )

    def check_labels(self) -> None:
        for labels, edge in ((self.down, "column"), (self.across, "row")):
            if labels is None:
                continue
            name = f"The first {edge} of {self.name}"
            if "" in labels:
                raise InputError(
                    f"{name} has an empty cell at position {labels.index('') + 1}, "
                    "where a label belongs. Fill it in."
                )
            distinct_labels(labels, name)


def check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise LimitError(
            f"The file has more than {TABLE_CELLS:,} cells, which is the limit. "
            "Use a smaller table."
        )


def without_empty_columns(rows: list[Row]) -> list[Row]:
    width = max(len(row.cells) for row in rows)
    if any(len(row.filled) == width for row in rows):
        return rows
    used = {j for row in rows for j, cell in enumerate(row.cells) if cell}
    return [
        replace(row, cells=[cell for j, cell in enumerate(row.cells) if j in used]) for row in rows
    ]
