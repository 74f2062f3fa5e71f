"""The pieces of a `RateProblem`, and the two bounds that floats prove on them.

Losses are shifted and scaled so that, for each action on each piece, the sizes of the constant and
the slopes sum to at most 1. Write u for 2^-53. Each rounding bound is doubled when it is used,
which leaves room for the check's own rounding: that is more than ten times finer at every step.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.core.decisions.base import Box
from minimax.core.decisions.counts import Runs
from minimax.core.decisions.rates import Affine, RateProblem, Region
from minimax.decision.questions import DecisionQuestion
from minimax.decision.rates.dominance import heirs_of, replaced
from minimax.decision.rates.proof import Atom, Cover
from minimax.decision.rules.groups import as_groups
from minimax.numerics import histograms as hist
from minimax.numerics.bernstein.box import branch
from minimax.numerics.bernstein.box.ascent import Climber, binomial
from minimax.numerics.bernstein.box.bernstein import Splitter, affine_error, times_affine

_U = Fraction(1, 2**53)
_NEGLIGIBLE = 2.0**-200  # a smaller chance counts as 0, since products near underflow are slow
_CELLS_HELD = 40  # arrays of coefficients that a search holds at once, about
_COEFFICIENT_BYTES = 200  # an exact coefficient of a piece's losses

# The work of a step, in seconds, fitted to trials of two treatments: see `Budget.spend`.
_ROOT_WORK = 1e-8  # for one operation on an entry of a table
_TERM_WORK = 1e-10  # for one term of a product of matrices
_BIT_WORK = 1e-9  # for one bit of an exact chance


class Piece(NamedTuple):
    region: int
    box: Box
    loss: tuple[Affine, ...]  # scaled


class Point(NamedTuple):
    piece: int
    place: tuple[Fraction, ...]  # in the piece's box, with each coordinate from 0 to 1


class UpperBound(NamedTuple):
    """A proved upper bound on a rule's risk."""

    value: Fraction
    covers: tuple[Cover, ...]


Found = tuple[float, Point]  # a rule's risk at a point, in floats


