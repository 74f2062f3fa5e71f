"""The two forms that a table takes while it is read: a `Grid` of cells, and then a `Sheet`."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from minimax.base.errors import InputError, LimitError, show
from minimax.base.limits import TABLE_CELLS
from minimax.core.labels import Label, distinct_labels
from minimax.tables.options import cell_name

IsEntry = Callable[[str], bool]  # whether a cell was meant as an entry, and not as a label

# The labels of a table with one column take as many cells as its entries, and a header 4 more.
MOST_CELLS = 2 * TABLE_CELLS + 4


class Stored(str):
    """What a workbook or a DataFrame stores as a number. No local way of writing applies to it."""


class Named(str):
    """The text of a DataFrame's label, which remembers the label itself."""

    label: Label


def text_label(text: str) -> Label:
    """A label as an int, if that prints the same and fits 64 bits, and otherwise as it stands."""
    if isinstance(text, Named):
        return text.label
    return int(text) if re.fullmatch(r"0|-?[1-9]\d{0,17}", text, re.ASCII) else str(text)


class Row(NamedTuple):
    line: int  # counted from 1, as a spreadsheet would show it
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)


@dataclass(frozen=True)
class Grid:
    """The rows and columns of a file that are not empty."""

    name: str
    rows: list[Row] = field(default_factory=list)
    columns: Sequence[int] = range(MOST_CELLS)  # where each column lies in the file, from 0
    separator: str | None = None
    layout: str | None = None  # where the labels are, if the source says so as a DataFrame can
    hidden: Container[tuple[str, int]] = ()  # such as ("row", 3)
    titles: tuple[str, ...] = ()  # what describes the entries, with the file's and sheet's names
    nearby: tuple[str, ...] = ()  # other text, which may or may not speak of them
    notes: tuple[str, ...] = ()  # how it was read, such as "separated by tabs"
    left_out: tuple[str, ...] = ()

    def with_rows(self, rows: Sequence[Row], columns: Container[int] = range(MOST_CELLS)) -> Grid:
        """The grid of these rows, in those of the file's `columns` where they hold anything."""
        filled = {j for row in rows for j, cell in enumerate(row.cells) if cell}
        used = [j for j in sorted(filled) if self.columns[j] in columns]
        if not used:
            raise InputError(f"{self.name} is empty where the table should be.")
        kept = (Row(line, [cells[j] for j in used if j < len(cells)]) for line, cells in rows)
        rows = [row for row in kept if any(row.cells)]
        return replace(self, rows=rows, columns=[self.columns[j] for j in used])


class Axis(NamedTuple):
    """The rows of a sheet, or its columns. Either is called a line."""

    noun: str
    places: Sequence[int]  # where each line lies in the file
    labels: Sequence[Label]  # 0, 1, 2, ... if the file has none
    is_named: bool

    def only(self, kept: Sequence[int]) -> Axis:
        places, labels = [self.places[i] for i in kept], [self.labels[i] for i in kept]
        return self._replace(places=places, labels=labels)


@dataclass(frozen=True)
class Sheet:
    """A rectangle of entries, still as text, with its labels."""

    grid: Grid  # from which it was cut
    cells: list[list[str]]
    rows: Axis
    columns: Axis
    decimal: str = "."  # the decimal mark of the cells

    def where(self, i: int, j: int) -> str:
        line, row, column = self.rows.places[i], self.rows.labels[i], self.columns.labels[j]
        cell = cell_name(line, self.columns.places[j])
        return f"{self.grid.name}, line {line}: {cell} in row {show(row)}, column {show(column)}"

    def part(self, rows: Sequence[int], columns: Sequence[int]) -> Sheet:
        cells = [[self.cells[i][j] for j in columns] for i in rows]
        down, across = self.rows.only(rows), self.columns.only(columns)
        return replace(self, cells=cells, rows=down, columns=across)

    def check_labels(self) -> None:
        for axis, edge in ((self.rows, "column"), (self.columns, "row")):
            name = f"The first {edge} of {self.grid.name}"
            if "" in axis.labels:
                raise InputError(f"{name} has an empty cell where a label belongs. Fill it in.")
            distinct_labels(axis.labels, name)


def check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise LimitError(f"The file has more than {TABLE_CELLS:,} cells, which is the limit.")
