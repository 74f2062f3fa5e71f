"""The stochastic game under full information, as Newton's method on the prior sees it.

What the learner sees then does not depend on what it does, so round t + 1 is the game of V^iid on a
sample of t draws. The Bayes risk is the mean of those n games' Bayes risks, under one prior. The
chances of the histograms of t + 1 draws are means of those of n draws, so the scores of all the
rounds are one linear map of the latter, just as `Scores` has it for one game.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import sparse

from minimax.base.arrays import Floats
from minimax.numerics import histograms as hist
from minimax.numerics.reduction import unreduced
from minimax.online.stochastic.counts import Counts
from minimax.statistical.iid.risk import Risk
from minimax.statistical.iid.scores import Scores
from minimax.statistical.iid.variables import Space

_MOST_ENTRIES = 10**7  # of the map. Beyond that, one Newton step takes seconds.
_ENTRY_BYTES = 50  # of an entry, in the copies that are made on the way
_ENTRY_WORK = 2e-9  # seconds for one entry in a product with a vector: see `Budget.spend`
_ROUND_WORK = 0.01  # for setting up one round, however small
_SETUP_PRODUCTS = 80  # making the map takes as long as so many products


def suits(counts: Counts) -> bool:
    """Whether the game has full information, something to learn, and a map of modest size."""
    k, n = counts.table.outcome_count, counts.n
    # An entry is an action, a histogram of n draws, and the part of it that has been seen.
    entries = len(counts.loss) * hist.count(2 * k, n)
    most = min(_MOST_ENTRIES, counts.budget.limits.memory / _ENTRY_BYTES)
    return counts.table.signals is None and k > 1 and n > 1 and entries <= most


class RoundScores(Scores):
    """The groups are those of all the rounds, the last round first.

    `adopt` turns each round's chances ``[action, state]`` into a learner of the restricted game.
    """

    def __init__(self, counts: Counts, adopt: Callable[[list[Floats]], Floats]) -> None:
        self._counts, self._adopt = counts, adopt
        table, n, budget = counts.table, counts.n, counts.budget
        spaces = [Space(table, unreduced(table), t, budget) for t in reversed(range(n))]
        self._rounds = [Scores(space, Risk.of(space), budget) for space in spaces]
        self.risk, self.draws = self._rounds[0].risk, self._rounds[0].draws

        scores, chances = [], []
        # From the chances of n draws to those of a round's sample and outcome, over n.
        fewer = sparse.eye_array(len(self.draws), format="csr") / n
        for own in self._rounds:
            scores.append(own.matrix @ fewer)
            budget.spend(_ROUND_WORK + _SETUP_PRODUCTS * _ENTRY_WORK * scores[-1].nnz)
            chances.append(own._group_chances @ fewer)
            fewer = _one_draw_fewer(table.outcome_count, own.space.n) @ fewer
        self.diffuse = np.hstack([own.diffuse for own in self._rounds]) / n
        self.shares = np.concatenate([own.shares for own in self._rounds]) / n
        self._variables = np.arange(self.diffuse.size).reshape(self.diffuse.shape)
        by_slot = [
            matrix[slot * len(own.shares) : (slot + 1) * len(own.shares)]
            for slot in range(len(self.diffuse))
            for own, matrix in zip(self._rounds, scores)
        ]
        self.matrix = sparse.vstack(by_slot, format="csr")
        self._transposed = self.matrix.T
        self._group_chances = sparse.vstack(chances, format="csr")

    def of(self, chances: Floats) -> Floats:
        self._counts.budget.spend(4 * _ENTRY_WORK * self.matrix.nnz)  # with those that go with it
        return super().of(chances)

    def learner(self, plays: Floats) -> Floats:
        counts = self._counts
        ends = np.cumsum([len(own.shares) for own in self._rounds])[:-1]
        rounds = []
        for own, part in zip(self._rounds, np.split(plays, ends, axis=1)):
            seen = counts.counts[counts.layers[own.space.n], 1:]  # each outcome is a form
            rounds.append(own.learner(part)[own.space.variable[hist.rank(seen)]].T)
        return self._adopt(rounds[::-1])


def _one_draw_fewer(k: int, n: int) -> sparse.csr_array:
    """``[h, H]``: the chance that the first n of n + 1 draws make h, given that all make H."""
    counts = hist.histograms(k, n)
    rows = np.repeat(np.arange(len(counts)), k)
    return sparse.csr_array((((counts + 1) / (n + 1)).ravel(), (rows, hist.up(k, n).ravel())))