class Model:
    """A rule in floats is an array ``[action, counts]``."""

    def __init__(
        self, question: DecisionQuestion, budget: Budget, played: Collection[int] = ()
    ) -> None:
        """Actions that are not `played` may be replaced by their `heirs`."""
        problem = question.problem_as(RateProblem)
        self.budget, self.regret = budget, problem.regret
        self.sizes, self.k, self.actions = question.sizes, problem.samples, len(problem.actions)
        self.shape = tuple(n + 1 for n in self.sizes)
        self.counts = math.prod(self.shape)

        pieces = len(problem.regions) * (self.actions if self.regret else 1)
        budget.require(pieces * self.actions * (self.k + 1), "coefficients", _COEFFICIENT_BYTES)
        held = _CELLS_HELD + pieces + 6 * self.actions + 4 * self.k
        budget.require(math.prod(n + 2 for n in self.sizes), "polynomial coefficients", 8 * held)
        self.heirs = heirs_of(problem.regions, played, budget)
        regions = replaced(problem.regions, self.heirs)
        self.pieces, self.offset, self.unit = _scaled_pieces(regions, self.regret, budget)
        self.climber = Climber([n + 2 for n in self.sizes], budget)
        self._splitter = Splitter(budget)

    def unscaled(self, value: Fraction) -> Fraction:
        return self.offset + self.unit * value

    def rates(self, point: Point) -> tuple[Fraction, ...]:
        box = self.pieces[point.piece].box
        return tuple(low + t * (high - low) for t, (low, high) in zip(point.place, box))

    def losses(self, point: Point) -> list[Fraction]:
        """Each action's scaled loss. A regret counts from the best action, whatever the piece's."""
        rates, rows = self.rates(point), self.pieces[point.piece].loss
        losses = [row[0] + sum(s * p for s, p in zip(row[1:], rates) if s) for row in rows]
        best = min(losses) if self.regret else 0
        return [loss - best for loss in losses]

    def atoms(self, weights: Distribution, points: Sequence[Point]) -> tuple[Atom, ...]:
        """A prior as a proof holds it."""
        total: dict[tuple[int, tuple[Fraction, ...]], Fraction] = {}
        for weight, point in zip(weights, points):
            where = (self.pieces[point.piece].region, self.rates(point))
            total[where] = total.get(where, Fraction(0)) + weight
        return tuple(Atom(total[where], *where) for where in sorted(total) if total[where])

    def floats(self, rule: Runs) -> Floats:
        """The rule in floats. Each entry is within u of the true one, or underflows."""
        groups, plays = as_groups(rule)
        return np.array([list(map(float, play)) for play in self.budget.watch(plays)]).T[:, groups]

    def rough_chances(self, points: Sequence[Point]) -> list[Floats]:
        """For each sample, ``[point, successes]``. These serve searches only."""
        rates = np.array([self.rates(point) for point in points], dtype=float)
        return [binomial(column, n) for column, n in zip(rates.T, self.sizes)]

    def coefficients(self, rule: Floats) -> list[Floats]:
        """The rule's risk on each piece's box, within `_root_error`."""
        roots = []
        for piece in self.pieces:
            self.budget.spend(_ROOT_WORK * self.counts * self.k * (self.k + 1))
            terms = np.array(piece.loss, dtype=float).T @ rule  # [constant or slope, counts]
            root = times_affine(terms.reshape(-1, *self.shape), self.budget)
            for axis, (low, high) in enumerate(piece.box):
                if high < 1:
                    root = self._splitter.below(root, axis, high)
                if low > 0:
                    root = self._splitter.above(root, axis, low / high)
            roots.append(np.ascontiguousarray(root))
        return roots

    def _root_error(self, root: Floats) -> Fraction:
        """A term is a mean over the actions. It takes a rounding for each of them, and two for the
        rule and the loss as floats. Another u covers underflow and the products of errors. The
        errors of the k + 1 terms add up, and each axis is then split at most twice."""
        of_terms = (self.k + 1) * (self.actions + 3) * _U
        return of_terms + affine_error(self.k) + 2 * self.k * branch.split_bound(root)

    def peaks(self, roots: list[Floats], starts: Sequence[Point]) -> list[Found]:
        """Local maxima of a risk, the highest first."""
        found = []
        for i, root in enumerate(roots):
            own = [list(map(float, point.place)) for point in starts if point.piece == i]
            found += [
                (value, self._point(i, place)) for value, place in self.climber.peaks(root, own)
            ]
        return sorted(set(found), reverse=True)

    def _point(self, piece: int, place: Sequence[float]) -> Point:
        """Along a range of a single rate, all places are one."""
        box = self.pieces[piece].box
        return Point(piece, tuple(Fraction(t * (a < b)) for t, (a, b) in zip(place, box)))

    def upper(self, roots: list[Floats], level: float, give_up_above: float) -> UpperBound | Found:
        """Prove a bound of about `level`, unless a point above `give_up_above` turns up."""
        tops, covers = [], []
        for i, root in enumerate(roots):
            found = branch.bound(root, self._splitter, level, give_up_above)
            if isinstance(found, branch.Peak):
                return found.value, self._point(i, found.point)
            tops.append(Fraction(found.top) + 2 * (found.error + self._root_error(root)))
            covers.append(Cover(found.steps, {}))
        return UpperBound(max(tops), tuple(covers))

    def lower(
        self, weights: Distribution, points: Sequence[Point], rule: Floats | None = None
    ) -> Fraction:
        """Prove a prior's Bayes risk or, given a rule, that rule's mean risk under it.

        Losses count from each atom's least, so no term is negative and the total is at most 2. A
        score takes k roundings of chances, one of a weighted loss, k of products and m of the sum
        over the atoms. A mean over the actions takes one more for each and two for the rule, and
        `fsum` one. Two more cover the products of errors and underflow. A dropped chance only
        lowers the result.
        """
        losses = [self.losses(point) for point in self.budget.watch(points)]
        least = sum(weight * min(row) for weight, row in zip(weights, losses))
        excess = [[w * (loss - min(row)) for loss in row] for w, row in zip(weights, losses)]
        columns = zip(*map(self.rates, points))
        chances = [
            np.array([self._chances(p, n) for p in ps]) for ps, n in zip(columns, self.sizes)
        ]
        table = scores(chances, np.array(excess, dtype=float), self.budget)
        terms = table.min(axis=0) if rule is None else (table * rule).sum(axis=0)
        error = 2 * (2 * self.k + len(points) + self.actions + 6) * _U
        return least + max(Fraction(0), Fraction(math.fsum(terms[terms > 0])) - 2 * error)

    def _chances(self, rate: Fraction, n: int) -> Floats:
        """The binomial chances, each rounded once, or dropped."""
        failure = rate.denominator - rate.numerator
        exact = hist.exact_probabilities([failure, rate.numerator], n, self.budget)
        total = rate.denominator**n
        self.budget.spend(_BIT_WORK * n * total.bit_length())
        chances = np.array([chance / total for chance in self.budget.watch(exact)])
        return np.where(chances < _NEGLIGIBLE, 0, chances)


def leading(chances: Sequence[Floats]) -> Floats:
    """``[atom, counts]``: the joint chances of all samples but the last."""
    ones = np.ones((len(chances[0]), 1))
    return functools.reduce(
        lambda joint, own: (joint[:, :, None] * own[:, None]).reshape(len(own), -1),
        chances[:-1],
        ones,
    )


def scores(chances: Sequence[Floats], factors: Floats, budget: Budget) -> Floats:
    """``[action, counts]``: the sum over the atoms of a chance times ``factors[atom, action]``."""
    front, last = leading(chances), chances[-1]
    budget.spend(
        (_TERM_WORK * len(last) + _ROOT_WORK) * front.shape[1] * last.shape[1] * factors.shape[1]
    )
    table = np.empty((factors.shape[1], front.shape[1], last.shape[1]))
    for row, column in budget.watch(zip(table, factors.T)):
        np.matmul(front.T * column, last, out=row)
    return table.reshape(len(table), -1)


def _scaled_pieces(
    regions: list[Region], regret: bool, budget: Budget
) -> tuple[list[Piece], Fraction, Fraction]:
    """The pieces, and the offset and the unit by which their losses were scaled."""
    offset = Fraction(0)
    if not regret:
        offset = min(row[0] for region in regions for row in region.loss)
    shifted = []
    for i, (box, loss) in enumerate(regions):
        bases = loss if regret else [(offset, *[Fraction(0)] * len(box))]
        for base in budget.watch(bases):
            shifted.append((i, box, [[a - b for a, b in zip(row, base)] for row in loss]))
    sizes = (sum(map(abs, row)) for _, _, rows in budget.watch(shifted) for row in rows)
    unit = Fraction(max(sizes) or 1)
    pieces = [
        Piece(i, box, tuple(tuple(term / unit for term in row) for row in rows))
        for i, box, rows in budget.watch(shifted)
    ]
    return pieces, offset, unit
