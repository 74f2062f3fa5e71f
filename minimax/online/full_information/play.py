"""Plays the strategies of a game with full information."""

from __future__ import annotations

import bisect
import functools
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.budget import Limits
from minimax.base.numbers import Distribution, Indices, point_mass
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import History, Play, Strategies, entry, spread
from minimax.core.reduction import Symmetry
from minimax.core.table import moved
from minimax.online.full_information.gaps import (
    Step,
    advance,
    follow,
    in_user_units,
    outcomes_so_far,
)
from minimax.online.full_information.proof import Recursion, Round
from minimax.online.questions import SeqQuestion

_REMEMBERED = 2**16  # states whose representatives are cached: some tens of megabytes


def strategies(question: SeqQuestion, proof: Recursion, limits: Limits) -> Strategies:
    players = Players(proof, question)
    return Strategies(
        learner=players.learner,
        adversary=players.adversary if question.randomized else players.reply,
        ignores_order=proof.cap is None,
        value=players.value,
        gaps=players.gaps,
    )


class _Image(NamedTuple):
    """Gaps, and the symmetries that led to them, in order."""

    gaps: Indices
    path: tuple[Symmetry, ...]


class Players:
    """Plays the two strategies of a `Recursion` in the user's labels."""

    def __init__(self, proof: Recursion, question: SeqQuestion) -> None:
        self.proof = proof
        self.reduction = proof.reduction
        self.n, self.cap, self.by_pairs = question.n, proof.cap, proof.by_pairs
        self.histories = Histories(question)
        self.full = question.table
        self.table = self.full.reduced(proof.reduction)
        self._moves = [proof.reduction.symmetries[i] for i in proof.moves]
        self._swaps: dict[Indices, Symmetry] = {}  # by the two comparators that are exchanged
        for symmetry in proof.reduction.symmetries:
            changed = tuple(f for f, image in enumerate(symmetry.comparators) if f != image)
            self._swaps[changed] = symmetry
        self._representative = functools.lru_cache(_REMEMBERED)(self._descend)

    def learner(self, history: History) -> object:
        outcomes = self.histories.learner(history)
        gaps = self._follow(outcomes, for_learner=True).gaps
        play = self._play(len(outcomes), gaps, for_learner=True)
        return self.histories.shaped(spread(play, self.reduction.actions, len(self.full.loss)))

    def adversary(self, history: History) -> Distribution:
        return self.after_outcomes([z for _, z in self.histories.adversary(history)])

    def after_outcomes(self, outcomes: Sequence[int]) -> Distribution:
        """The adversary's play after the outcomes with these positions."""
        gaps = self._follow(outcomes, for_learner=False).gaps
        play = self._play(len(outcomes), gaps, for_learner=False)
        return spread(play, self.reduction.outcomes, self.full.outcome_count)

    def reply(self, history: History, decision: object) -> Distribution:
        """The outcome that is worst for a decision that the adversary can see."""
        outcomes = [z for _, z in self.histories.adversary(history)]
        gaps = self._follow(outcomes, for_learner=False).gaps
        actions = self.histories.actions(decision)  # by context
        played = len(outcomes) + 1
        regrets = {}
        for kept, z in enumerate(self.reduction.outcomes):
            step = advance(self.table, gaps, kept, self.n - played, self.cap, False, self.by_pairs)
            if step is not None:
                loss = self.full.loss[actions[self.full.outcome_context[z]]][z]
                regrets[z] = (
                    loss - step.leader_loss + self._value(played, step.gaps, for_learner=False)
                )
        return point_mass(max(regrets, key=regrets.__getitem__), self.full.outcome_count)

    def value(self, history: History) -> tuple[Fraction, Fraction]:
        """Bounds on the learner's loss from now on, less the growth of the leader's.

        Under a cap each player has its own account of the leader's total. At the end, the true
        total is at least the learner's and at most the adversary's. So a player's value is a bound
        once it is moved by the difference between the two totals now.
        """
        outcomes = outcomes_so_far(self.histories, history)
        true_loss = follow(self.full, outcomes, self.n).leader_loss
        if len(outcomes) == self.n:
            return Fraction(0), Fraction(0)

        def bound(for_learner: bool) -> Fraction:
            leader_loss, gaps = self._follow(outcomes, for_learner)
            value = self._value(len(outcomes), gaps, for_learner)
            return (value + true_loss - leader_loss) * self.table.unit

        return bound(for_learner=False), bound(for_learner=True)

    def gaps(self, history: History) -> tuple[Fraction | None, ...]:
        """The learner's state. Merged comparators have equal rows, and so they get equal gaps."""
        outcomes = outcomes_so_far(self.histories, history)
        # The true gaps settle which comparators are out by pairs, but capped gaps do not.
        by_pairs = self.by_pairs and self.cap is not None
        step = follow(self.full, outcomes, self.n, self.cap, by_pairs=by_pairs)
        return in_user_units(self.full, step.gaps)

    def _follow(self, outcomes: Sequence[int], for_learner: bool) -> Step:
        kept = [self.reduction.classes[z] for z in outcomes]
        return follow(self.table, kept, self.n, self.cap, for_learner, self.by_pairs)

    def _find(self, t: int, gaps: Indices, for_learner: bool) -> tuple[Round, int]:
        """A player's round, and the row of the state that stands for `gaps`."""
        this_round = (self.proof.learner if for_learner else self.proof.adversary)[t]
        state = self._representative(gaps).gaps
        rows = this_round.gaps.array
        row = bisect.bisect_left(rows, list(state), key=np.ndarray.tolist)
        nearest = {tuple(found): row for found in rows[row : row + 1].tolist()}
        return this_round, entry(nearest, state)

    def _value(self, t: int, gaps: Indices, for_learner: bool) -> Fraction:
        if t == self.n:
            return Fraction(0)
        this_round, row = self._find(t, gaps, for_learner)
        return Fraction(this_round.values.array.item(row), this_round.denominator)

    def _play(self, t: int, gaps: Indices, for_learner: bool) -> Play:
        """A state's play, carried back from the state that stands for it."""
        this_round, row = self._find(t, gaps, for_learner)
        weights = this_round.weights.array[row].tolist()
        if not for_learner and this_round.outcomes is not None:
            by_slot, weights = weights, [0] * self.table.outcome_count
            for outcome, weight in zip(this_round.outcomes.array[row].tolist(), by_slot):
                weights[outcome] += weight
        for symmetry in reversed(self._representative(gaps).path):
            permutation = symmetry.actions if for_learner else symmetry.outcomes
            weights = [weights[i] for i in permutation]
        total = this_round.totals.array.item(row)
        return tuple(Fraction(weight, total) for weight in weights)

    def _descend(self, gaps: Indices) -> _Image:
        """The state that stands for `gaps`: sort, and take the best move while it is smaller."""
        best = self._sorted(gaps, ())
        while self._moves:
            images = [
                self._sorted(moved(best.gaps, move.comparators), (*best.path, move))
                for move in self._moves
            ]
            challenger = min(images, key=lambda image: image.gaps)
            if challenger.gaps >= best.gaps:
                break
            best = challenger
        return best

    def _sorted(self, gaps: Indices, path: tuple[Symmetry, ...]) -> _Image:
        """Insertion sort within each block, which exchanges only neighbours."""
        result = list(gaps)
        swaps = []
        for block in self.proof.blocks:
            for end in range(1, len(block)):
                for place in range(end, 0, -1):
                    f, g = block[place - 1], block[place]
                    if result[f] <= result[g]:
                        break
                    result[f], result[g] = result[g], result[f]
                    swaps.append(self._swaps[f, g])
        return _Image(tuple(result), (*path, *swaps))


PLAYER = Player(strategies)
