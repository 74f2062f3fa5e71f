"""The usual regret in a game whose comparators are all alike, with sorted gaps as its states."""

from __future__ import annotations

import numpy as np

from minimax.base.budget import Budget
from minimax.numerics.machines.automata import Automaton, External, Steps


class Sorted(External):
    def step(self, states: np.ndarray) -> Steps:
        extra, gaps, _ = super().step(states)
        return Steps(extra, np.sort(gaps, axis=-1))


def is_symmetric(automaton: Automaton, budget: Budget) -> bool:
    """Whether the decisions are the comparators, and every order of a column is a column too."""
    loss = automaton.loss
    if not np.array_equal(loss.T, automaton.rivals):
        return False
    columns = set(map(tuple, loss.T.tolist()))
    # Exchanging the first two entries, and rotating them all, together lead to every order.
    return all(
        (*column[1::-1], *column[2:]) in columns and (*column[1:], column[0]) in columns
        for column in budget.watch(columns)
    )
