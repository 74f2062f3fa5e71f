"""The rows of `Solution.table`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.text import printable
from minimax.core.proof import Moment, State, Strategies
from minimax.core.question import Question
from minimax.export.strategy_rows.states import Numbers, most_ranges, states_text
from minimax.export.strategy_rows.walks import moments

Cell = str | int | Fraction | None
Row = dict[str, Cell]


def rows(
    question: Question, strategies: Strategies, budget: Budget, merged: bool = True
) -> list[Row]:
    """A row for each player, round and play or, unless they are `merged`, for each state."""
    every, _ = moments(question, strategies, budget)
    if merged:
        return merged_rows(every, budget)
    plays = {name for moment in every for name in moment.play}
    return [_row(moment, _state_cells(moment.state, plays)) for moment in budget.watch(every)]


def merged_rows(every: Sequence[Moment], budget: Budget) -> list[Row]:
    """One row for each player, round and play, with all the states in which it is made."""
    turns: dict[tuple[str, int | None], list[State | None]] = {}
    alike: dict[object, list[Moment]] = {}
    for moment in budget.watch(every):
        turn = moment.player, moment.round
        turns.setdefault(turn, []).append(moment.state)
        alike.setdefault((turn, tuple(moment.play.items())), []).append(moment)
    ranges = {turn: most_ranges(states) for turn, states in budget.watch(turns.items())}
    found = []
    for group in budget.watch(alike.values()):
        first, states = group[0], [moment.state for moment in group if moment.state is not None]
        text = states_text(states, ranges[first.player, first.round])
        found.append(_row(first, {"state": text} if states else {}))
    return found


def _row(moment: Moment, state: Row) -> Row:
    row: Row = {"player": moment.player}
    if moment.round is not None:
        row["round"] = moment.round
    return row | state | {name: printable(chance) for name, chance in moment.play.items()}


def _state_cells(state: State | None, plays: set[str]) -> Row:
    """A column for each of a state's numbers, under a name that none of the `plays` has."""
    if not isinstance(state, Mapping):
        return {} if state is None else {"state": state}
    cells: Row = {}
    for name, number in state.items():
        column = f"{state.noun} {name}" if isinstance(state, Numbers) else name
        while column in plays:
            column = f"state {column}"
        if isinstance(number, Fraction):  # pandas takes whole numbers for numeric
            number = number.numerator if number.denominator == 1 else number
        is_plain = number is None or (isinstance(number, int) and number.bit_length() < 64)
        cells[column] = number if is_plain else printable(Fraction(number or 0))
    return cells
