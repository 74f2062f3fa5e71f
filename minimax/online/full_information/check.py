"""Checks V^seq with full information, by induction from the last round.

A state is the vector of gaps behind the leader, and its value bounds the regret still to come.

Upper bound: at each of the learner's states, whatever the outcome, this round's regret plus the
next state's value is at most this state's value. Lower bound: at each of the adversary's states,
whatever the decision, the same sum is at least this state's value in expectation. So the values of
the first state bound n V^seq.

A gap may be changed on the way, but only in ways that cannot help the player whose state it is:

- A comparator is out once it cannot get ahead in the rounds that are left. It never leads again.
- With `by_pairs`, so is one that cannot get ahead of some other comparator that is still in.
- The learner takes a gap above the cap to be the cap, and so competes with a better comparator.
- The adversary forgets a comparator whose gap is above the cap, and so has fewer to choose from.
- A state is replaced by its image under symmetries of the game, which has the same true value.

The states of a round are checked many at a time, as arrays. NumPy's integers wrap silently, so they
are used in two places only, each under a bound that `_type_for` is given: for the gaps, and for the
expected loss in one round. All that involves a value is computed in Python's integers.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Bools, Exacts, Integers, Ints
from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, require
from minimax.checking.game import Game, game_of
from minimax.checking.reduction import reduce
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.online.full_information.proof import OUT, Recursion, Round
from minimax.online.questions import SeqQuestion

_BATCH_WORDS = 2**18  # in the largest array of a batch, so that limits are checked often


class Batch(NamedTuple):
    """What a proof says of some states. Values are Python integers, in units of ``1 / scale``."""

    round: Round
    number: int  # of the round, from 1
    states: slice
    scale: int
    values: Exacts  # [state]
    possible: Bools  # [state, outcome]: whether it is realizable
    leader_losses: Array  # [state, outcome]: what the leader loses, in the table's units
    later: Exacts  # [state, outcome]: the next state's value


def check(question: SeqQuestion, proof: Recursion, budget: Budget) -> Bounds:
    _check_question(question)
    game = reduce(game_of(question, budget), proof.reduction, budget)
    check_symmetries(game, proof)
    require(proof.cap is None or proof.cap >= 0, "Shape", "the cap is negative")
    loss: Array = np.array(game.loss, dtype=_type_for(game.largest))

    learner = ProofHalf(game, proof, question.n, budget, is_learner=True)
    for batch in learner.batches():
        held = _held(game, loss, batch, question.randomized)
        failure = f"an outcome costs more than a state's value in round {batch.number}"
        require(held.all(), "Upper bound", failure)

    adversary = ProofHalf(game, proof, question.n, budget, is_learner=False)
    for batch in adversary.batches():
        if question.randomized:
            forced = _forced_in_expectation(game, loss, batch)
        else:
            forced = _forced_by_replying(game, loss, batch)
        failure = f"a decision costs less than a state's value in round {batch.number}"
        require(forced.all(), "Lower bound", failure)

    per_round = game.unit / question.n
    return adversary.first_value() * per_round, learner.first_value() * per_round


def _type_for(largest: int) -> type:
    """A type of array in which no number up to this size wraps."""
    return np.int64 if largest < 2**63 else object


def _check_question(question: SeqQuestion) -> None:
    refusal = f"the method {Recursion.method!r} does not apply to"
    require(not isinstance(question.problem, ConvexProblem), "Claim", f"{refusal} a convex game")
    require(not question.iid_data, "Claim", f"{refusal} a stochastic adversary")
    require(not question.partial_feedback, "Claim", f"{refusal} partial feedback")


def check_symmetries(game: Game, proof: Recursion) -> None:
    """Check that the proof's blocks and symmetries keep the table.

    Sorting a block is a product of exchanges of neighbours, so each must be a symmetry.
    """
    symmetries = proof.reduction.symmetries  # which `reduce` has checked
    listed = all(0 <= move < len(symmetries) for move in proof.moves)
    require(listed, "Symmetry", "a move is not among the symmetries")

    # A symmetry that changes just two comparators exchanges them.
    changes = {
        tuple(f for f, image in enumerate(symmetry.comparators) if f != image)
        for symmetry in symmetries
    }
    for block in proof.blocks:
        exists = all(0 <= f < len(game.reference) for f in block)
        require(exists, "Symmetry", "a block has an unknown comparator")
        exchangeable = all(pair in changes for pair in itertools.pairwise(block))
        require(exchangeable, "Symmetry", "a block lacks an exchange")


def _weights(game: Game, batch: Batch, groups: list[list[int]], who: str) -> tuple[Array, Array]:
    """``weights[state, choice]`` and ``totals[state]``, where each group is a distribution.

    The type holds the total times any difference of the learner's loss and the leader's.
    """
    weights = batch.round.weights.exact(batch.states)
    totals = batch.round.totals.exact(batch.states)
    require(totals.min() > 0, who, "a play's total is not positive")
    require(weights.min(initial=0) >= 0, who, "a play has a negative weight")
    adds_up = all((weights[:, group].sum(axis=1) == totals).all() for group in groups)
    require(adds_up, who, "a play's weights do not add up to its total")
    dtype = _type_for(totals.max() * (game.largest + int(batch.leader_losses.max())))
    return weights.astype(dtype, copy=False), totals.astype(dtype, copy=False)


def _held(game: Game, loss: Array, batch: Batch, randomized: bool) -> Bools:
    """``[outcome, state]``: whether the learner's play keeps the regret within the value."""
    require(batch.round.weights.shape[1] == len(loss), "Learner", "a play has the wrong length")
    weights, totals = _weights(game, batch, [actions for actions, _ in game.contexts], "Learner")
    pure = randomized or ((weights == 0) | (weights == totals[:, None])).all()
    require(pure, "Learner", "a play is not deterministic")

    regret = np.multiply(
        batch.leader_losses.T, -totals, order="C"
    )  # in this round, times the total
    for action, row in enumerate(loss):
        (costly,) = row.nonzero()
        regret[costly] += row[costly, None] * weights[:, action]
    allowance = batch.values - batch.later.T
    within = regret.astype(object, copy=False) * batch.scale <= allowance * totals
    return within | ~batch.possible.T


