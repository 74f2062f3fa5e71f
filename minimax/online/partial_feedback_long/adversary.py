"""The adversary that a chain of belief bounds describes.

It remembers a bound, and a state in which it acts. There it draws its move from the bound's flow.
After the event it draws the next bound, in proportion to ``μ[e, j] b_j[next state]``. A learner
that was told each bound would hold just that bound's belief, and so could not do better than its v.

A convexity cut (s, a, b) lets it arrive in a or b and act as if it were in s. The true gaps are
then spread around those in which it acts, and that costs it no more than the cut's price.
"""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

import flint
import numpy as np

from minimax.base.arrays import Exacts
from minimax.base.numbers import Distribution, point_mass
from minimax.numerics.rounding import shares
from minimax.online.partial_feedback_long.model import Model
from minimax.online.partial_feedback_long.proof import Chain

# Each draw has chances in multiples of 1 / _GRID, so that all histories share their denominators.
# That moves a draw among fewer than 2^40 things by 2^-88 at most, and so the regret of fewer than
# 2^24 rounds by less than 2^-36 largest entries, which `certify` leaves as room.
_GRID = 2**128
_REMEMBERED = 2**12  # histories, and draws of the next bound

Memory = tuple[int, int]  # a bound and a state
Seen = tuple[tuple[int, int], ...]  # decisions and outcomes, by position


class Adversary:
    def __init__(self, model: Model, chain: Chain) -> None:
        self.model, self.chain = model, chain
        self._onwards = functools.lru_cache(_REMEMBERED)(self._draw_of_next_memory)
        self._known: dict[Seen, dict[Memory, int]] = {}

    def moves(self, t: int, memory: Memory) -> Exacts:
        """The chance of each move, times `_GRID`."""
        return shares(self.chain.rounds[t].flows.exact(memory), _GRID)

    def play(self, rounds: Sequence[tuple[int, int]]) -> Distribution:
        """The chance of each outcome, given these decisions and outcomes but not the memory."""
        t = len(rounds)
        weights = np.zeros(self.model.table.outcome_count, dtype=object)
        for memory, weight in self._memories(tuple(rounds)).items():
            np.add.at(weights, self.model.stages[t].outcome, weight * self.moves(t, memory))
        total = weights.sum()
        if not total:
            return point_mass(0, len(weights))  # it is never reached, so any play will do
        return tuple(Fraction(weight, total) for weight in weights)

    def _memories(self, seen: Seen) -> dict[Memory, int]:
        """Weights in proportion to the chance of each memory together with these rounds."""
        start = next((t for t in range(len(seen), 0, -1) if seen[:t] in self._known), 0)
        weights = self._known.get(seen[:start], {(0, 0): 1})
        for t in range(start, len(seen)):
            weights = self._after(t, weights, *seen[t])
        if len(self._known) >= _REMEMBERED:
            self._known.clear()
        self._known[seen] = weights
        return weights

    def _after(
        self, t: int, weights: dict[Memory, int], decision: int, outcome: int
    ) -> dict[Memory, int]:
        stage, event = self.model.stages[t], int(self.model.event[outcome, decision])
        arrived: Counter[Memory] = Counter()
        for (bound, state), weight in weights.items():
            chances = self.moves(t, (bound, state))
            for move in np.flatnonzero((stage.outcome == outcome) & (chances > 0)):
                arrived[bound, int(stage.next[state, move])] += weight * chances[move]
        following: Counter[Memory] = Counter()
        for (bound, state), weight in arrived.items():
            for memory, chance in self._onwards(t, bound, event)[state].items():
                following[memory] += weight * chance
        return following

    def _draw_of_next_memory(self, t: int, bound: int, event: int) -> list[dict[Memory, int]]:
        """For each state of arrival, the chance of each memory in round t + 1, times `_GRID`.

        At a state the adversary either stops, with one of the bounds, or takes a cut and draws
        again. That is a Markov chain, and these are the chances of where it stops.
        """
        bounds, flows = self.chain.rounds[t], self.chain.rounds[t + 1].flows
        count = flows.shape[1]

        def own(rows: Exacts) -> list[list[int]]:
            return rows[(rows[:, 0] == bound) & (rows[:, 1] == event), 2:].tolist()

        stops: Counter[Memory] = Counter()
        for target, weight in own(bounds.links.array):
            for state, chance in enumerate(flows.exact(target).sum(axis=1)):
                stops[target, state] += weight * chance
        stops = +stops  # without the zeros
        steps = np.zeros((count, count), dtype=object)  # [from, to]
        for s, a, b, weight in own(bounds.shortcuts.array):
            np.add.at(steps, ([a, b], s), weight * self.chain.scale)
        return _where_it_stops(stops, steps)


def _where_it_stops(stops: Counter[Memory], steps: Exacts) -> list[dict[Memory, int]]:
    """For each state, the chance of each memory at which a walk from it stops.

    `stops` and `steps` are weights, which each state follows in proportion.
    """
    count = len(steps)
    can_stop = np.isin(np.arange(count), [state for _, state in stops])
    for _ in range(count):
        can_stop |= (steps[:, can_stop] > 0).any(axis=1)
    # Only rounding leads to a state with no way to stop, and the bound has paid for any play there.
    for state in np.flatnonzero(~can_stop).tolist():
        steps[state] = 0
        stops[0, state] = 1

    totals = steps.sum(axis=1)
    for (_, state), weight in stops.items():
        totals[state] += weight
    # visits[x, y] times the weight of a stop at y is its chance from x, times a common factor.
    inverse = flint.fmpz_mat((np.diag(totals) - steps).tolist()).inv()
    visits = np.array([list(map(int, row)) for row in inverse.numer_denom()[0].tolist()], object)
    states = [state for _, state in stops]
    chances = shares(visits[:, states] * np.array(list(stops.values()), dtype=object), _GRID)
    return [{memory: chance for memory, chance in zip(stops, row) if chance} for row in chances]
