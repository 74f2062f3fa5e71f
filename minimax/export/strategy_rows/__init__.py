"""A solution's strategies as a table that a person can read.

`walks` visits each state at which a player acts, `names` puts states and plays into words, and
this module makes the rows. It needs nothing of a game but its `Strategies`.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core import display
from minimax.core.columns import STATE_COLUMNS
from minimax.core.proof import Moment, Strategies
from minimax.core.question import Question
from minimax.export.strategy_rows.names import states_text
from minimax.export.strategy_rows.walks import moments

__all__ = ["STATE_COLUMNS", "Row", "html", "rows"]

Row = dict[str, str | int | Fraction]


def rows(question: Question, strategies: Strategies, budget: Budget) -> list[Row]:
    """One row for each player, round and play, with all the states in which it is made."""
    if strategies.moments is None:
        every: Iterable[Moment] = moments(strategies.played_as or question, strategies, budget)
    else:
        every = strategies.moments(budget)
    alike: dict[object, list[Moment]] = {}
    for moment in budget.watch(every):
        key = (moment.player, moment.round, tuple(moment.play.items()))
        alike.setdefault(key, []).append(moment)
    return [_row(group) for group in budget.watch(alike.values())]


def _row(group: list[Moment]) -> Row:
    first = group[0]
    row: Row = {"player": first.player}
    if first.round is not None:
        row["round"] = first.round
    if first.state is not None:
        row["state"] = states_text([moment.state or "" for moment in group])
    return {**row, **first.play}


def html(table: list[Row]) -> str:
    """The start of each player's rows, for a notebook."""
    page = ""
    for player in dict.fromkeys(row["player"] for row in table):
        own = [row for row in table if row["player"] == player]
        columns = list(dict.fromkeys(key for row in own for key in row if key != "player"))
        cells = [[_cell(row.get(column, 0)) for column in columns] for row in own]
        page += display.html_table(str(player), [""] * len(own), columns, cells)
    return page


def _cell(value: str | int | Fraction) -> str:
    return display.short(value) if isinstance(value, Fraction) else str(value)
