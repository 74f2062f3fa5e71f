"""The best rule against finitely many points, in floats. It proves nothing.

    minimise t + caution * (the risk under a broad prior)
    subject to   risk at each point <= t,   and each play is a distribution

The duals of the points are the prior. The optimal rules are many, and most are reckless after
counts that the points make rare: the broad prior picks a sensible one. The counts are held in
groups, as `decision_rules.groups` explains.
"""

from __future__ import annotations

import collections
import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from minimax.base.arrays import Floats, Ints
from minimax.decision.rates.model import Model, Point, leading, scores
from minimax.decision.rules.groups import merged, refined, run_starts
from minimax.numerics.bernstein.box.ascent import arcsine_grid, binomial
from minimax.numerics.linear.highs import FloatProgram

_SCALE = 1e3  # HiGHS's tolerances are absolute, so scaling the program up gains digits
_NEGLIGIBLE = 1e-15  # scaled up, a smaller entry is below the 1e-12 that HiGHS keeps
_TIE = 1e-11  # scores that differ by less than this share of their size differ only by rounding
_SPLITS = 30  # programs for one set of points, at most. A handful is usual.
_MANY_GROUPS = 300  # with more, those that play alike are joined...
_REMEMBERED = 4  # ...except where one of the last few Bayes rules tells them apart
_BROAD_POINTS = 1000  # on each axis, at most


class Solved(NamedTuple):
    rule: Floats  # [action, counts]
    weights: Floats  # [point]
    bayes: float  # the Bayes risk of those weights


class Master:
    def __init__(self, model: Model) -> None:
        self.model, self.budget = model, model.budget
        self._broad = _broad_scores(model)  # [action, counts]
        margin = _TIE * np.abs(self._broad).max(axis=0)
        best = self._broad <= self._broad.min(axis=0) + margin
        self.first_rule = best / best.sum(axis=0)  # ties are shared evenly
        self._groups = functools.reduce(refined, best, np.zeros(model.counts, dtype=np.intp))
        self._recent: collections.deque[Ints] = collections.deque(maxlen=_REMEMBERED)

    def solve(
        self, points: Sequence[Point], caution: float, accuracy: float, hopeless: float = -np.inf
    ) -> Solved | None:
        """Split groups until that can gain only `accuracy`, or the objective is below `hopeless`.

        ``None`` if HiGHS fails.
        """
        runs = len(points) * self.model.counts // self.model.shape[-1]
        self.budget.require(runs + len(points) * self.model.shape[-1], "chances", 100)
        chances = self.model.rough_chances(points)
        losses = np.array([self.model.losses(point) for point in points], dtype=float)
        for _ in range(_SPLITS):
            groups = self._groups
            solution = self._restricted(chances, losses, caution)
            if solution is None:
                return None
            plays, weights, objective = solution
            used = weights > 0
            factors = weights[used, None] * losses[used]
            table = scores([own[used] for own in chances], factors, self.budget)
            bayes = table.min(axis=0).sum()
            table += caution * self._broad
            if objective - table.min(axis=0).sum() <= accuracy or objective < hopeless:
                break
            if not self._split(_first_least(table), plays):
                break
        return Solved(plays.T[:, groups], weights, float(bayes))

    def _split(self, actions: Ints, plays: Floats) -> bool:
        """Split the groups by a Bayes rule. False if it is constant on each already."""
        self._recent.append(actions)
        finer = refined(self._groups, actions)
        if finer.max() + 1 == len(plays):
            return False
        if len(plays) > _MANY_GROUPS:
            joined = merged(self._groups, list(map(tuple, plays.tolist())))
            finer = functools.reduce(refined, self._recent, joined)
        self._groups = finer
        return True

    def _restricted(
        self, chances: list[Floats], losses: Floats, caution: float
    ) -> tuple[Floats, Floats, float] | None:
        """The best ``plays[group, action]``, the points' weights, and the objective."""
        masses = self._masses(chances)
        points, size = masses.shape
        self.budget.require(masses.size * self.model.actions, "entries in a linear program", 130)
        rows = (masses[:, :, None] * losses[:, None]).reshape(points, -1)
        broad = np.array([np.bincount(self._groups, row) for row in self._broad]).T.ravel()

        program = FloatProgram(self.budget, presolve="off")
        cost = np.append(_SCALE * caution * broad, 1)
        program.add_columns(_SCALE * cost, free=np.arange(len(cost)) == len(broad))
        scaled = np.where(np.abs(rows) > _NEGLIGIBLE, _SCALE * rows, 0)
        program.add_rows(np.column_stack([scaled, -np.ones(points)]), upper=0)
        firsts = self.model.actions * np.arange(size + 1)
        totals = (np.ones(len(broad)), np.arange(len(broad)), firsts)
        program.add_rows(sparse.csr_array(totals, (size, len(cost))), 1, 1)
        solution = program.solve()
        if solution is None:
            return None
        x, duals = solution
        plays = np.maximum(x[:-1], 0).reshape(size, -1)
        plays /= plays.sum(axis=1, keepdims=True)
        weights = np.maximum(-duals[:points], 0)
        objective = (rows @ plays.ravel()).max() + caution * broad @ plays.ravel()
        return plays, weights / weights.sum(), objective

    def _masses(self, chances: list[Floats]) -> Floats:
        """``[point, group]``. Along the last sample a group comes in runs, each summed at once."""
        width, groups = self.model.shape[-1], self._groups
        starts = np.union1d(run_starts(groups), np.arange(0, len(groups), width))
        row, first = np.divmod(starts, width)
        last = first + np.diff(starts, append=len(groups))
        self.budget.require(len(starts) * len(chances[0]), "chances", 32)
        below = np.pad(chances[-1].cumsum(axis=1), ((0, 0), (1, 0)))
        runs = leading(chances)[:, row] * (below[:, last] - below[:, first])  # [point, run]
        owners = groups[starts]
        return np.array([np.bincount(owners, own) for own in self.budget.watch(runs)])


def _first_least(table: Floats) -> Ints:
    """``table.argmin(axis=0)``, which NumPy finds slowly when the rows are few and long."""
    least, actions = table.min(axis=0), np.zeros(table.shape[1], dtype=np.intp)
    for action in reversed(range(len(table))):
        actions[table[action] == least] = action
    return actions


def _broad_scores(model: Model) -> Floats:
    """``[action, counts]``: chance times loss, averaged over a grid on each region's box.

    For regret, a region's pieces differ by the same amount for every action, so any one will do.
    """
    regions = {piece.region: piece for piece in model.pieces}.values()
    total = np.zeros((model.actions, model.counts))
    for piece in regions:
        masses, moments = [], []  # for each sample: the mean chance, and that times the rate
        for (low, high), n in zip(piece.box, model.sizes):
            rates = float(low) + float(high - low) * arcsine_grid(n, _BROAD_POINTS)
            chances = binomial(rates, n) / len(rates)
            masses.append(chances.sum(axis=0))
            moments.append(rates @ chances)
        for term, column in model.budget.watch(enumerate(np.array(piece.loss, dtype=float).T)):
            factors = [moments[i] if i + 1 == term else mass for i, mass in enumerate(masses)]
            total += np.outer(column, functools.reduce(np.multiply.outer, factors))
    return total / len(regions)
