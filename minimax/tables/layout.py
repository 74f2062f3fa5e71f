"""Which cells of a table are labels and which are entries."""

from __future__ import annotations

import contextlib
import re
import string
from dataclasses import replace

from minimax.base.errors import InputError, show
from minimax.base.numbers import looks_numeric, rational
from minimax.tables import cells
from minimax.tables.choice import positions
from minimax.tables.grid import Axis, Grid, IsEntry, Row, Sheet, text_label
from minimax.tables.options import Choice, Doubt, Options
from minimax.tables.surroundings import table_alone

# A corner that can only name an axis, and so marks the first row and column as labels.
_AXIS = re.compile(
    r"(?i)|.+\\.+|unnamed: 0|#|no\.|id|index|name|label"
    r"|(d[eé]cision|action|hypothes[ie]|prediction)s?( ?/.+)?"
)
# A corner that probably does. It settles nothing, but it keeps a doubt open.
_LIKELY_AXIS = re.compile(
    r"(?i)((plan|order|option|alternative|choice|strateg(y|ie)|quantit(y|ie)|qty|size|stock|price"
    r"|bid|demand|supply|state|scenario|year|unit|level|capacity|production|number|amount|dose)"
    r"s?[ _]?)+(\(.*\)|of .+|\w+ed)?|[^\d/]+/[^\d/]+"
)
REMARKS = re.compile(
    r"(?i)(remark|remarque|note|nota|comment|commentaire|comentario|description|observation)s?"
    r"|kommentare?|(be|an)merkung(en)?|observaci[oó]n(es)?"
)


def names_an_axis(heading: str) -> bool:
    return bool(_AXIS.fullmatch(heading) or _LIKELY_AXIS.fullmatch(heading))


def lay_out(
    grid: Grid, options: Options, is_entry: IsEntry = cells.is_entry, width: int | None = None
) -> Sheet:
    """Split a grid into labels and entries. `width` is the number of entries in a row, if known."""
    grid = table_alone(grid, options, is_entry)
    layout = options.labels or grid.layout
    grid = rectangular(grid, layout, is_entry)
    if options.labels is None:
        grid = _without_row_numbers(grid, is_entry)
    return split_off_labels(grid, layout or _layout(grid, options, is_entry, width))


def split_off_labels(grid: Grid, layout: str) -> Sheet:
    """The sheet of a rectangular grid whose layout is known."""
    top, left = layout in ("both", "columns"), layout in ("both", "rows")
    head, body = grid.rows[0].cells, grid.rows[top:]
    if not body or len(head) <= left:
        raise InputError(f"{grid.name} has labels but no entries.")
    down = [text_label(row.cells[0]) for row in body] if left else range(len(body))
    across = [text_label(cell) for cell in head[left:]] if top else range(len(head) - left)
    edges = " and ".join(["row"] * top + ["column"] * left)
    grid = replace(
        grid,
        titles=(*grid.titles, *head) if top else grid.titles,
        nearby=(*grid.nearby, *(row.cells[0] for row in body if left)),
        notes=(*grid.notes, f"labels in the first {edges}" if edges else "no labels"),
    )
    rows = Axis("row", [row.line for row in body], down, left)
    columns = Axis("column", grid.columns[left:], across, top)
    return Sheet(grid, [row.cells[left:] for row in body], rows, columns)


def rectangular(grid: Grid, layout: str | None, is_entry: IsEntry) -> Grid:
    """Every row at the length of the first. It may lack only a last remark, or all its entries."""
    head, *body = grid.rows
    if layout == "both" and body and len(head.cells) == len(body[0].cells) - 1:
        head = Row(head.line, ["", *head.cells])  # R writes no corner
    width, spare = len(head.cells), bool(REMARKS.fullmatch(head.cells[-1]))
    for line, row in body:
        if len(row) > width or (len(row) < width - spare and any(map(is_entry, row))):
            question = (
                f"{grid.name} is ragged: line {line}, which starts with {show(row[0])}, has "
                f"{len(row)} cells, but line {head.line} has {width}. Give every row the same "
                "length, and put quotes around a cell that holds a separator."
            )
            # A cell such as 200 may be the end of $1,200, which no option mends.
            if len(row) != width + 1 or any(re.fullmatch(r"\d{3}(\.\d+)?\)?", x) for x in row[2:]):
                raise InputError(question)
            raise Doubt(question, {"if the header only lacks its first cell": {"labels": "both"}})
    rows = [Row(line, row + [""] * (width - len(row))) for line, row in (head, *body)]
    return replace(grid, rows=rows)


def _without_row_numbers(grid: Grid, is_entry: IsEntry) -> Grid:
    """Drop a first column that only numbers the rows, as pandas writes, if names follow it."""
    head, *body = (row.cells for row in grid.rows)
    if len(head) < 3 or not (_AXIS.fullmatch(head[0]) or head[0].lower() == "no"):
        return grid
    names = {row[1] for row in body if row[1] and not is_entry(row[1])}
    has_names = len(names) == len(body) and not REMARKS.fullmatch(head[1])
    numbers = [row[0] for row in body]
    if not (has_names and (_counts(numbers, 0) or _counts(numbers, 1))):
        return grid
    grid = replace(grid, left_out=(*grid.left_out, "the column that numbers the rows"))
    return grid.with_rows(grid.rows, set(grid.columns[1:]))


