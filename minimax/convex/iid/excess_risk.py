"""A learner's excess risk over all P in a convex game, and a proved bound on it.

The learner's expected loss is a polynomial in P, which `branch.bound` bounds cell by cell. The
least risk is subtracted as a variance if the losses are squared distances, and otherwise as the
plane through its lower bounds at a cell's vertices, which lies below it because it is concave.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts, Floats
from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.base.numbers import Distribution, point_mass
from minimax.convex.iid.proof import UpperBound
from minimax.convex.sets.balls import ZERO, exact
from minimax.convex.sets.minima import Minima, Minimum
from minimax.core.expressions import ConvexProgram
from minimax.core.question import Question
from minimax.numerics import histograms as hist
from minimax.numerics.bernstein.simplex import bernstein, branch
from minimax.numerics.bernstein.simplex.tree import Move
from minimax.numerics.integers import over_common

_ROUNDOFF = Fraction(1, 2**53)  # the relative error of one operation in floats
_ABSOLUTE = Fraction(1, 2**100)  # covers underflow, and the check's rounding of cells to 2^-256
_VERTEX_GRID = 2**52  # two multiples of 1 / this in [0, 1] have an exact mean in floats
_LEAST_REGRET = 1e-300  # keeps a reciprocal finite
_VERTEX_BYTES = 3000  # a vertex, with its minorant


class ExcessRisk:
    """A learner is given by its losses ``[histogram, outcome]``, in the order of `counts`."""

    def __init__(self, question: Question, minima: Minima, width: Fraction) -> None:
        self.minima = minima
        self.k = minima.k
        self.budget = minima.domain.budget
        self.inner_width = width / 10  # for each single minimum, which leaves most to the cells
        # The sizes of the samples that the learner acts on. Its risks on them are averaged.
        self.sizes = range(question.n, question.n + 1)
        if question.online:
            self.sizes = range(question.n)
        self.degree = max(2, self.sizes[-1] + 1)  # a variance has degree 2
        hist.require_tables(self.k, self.degree, self.budget)
        self.counts = np.vstack([hist.build(self.k, n) for n in self.budget.watch(self.sizes)])
        self._least: dict[Distribution, Minimum] = {}

        # The variance is the least risk only if the set reaches every target.
        self.variances = _variances(minima.program, self.budget)
        if self.variances is not None:
            misses = (self.least(point_mass(z, self.k)).upper for z in range(self.k))
            if any(miss >= width / 8 for miss in misses):
                self.variances = None
        self._offsets: dict[bytes, float] = {}
        self._best_losses: dict[bytes, Floats] = {}

    def least(self, point: Distribution) -> Minimum:
        """Bounds on the least risk."""
        if point not in self._least:
            self._least[point] = self.minima.weighted(point, self.inner_width)
        return self._least[point]

    def gradient(self, points: Floats) -> Floats:
        """The gradient of minus the least risk, in floats: minus the best point's losses."""
        return -self.minima.float_losses(self.minima.hints(points))

    def chances(self, points: Floats) -> Floats:
        """``[point, histogram]``: the chance of each sample, when the size is drawn uniformly."""
        parts = [hist.probabilities(points, size) for size in self.budget.watch(self.sizes)]
        return np.hstack(parts) / len(self.sizes)

    def exact_chances(self, point: Distribution) -> tuple[Exacts, int]:
        """The `chances` under one point, exactly, as integers over a denominator."""
        weights, scale = over_common(point)
        top = self.sizes[-1]
        parts = [
            hist.exact_probabilities(weights, size, self.budget) * scale ** (top - size)
            for size in self.budget.watch(self.sizes)
        ]
        return np.concatenate(parts), scale**top * len(self.sizes)

    def expected(self, losses: Exacts, point: Distribution) -> Fraction:
        """The learner's exact expected loss."""
        chances, scale = self.exact_chances(point)
        numerators, common = over_common(losses @ np.array(point, dtype=object))
        return Fraction(chances @ np.array(numerators, dtype=object), scale * common)

    def coefficients(self, losses: Floats) -> Floats:
        """A column of Bernstein coefficients: the expected loss, less any variance."""
        k = self.k
        total = np.zeros(1)
        start = 0
        for size in self.budget.watch(self.sizes):
            end = start + hist.count(k, size)
            own = losses[start:end] / len(self.sizes)
            total = bernstein.times_linear(own + total[:, None], k, size) / (size + 1)
            start = end
        if self.sizes[-1] == 0:  # raise the degree to 2, by multiplying with sum_z P_z = 1
            total = bernstein.times_linear(np.tile(total[:, None], k), k, 1) / 2
        if self.variances is not None:
            counts = hist.histograms(k, self.degree)
            pairs = self.degree * (self.degree - 1)
            total -= ((counts @ self.variances) * counts).sum(axis=1) / pairs
        return total[:, None]

    def bound(
        self, losses: Exacts, *, known_value: float, slack: float, give_up_above: float = math.inf
    ) -> tuple[branch.Bound, UpperBound]:
        """`branch.bound` for a learner whose losses are at most `losses`, with its proof.

        If the search gives up, the proof has no cells.
        """
        float_losses = losses.astype(float)
        guide = None
        if self.variances is None:
            guide = _Interpolation(self)
        found = branch.bound(
            self.coefficients(float_losses),
            self.k,
            self.degree,
            self.budget,
            known_value=known_value,
            slack=slack,
            give_up_above=give_up_above,
            guide=guide,
        )
        if found.upper is None:
            return found, UpperBound(cells=(), by_variance=False, floors={})

        if guide is None:
            subtracted, minorants = np.max(np.asarray(self.variances)), {}
        else:
            subtracted = max(abs(self.offset(key)) for key in guide.seen)
            minorants = {vertex: self.least(vertex).minorant for vertex in map(_vertex, guide.seen)}
        error = self._rounding(Fraction(np.abs(float_losses).max()) + Fraction(subtracted))
        proof = UpperBound(
            found.tree.cells(self.budget)[0], by_variance=guide is None, floors=minorants
        )
        return replace(found, upper=found.upper + error), proof

    def _rounding(self, size: Fraction) -> Fraction:
        """How far `coefficients` and `_Interpolation.lift` can be from exact arithmetic.

        `branch.bound` answers for its own splits, and a split is a mean, so it does not enlarge an
        error that it is given. `size` is the largest loss plus the largest variance or offset.

        Each coefficient is a mean of losses, less a mean of variances or plus a mean of offsets.
        The counts in those means are exact in floats. If a term passes through r roundings, it is
        multiplied by at most ``(1 + u)^r <= 1 + 2 r u``, where u is `_ROUNDOFF`, since r is far
        below 1 / u. So a coefficient is off by at most ``2 r u size``. The roundings are:

        - for a loss: 2 to become a float and a share; then for each size, and once more if the
          degree is raised, 1 sum, 1 product, k - 1 sums and 1 quotient; and 1 final sum;
        - for a variance: 1 to become a float, k for each of two dot products, 1 quotient, 1 sum;
        - for an offset: 1 to become a float, k for a dot product, 1 quotient and 1 sum.

        The first count is the largest, as there is at least one size. The spare factor of nearly 2
        covers `size` itself being taken from floats.

        Underflow adds at most 2^-1075 to a result, which later means do not enlarge: `_ABSOLUTE`
        covers any number of those that fits in memory. Nothing overflows, since `balls.above`
        refuses a loss or a bound past 2^900 and the counts are below 2^40. An infinite variance
        makes `branch.bound` refuse the coefficients.
        """
        roundings = 3 + (len(self.sizes) + 1) * (self.k + 2)
        return 2 * roundings * _ROUNDOFF * size + _ABSOLUTE

    def bound_on(
        self, losses: Exacts, points: Sequence[Distribution]
    ) -> tuple[Fraction, Distribution, UpperBound]:
        """An exact bound over a list of distributions, the worst of them, and the proof."""
        upper, worst = max((self.expected(losses, p) - self.least(p).lower, p) for p in points)
        minorants = {point: self.least(point).minorant for point in points}
        return upper, worst, UpperBound(cells=(), by_variance=False, floors=minorants)

    def best_losses(self, key: bytes) -> Floats:
        """The losses of the best point, at the vertex whose floats are these bytes."""
        if key not in self._best_losses:
            point = np.array([self.least(_vertex(key)).point], dtype=float)
            self._best_losses[key] = self.minima.float_losses(point)[0]
        return self._best_losses[key]

    def offset(self, key: bytes) -> float:
        """Minus a lower bound on the least risk, at the vertex whose floats are these bytes."""
        if key not in self._offsets:
            self.budget.require(len(self._offsets), "vertices", _VERTEX_BYTES, "Use a larger tol")
            self._offsets[key] = -float(self.least(_vertex(key)).lower)
        return self._offsets[key]


