"""Plays a table of states."""

from __future__ import annotations

import functools
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from minimax.base.errors import InputError, show
from minimax.base.numbers import Indices
from minimax.core.histories import Histories
from minimax.core.labels import label_text
from minimax.core.proof import History, Play, Strategies
from minimax.evaluation.worst_risk.proof import UNKNOWN, PlayerTable

_MOST_EXCHANGES = 10**8  # that are tried for the order's effect, which takes about a second


def state_after(machine: PlayerTable, events: Indices, history: History) -> int:
    """The state after the events of a history, which must have a play."""
    following, state = machine.following.array, 0
    for event in events:
        state = int(following[state, event])
        if state < 0:
            break
    if state < 0 or not machine.denominators.array[state]:
        raise InputError(f"The history {show(history)} cannot occur in this game with this player.")
    return state


def play_in(machine: PlayerTable, state: int) -> Play:
    below = int(machine.denominators.array[state])
    return tuple(Fraction(above, below) for above in machine.numerators.array[state].tolist())


def state_names(machine: PlayerTable, histories: Histories) -> Callable[[History], str]:
    """Names the state after a history by a shortest history that leads there."""

    @functools.cache
    def origins() -> dict[int, tuple[int, int]]:
        found, queue = {0: (UNKNOWN, UNKNOWN)}, [0]
        for state in queue:
            for event, following in enumerate(machine.following.array[state].tolist()):
                if following >= 0 and following not in found:
                    found[following] = (state, event)
                    queue.append(following)
        return found

    def name(history: History) -> str:
        state, backwards = state_after(machine, histories.events.read(history), history), []
        while state:
            state, event = origins()[state]
            backwards.append(label_text(histories.events.labels[event]))
        return "as after " + ", ".join(reversed(backwards)) if backwards else "as at the start"

    return name


def learner_of(machine: PlayerTable, histories: Histories) -> Strategies:
    """Strategies that have only the learner."""

    def learner(history: History) -> object:
        state = state_after(machine, histories.learner(history), history)
        return histories.shaped(play_in(machine, state))

    sees_all = not histories.events.partial and not histories.question.added_options
    ignores_order = sees_all and _commutes(machine)
    return Strategies(learner, ignores_order=ignores_order, state=state_names(machine, histories))


def _commutes(machine: PlayerTable) -> bool:
    """Whether two events are known to lead to one state in either order, wherever both are listed.

    Any reordering is a chain of such exchanges, so the player then ignores order.
    """
    following = machine.following.array
    if following.size * following.shape[1] > _MOST_EXCHANGES:
        return False
    for event, once in enumerate(following.T):
        first = np.where(once[:, None] < 0, UNKNOWN, following[once])  # [state, the other event]
        second = np.where(following < 0, UNKNOWN, following[following, event])
        if ((first != second) & (first >= 0) & (second >= 0)).any():
            return False
    return True
