"""A table of strategies within so many columns of a terminal, and so many lines."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from rich.cells import cell_len, chop_cells

from minimax.cli.printing import GAP, one_line, table_lines
from minimax.export.strategy_rows import Sheet

MOST_LINES = 40  # of one table
_MOST_STATE_LINES = 4  # of one row, so that its states leave room for the other rows
_NARROWEST = 28  # a column of words that is wrapped more tightly than this is hard to read
# The places at which a cell may break, best first: between states, chances, numbers and words.
_BREAKS = [r"(?<= \|) ", r"(?<=;) ", r"(?<=,) (?![^(]{0,80}\))", " "]


def fitted(sheet: Sheet, width: int) -> tuple[list[str], bool]:
    """The lines of a table's start, and whether they hold all of it."""
    shown = replace(sheet, rows=sheet.rows[:MOST_LINES])
    if _least_width(shown) > width:
        shown = _with_chances_listed(shown)
    widths = _widths(shown, width)
    header = _row_lines(shown.header, widths)
    body: list[Sequence[str]] = []
    is_whole = sheet.is_whole and len(sheet.rows) <= MOST_LINES
    for row in shown.rows:
        cells = [wrapped(cell, room) for cell, room in zip(row, widths)]
        for cell, name in zip(cells[: sheet.words], sheet.header):
            if name in ("state", "counts") and _drop_later_states(cell):
                is_whole = False
        lines = _side_by_side(cells)
        if len(body) + len(lines) > MOST_LINES:
            body += [] if body else lines[:MOST_LINES]
            is_whole = False
            break
        body += lines
    return table_lines(header, body), is_whole


def wrapped(text: str, width: int, breaks: Sequence[str] = _BREAKS) -> list[str]:
    """A text in lines of at most this width.

    >>> wrapped("a=0, b=1 | a=1, b=0", 16)
    ['a=0, b=1 |', 'a=1, b=0']
    """
    text = one_line(text)
    if cell_len(text) <= width:
        return [text]
    if not breaks:
        return chop_cells(text, width)
    lines: list[str] = []
    is_open = False  # whether the last line ends with a whole piece, and so may take another
    for piece in re.split(breaks[0], text):
        if is_open and cell_len(f"{lines[-1]} {piece}") <= width:
            lines[-1] += f" {piece}"
        else:
            parts = wrapped(piece, width, breaks[1:])
            lines += parts
            is_open = len(parts) == 1
    return lines


def _drop_later_states(lines: list[str]) -> bool:
    """End a long cell after a whole state, if that is possible."""
    for last in range(_MOST_STATE_LINES - 2, len(lines) - 2):
        if lines[last].endswith(" |"):
            lines[last + 1 :] = ["..."]
            return True
    return False


def _natural_widths(sheet: Sheet) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(sheet.header, *sheet.rows)]


def _least_width(sheet: Sheet) -> int:
    """The table's width if its words are wrapped as far as they bear it. Numbers never are."""
    widths = _natural_widths(sheet)
    widths[: sheet.words] = [min(width, _NARROWEST) for width in widths[: sheet.words]]
    return sum(widths) + len(GAP) * (len(widths) - 1)


def _with_chances_listed(sheet: Sheet) -> Sheet:
    """The table with one column for all of a play, which names each entry that is not 0."""
    labels = sheet.header[sheet.words :]
    if not labels:
        return sheet
    rows = []
    for row in sheet.rows:
        entries = [
            f"{name}: {cell}" for name, cell in zip(labels, row[sheet.words :]) if cell != "0"
        ]
        rows.append([*row[: sheet.words], "; ".join(entries) or "none"])
    header = [*sheet.header[: sheet.words], "play, without its zeros"]
    return replace(sheet, header=header, rows=rows, words=len(header))


def _widths(sheet: Sheet, width: int) -> list[int]:
    """Each column's width. The widest column of words gives way first."""
    widths = [min(natural, width) for natural in _natural_widths(sheet)]
    while sum(widths) + len(GAP) * (len(widths) - 1) > width:
        widest = max(range(sheet.words), key=widths.__getitem__)
        if widths[widest] <= 2:  # the terminal is too narrow for any table
            break
        widths[widest] -= 1
    return widths


def _row_lines(row: Sequence[str], widths: Sequence[int]) -> list[Sequence[str]]:
    return _side_by_side([wrapped(cell, room) for cell, room in zip(row, widths)])


def _side_by_side(cells: Sequence[list[str]]) -> list[Sequence[str]]:
    return list(itertools.zip_longest(*cells, fillvalue=""))