def _forced_in_expectation(game: Game, loss: Array, batch: Batch) -> Bools:
    """``[state]``: whether outcomes drawn from the play force the value on the best decision."""
    listed = batch.round.outcomes or Integers([])
    require(listed.shape == batch.round.weights.shape, "Adversary", "each weight needs an outcome")
    outcomes = listed.array[batch.states]  # [state, slot]
    known = ((outcomes >= 0) & (outcomes < game.outcome_count)).all()
    require(known, "Adversary", "an outcome is unknown")
    weights, totals = _weights(game, batch, [list(range(outcomes.shape[1]))], "Adversary")
    drawn = np.arange(len(outcomes))[:, None], outcomes.astype(np.intp)
    realizable = (batch.possible[drawn] | (weights == 0)).all()
    require(realizable, "Adversary", "an outcome is not realizable")

    # The learner chooses in each context separately, and an action costs nothing outside its own.
    losses = (loss[:, drawn[1]] * weights).sum(axis=2)  # [action, state], times the total
    least = sum(losses[actions].min(axis=0) for actions, _ in game.contexts)
    regret = least - (batch.leader_losses[drawn] * weights).sum(axis=1)
    later = (batch.later[drawn] * weights).sum(axis=1)
    return regret.astype(object) * batch.scale + later >= batch.values * totals


def _forced_by_replying(game: Game, loss: Array, batch: Batch) -> Bools:
    """``[state]``: whether in some context every action has a reply that forces the value."""
    needed = batch.values[:, None] - batch.later + batch.leader_losses.astype(object) * batch.scale

    def has_reply(action: int, outcomes: list[int]) -> Bools:
        enough = loss[action, outcomes].astype(object) * batch.scale >= needed[:, outcomes]
        return (enough & batch.possible[:, outcomes]).any(axis=1)

    by_context = [
        np.all([has_reply(action, outcomes) for action in actions], axis=0)
        for actions, outcomes in game.contexts
    ]
    return np.any(by_context, axis=0)


