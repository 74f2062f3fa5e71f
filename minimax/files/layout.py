"""Which rows and columns of a grid are titles, labels and entries. What could be read in two ways is refused."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from minimax.files.grid import SEPARATORS, Grid, Row
from minimax.model.errors import InputError, show
from minimax.model.labels import Label, distinct_labels

LAYOUTS = ("both", "rows", "columns", "none")
_AXIS = re.compile(
    r"|.*[\\/].*|unnamed: 0|[dfh]|id|index|name|label|row|policy|arm|expert|"
    r"(loss|decision|décision|action|hypothes|distribution|prediction|guess|feedback|signal).*",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    cells: list[list[str]]
    lines: list[int]
    down: tuple[Label, ...] | None
    across: tuple[Label, ...] | None
    skipped: int

    def where(self, i: int, j: int) -> str:
        row, column = (
            index if labels is None else labels[index] for index, labels in ((i, self.down), (j, self.across))
        )
        return f"{self.grid.name}, line {self.lines[i]}: the entry in row {show(row)}, column {show(column)}"

    def describe(self) -> str:
        labelled = [name for name, labels in (("row", self.across), ("column", self.down)) if labels is not None]
        parts = [f"separated by {SEPARATORS[self.grid.separator]}"]
        parts.append(
            f"labels in the first {' and '.join(labelled)}" if labelled else "no labels, so every number is an entry"
        )
        if any(not isinstance(item, str) for item in (*(self.down or ()), *(self.across or ()))):
            parts[-1] += " (the numbers there are labels, not entries)"
        if self.skipped:
            parts.append(f"{self.skipped} title or comment line{'s' * (self.skipped > 1)} skipped")
        return ", ".join(parts)


def text_label(text: str) -> Label:
    return int(text) if re.fullmatch(r"0|-?[1-9]\d{0,17}", text, re.ASCII) else text


def lay_out(grid: Grid, is_entry: Callable[[str], bool], layout: str | None, width: int | None = None) -> Sheet:
    """`layout` says where the labels are, if the user did. `width` is the number of entries in a row, if known."""
    rows = _without_titles(grid, is_entry)
    head, body = rows[0], rows[1:]
    if head.cells[0] == "#" or head.cells[0].startswith("# "):  # NumPy writes its header as a comment
        names = ([head.cells[0][2:]] if head.cells[0][1:] else []) + head.cells[1:]
        if body and len(names) == len(body[0].cells) and all(is_entry(row.cells[0]) for row in body):
            head, layout = Row(head.line, names), layout or "columns"
    if body and len(head.cells) == len(body[0].cells) - 1 and layout in (None, "both"):  # as R and pandas print it
        named = not any(map(is_entry, head.cells)) and not any(is_entry(row.cells[0]) for row in body)
        if named or head.line in grid.indented or layout:
            head = Row(head.line, ["", *head.cells])
    rows = [head, *body]
    for row in body:
        if len(row.cells) != len(head.cells):
            raise InputError(
                f"{grid.name} is ragged: line {row.line}, which starts with {show(row.cells[0])}, has {len(row.cells)} "
                f"cells, but line {head.line} has {len(head.cells)}. Give every row the same length."
            )
    layout = layout or _guess(grid.name, rows, is_entry, width)
    top, left = int(layout in ("both", "columns")), int(layout in ("both", "rows"))
    if len(rows) <= top or len(head.cells) <= left:
        raise InputError(f"{grid.name} has labels but no entries. It needs at least one row and one column of them.")
    return Sheet(
        grid,
        [row.cells[left:] for row in rows[top:]],
        [row.line for row in rows[top:]],
        _labels([row.cells[0] for row in rows[top:]], f"The first column of {grid.name}") if left else None,
        _labels(head.cells[left:], f"The first row of {grid.name}") if top else None,
        len(grid.rows) - len(rows),
    )


def _labels(cells: list[str], name: str) -> tuple[Label, ...]:
    if "" in cells:
        raise InputError(
            f"{name} has an empty cell at position {cells.index('') + 1}, where a label belongs. Fill it in."
        )
    return distinct_labels(map(text_label, cells), name)


def _without_titles(grid: Grid, is_entry: Callable[[str], bool]) -> list[Row]:
    """Drop the lines above the header that cannot be part of the table, and comments below it."""
    rows = list(grid.rows)
    while len(rows) > 1 and rows[-1].cells[0].startswith("#") and not any(map(is_entry, rows[-1].cells[1:2])):
        rows.pop()
    width = len(rows[-1].cells)

    def is_wordy(row: Row) -> bool:
        return not any(map(is_entry, row.cells[1:])) and not is_entry(row.cells[0])

    start = 0
    while start + 1 < len(rows):
        row, following = rows[start], rows[start + 1]
        filled, text = sum(map(bool, row.cells)), bool(row.cells[0]) and not is_entry(row.cells[0])
        alone = text and filled == 1 and (width > 1 or is_wordy(following)) and row.line not in grid.indented
        header_next = is_wordy(following) or not following.cells[0] or following.line in grid.indented
        header_next = header_next and sum(map(bool, following.cells)) >= width - 1 and start + 2 < len(rows)
        sentence = text and not all(map(is_entry, filter(None, row.cells[1:] or ["."])))
        above_header = sentence and header_next and (filled != width or grid.separator == " " or width == 2)
        if not (
            alone
            or above_header
            or (
                sentence
                and is_wordy(row)
                and not width - 1 <= filled <= width
                and (filled < width / 2 or grid.separator == " ")
            )
        ):
            break
        start += 1
    return rows[start:]


def _guess(name: str, rows: list[Row], is_entry: Callable[[str], bool], width: int | None) -> str:
    corner, top, left = rows[0].cells[0], rows[0].cells[1:], [row.cells[0] for row in rows[1:]]
    words_above, words_beside = (any(cell and not is_entry(cell) for cell in cells) for cells in (top, left))
    if width is not None and len(top) + 1 == width:
        return "columns" if words_above or not is_entry(corner) else "none"
    if is_entry(corner):
        return "none"
    if width is not None and not words_above and not _AXIS.fullmatch(corner):
        return "rows"
    if not top:
        return "columns" if left else "none"
    if not corner and not words_above and not words_beside and not (_counts(top) and _counts(left)):
        raise InputError(
            f"{name} has an empty first cell, and numbers beside and below it. They could be labels or entries. "
            "Fill in the missing entry, or say --labels both."
        )
    if _AXIS.fullmatch(corner) or (words_above and words_beside):
        return "both"
    if words_above and len(set(left)) < len(left):
        return "columns"
    if not left:
        return "rows" if not words_above else "columns"
    if not words_above and not words_beside and _counts(top) and _counts(left):
        return "both"
    line, other = ("first column", "columns") if words_above else ("first row", "rows" if words_beside else "none")
    raise InputError(
        f"{name} starts with {show(corner)}, and its {line} holds numbers that could be labels or entries. Say "
        f"--labels both if they are labels and --labels {other} if not, or empty the first cell to mark a header."
    )


def _counts(cells: list[str]) -> bool:
    """Whether these look like numeric labels: whole numbers that rise."""
    labels = [text_label(cell) for cell in cells]
    numbers = [item for item in labels if isinstance(item, int)]
    return len(numbers) == len(labels) and numbers == sorted(set(numbers))
