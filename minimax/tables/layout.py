"""Which cells of a table are labels and which are entries. What is ambiguous is refused."""

from __future__ import annotations

import re
from dataclasses import replace

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.core import display
from minimax.core.labels import Label
from minimax.tables.grid import Grid, IsEntry, Row, Sheet
from minimax.tables.surroundings import table_alone

LAYOUTS = ("both", "rows", "columns", "none")  # which of the two have labels

# A corner that names the axis, and so marks the first row and column as labels.
_AXIS = re.compile(
    r"|.+\\.+|unnamed: 0|id|index|name|label"
    r"|(d[eé]cision|action|hypothes[ie]|prediction)s?( ?/.+)?",
    re.IGNORECASE,
)
REMARKS = re.compile(
    r"(remar[kq]|note|nota|comment|kommentar|bemerkung|description|observa)\w*", re.IGNORECASE
)


def text_label(text: str) -> Label:
    """A label as an int, if that prints the same and fits 64 bits, and otherwise as it stands."""
    if re.fullmatch(r"0|-?[1-9]\d{0,17}", text, re.ASCII):
        return int(text)
    return str(text)


def lay_out(grid: Grid, is_entry: IsEntry, layout: str | None, width: int | None = None) -> Sheet:
    """Split a grid into labels and entries.

    `layout` says where the labels are, if the user did. `width` is the number of entries in a
    row, if that is known.
    """
    if not (layout is None or (isinstance(layout, str) and layout in LAYOUTS)):
        rule = f" is {show(layout)}, but it must be one of {', '.join(LAYOUTS)}."
        raise InputError(Message(Keyword("labels"), rule))
    table = table_alone(grid, is_entry)
    rows, layout = _with_numpy_header(table, is_entry, layout)
    if len(rows) < len(table.rows):
        table = replace(table, titles=(*table.titles, " ".join(table.rows[0].cells)))
    rows = _with_corner(rows, is_entry, layout)
    rows = rectangular(rows, grid.name)
    if _has_units(rows, is_entry):
        table = replace(table, titles=(*table.titles, " ".join(rows[1].filled)))
        rows = [rows[0], *rows[2:]]
    doubts: tuple[str, ...] = ()
    if layout is None and width is None:
        rows, doubts = _with_labels_first(rows, is_entry)
    layout = layout or _guess(grid.name, rows, is_entry, width)

    sheet = split_off_labels(replace(table, rows=rows), layout)
    notes = sheet.notes
    if skipped := len(grid.rows) - len(rows):
        notes += (f"{display.count(skipped, 'title or comment line')} skipped",)
    return replace(sheet, notes=notes, doubts=sheet.doubts + doubts)


def split_off_labels(grid: Grid, layout: str) -> Sheet:
    """The sheet of a rectangular grid whose layout is known."""
    head = grid.rows[0]
    top = int(layout in ("both", "columns"))  # the number of rows that are labels
    left = int(layout in ("both", "rows"))
    body = grid.rows[top:]
    if not body or len(head.cells) <= left:
        raise InputError(
            f"{grid.name} has labels but no entries. "
            "It needs at least one row and one column of them."
        )
    down = tuple(text_label(row.cells[0]) for row in body) if left else None
    across = tuple(map(text_label, head.cells[left:])) if top else None

    note = {
        "both": "labels in the first row and column",
        "rows": "labels in the first column",
        "columns": "labels in the first row",
        "none": "no labels, so every number is an entry",
    }[layout]
    doubts = []
    if any(isinstance(item, int) for item in (*(down or ()), *(across or ()))):
        doubts.append("the numbers among the labels are labels, not entries")
    return Sheet(
        grid.name,
        cells=[row.cells[left:] for row in body],
        lines=[row.line for row in body],
        down=down,
        across=across,
        separator=grid.separator,
        titles=(*grid.titles, head.cells[0]) if layout == "both" else grid.titles,
        notes=(*grid.notes, note),
        doubts=tuple(doubts),
    )


def _with_numpy_header(
    grid: Grid, is_entry: IsEntry, layout: str | None
) -> tuple[list[Row], str | None]:
    """NumPy writes a header as a comment. It names the columns if it has a word for each."""
    head, *body = grid.rows
    is_comment = re.match("#( |$)", head.cells[0])
    if not (is_comment and body and all(is_entry(row.cells[0]) for row in body)):
        return grid.rows, layout
    names = head.cells[1:]
    if first_name := head.cells[0][2:]:
        names = [first_name, *names]
    if len(names) == len(body[0].cells):
        return [replace(head, cells=names), *body], layout or "columns"
    if grid.separator == " ":
        return body, layout
    return grid.rows, layout


def _with_corner(rows: list[Row], is_entry: IsEntry, layout: str | None) -> list[Row]:
    """R and pandas print a header without its corner. Put an empty one in."""
    head, *body = rows
    if not body or len(head.cells) != len(body[0].cells) - 1 or layout not in (None, "both"):
        return rows
    edge = [row.cells[0] for row in body]
    rows_are_named = not any(map(is_entry, edge)) or _counts_from(1, edge)
    columns_are_named = not any(map(is_entry, head.cells))
    if (rows_are_named and columns_are_named) or head.indented or layout == "both":
        return [replace(head, cells=["", *head.cells]), *body]
    return rows


