"""A likelihood from a file: a row for each parameter, and a column for each observation."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from minimax.base.errors import InputError, show
from minimax.base.writing import FilePath
from minimax.core import display
from minimax.core.labels import Label
from minimax.tables import source
from minimax.tables.cells import Numbers, entry_test
from minimax.tables.choice import order
from minimax.tables.grid import Grid, Sheet
from minimax.tables.layout import LAYOUTS, lay_out
from minimax.tables.read import report

# A spreadsheet exports a third as 0.333333333, so a row of decimals may miss 1 by this much.
_SLACK = Fraction(1, 10**6)

Laws = list[list[Fraction]]


def read_likelihood(
    path: FilePath, parameters: Sequence[Label], decimal: str | None, separator: str | None
) -> tuple[Laws, Sequence[Label] | None]:
    """The rows in the order of `parameters`, and the labels of the observations if it has any.

    Labels such as rates and counts look like entries. But there is a row for each parameter, and
    it sums to 1, so the layout in which that holds is the one that is meant.
    """
    grid = source.read_grid(path, None, separator)
    readings = []
    for layout in LAYOUTS:
        try:
            readings.append(_read(grid, layout, parameters, decimal))
        except InputError:
            continue
    if not readings or any(laws != readings[0][0] for laws, _ in readings):
        # The usual guess settles it, or says what is wrong.
        readings = [_read(grid, None, parameters, decimal)]
    laws, table = readings[0]
    report(table, f"the chances of {display.count(len(laws[0]), 'observation')}")
    return laws, table.across


def _read(
    grid: Grid, layout: str | None, parameters: Sequence[Label], decimal: str | None
) -> tuple[Laws, Sheet]:
    table = lay_out(grid, entry_test(grid.rows), layout)
    table.check_labels()
    if len(table.cells) != len(parameters):
        raise InputError(
            f"{table.name} has {display.count(len(table.cells), 'row')} of chances, but it needs "
            f"one for each of the parameters {show(tuple(parameters))}, the columns of the loss."
        )
    rows = Numbers(table, decimal).table(table)
    laws = []
    for parameter, i in zip(parameters, order(table.down, parameters, table.name)):
        total = sum(rows[i], Fraction(0))
        if min(rows[i]) < 0 or abs(total - 1) > _SLACK:
            raise InputError(
                f"In {table.name}, the row of the parameter {show(parameter)} sums to "
                f"{display.short(total)}, but its chances must be at least 0 and sum to 1."
            )
        laws.append([chance / total for chance in rows[i]])
    return laws, table