class ProofHalf:
    """One player's half of the proof, and the rules by which its states follow one another."""

    def __init__(
        self, game: Game, proof: Recursion, n: int, budget: Budget, is_learner: bool
    ) -> None:
        self.game = game
        self.proof = proof
        self.n = n
        self.budget = budget
        self.is_learner = is_learner
        self.rounds = proof.learner if is_learner else proof.adversary
        require(len(self.rounds) == n, "Shape", "there must be n rounds")

        # A gap is below `far`, even after a round's loss is added, and so `far` can stand for out.
        self.largest_gap = n * game.max_gap_step
        self.far = self.largest_gap + game.max_gap_step + 1
        self.reference: Array = np.array(game.reference, dtype=_type_for(self.far))
        self.fits = np.array(game.fits or np.ones(self.reference.shape), dtype=bool)
        self.moves = [np.argsort(proof.reduction.symmetries[i].comparators) for i in proof.moves]

    def first_value(self) -> Fraction:
        first = self.rounds[0]
        (rows,) = np.nonzero((first.gaps.array == 0).all(axis=1))
        require(len(rows), "Strategies", "the first state is missing")
        return Fraction(first.values.array.item(rows[0]), first.denominator)

    def batches(self) -> Iterator[Batch]:
        """Every state of the proof, from the last round back."""
        # The next round's keys, values and denominator. After the last round all is worth 0.
        next_keys, next_values, next_scale = np.zeros(1), np.zeros(1, dtype=object), 1
        for t in reversed(range(self.n)):
            self.budget.check()
            this = self.rounds[t]
            gaps = self._checked_gaps(this)
            keys = self._keys(gaps)
            require((keys[:-1] < keys[1:]).all(), "Shape", "the states are not in order")

            values = this.values.exact()
            scale = math.lcm(this.denominator, next_scale)
            next_values = _times(next_values, scale // next_scale)
            for states in self._slices(this, scale):
                possible, leader_losses, after = self._advance(gaps[:, states], self.n - t - 1)
                places = np.zeros(possible.shape, dtype=np.intp)
                if t + 1 < self.n:
                    wanted = self._representatives(after.compress(possible.ravel(), axis=1))
                    places[possible] = _find(wanted, next_keys)
                scaled = _times(values[states], scale // this.denominator)
                later = next_values[places]
                yield Batch(this, t + 1, states, scale, scaled, possible, leader_losses, later)
            next_keys, next_values, next_scale = keys, values, this.denominator

    def _checked_gaps(self, this: Round) -> Array:
        """``[comparator, state]``, once the round's arrays are known to fit together."""
        complete = this.gaps.shape[1:] == (len(self.reference),)
        require(complete, "Shape", "a state needs a gap for each comparator")
        count = this.gaps.shape[:1]
        require(count != (0,), "Shape", "a round has no state")
        require(this.values.shape == count, "Shape", "each state needs a value")
        require(this.totals.shape == count, "Shape", "each state needs a total")
        require(this.weights.shape[:-1] == count, "Shape", "each state needs a row of weights")
        require(this.denominator > 0, "Shape", "a denominator is not positive")

        gaps = this.gaps.array
        require(int(gaps.min()) >= OUT, "Shape", "a gap is negative")
        require(int(gaps.max()) <= self.largest_gap, "Shape", "a gap is too large for n rounds")
        require((gaps == 0).any(axis=1).all(), "Shape", "a state has no leader")
        return gaps.T.astype(self.reference.dtype, order="C")

    def _slices(self, this: Round, scale: int) -> Iterator[slice]:
        """The round's states, in batches that are quick to check."""
        game = self.game
        columns = max(game.outcome_count, this.weights.shape[1])
        bits = (scale * game.largest * (1 + this.totals.largest())).bit_length()
        words = columns * max(len(game.loss), len(game.reference)) * (1 + bits // 256) ** 2
        step = max(1, _BATCH_WORDS // words)
        starts = range(0, this.gaps.shape[0], step)
        return self.budget.watch(slice(start, start + step) for start in starts)

    def _advance(self, gaps: Array, rounds_left: int) -> tuple[Array, Array, Array]:
        """Which outcomes are possible, what the leader loses, and a column of gaps for each."""
        counts = (gaps != OUT)[:, :, None] & self.fits[:, None]  # [comparator, state, outcome]
        totals = gaps[:, :, None] + self.reference[:, None]
        np.putmask(totals, ~counts, self.far)
        possible = counts.any(axis=0)
        leader_losses = totals.min(axis=0) * possible
        after = totals - leader_losses

        cap = self.proof.cap
        if cap is not None and cap < self.far:
            if self.is_learner:
                np.putmask(after, after > cap, cap)
            else:
                counts &= after <= cap
        counts &= (after == 0) | (after < rounds_left * self.game.max_gap_step)
        if self.proof.by_pairs:
            for g, row in enumerate(self.budget.watch(self.reference)):
                gains = (row - self.reference).max(axis=1)  # [f]: the most it gains on g in a round
                out_of_reach = np.maximum(1, rounds_left * gains)[:, None, None]
                counts &= ~counts[g] | (after - after[g] < out_of_reach)
        np.putmask(after, ~counts, OUT)
        return possible, leader_losses, after.reshape(len(gaps), -1)

    def _representatives(self, gaps: Array) -> Array:
        """The keys after sorting the blocks, and taking the best move for as long as it helps."""
        best = self._sorted(gaps)
        keys = self._keys(best)
        improved = True
        while improved:
            current, improved = best, False
            for move in self.budget.watch(self.moves):
                image = self._sorted(current[move])
                image_keys = self._keys(image)
                less = image_keys < keys
                best, keys = np.where(less, image, best), np.where(less, image_keys, keys)
                improved = improved or bool(less.any())
        return keys

    def _sorted(self, gaps: Array) -> Array:
        for block in self.budget.watch(map(list, self.proof.blocks)):
            gaps[block] = np.sort(gaps[block], axis=0)
        return gaps

    def _keys(self, gaps: Array) -> Array:
        """An integer or a tuple for each column, which are ordered and equal as the columns are."""
        radix = self.largest_gap + 2  # a gap plus 1 is a digit
        if radix.bit_length() * len(gaps) > 63:
            return np.fromiter(map(tuple, gaps.T.tolist()), dtype=object, count=gaps.shape[1])
        keys = np.zeros(gaps.shape[1], dtype=np.int64)
        for row in gaps:
            keys = keys * radix + (row + 1)
        return keys


def _times(values: Exacts, factor: int) -> Exacts:
    return values if factor == 1 else values * factor


def _find(wanted: Array, keys: Array) -> Ints:
    """The place of each wanted key among the sorted keys."""
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    present = (keys[places] == wanted).all()
    require(present, "Strategies", "a state can be reached, but is missing")
    return places


CHECKER = Checker(check, (SeqQuestion,))