def _counts(line: list[str], start: int) -> bool:
    return bool(line) and line == [str(start + i) for i in range(len(line))]


def _layout(grid: Grid, options: Options, is_entry: IsEntry, width: int | None) -> str:
    """Where the labels are, if the first row and column leave no doubt."""
    table = [row.cells for row in grid.rows]
    corner, *top = table[0]
    left = [row[0] for row in table[1:]]
    above, beside = (_are_words(edge, table[-1][1:], is_entry) for edge in (top, left))
    is_decision = beside and corner.lower() in ("action", "index")  # beside Inaction, or Bonds
    is_axis = _AXIS.fullmatch(corner) and (len(top) > 1 or not corner) and not is_decision

    if len(top) + 1 == width:  # there is no room for a column of labels
        return "columns" if above or not is_entry(corner) else "none"
    if above and beside and (len(top) > 1 or not is_entry(corner)):
        return "both"
    if is_entry(corner):
        return _without_words(grid.name, table)
    if not top:
        return "columns" if left else "none"
    if is_axis and (corner or above or beside or width):
        return "both"
    if not left or (width and not above):
        return "columns" if above else "rows"

    if above:
        found = _one_edge([corner, *top], left, table[1:], options.columns, "columns")
    elif beside:
        found = _one_edge([corner, *left], top, [x[1:] for x in table], options.rows, "rows")
    else:
        is_wide = (len(top) > 1 or top == ["0"]) and (len(left) > 1 or not corner)
        are_the_same = sorted(set(top)) == sorted(top) == sorted(left)
        found = "both" if is_wide and (are_the_same or (_rises(top) and _rises(left))) else None
    if found:
        return found
    otherwise = "columns" if above else "rows" if beside else "none"
    raise Doubt(
        f"{grid.name} starts with {show(corner) if corner else 'an empty first cell'}, and its "
        f"first {'column' if above else 'row'} holds numbers that could be labels or entries.",
        {"if they are labels": {"labels": "both"}, "if they are entries": {"labels": otherwise}},
    )


def _are_words(edge: list[str], inner: list[str], is_entry: IsEntry) -> bool:
    """Whether an edge has words and no number, or only amounts in another unit than the entries."""
    if not any(is_entry(cell) and cells.is_amount(cell) for cell in edge):
        return any(cell and not is_entry(cell) for cell in edge)
    outside, inside = set(map(cells.unit_of, edge)), set(map(cells.unit_of, inner))
    return "" not in outside | inside and outside.isdisjoint(inside)


def _one_edge(
    names: list[str], numbers: list[str], body: list[list[str]], choice: Choice, axis: str
) -> str | None:
    """The layout where only one `axis` has `names`, if anything settles it.

    If the `numbers` on the other edge are entries, the game is `body` and the layout is `axis`.
    """
    # The corner is a name like the others in a series such as s1, s2, s3 or A, B, C.
    is_series = len({name.rstrip(string.digits) for name in names}) == 1
    if is_series or string.ascii_lowercase.startswith("".join(names).lower()):
        return axis
    are_entries = len(set(numbers)) < len(numbers) or _has_constant_diagonal(body)
    if are_entries and "" not in numbers and not names_an_axis(names[0]):
        return axis
    with contextlib.suppress(InputError):
        if choice is not None and 0 not in positions(choice, names, axis):
            return "both"  # the user left that line out of the game
    return None


def _without_words(name: str, table: list[list[str]]) -> str:
    """A table of numbers has no labels, unless its edges are as a program would write labels."""
    top, left = table[0], [row[0] for row in table]
    for edge, layout, may_be_labels in (
        ("row and column", "both", top == left and top[0] == "0" and _rises(top)),
        ("row", "columns", _counts(top, 0)),
        ("column", "rows", _counts(left, 0) and len(left) > 2),
    ):
        if may_be_labels and len(top) > 2 and len(left) > 1 and not _has_constant_diagonal(table):
            raise Doubt(
                f"The numbers in the first {edge} of {name} could be labels or entries.",
                {"if they are labels": {"labels": layout}, "if not": {"labels": "none"}},
            )
    return "none"


def _has_constant_diagonal(table: list[list[str]]) -> bool:
    """Whether a table is square with one value on its diagonal, as a table of match-ups is."""
    diagonal = (row[i] for i, row in enumerate(table))
    values = (rational(cell, "An entry") if looks_numeric(cell) else cell for cell in diagonal)
    return len(table) == len(table[0]) > 1 and len(set(values)) == 1


def _rises(edge: list[str]) -> bool:
    """Whether an edge holds rising numbers, and at most one word such as Total."""
    numbers = [float(cell) for cell in edge if re.fullmatch(r"-?\d+(\.\d+)?", cell, re.ASCII)]
    return len(numbers) >= max(1, len(edge) - 1) and numbers == sorted(set(numbers))
