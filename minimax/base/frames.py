"""DataFrames of any library as plain rows with labels. No such library is imported until used."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any, Protocol, TypeAlias

from minimax.base.limits import TABLE_CELLS, check_cells


class DataFrame(Protocol):
    """A DataFrame of any library."""

    @property
    def columns(self) -> object: ...


AnyTable: TypeAlias = Iterable[Iterable[object]] | DataFrame


@dataclass(frozen=True)
class Frame:
    """What a DataFrame holds. Its entries and labels are not yet checked."""

    rows: list[list[Any]]
    index: list[Any]  # 0, 1, 2, ... in a library that has no row labels
    columns: list[Any]  # 0, 1, 2, ... where the library made the names up
    titles: tuple[str, ...] = ()  # the names of the axes

    @property
    def has_index(self) -> bool:
        return not are_positions(self.index)

    def indexed_by_first_column(self) -> Frame:
        """The frame whose row labels are this one's first column."""
        return Frame(
            rows=[row[1:] for row in self.rows],
            index=[row[0] for row in self.rows],
            columns=self.columns[1:],
            titles=(*self.titles, str(self.columns[0])),
        )

    def records(self) -> list[dict[Any, object]]:
        """Each row as a mapping from the labels of the columns."""
        return [dict(zip(self.columns, row)) for row in self.rows]


def are_positions(labels: Iterable[object]) -> bool:
    """Whether labels are 0, 1, 2, ..., as on an axis that was given none."""
    # Only numbers are compared, because comparing pandas' NA raises.
    return all(isinstance(item, Real) and item == i for i, item in enumerate(labels))


def is_frame(table: object) -> bool:
    """Whether this is a DataFrame of pandas, polars or any library that narwhals knows."""
    if _is_pandas_like(table):
        return True
    if not hasattr(type(table), "columns"):  # spares lists and arrays the import
        return False
    import narwhals

    wrapped = narwhals.from_native(table, pass_through=True)
    return isinstance(wrapped, narwhals.DataFrame | narwhals.LazyFrame)


def is_labelled(vector: object) -> bool:
    """Whether a vector has a label for each entry, as a pandas Series does."""
    return hasattr(vector, "reindex") and not is_frame(vector)


def read_frame(table: Any, name: str, *, limited: bool = True) -> Frame:
    """The content of a DataFrame. If `limited`, it must be within the limit on a table's cells."""
    if _is_pandas_like(table):
        if limited:
            check_cells(name, *table.shape)
        # Column by column, since whole rows would turn integers beside floats into floats.
        columns = [plain_items(table.iloc[:, j].to_numpy()) for j in range(table.shape[1])]
        titles = [str(title) for axis in table.axes for title in axis.names if title is not None]
        rows = [list(row) for row in zip(*columns)]
        return Frame(rows, list(table.index), list(table.columns), tuple(titles))

    import narwhals

    frame = narwhals.from_native(table)
    if isinstance(frame, narwhals.LazyFrame):
        frame = (frame.head(TABLE_CELLS + 1) if limited else frame).collect()
    if limited:
        check_cells(name, *frame.shape)
    columns = []
    for column in frame.iter_columns():
        if column.dtype.is_float() and column.dtype != narwhals.Float64:
            columns.append(plain_items(column.to_numpy()))
        else:
            columns.append(column.to_list())
    names = frame.columns
    if names == [f"column_{j}" for j in range(len(names))]:  # as polars names an array's columns
        names = list(range(len(names)))
    return Frame([list(row) for row in zip(*columns)], list(range(len(frame))), names)


def plain_items(array: Any) -> list[object]:
    """The items of a NumPy array, as Python's own numbers wherever they print the same digits."""
    if array.dtype.kind in "biu" or array.dtype == "float64":
        return list(array.tolist())
    return list(array)  # 0.1 as a float32 would widen to 0.10000000149011612


def _is_pandas_like(table: object) -> bool:
    """Whether a frame has labels on both axes, of any type, which narwhals does not carry."""
    return hasattr(table, "itertuples") and hasattr(table, "columns")
