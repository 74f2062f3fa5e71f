"""The lines around a table: titles above it, units below its header, and footnotes below it.

A line is taken off only if it cannot be a row. Any other stays, and is then asked about by name.
"""

from __future__ import annotations

import itertools
import re
from dataclasses import replace

from minimax.base.errors import show
from minimax.tables import cells
from minimax.tables.choice import runs
from minimax.tables.grid import Grid, IsEntry, Row
from minimax.tables.options import Options, cell_name

_NOTE = re.compile(r"(?i)(sources?|notes?|remarks?|quelle|fuente|n\.?b\.?) ?: ?\S")
# The end of a row that was not split, since it has another separator or a stray quote.
_UNSPLIT = re.compile(r"(?!# )(.*[;,|\t ])?-?\d[\d.]{0,30}[;,|\t ]+-?\d[\d.]{0,30}")
_LARGEST_SEARCHED = 20_000  # cells, among which a refusal looks for the table's range


def table_alone(grid: Grid, options: Options, is_entry: IsEntry) -> Grid:
    """The grid of the table itself. It keeps the text of the other lines."""
    if area := options.area():
        above = tuple(row.text for row in grid.rows if row.line < area[0].start)
        grid = grid.with_rows([row for row in grid.rows if row.line in area[0]], area[1])
        grid = replace(grid, layout=None, nearby=above)
    rows = grid.rows[: _end(grid.rows, is_entry)]
    start = 0 if grid.layout else _start(rows, is_entry, grid.separator == " ")
    if start and rows[start - 1].text.startswith("# ") and all(map(is_entry, rows[start].cells)):
        # NumPy writes a header as a comment, with a name for each column.
        names = [name for x in rows[start - 1].cells if (name := x.removeprefix("#").strip())]
        if len(names) == len(rows[start].cells):
            start, grid = start - 1, replace(grid, layout="columns")
            rows[start] = Row(rows[start].line, names)
    rows = rows[start:]
    if len(rows) > 2 and rows[1].cells[0].lower() in ("", "unit", "units") and rows[2].cells[0]:
        rows = rows if _entries(rows[1], is_entry) else [rows[0], *rows[2:]]
    lines = {row.line for row in rows}
    titles = [row.text for row in grid.rows if row.line not in lines]
    left_out = tuple(f"the text {show(title)}" for title in titles)
    return replace(grid.with_rows(rows), titles=(*grid.titles, *titles), left_out=left_out)


def _entries(row: Row, is_entry: IsEntry) -> int:
    """How many entries a row has: 0, 1, or 2 for more. A comment or a note has none."""
    is_comment = row.text.startswith("# ") and not all(map(is_entry, row.filled[1:]))
    if is_comment or _NOTE.match(row.text):
        return 0
    return len(list(itertools.islice(filter(is_entry, row.filled), 2)))


def _usual_step(rows: list[Row]) -> int:
    """The distance between two rows, which is 2 in a file with an empty line after each."""
    return min((b.line - a.line for a, b in itertools.pairwise(rows)), default=1)


def _end(rows: list[Row], is_entry: IsEntry) -> int:
    """Where the footnotes start. They have no entries, and an empty line or a mark shows them."""
    ends = (i for i in range(len(rows), 0, -1) if _entries(rows[i - 1], is_entry))
    end = next(ends, len(rows))
    step = _usual_step(rows[:end])
    for i, row in enumerate(rows[end:], end):
        is_row = len(row.filled) == len(rows[end - 1].filled) > 1 or _UNSPLIT.fullmatch(row.text)
        is_marked = _NOTE.match(row.text) or row.text.startswith(("# ", "*", "†", "‡"))
        if is_marked or (row.line - rows[i - 1].line > step and not is_row):
            return i
    return len(rows)


def _start(rows: list[Row], is_entry: IsEntry, is_spaced: bool) -> int:
    """Where the table starts: at its header, and else at the first line that could be a row."""
    # A title may hold one number, and spaces may split it into more.
    is_prose = [is_spaced and len(x.cells) != len(rows[-1].cells) for x in rows]
    firsts = (
        i
        for least in (2, 1)
        for i, row in enumerate(rows)
        if not is_prose[i] and _entries(row, is_entry) >= least
    )
    first = next(firsts, 0)
    if (header := _header(rows[: first + 1], is_entry, is_spaced)) is not None:
        return header
    for i, row in enumerate(rows[:first]):
        has_entries = is_entry(row.filled[0]) if is_prose[i] else _entries(row, is_entry)
        if has_entries or _UNSPLIT.fullmatch(row.text):
            return i
    return first


def _header(rows: list[Row], is_entry: IsEntry, is_spaced: bool) -> int | None:
    """The line of words that best names the columns of the last of these rows, if any does."""
    model = rows[-1].cells
    margin = next(j for j, cell in enumerate(model) if cell)
    scores = {}
    for i, row in enumerate(rows[:-1]):
        has_corner, headings = any(row.cells[: margin + 1]), row.cells[margin + 1 :]
        touches = rows[i + 1].line == row.line + 1
        needed = sum(map(is_entry, model if has_corner else model[margin + 1 :]))
        if touches and not (is_spaced and is_entry(model[0])):
            needed = min(needed, 3)  # it may be a header above entries that a separator has split
        # A line that spans columns leaves some cells empty, or repeats itself beside no corner.
        names = len(row.filled if has_corner else set(row.filled))
        # A model with no label is a header of numbers itself, unless a complete one stands above.
        is_spanning = margin and not all(row.cells[margin:] or [""])
        is_comment = row.text.startswith("# ") and (is_spaced or row.cells[0] != "#")
        is_title = is_comment or (is_spaced and len(row.cells) > len(model))
        is_short = names < max(needed, 1 + (has_corner and len(model) > 1))
        if not (is_short or is_spanning or is_title or any(map(is_entry, row.cells))):
            is_complete = len(row.cells) == len(model) and all(headings)
            scores[i] = is_complete, len(set(headings) - {""}), touches, i if is_spaced else -i
    return max(scores, key=lambda i: scores[i], default=None)


def blocks(grid: Grid) -> list[str]:
    """The ranges that could each be a table, if empty lines or columns part the file's numbers."""
    if len(grid.rows) * len(grid.columns) > _LARGEST_SEARCHED:
        return []
    step, parts = _usual_step(grid.rows), [[grid.rows[0]]]
    for above, row in itertools.pairwise(grid.rows):
        if row.line - above.line > step and any(_entries(x, cells.is_entry) for x in parts[-1]):
            parts.append([])
        parts[-1].append(row)
    found = {}  # for each block with an entry, the number of its rows that have two
    for part in parts:
        for columns in runs(grid.with_rows(part).columns):
            rows = grid.with_rows(part, set(columns)).rows
            area = f"{cell_name(rows[0].line, columns[0])}:{cell_name(rows[-1].line, columns[-1])}"
            if any(entries := [_entries(row, cells.is_entry) for row in rows]):
                found[area] = entries.count(2)
    return [area for area, count in found.items() if count > 1 and len(found) > 1]
