"""The check's two bounds on a least weighted loss, ``min_w sum_z weights[z] f_z(w)``.

From above it is bounded by the loss of any point of the set. From below it is bounded by a
*minorant*, a sum of tangent planes. A convex function lies above each of its tangents. On the set,
every inequality is at most 0 and every equality is 0, so their tangents may be added as well. The
sum is one plane ``constant + slope · w``, and where every coordinate is within `radius` of 0 it is
at least ``constant - radius * sum_i |slope_i|``. A good minorant has slopes that nearly cancel.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.errors import CertificateError
from minimax.base.numbers import Distribution
from minimax.checking.basics import Bounds, require
from minimax.convex.sets.formulas import ZERO, Formula, Real, Slope, add_multiple, ends, rational
from minimax.convex.sets.planes import BoundingBox, Minorant
from minimax.convex.sets.precision import precise
from minimax.core.convex import ConvexProblem
from minimax.core.expressions import ConvexProgram
from minimax.core.proof import Play
from minimax.core.question import Question


def program_of(question: Question) -> ConvexProgram:
    """The program of a convex game. Only a forged proof brings any other game here."""
    if not isinstance(question.problem, ConvexProblem):
        raise CertificateError(
            "Claim: the method does not apply to this game, which is not convex."
        )
    return question.problem._program


@contextlib.contextmanager
def decision_set(question: Question, box: BoundingBox, budget: Budget) -> Iterator[DecisionSet]:
    """The set of a convex problem, with the precision that its methods need."""
    with precise():
        yield DecisionSet(program_of(question), box, budget)


def frequencies(counts: Sequence[int]) -> Distribution:
    total = sum(counts)
    return tuple(Fraction(count, total) for count in counts)


class DecisionSet:
    """A program whose set is proved to lie within `radius` of 0 in every coordinate.

    Each loss is taken without its additive constant. The learner and the comparator pay that
    constant alike, so it cancels in every regret and excess risk, and a huge one would cost digits.
    """

    def __init__(self, program: ConvexProgram, box: BoundingBox, budget: Budget) -> None:
        self.program = program
        self.budget = budget
        self.k = len(program.losses)
        losses = (replace(loss, constant=Fraction(0)) for loss in program.losses)
        self._losses = [Formula(loss) for loss in budget.watch(losses)]
        self._inequalities = [Formula(g) for g in budget.watch(program.inequalities)]
        self._equalities = [Formula(g) for g in budget.watch(program.equalities)]
        self._functions = self._losses + self._inequalities + self._equalities
        self.radius = rational(self._radius(box))

    def _radius(self, box: BoundingBox) -> Fraction:
        """A bound on the size of every coordinate in the set.

        Each side gives ``±w_i <= height + leak * m``, where m is the largest ``|w_j|``.

        One of the left sides is m itself, so ``m <= max(height) / (1 - max(leak))``.
        """
        dimension = self.program.dimension
        require(len(box) == 2 * dimension, "Bounded set", "each coordinate needs two walls")
        sides = [(i, sign) for sign in (1, -1) for i in range(dimension)]
        height = leak = Fraction(0)
        for (i, sign), planes in zip(sides, box):
            # With no weight on the losses, constant + slope · w is at most 0 on the set.
            constant, slope = self._plane(planes, [Fraction(0)] * self.k)
            slope[i] = slope.get(i, ZERO) - sign
            height = max(height, ends(-constant)[1])
            leak = max(leak, ends(_steepness(slope))[1])
        require(leak < 1, "Bounded set", "a wall leans too far")
        return height / (1 - leak)

    def losses(self, point: Play, needed: Sequence[object]) -> list[Bounds]:
        """Bounds on each loss at a point of the set. One that is not `needed` counts as 0."""
        self.budget.check()
        right_length = len(point) == self.program.dimension
        require(right_length, "Point", "it has the wrong number of coordinates")
        at = [rational(x) for x in point]
        for inequality in self._inequalities:
            require(inequality.value(at) <= 0, "Point", "it breaks an inequality of the set")
        for equality in self._equalities:
            require(equality.value(at) == 0, "Point", "it breaks an equality of the set")

        bounds = [(Fraction(0), Fraction(0))] * self.k
        for z, loss in enumerate(self._losses):
            if needed[z]:  # the others may be infinite here
                bounds[z] = ends(loss.value(at))
        return bounds

    def at_most(self, point: Play, weights: Sequence[Fraction]) -> Fraction:
        """An upper bound on the least weighted loss. No weight may be negative."""
        bounds = self.losses(point, needed=weights)
        return sum((weight * high for weight, (_, high) in zip(weights, bounds)), Fraction(0))

    def at_least(self, minorant: Minorant, weights: Sequence[Fraction]) -> Fraction:
        """A lower bound on the least weighted loss. No weight may be negative."""
        constant, slope = self._plane(minorant, weights)
        low, _ = ends(constant - self.radius * _steepness(slope))
        return low

    def _plane(self, minorant: Minorant, weights: Sequence[Fraction]) -> tuple[Real, Slope]:
        """The constant and the slope of a plane that lies below the weighted loss on the set."""
        first_equality = self.k + len(self._inequalities)
        shares = [Fraction(0)] * self.k
        constant: Real = ZERO
        slope: Slope = {}
        for index, point, share in self.budget.watch(minorant):
            require(0 <= index < len(self._functions), "Floor", "a plane names no function")
            require(len(point) == self.program.dimension, "Floor", "a plane has the wrong length")
            # Only an equality is 0 on the set, whatever its sign.
            require(share >= 0 or index >= first_equality, "Floor", "a share is negative")
            factor = rational(share)
            if index < self.k:
                shares[index] += share
                factor *= rational(weights[index])

            at = [rational(x) for x in point]
            tangent = self._functions[index].tangent(at)
            rise = sum((rate * at[i] for i, rate in tangent.slope.items()), ZERO)
            constant += factor * (tangent.height - rise)
            add_multiple(slope, factor, tangent.slope)

        for share, weight in zip(shares, weights):
            require(share == 1 or weight == 0, "Floor", "a loss's shares do not sum to 1")
        return constant, slope


def _steepness(slope: Slope) -> Real:
    """The most that a plane changes when each coordinate moves by at most 1."""
    return sum(map(abs, slope.values()), ZERO)
