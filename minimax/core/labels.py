"""Labels, which name decisions, outcomes and signals in a form that survives a file, and the
reading of tables and vectors that carry them."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar

import numpy as np

from minimax.base.errors import InputError, show
from minimax.base.frames import Frame, are_positions, is_frame, is_labelled, plain_items, read_frame
from minimax.base.limits import NESTING, check_cells
from minimax.base.numbers import each_item, listed, looks_numeric, rational
from minimax.base.text import to_text

Label: TypeAlias = "int | str | Fraction | tuple[Label, ...] | None"
Entry = TypeVar("Entry")


def label(value: object, where: str, depth: int = 0) -> Label:
    """Read a label. A float must be whole: others that should be equal can differ by rounding.

    >>> label([1.0, "a", Fraction(4, 2)], "x")
    (1, 'a', 2)
    """
    if value is None or (type(value) is int and value.bit_length() <= 64):
        return value  # most labels, which need no checks
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple | list):
        if depth >= NESTING:
            raise InputError(f"{where} nests more than {NESTING} tuples, which is the limit.")
        return tuple(label(part, where, depth + 1) for part in value)
    is_exact = isinstance(value, numbers.Rational | np.bool_)
    if is_exact or (isinstance(value, numbers.Real | Decimal) and looks_numeric(str(value))):
        number = rational(value, where)
        if number.denominator == 1:
            return number.numerator
        if is_exact:
            return number
    raise InputError(
        f"{where} is {show(value)}, but a label must be a whole number, a string, a Fraction, "
        "None or a tuple of these. For any other float, pass a Fraction or a string."
    )


def distinct_labels(values: object, name: str, count: int | None = None) -> tuple[Label, ...]:
    """Read different labels. With `count`, there are so many, and by default 0, 1, 2, ..."""
    if values is None and count is not None:
        return tuple(range(count))
    labels = tuple(label(value, f"{name}[{i}]") for i, value in enumerate(listed(values, name)))
    if count is not None and len(labels) != count:
        raise InputError(
            f"{name} has {len(labels)} labels, but it needs {count}: give one for each."
        )
    if not labels:
        raise InputError(f"{name} is empty, but it needs at least one label.")
    first_position: dict[Label, int] = {}
    for i, item in enumerate(labels):
        if first_position.setdefault(item, i) != i:
            raise InputError(
                f"{name} repeats the label {show(item)}, at positions {first_position[item]} "
                f"and {i}. Labels must differ."
            )
    return labels


class Positions:
    """Finds the position of a label, or says which labels there are."""

    def __init__(self, labels: Sequence[Label], noun: str) -> None:
        self._labels = labels
        self._noun = noun
        self._index: dict[object, int] = {item: i for i, item in enumerate(labels)}

    def __call__(self, value: object, where: str) -> int:
        try:
            return self._index[value]
        except (KeyError, TypeError):
            # A list cannot be hashed, but it stands for the tuple of its items.
            if isinstance(value, list | tuple) and (plain := label(value, where)) in self._index:
                return self._index[plain]
        raise InputError(
            f"{where} has {show(value)}, which is not among the {self._noun}: {show(self._labels)}."
        )


def label_text(item: Label) -> str:
    """A label as a person would write it."""
    if isinstance(item, tuple):
        return "(" + ", ".join(map(label_text, item)) + ")"
    if isinstance(item, int | Fraction):
        return to_text(item)
    return str(item)


def by_label(vector: Any, labels: Sequence[Label], noun: str, where: str) -> list[object]:
    """A vector of probabilities in the order of `labels`, which are the problem's `noun`.

    A pandas Series is read by label, and a label that it leaves out gets 0. If its labels are
    only pandas' default ones, and are not the problem's, it is read by position like any list.
    """
    if not is_labelled(vector):
        return listed(vector, where)
    given = listed(vector.index, where)
    values = plain_items(vector.to_numpy())
    if len(given) == len(labels) and are_positions(given) and set(given) != set(labels):
        return values
    position = Positions(labels, noun)
    ordered: list[object] = [0] * len(labels)
    for item, value in zip(distinct_labels(given, where), values):
        ordered[position(item, where)] = value
    return ordered


def labelled_numbers(table: object, name: str) -> Frame:
    """A table of numbers with the labels that it brings, if it is a DataFrame.

    In a DataFrame without row labels, a first column of words supplies them.
    """
    if not is_frame(table):
        rows = rectangle(table, name)
        return Frame(rows, list(range(len(rows))), list(range(len(rows[0]))))
    frame = read_frame(table, name)
    _check_rectangle(frame.rows, name)
    starts_with_words = all(_is_word(row[0]) for row in frame.rows)
    if starts_with_words and not frame.has_index and len(frame.columns) > 1:
        return frame.indexed_by_first_column()
    return frame


def _is_word(value: object) -> bool:
    return isinstance(value, str) and not looks_numeric(value)


def aligned(
    table: object, name: str, rows: Sequence[object] | None, columns: Sequence[object]
) -> Any:
    """The rows of a DataFrame, in the order of these labels. Anything else comes back unchanged.

    An axis with default labels is taken as it stands, and so are the rows if `rows` is ``None``.
    """
    if not is_frame(table):
        return table
    frame = read_frame(table, name)
    if not frame.has_index and len(frame.columns) == len(columns) + 1:
        first_is_named = isinstance(frame.columns[0], str) and frame.columns[0] not in columns
        if first_is_named:
            frame = frame.indexed_by_first_column()
    across = _order(frame.columns, columns, name)
    down = range(len(frame.rows)) if rows is None else _order(frame.index, rows, name)
    return [[frame.rows[i][j] for j in across] for i in down]


def _order(given: Sequence[object], wanted: Sequence[Any], name: str) -> Sequence[int]:
    """For each wanted label, its position on an axis of a DataFrame."""
    position = {item: i for i, item in enumerate(given)}
    # Most libraries allow only strings as the names of columns, so "0" may stand for 0.
    for spelled in (wanted, [label_text(item) for item in wanted]):
        if len(given) == len(wanted) == len(position) and set(position) == set(spelled):
            return [position[item] for item in spelled]
    if are_positions(given):
        return range(len(given))
    raise InputError(
        f"{name} has the labels {show(given)}, but it needs {show(wanted)}, in any order."
    )


def rectangle(table: object, name: str) -> list[list[object]]:
    """The rows of nested lists, an array or a DataFrame: at least one, and all of one length."""
    shape = () if is_frame(table) else getattr(table, "shape", ())
    if len(shape) == 2:
        check_cells(name, *shape)
    if is_frame(table):
        rows = read_frame(table, name).rows
    elif len(shape) == 2 and type(table) in (np.ndarray, np.matrix):
        rows = [plain_items(row) for row in np.asarray(table)]
    else:
        rows = _nested_rows(table, name)
    _check_rectangle(rows, name)
    return rows


def _nested_rows(table: object, name: str) -> list[list[object]]:
    """The table as lists. Rows are checked as they come, since there may be no end to them."""
    rows: list[list[object]] = []
    known_height = len(table) if isinstance(table, list | tuple) else 0
    for i, given in enumerate(each_item(table, name)):
        rows.append(listed(given, f"{name}[{i}]"))
        width = len(rows[0])
        if width == 0 or len(rows[-1]) != width:
            break  # `_check_rectangle` says what is wrong
        check_cells(name, max(known_height, len(rows)), width)
    return rows


def _check_rectangle(rows: Sequence[Sequence[object]], name: str) -> None:
    if not rows or not rows[0]:
        raise InputError(f"{name} is empty, but it needs at least one row and one column.")
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(
                f"{name} is ragged: row {i} has {len(row)} entries, but row 0 has {len(rows[0])}. "
                "Give every row the same length."
            )


def entries(
    rows: Sequence[Sequence[object]],
    name: str,
    read: Callable[[Any, str], Entry],
    row_labels: Sequence[Label],
    column_labels: Sequence[Label],
) -> tuple[tuple[Entry, ...], ...]:
    """Read each cell of a rectangle, so that an error names the cell by its labels."""
    if (len(rows), len(rows[0])) != (len(row_labels), len(column_labels)):
        raise InputError(
            f"{name} is {len(rows)} by {len(rows[0])}, "
            f"but it must be {len(row_labels)} by {len(column_labels)}."
        )
    # A large table mostly repeats a few entries. Each type has its own memory, because the float
    # 1e23 equals an integer other than the 10**23 that it prints.
    known: dict[type, dict[object, Entry]] = {int: {}, float: {}, str: {}}

    def read_row(row: Sequence[object], row_label: Label) -> tuple[Entry, ...]:
        done: list[Entry] = []
        try:
            for value in row:
                memory = known.get(type(value))
                if memory is None:
                    done.append(read(value, name))
                    continue
                if value not in memory:
                    memory[value] = read(value, name)
                done.append(memory[value])
            return tuple(done)
        except InputError:
            pass
        # Naming each cell costs more than reading it, so only a row that fails is read this way.
        return tuple(
            read(value, f"{name}[{show(row_label)}][{show(column_label)}]")
            for value, column_label in zip(row, column_labels)
        )

    return tuple(map(read_row, rows, row_labels))