def _vertex(key: bytes) -> Distribution:
    return tuple(map(Fraction, np.frombuffer(key)))


def _variances(program: ConvexProgram, budget: Budget) -> Floats | None:
    """If each loss is a squared distance to a target: M with ``min_w L_P(w) >= P M P``.

    No point does better than the mean of the targets, whose risk is their variance. So M holds
    half the squared distance between each two targets.
    """
    model = program.losses[0].terms
    shape = [(term.weight, term.arguments[0].linear) for term in model]
    if not model or any(term.weight < 0 for term in model):
        return None
    targets = []
    for loss in budget.watch(program.losses):
        squares = all(term.atom == "square" and not term.arguments[0].terms for term in loss.terms)
        same = [(term.weight, term.arguments[0].linear) for term in loss.terms] == shape
        if any(loss.linear) or not squares or not same:
            return None
        targets.append([exact(term.arguments[0].constant) for term in loss.terms])

    halves = [exact(term.weight) / 2 for term in model]
    matrix = np.zeros((len(targets), len(targets)))
    for i, first in enumerate(budget.watch(targets)):
        for j, second in enumerate(targets):
            entry = sum((half * (a - b) ** 2 for half, a, b in zip(halves, first, second)), ZERO)
            matrix[i, j] = int(entry.p) / int(entry.q)  # Python rounds this quotient correctly
    return matrix


