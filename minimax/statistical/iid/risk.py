"""A learner's excess risk as Bernstein polynomials, and proved bounds on them."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array, Exacts, Floats, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.core.proof import spread
from minimax.core.table import Table, dot
from minimax.numerics import histograms as hist
from minimax.numerics.bernstein.simplex import bernstein
from minimax.numerics.bernstein.simplex.polynomials import Polynomials, TooManyCells
from minimax.numerics.bernstein.simplex.tree import Tree
from minimax.numerics.integers import over_common, ratio
from minimax.numerics.tables import UNLIMITED
from minimax.statistical.iid import method_choice
from minimax.statistical.iid.proof import Cover
from minimax.statistical.iid.samples import Samples
from minimax.statistical.iid.squares import maximum_by_squares
from minimax.statistical.iid.variables import Space

Coordinates = Sequence[float | Fraction]  # a point of a piece
_FOR_EXACT = Fraction(1, 10**12)  # the width to fall back on, near the finest that floats reach
_PLAY_WORK = 3e-6  # seconds to make one chance of a learner exact, and use it: see `Budget.spend`
_BLOCK = 1024  # histograms whose long integers are multiplied between two looks at the budget


def covers_of(comparators: Sequence[int], tree: Tree, budget: Budget) -> tuple[Cover, ...]:
    """A search with one piece for each comparator, as a proof holds it."""
    return tuple(Cover(f, cells) for f, cells in zip(comparators, tree.cells(budget)))


@dataclass(frozen=True)
class WorstCase:
    """A learner's largest excess risk, in the table's units."""

    point: Distribution
    lower: Fraction  # the excess risk at `point` is at least this
    upper: Fraction
    covers: tuple[Cover, ...]  # what proves `upper`, as a proof holds it


class Risk:
    """One *piece* for each of `comparators`: the excess risk against it, on its face.

    A comparator's face is the whole simplex or, in a realizable game, the distributions on the
    outcomes that it labels rightly. Learners are arrays ``q[histogram, action]``. Coefficients are
    divided by the table's largest entry.

    Attributes
    ----------
    k, degree
        The number of outcomes in a face, and n + 1.
    faces : [piece, vertex]
        The outcome at each vertex.
    rows : [piece][histogram of the face]
        Its position among the `samples`, which by default are all histograms of all outcomes.
    loss, float_loss : [action, outcome]
    base, float_base : [piece, vertex]
        The comparator's loss.
    """

    def __init__(
        self, table: Table, n: int, comparators: Sequence[int], samples: Samples | None = None
    ) -> None:
        self.table, self.n, self.comparators = table, n, list(comparators)
        self.faces = np.array([table.face(f) for f in comparators])
        self.k, self.degree = self.faces.shape[1], n + 1
        samples = samples or Samples(table.outcome_count, n, UNLIMITED)
        self.rows = [samples.on_face(face) for face in self.faces]

        self.loss = np.array(table.loss, dtype=object)
        reference = np.array([table.reference[f] for f in comparators], dtype=object)
        self.base = np.take_along_axis(reference, self.faces, axis=1)
        self.float_loss = ratio(self.loss, table.largest)
        self.float_base = ratio(self.base, table.largest)

    @classmethod
    def of(cls, space: Space) -> Risk:
        """The risk of the learners of a space, against one comparator of each orbit."""
        return cls(space.table, space.n, space.comparators, space.samples)

    def floats(self, learner: Floats) -> Floats:
        """``[coefficient, piece]`` in floats, with no bound on their error."""
        return self._times_degree(learner @ self.float_loss, self.float_base) / self.degree

    def exact(self, learner: Exacts, budget: Budget) -> Polynomials:
        """The polynomials of a learner whose entries are fractions."""
        numerators, denominator = over_common(learner.ravel())
        whole = np.array(numerators, dtype=object).reshape(learner.shape)
        scale = denominator * self.degree * self.table.largest
        count = len(self.faces) * hist.count(self.k, self.degree)
        # Each is held about four times while it is made, as a Python integer.
        budget.require(count, "polynomial coefficients", 4 * (40 + scale.bit_length() / 8))
        budget.spend(_PLAY_WORK * whole.size)
        blocks = np.array_split(whole, 1 + len(whole) // _BLOCK)
        losses = np.vstack([block @ self.loss for block in budget.watch(blocks)])
        coefficients = self._times_degree(losses, self.base * denominator)
        return Polynomials(coefficients, scale, self.k, self.degree)

    def _times_degree(self, losses: Array, base: Array) -> Array:
        """N c[H] for each piece, from the learner's mean ``losses[histogram, outcome]``."""
        if self.table.fits:
            on_faces = [losses[rows][:, face] for rows, face in zip(self.rows, self.faces)]
            excess = np.stack(on_faces, axis=2) - base.T  # [histogram, vertex, piece]
            return bernstein.times_linear(excess, self.k, self.n)
        # Every piece is the whole simplex, so they share the learner's part.
        learners_part = bernstein.times_linear(losses, self.k, self.n)
        return learners_part[:, None] - hist.histograms(self.k, self.degree) @ base.T

    def worst(self, learner: Exacts, width: Fraction, budget: Budget) -> WorstCase:
        """The worst case of an exact learner, to a `width` in the table's units.

        The search is scaled to this learner's own risk, so rows that it never plays do not matter.
        A width of 0 asks for an exact value, which is found only if the peak is simple.
        With many outcomes the result is wider than `width` if no method can reach that.
        """
        if not method_choice.suits_squares(self.k, self.n):
            return self.worst_by_cells(learner, width, budget)
        polynomials, size, relative = self._scaled(learner, width, budget)
        if allowed := method_choice.before_squares(self.k, self.n, 0, relative):
            with contextlib.suppress(TooManyCells):
                return self.worst_by_cells(learner, width, budget, allowed.first)

        peak, value, upper, squares = maximum_by_squares(polynomials, size, relative, budget)
        allowed = method_choice.after_squares(self.k, self.n, 0)
        if allowed and upper - value > relative:
            with contextlib.suppress(TooManyCells):
                return self.worst_by_cells(learner, width, budget, allowed.first)
        covers = tuple(Cover(f, (None,), own) for f, own in zip(self.comparators, squares))
        return WorstCase(self.distribution(*peak), value * size, upper * size, covers)

    def _scaled(
        self, learner: Exacts, width: Fraction, budget: Budget
    ) -> tuple[Polynomials, Fraction, Fraction]:
        """The risk over its own size, that size in the table's units, and the width over it."""
        polynomials = self.exact(learner, budget)
        top = max(1, np.abs(polynomials.numerators).max())
        size = Fraction(top * self.table.largest, polynomials.denominator)
        relative = min(Fraction(1), width / size) or _FOR_EXACT
        return replace(polynomials, denominator=top), size, relative

    def worst_by_cells(
        self, learner: Exacts, width: Fraction, budget: Budget, work: float = math.inf
    ) -> WorstCase:
        """The worst case by branch and bound alone. Past `work`, it raises `TooManyCells`."""
        polynomials, size, relative = self._scaled(learner, width, budget)
        peak, value, bound = polynomials.maximum(relative, budget, work)
        point = self.distribution(*peak)
        covers = covers_of(self.comparators, bound.tree, budget)
        return WorstCase(point, value * size, bound.proved * size, covers)

    def distribution(self, piece: int, point: Coordinates) -> Distribution:
        """A point of a piece, as a distribution over all outcomes."""
        weights = [Fraction(x) for x in point]
        return spread(weights, self.faces[piece].tolist(), self.table.outcome_count)

    def float_distributions(self, pieces: Ints, points: Floats) -> Floats:
        """``[point, outcome]``: points of pieces, as distributions over all outcomes in floats."""
        full = np.zeros((len(points), self.table.outcome_count))
        np.put_along_axis(full, self.faces[pieces], points, axis=1)
        return full


def risk_at(table: Table, n: int, learner: Exacts, point: Distribution, budget: Budget) -> Fraction:
    """The exact excess risk of ``learner[histogram, action]`` under one P, in the table's units."""
    weights, scale = over_common(point)
    numerators, denominator = over_common(learner.ravel())
    whole = np.array(numerators, dtype=object).reshape(learner.shape)
    risks = np.array([dot(weights, row) for row in table.loss], dtype=object)
    chances = hist.exact_probabilities(weights, n, budget)
    total = dot(budget.watch(chances), whole @ risks)
    return Fraction(total, denominator * scale ** (n + 1)) - table.best(point)