def _counts_from(start: int, cells: list[str]) -> bool:
    return len(cells) > 1 and cells == [str(start + i) for i in range(len(cells))]


def rectangular(rows: list[Row], name: str) -> list[Row]:
    """Every row must be as long as the first, except that it may lack a last cell of remarks."""
    head = rows[0]
    width = len(head.cells)
    if REMARKS.fullmatch(head.cells[-1]):
        rows = [
            replace(row, cells=[*row.cells, ""]) if len(row.cells) == width - 1 else row
            for row in rows
        ]
    for row in rows:
        if len(row.cells) != width:
            raise InputError(
                f"{name} is ragged: line {row.line}, which starts with {show(row.filled[0])}, has "
                f"{display.count(len(row.cells), 'cell')}, but line {head.line} has {width}. "
                "Give every row the same length."
            )
    return rows


def _has_units(rows: list[Row], is_entry: IsEntry) -> bool:
    """Whether the line below the header gives units: it has neither a label nor a figure."""
    if len(rows) < 3 or rows[1].cells[0] or not rows[2].cells[0]:
        return False
    has_header = not any(map(is_entry, rows[0].cells))
    return has_header and not any(is_entry(c) or re.search(r"\d", c) for c in rows[1].filled)


def _with_labels_first(rows: list[Row], is_entry: IsEntry) -> tuple[list[Row], tuple[str, ...]]:
    """If the first column holds numbers and the second or last holds names, those are the labels.

    Returns the rows with the names first, and a note if anything moved.
    """
    head, *body = rows
    if len(body) < 2 or len(head.cells) < 2 or any(map(is_entry, head.cells)):
        return rows, ()
    first_column = [row.cells[0] for row in body]
    if not all(map(is_entry, first_column)):
        return rows, ()

    def holds_names(j: int) -> bool:
        cells = [row.cells[j] for row in body]
        are_words = all(cell[:1].isalpha() and not is_entry(cell) for cell in cells)
        return are_words and len(set(cells)) == len(cells) and not REMARKS.fullmatch(head.cells[j])

    is_numbering = _counts_from(0, first_column) or _counts_from(1, first_column)
    if is_numbering and len(head.cells) > 2 and holds_names(1):
        note = "a column that only numbers the rows was skipped"
        return [replace(row, cells=row.cells[1:]) for row in rows], (note,)
    if holds_names(-1) and not _AXIS.fullmatch(head.cells[0]):
        note = f"the last column was moved first, so {show(head.cells[0])} holds entries"
        return [replace(row, cells=[row.cells[-1], *row.cells[:-1]]) for row in rows], (note,)
    return rows, ()


def _guess(name: str, rows: list[Row], is_entry: IsEntry, width: int | None) -> str:
    """The layout, where the first row and column leave no real doubt."""
    corner, *top = rows[0].cells
    left = [row.cells[0] for row in rows[1:]]
    words_above = any(cell and not is_entry(cell) for cell in top)
    words_beside = any(cell and not is_entry(cell) for cell in left)
    names_the_axis = _AXIS.fullmatch(corner) is not None

    if len(top) + 1 == width:  # there is no room for a column of labels
        return "columns" if words_above or not is_entry(corner) else "none"
    if is_entry(corner):
        return "none"
    if width is not None and not words_above and not names_the_axis:
        return "rows"
    if not top:
        return "columns" if left else "none"
    if words_above and words_beside:
        return "both"

    only_numbers = not words_above and not words_beside
    numbered = only_numbers and (len(top) > 1 or top == ["0"]) and _are_labels(top, left)
    if not corner:
        if only_numbers and not numbered:
            raise InputError(
                Message(
                    f"{name} has an empty first cell, and numbers beside and below it. They could "
                    "be labels or entries. Fill in the missing entry, or say ",
                    Keyword("labels", "both"),
                    ".",
                )
            )
        return "both"
    if len(top) > 1 and (names_the_axis or (numbered and len(left) > 1)):
        return "both"
    if words_above and len(set(left)) < len(left):  # labels do not repeat
        return "columns"
    if not left:
        return "columns" if words_above else "rows"

    if words_above:
        edge, otherwise = "column", "columns"
    elif words_beside:
        edge, otherwise = "row", "rows"
    else:
        edge, otherwise = "row", "none"
    raise InputError(
        Message(
            f"{name} starts with {show(corner)}, and its first {edge} holds numbers that could be "
            "labels or entries. Say ",
            Keyword("labels", "both"),
            " if they are labels and ",
            Keyword("labels", otherwise),
            " if not, or empty the first cell to mark a header.",
        )
    )


def _are_labels(top: list[str], left: list[str]) -> bool:
    """Whether numbers on the two edges look like labels: both rise, or they are the same."""

    def rises(cells: list[str]) -> bool:
        if not all(re.fullmatch(r"-?\d+(\.\d+)?", cell, re.ASCII) for cell in cells):
            return False
        numbers = [float(cell) for cell in cells]
        return numbers == sorted(set(numbers))

    are_the_same = sorted(set(top)) == sorted(top) == sorted(left)
    return (rises(top) and rises(left)) or are_the_same
