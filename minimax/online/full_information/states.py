"""The states of every round, with their successors, as integer arrays.

These are the rules of `gaps.advance`, applied to whole layers. A state gets a number when it is
first met, and its successors are computed once, however many rounds it appears in.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.numerics.integers import lengthened, narrowest
from minimax.numerics.numbering import Numbering
from minimax.online.full_information.proof import OUT
from minimax.online.full_information.symmetries import MOST_MOVES, Reduced

FORBIDDEN = 0  # the state in which every comparator is out
START = 1  # the state before the first round

_BATCH_GAPS = 2**18  # gaps that are computed at once: few enough to stay in the cache
_WORTH_A_NETWORK = 40  # states for each exchange, above which exchanging whole rows beats `np.sort`
_FIRST_ROOM = 256  # states
_OBJECT_BYTES = 48  # a Python integer of moderate length, and the reference to it
_ENTRY_BYTES = 4  # the number of a state in a round's layer
_ROUND_BYTES = 200  # the array that holds a layer
# Growth is steady enough to forecast from once there are this many successors and gaps, or entries.
_STEADY_CELLS = 500_000
_STEADY_ENTRIES = 10**6


class StandIns(NamedTuple):
    """Successors in which a comparator can no longer catch up, and the states that replace them."""

    successors: Array
    states: Array


class States:
    """Numbers the states, and finds their successors.

    Attributes
    ----------
    gaps
        ``[comparator, state]``
    widest
        ``[state]``: its largest gap.
    successors, leads
        ``[outcome, state]``: the next state, and what the leader loses on the way.
    """

    def __init__(
        self, game: Reduced, n: int, cap: int | None, for_learner: bool, budget: Budget
    ) -> None:
        table = game.table
        self.game = game
        self.cap = cap
        self.for_learner = for_learner
        self.budget = budget
        self.advice = "Use a smaller n, or a larger tol"
        if cap is None:
            self.advice = "Use a smaller n, or pass a tol such as 1e-6"

        if table.fits:
            largest_gap = 0  # all hypotheses without an error have the same loss
        elif cap is None:
            largest_gap = n * table.pace
        else:
            largest_gap = cap
        # A comparator that is out counts as this far behind, which no other is after one round.
        self.far = largest_gap + table.pace + 1
        dtype = narrowest(2 * self.far)  # wide enough for a gap plus a loss
        self._losses: Array = np.array(table.reference, dtype)
        if table.fits:
            self._losses[np.logical_not(table.fits)] = self.far

        comparators = len(table.reference)
        self._numbering = Numbering(largest_gap + 2, comparators, budget)
        self._moves = [np.argsort(game.reduction.symmetries[i].comparators) for i in game.moves]
        self._count = 0
        self._expanded = np.zeros(0, dtype=bool)
        self.gaps: Array = np.zeros((comparators, 0), dtype)
        self.widest: Array = np.zeros(0, dtype)
        self.successors = np.zeros((table.outcome_count, 0), dtype=np.int32)
        self.leads: Array = np.zeros((table.outcome_count, 0), dtype=narrowest(table.pace))
        self.numbers(np.array([[OUT, 0]] * comparators, dtype))

    def __len__(self) -> int:
        return self._count

    @cached_property
    def bytes_each(self) -> int:
        """The memory of a state, with half as much again for the room to grow into."""

        def size(array: Array) -> int:
            return _OBJECT_BYTES if array.dtype == object else array.itemsize

        gaps = size(self.gaps) * (len(self.gaps) + 1)
        outcomes = (size(self.successors) + size(self.leads)) * len(self.leads)
        return self._numbering.bytes_each + (gaps + outcomes) * 3 // 2

    def in_order(self, states: Array) -> Array:
        """The permutation that puts these states' gaps in lexicographic order."""
        return self._numbering.keys(self.gaps.take(states, axis=1)).argsort()

    def distinct(self, *groups: Array | int) -> Array:
        """The states in any of the groups, in order, but for the forbidden one."""
        present = np.zeros(len(self), dtype=bool)
        for states in groups:
            present[states] = True
        present[FORBIDDEN] = False
        return present.nonzero()[0].astype(np.int32)

    def expand(self, states: Array, last_round: bool) -> None:
        """Fill `successors` and `leads` for these states."""
        states = states[~self._expanded[states]]
        effort = 1 + len(self._moves) // 8  # eight moves cost about as much as all the rest
        effort *= 1 + self.far.bit_length() // 64  # the words in a gap
        batch = max(1, _BATCH_GAPS // self._losses.size // effort)
        for start in range(0, len(states), batch):
            self.budget.check(advice=self.advice)
            self._expand_batch(states[start : start + batch], last_round)

    def _expand_batch(self, states: Array, last_round: bool) -> None:
        gaps = self.gaps.take(states, axis=1)  # [comparator, state]
        was_out = gaps == OUT
        gaps[was_out] = self.far
        totals = gaps[:, None] + self._losses[:, :, None]  # [comparator, outcome, state]
        leads = totals.min(axis=0)
        possible = leads < self.far
        if last_round:  # every final state is worth 0, so one stands for all
            following = np.where(possible, START, FORBIDDEN)
        else:
            out = totals >= self.far if self.game.table.fits else was_out[:, None]
            totals -= leads
            if self.cap is not None and self.for_learner:
                np.minimum(totals, self.cap, out=totals)
            elif self.cap is not None:
                out = out | (totals > self.cap)
            totals |= -out.view(np.int8)  # `OUT` is -1, which has every bit set
            following = self.numbers(totals.reshape(len(gaps), -1)).reshape(leads.shape)
        place = as_slice(states)
        self.successors[:, place] = following
        self.leads[:, place] = leads * possible
        self._expanded[place] = True

    def numbers(self, gaps: Array) -> Array:
        """The numbers of the states that stand for these columns, which may be overwritten."""
        self._sort(gaps)
        if not self._moves:
            return self._look_up(gaps)
        keys = self._numbering.keys(gaps)
        keys, first, back = np.unique(keys, return_index=True, return_inverse=True)
        gaps = gaps.take(first, axis=1)
        self._descend(gaps, keys)
        return self._look_up(gaps)[back]

    def _look_up(self, gaps: Array) -> Array:
        states, fresh = self._numbering.numbers(gaps, known=self.gaps)
        if len(fresh):
            new = slice(self._count, self._count + len(fresh))
            self._count = new.stop
            self._make_room()
            self.gaps[:, new] = gaps.take(fresh, axis=1)
            self.widest[new] = self.gaps[:, new].max(axis=0)
        return states

    def _descend(self, gaps: Array, keys: Array) -> None:
        """Replace each column, in place, by its least image under the moves, while that is less."""
        active = np.arange(len(keys))
        while len(active):
            current, before = gaps.take(active, axis=1), keys[active]
            for move in self.budget.watch(self._moves, self.advice):
                image = current[move]
                self._sort(image)
                image_keys = self._numbering.keys(image)
                smaller = image_keys < keys[active]
                gaps[:, active[smaller]] = image[:, smaller]
                keys[active[smaller]] = image_keys[smaller]
            if len(self._moves) < MOST_MOVES:  # the moves are the whole group
                return
            active = active[keys[active] < before]

    def _sort(self, gaps: Array) -> None:
        """Sort each block of each column, in place."""
        for block in self.game.blocks:
            exchanges = len(block) * (len(block) - 1) // 2
            if gaps.shape[1] > _WORTH_A_NETWORK * exchanges and gaps.dtype != object:
                _bubble_sort(gaps, block)
            elif len(block) == len(gaps):
                gaps.sort(axis=0)
            else:
                gaps[list(block)] = np.sort(gaps[list(block)], axis=0)

    def _make_room(self) -> None:
        if len(self) <= len(self.widest):
            return
        self.budget.require(len(self), "states", self.bytes_each, self.advice)
        first_room = min(_FIRST_ROOM, _BATCH_GAPS // len(self.leads))
        room = max(first_room, len(self) * 3 // 2)
        self.gaps = lengthened(self.gaps, room, axis=1)
        self.widest = lengthened(self.widest, room)
        self._expanded = lengthened(self._expanded, room)
        self.successors = lengthened(self.successors, room, axis=1)
        self.leads = lengthened(self.leads, room, axis=1)


def _bubble_sort(gaps: Array, block: Indices) -> None:
    """Its exchanges do not depend on the data, so each is made in all columns at once."""
    for end in range(len(block), 1, -1):
        for f, g in itertools.pairwise(block[:end]):
            less = np.minimum(gaps[f], gaps[g])
            np.maximum(gaps[f], gaps[g], out=gaps[g])
            gaps[f] = less


def as_slice(states: Array) -> Array | slice:
    """Increasing numbers as a slice if they are consecutive, since NumPy reads that faster."""
    if states[-1] - states[0] < len(states):
        return slice(states[0], states[-1] + 1)
    return states


class Layers:
    """The forward pass. A game of each length in `horizons` starts so long before the common end.

    Attributes
    ----------
    layers
        For each round, the numbers of its states, in order.
    stand_ins
        For each round, what replaces some of its successors, if anything.
    """

    def __init__(
        self,
        game: Reduced,
        horizons: Collection[int],
        cap: int | None,
        for_learner: bool,
        budget: Budget,
    ) -> None:
        self.n = max(horizons)
        self.table = game.table
        self.budget = budget
        self.states = States(game, self.n, cap, for_learner, budget)
        self.layers: list[Array] = []
        self.stand_ins: list[StandIns | None] = []
        self._entries = 0  # of all the arrays in those two lists
        self._growth: list[tuple[int, int]] = []  # after each round: states and entries so far
        self._walk(starts={self.n - horizon for horizon in horizons})

    @cached_property
    def count(self) -> int:
        """The states of all rounds together."""
        return sum(map(len, self.layers))

    def _walk(self, starts: set[int]) -> None:
        states = self.states
        layer = reached = np.array([START], dtype=np.int32)
        for t in range(self.n):
            self.budget.check(advice=states.advice)
            # Under a cap the layers often stop changing, and then they share one array.
            previous = self.layers[-1] if t else layer[:0]
            if len(layer) == len(previous) and (layer == previous).all():
                layer = previous
            else:
                self._entries += len(layer)
                self._check_memory(t + 1)
                states.expand(layer, last_round=t == self.n - 1)
                reached = states.distinct(states.successors.take(layer, axis=1))
            self.layers.append(layer)

            layer, stand_ins = self._without_hopeless(reached, rounds_left=self.n - t - 1)
            self.stand_ins.append(stand_ins)
            if t + 1 in starts:
                layer = states.distinct(layer, START)

    def _without_hopeless(self, reached: Array, rounds_left: int) -> tuple[Array, StandIns | None]:
        """The next layer, where a comparator that cannot get ahead in the rounds left is out."""
        states = self.states
        hopeless = max(1, rounds_left * self.table.pace)
        if not rounds_left or hopeless >= states.far:
            return reached, None
        changes = states.widest.take(reached) >= hopeless
        if not changes.any():
            return reached, None
        replaced = reached[changes]
        gaps = states.gaps.take(replaced, axis=1)
        np.putmask(gaps, gaps >= hopeless, OUT)
        stand_ins = StandIns(replaced, states.numbers(gaps))
        self._entries += 2 * len(replaced)
        return states.distinct(reached[~changes], stand_ins.states), stand_ins

    def _check_memory(self, rounds: int) -> None:
        """Refuse if the layers pass the memory limit, or will if they go on growing as they do."""
        states, table = self.states, self.table
        self._require(len(states), self._entries, rounds)

        # Layers widen until gaps begin to be hopeless, half way, or until they reach the cap.
        peak = self.n // 2
        if states.cap is not None:
            peak = min(peak, states.cap // table.pace)
        if table.fits or rounds >= peak:
            return
        self._growth.append((len(states), self._entries))
        cells = len(states) * (8 + table.outcome_count)
        steady = cells > _STEADY_CELLS or self._entries > _STEADY_ENTRIES
        if steady and len(self._growth) >= 3:
            half_way = self._growth[(len(self._growth) - 1) // 2]
            count = _forecast(half_way[0], len(states), peak / rounds)
            entries = _forecast(half_way[1], self._entries, peak / rounds)
            self._require(count, entries, peak)

    def _require(self, count: float, entries: float, rounds: int) -> None:
        in_layers = _ENTRY_BYTES * entries + _ROUND_BYTES * rounds
        each = self.states.bytes_each + in_layers / count
        self.budget.require(count, "states", each, self.states.advice)


def _forecast(half_way: int, now: int, times_longer: float) -> float:
    """Continue a count that grows like a power of the number of rounds."""
    degree = math.log2(now / half_way)
    # e^200 is past every limit, and far from overflow.
    return now * math.exp(min(200.0, degree * math.log(times_longer)))