class _Interpolation(branch.Guide):
    """Adds the plane through the vertices' offsets. A tag is ``[cell, vertex, outcome]``.

    No coefficient sees the interpolation's error, so the edge to halve is chosen here: the one on
    which that error and the polynomial's own come to most.
    """

    def __init__(self, risk: ExcessRisk) -> None:
        self.risk = risk
        self.seen: dict[bytes, None] = {}  # the vertices, in a fixed order

    def tags(self, pieces: int) -> Floats:
        return np.eye(self.risk.k)[None]

    def lift(self, coefficients: Floats, tags: Floats, k: int) -> Floats:
        keys = [vertex.tobytes() for vertex in tags.reshape(-1, k)]
        self.seen.update(dict.fromkeys(keys))
        offsets = np.reshape([self.risk.offset(key) for key in keys], (-1, k))  # [cell, vertex]
        return coefficients + hist.histograms(k, self.risk.degree) @ offsets.T / self.risk.degree

    def steps(self, coefficients: Floats, tags: Floats, k: int, proposed: list[Move]) -> list[Move]:
        degree = self.risk.degree
        # [cell, vertex, outcome]: the losses of the best point at each vertex.
        losses = np.array([[self.risk.best_losses(v.tobytes()) for v in cell] for cell in tags])
        risks = np.einsum("ciz,cjz->cij", losses, tags)  # of vertex i's point, at vertex j
        regrets = np.maximum(risks - np.einsum("cjj->cj", risks)[:, None], _LEAST_REGRET)
        # Along an edge the least risk rises about half way from its chord to its ends' tangents.
        bulges = 1 / (1 / regrets + 1 / regrets.transpose(0, 2, 1)) / 2

        # A coefficient exceeds the polynomial by about degree / 8 times a second difference.
        once = hist.up(k, degree - 2)
        twice = coefficients[hist.up(k, degree - 1)[once]]  # [histogram, i, j, cell]
        straight = np.einsum("hiic->hic", twice)
        bends = (2 * twice - straight[:, :, None] - straight[:, None]).max(axis=0)
        errors = bulges + degree / 8 * np.maximum(bends, 0).transpose(2, 0, 1)
        errors[:, np.arange(k), np.arange(k)] = -1
        worst = errors.reshape(len(tags), -1).argmax(axis=1)
        return [(edge // k, edge % k, branch.HALF) for edge in worst.tolist()]

    def child(self, tags: Floats, i: int, j: int, t: Fraction | None) -> Floats:
        tags = tags.copy()
        tags[:, j] = (tags[:, i] + tags[:, j]) / 2
        if (tags[:, j] * _VERTEX_GRID % 1).any():
            raise LimitError("The cells became too small for floats. Use a larger tol.")
        return tags
