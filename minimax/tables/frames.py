"""A DataFrame as a grid: the cells that it would write to a CSV file."""

from __future__ import annotations

import numbers
import re
from decimal import Decimal

import numpy as np

from minimax.base.errors import InputError
from minimax.base.frames import Frame, are_positions, read_frame
from minimax.base.numbers import rational
from minimax.core.labels import label, label_text
from minimax.tables.cells import is_entry
from minimax.tables.grid import Grid, Named, Row, Stored
from minimax.tables.layout import names_an_axis

_UNNAMED = re.compile(r"Unnamed: \d+(_level_\d+)?|_duplicated_\d+")  # for an empty heading


def frame_grid(table: object) -> Grid:
    """A frame as a grid, with its index as the first column and its header as the first row."""
    frame = read_frame(table, "The DataFrame")
    # Among numbers alone, a missing value is a damaged entry, and no empty line of some file.
    missing = "" if any(isinstance(x, str) for row in frame.rows for x in row) else Stored("NaN")
    lines = [[_cell(value) or missing for value in row] for row in frame.rows]
    header = [] if are_positions(frame.columns) else [_label(item) for item in frame.columns]
    layout = _layout(frame, header, [line[0] for line in lines])
    if frame.has_index:
        lines = [[_label(item), *line] for item, line in zip(frame.index, lines)]
        header = header and ["", *header]
    rows = [Row(i, line) for i, line in enumerate([header, *lines] if header else lines, 1)]
    # Programs fill a DataFrame, so 1.234 is a decimal there as it is between commas.
    return Grid("the DataFrame", separator=",", layout=layout, titles=frame.titles).with_rows(rows)


def _layout(frame: Frame, header: list[str], first: list[str]) -> str | None:
    """Where the labels are, if the frame's own labels settle it. `first` is its first column."""
    if "" in header[1:]:  # a title was taken for the header when the frame was read
        return None
    if frame.has_index:
        return "both" if header else "rows"
    if len(header) > 1 and not any(map(is_entry, first)):
        # Text such as "0.5" in the header may be a first row that was read as one.
        return None if any(isinstance(x, str) and is_entry(x) for x in frame.columns) else "both"
    if not all(map(is_entry, first)) or (header and names_an_axis(header[0])):
        return None
    if len(header) < 3 or is_entry(header[0]):
        return "columns" if header else "none"
    # Under a heading such as "dry", numbers may be labels only if they are in order.
    values = [row[0] for row in frame.rows]
    if not all(isinstance(value, numbers.Real) for value in values):
        return None
    return None if sorted(set(values)) in (values, values[::-1]) else "columns"


def _cell(value: object) -> str:
    if type(value) is float or (type(value) is int and value.bit_length() < 64):  # most are
        return Stored(repr(value).removesuffix(".0")) if value == value else ""
    if isinstance(value, numbers.Rational | np.bool_):
        return Stored(label_text(rational(value, "An entry of the DataFrame")))
    text = str(value).strip()
    if text in ("None", "nan", "<NA>", "NaT") and not isinstance(value, str):
        return ""
    return Stored(text.removesuffix(".0")) if isinstance(value, numbers.Real | Decimal) else text


def _label(item: object) -> str:
    try:
        exact = label(item, "A label")
    except InputError:  # such as 0.5 or a date, which a file would give as text too
        return str(_cell(item))
    named = Named(label_text(exact).strip())
    named.label = exact
    return "" if _UNNAMED.fullmatch(named) else named
