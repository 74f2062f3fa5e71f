"""What every backward pass shares: the games of each round, in batches."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Rows
from minimax.core.table import Table
from minimax.numerics.matrix_games.bases import UNKNOWN
from minimax.numerics.matrix_games.games import Games
from minimax.numerics.matrix_games.revised import Revised
from minimax.online.full_information.states import Layers, as_slice


@dataclass
class Context:
    """The game that is played at one point, or the only game of a plain table."""

    actions: list[int]
    outcomes: list[int]  # consecutive
    loss: Rows  # [action][outcome], of those only
    games: Games


def contexts_of(table: Table, budget: Budget) -> list[Context]:
    shared: dict[Rows, Games] = {}  # points with equal losses walk over the same bases
    contexts = []
    for actions, outcomes in budget.watch(table.contexts):
        loss = tuple(table.loss[a][outcomes[0] : outcomes[-1] + 1] for a in actions)
        if loss not in shared:
            shared[loss] = Games(loss, table.largest, budget)
        contexts.append(Context(actions, outcomes, loss, shared[loss]))
    return contexts


class Batch(NamedTuple):
    """One context's games at some states of a round."""

    place: slice  # of the states in their layer
    successors: Ints  # [outcome, game]
    leader_losses: Array  # [outcome, game]
    basis: Ints  # [game]: where to start, which solving replaces by where it ended


class Pass:
    """One walk over the layers, from the last round back."""

    def __init__(self, layers: Layers, contexts: list[Context], budget: Budget) -> None:
        self.layers = layers
        self.states = layers.states
        self.contexts = contexts
        self.solvers: list[Games | Revised] = [context.games for context in contexts]
        self.budget = budget
        self.size = layers.table.largest
        # In multiples of the size, a round's regret lies in [-2, 1]. So an allowed outcome is worth
        # at least -2 n, and one that leads to a state worth -4 n is never the adversary's choice.
        self.forbidden = -4 * layers.n if layers.table.fits else 0
        # Optimal bases often alternate with the parity of the round, so each parity keeps its own.
        budget.require(len(self.states), "states", self.states.bytes_each + 8 * len(contexts))
        self._bases = np.full((2, len(contexts), len(self.states)), UNKNOWN, dtype=np.int32)

    def batches(self, t: int, number: int) -> Iterator[Batch]:
        """A context's games at round t. The bases at which a batch ends are kept for reuse."""
        context, layer = self.contexts[number], self.layers.layers[t]
        bases = self._bases[t % 2, number]
        later_bases = self._bases[1 - t % 2, number]
        if replacements := self.layers.replacements[t]:
            later_bases[replacements.successors] = later_bases[replacements.states]
        outcomes = slice(context.outcomes[0], context.outcomes[-1] + 1)
        start = 0
        while start < len(layer):
            self.budget.check()
            place = slice(start, start + self.solvers[number].batch)
            start = place.stop
            states = as_slice(layer[place])
            successors = _columns(self.states.successors[outcomes], states).astype(np.intp)
            basis = bases[states].astype(np.intp)
            if basis.min() == UNKNOWN:
                # A state met for the first time starts from a successor's basis, or from basis 0.
                guess = np.maximum(later_bases.take(successors).max(axis=0), 0)
                basis = np.where(basis == UNKNOWN, guess, basis)
            yield Batch(
                place, successors, _columns(self.states.leader_losses[outcomes], states), basis
            )
            bases[states] = basis


def _columns(array: Array, states: Ints | slice) -> Array:
    """``array[:, states]``, laid out by rows, which indexing with an array would not give."""
    if isinstance(states, slice):
        return array[:, states]
    return array.take(states, axis=1)
