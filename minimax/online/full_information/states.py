"""The states of every round, with their successors, as integer arrays.

These are the rules of `gaps.advance`, applied to whole layers. A state gets a number when it is
first met, and its successors are computed once, however many rounds it appears in.
"""

from __future__ import annotations

import itertools
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Bools, Exacts, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.numerics.integers import lengthened, narrowest
from minimax.numerics.numbering import Numbering
from minimax.online.full_information.proof import OUT
from minimax.online.full_information.size import Size, advice_for
from minimax.online.full_information.symmetries import MOST_MOVES, Reduced

FORBIDDEN = 0  # the state in which every comparator is out
START = 1  # the state before the first round

_BATCH_GAPS = 2**18  # gaps that are computed at once: few enough to stay in the cache
_WORTH_A_NETWORK = 40  # states for each exchange, above which exchanging whole rows beats `np.sort`
_FIRST_ROOM = 256  # states
_OBJECT_BYTES = 48  # a Python integer of moderate length, and the reference to it


class Replacements(NamedTuple):
    """Successors in which a comparator can no longer catch up, and the states that replace them."""

    successors: Array
    states: Array


class States:
    """Numbers the states, and finds their successors.

    Attributes
    ----------
    gaps
        ``[comparator, state]``
    successors, leader_losses
        ``[outcome, state]``: the next state, and what the leader loses on the way.
    """

    def __init__(
        self, game: Reduced, n: int, cap: int | None, for_learner: bool, budget: Budget, advice: str
    ) -> None:
        table = game.table
        self.game = game
        self.cap = cap
        self.for_learner = for_learner
        self.budget = budget
        self.advice = advice

        if table.fits:
            largest_gap = 0  # all hypotheses without an error have the same loss
        elif cap is None:
            largest_gap = n * table.max_gap_step
        else:
            largest_gap = cap
        # A comparator that is out counts as this far behind, which no other is after one round.
        self.far = largest_gap + table.max_gap_step + 1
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
        self.successors = np.zeros((table.outcome_count, 0), dtype=np.int32)
        self.leader_losses: Array = np.zeros(
            (table.outcome_count, 0), dtype=narrowest(table.max_gap_step)
        )
        self.numbers(np.array([[OUT, 0]] * comparators, dtype))

    def __len__(self) -> int:
        return self._count

    @cached_property
    def bytes_each(self) -> int:
        """The memory of a state, with half as much again for the room to grow into."""

        def size(array: Array) -> int:
            return _OBJECT_BYTES if array.dtype == object else array.itemsize

        gaps = size(self.gaps) * len(self.gaps)
        outcomes = (size(self.successors) + size(self.leader_losses)) * len(self.leader_losses)
        return self._numbering.bytes_each + (gaps + outcomes) * 3 // 2

    def in_order(self, states: Array) -> Ints:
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
        """Fill `successors` and `leader_losses` for these states."""
        states = states[~self._expanded[states]]
        effort = 1 + len(self._moves) // 8  # eight moves cost about as much as all the rest
        effort *= 1 + self.far.bit_length() // 64  # the words in a gap
        batch = max(1, _BATCH_GAPS // self._losses.size // effort)
        for start in range(0, len(states), batch):
            self.budget.check()
            self._expand_batch(states[start : start + batch], last_round)

    def _expand_batch(self, states: Array, last_round: bool) -> None:
        gaps = self.gaps.take(states, axis=1)  # [comparator, state]
        was_out = gaps == OUT
        gaps[was_out] = self.far
        totals = gaps[:, None] + self._losses[:, :, None]  # [comparator, outcome, state]
        leader_losses = totals.min(axis=0)
        possible = leader_losses < self.far
        if last_round:  # every final state is worth 0, so one stands for all
            following = np.where(possible, START, FORBIDDEN)
        else:
            out = totals >= self.far if self.game.table.fits else was_out[:, None]
            totals -= leader_losses
            if self.cap is not None and self.for_learner:
                np.minimum(totals, self.cap, out=totals)
            elif self.cap is not None:
                out = out | (totals > self.cap)
            np.copyto(totals, OUT, where=out)
            following = self.numbers(totals.reshape(len(gaps), -1)).reshape(leader_losses.shape)
        place = as_slice(states)
        self.successors[:, place] = following
        self.leader_losses[:, place] = leader_losses * possible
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
        return states

    def _descend(self, gaps: Array, keys: Array) -> None:
        """Replace each column, in place, by its least image under the moves, while that is less."""
        active = np.arange(len(keys))
        while len(active):
            current, before = gaps.take(active, axis=1), keys[active]
            for move in self.budget.watch(self._moves):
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
        if len(self) <= len(self._expanded):
            return
        self.budget.require(len(self), "states", self.bytes_each, self.advice)
        first_room = min(_FIRST_ROOM, _BATCH_GAPS // len(self.leader_losses))
        room = max(first_room, len(self) * 3 // 2)
        self.gaps = lengthened(self.gaps, room, axis=1)
        self._expanded = lengthened(self._expanded, room)
        self.successors = lengthened(self.successors, room, axis=1)
        self.leader_losses = lengthened(self.leader_losses, room, axis=1)


def _bubble_sort(gaps: Array, block: Indices) -> None:
    """Sort a block's gaps by exchanges that ignore the data, and so suit all columns at once."""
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
    replacements
        For each round, what replaces some of its successors, if anything.
    """

    def __init__(
        self,
        game: Reduced,
        horizons: Collection[int],
        cap: int | None,
        for_learner: bool,
        budget: Budget,
        advice: str | None = None,
    ) -> None:
        advice = advice or advice_for(cap)
        self.n = max(horizons)
        self.table = game.table
        self.budget = budget
        self.states = States(game, self.n, cap, for_learner, budget, advice)
        self.layers: list[Array] = []
        self.replacements: list[Replacements | None] = []
        self._size = Size(game.table, self.n, cap, self.states.bytes_each, budget, advice)

        # The steps are what one comparator is taken to gain on another in a round, at most.
        self._gap_steps, steps = None, {game.table.max_gap_step}
        if game.by_pairs:
            self._gap_steps = np.array(game.table.gap_steps, dtype=object)
            steps = set(self._gap_steps[~np.eye(len(self._gap_steps), dtype=bool)])
        self._least_step = min(steps)
        self._least_positive_step = min((step for step in steps if step > 0), default=0)
        self._walk(starts={self.n - horizon for horizon in horizons})

    @cached_property
    def count(self) -> int:
        """The states of all rounds together."""
        return sum(map(len, self.layers))

    def _walk(self, starts: set[int]) -> None:
        states = self.states
        layer = np.array([START], dtype=np.int32)
        following, replacements = layer, None
        for t in range(self.n):
            self.budget.check()
            rounds_left = self.n - t - 1
            # Under a cap the rounds often repeat one another, and then they share their arrays.
            repeats = t > 0 and np.array_equal(layer, self.layers[-1])
            if repeats:
                layer = self.layers[-1]
            else:
                self._size.add_layer(t + 1, len(states), len(layer))
                states.expand(layer, last_round=not rounds_left)
                reached = states.distinct(states.successors.take(layer, axis=1))
            self.layers.append(layer)

            # While so many rounds are left, one round fewer puts no further comparator out.
            is_early = rounds_left * self._least_positive_step >= states.far
            if not (repeats and is_early):
                following, replacements = self._within_reach(reached, rounds_left)
            self.replacements.append(replacements)
            layer = states.distinct(following, START) if t + 1 in starts else following

    def _within_reach(self, reached: Array, rounds_left: int) -> tuple[Array, Replacements | None]:
        """The next layer, where a comparator that cannot get ahead in the rounds left is out."""
        states = self.states
        out_of_reach = max(1, rounds_left * self._least_step)  # a smaller gap is never out
        if not rounds_left or out_of_reach >= states.far:
            return reached, None
        gaps = states.gaps.take(reached, axis=1)
        if self._gap_steps is None:
            out = gaps >= out_of_reach
        else:
            out = _behind_for_good(gaps, rounds_left * self._gap_steps, states.far)
        changes = out.any(axis=0)
        if not changes.any():
            return reached, None
        np.putmask(gaps, out, OUT)
        replacements = Replacements(
            reached[changes], states.numbers(gaps.compress(changes, axis=1))
        )
        self._size.entries += 2 * len(replacements.states)
        return states.distinct(reached[~changes], replacements.states), replacements


def _behind_for_good(gaps: Array, gains: Exacts, far: int) -> Bools:
    """``[f, state]``: whether f trails some g by ``gains[g, f]``, all that it can still gain."""
    distances = np.maximum(1, np.minimum(gains, np.array(far, dtype=object))).astype(gaps.dtype)
    rivals = gaps.copy()
    np.putmask(rivals, gaps == OUT, far)  # a comparator that is out puts no other out
    least_out = np.full_like(gaps, far)
    for rival, distance in zip(rivals, distances):
        np.minimum(least_out, rival + distance[:, None], out=least_out)
    return np.asarray(gaps >= least_out)
