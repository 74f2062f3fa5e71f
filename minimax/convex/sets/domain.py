"""The set of decisions: a point inside it, a proved bound on its size, and the repair of points."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.errors import InputError, LimitError
from minimax.convex.sets.balls import ZERO, Function, Infinite, Real, above, exact
from minimax.convex.sets.planes import BoundingBox
from minimax.convex.sets.tangents import Landscape, Tangents
from minimax.core.conic import Block, Solver, unit_of
from minimax.core.expressions import ConvexProgram, Expression
from minimax.core.extent import extent_of
from minimax.core.proof import Play
from minimax.numerics.linear import exact_lp

_POINT_BITS = 56  # a point keeps this many binary places of its width: a few more than a float has
# A repair tries these shares of the way to the centre, from a float's last bit up to a half.
_RETREATS = tuple(Fraction(1, 2**bits) for bits in range(52, 0, -3))
_SIDE_DISTANCES = (1e-5, 1e-2)  # a side of the box takes planes this near to an extreme point
_SIDE_REACH = 1e3  # the program for a side may look this many widths away, as the size is unproved


class Domain:
    """Use it within `balls.searching`.

    Its losses lack their additive constants. The learner and the comparator pay those alike, so
    they cancel in every regret and excess risk, and a huge one would swamp the floats.
    """

    def __init__(self, program: ConvexProgram, budget: Budget) -> None:
        self.budget = budget
        self.k = len(program.losses)
        self.constants = [loss.constant for loss in program.losses]
        losses = tuple(replace(loss, constant=Fraction(0)) for loss in program.losses)
        self.program = program = replace(program, losses=losses)
        # For the conic solver. An inequality that can only hold with equality changes sides.
        self.inequalities = list(program.inequalities)
        self.equalities = list(program.equalities)

        self.extent = extent_of(program, budget)
        self.landscape = Landscape(program, self.extent, budget)
        self.functions = self.landscape.functions
        self.scale = self.landscape.scale  # the largest width of a coordinate
        self._grids = [
            2 ** (_POINT_BITS - min(0, math.frexp(width)[1])) for width in self.extent.widths
        ]
        self.centre = self._centre()
        self.bounding_box, self.radius = self._bounding_box()

    def block(self, functions: Sequence[Expression]) -> Block:
        """The set as a conic program, with bounds on these functions."""
        return Block(self.extent.frame, functions, self.inequalities, self.equalities, self.budget)

    def losses(self, point: Play, outcomes: Sequence[int] | None = None) -> list[Real]:
        """The losses of some outcomes, or of all. Raises `Infinite`."""
        if outcomes is None:
            outcomes = range(self.k)
        at = [exact(x) for x in point]
        return [self.functions[z].value(at) for z in outcomes]

    def contains(self, point: Play) -> bool:
        at = [exact(x) for x in point]
        first_equality = self.landscape.first_equality
        try:
            inside = all(g.value(at) <= 0 for g in self.functions[self.k : first_equality])
        except Infinite:
            return False
        return inside and all(g.value(at) == ZERO for g in self.functions[first_equality:])

    def rounded(self, point: Floats) -> list[Fraction]:
        return [Fraction(round(x * grid), grid) for x, grid in zip(point.tolist(), self._grids)]

    def flattened(self, point: Sequence[Fraction]) -> Play:
        """The point moved onto the equalities exactly, by changing its largest coordinates."""
        # Gaussian elimination gives each equality a pivot that no later one has.
        rows: list[tuple[Expression, int]] = []
        for row in self.equalities:
            self.budget.check()
            for earlier, pivot in rows:
                row += earlier * (-row.linear[pivot] / earlier.linear[pivot])
            movable = [i for i, rate in enumerate(row.linear) if rate]
            if movable:
                rows.append((row, max(movable, key=lambda i: abs(point[i]))))

        result = list(point)
        for row, pivot in reversed(rows):
            result[pivot] -= _affine_value(row, result) / row.linear[pivot]
        return tuple(result)

    def repaired(self, point: Sequence[Fraction], finite: Sequence[int] = ()) -> Play:
        """A nearby point of the set, moved towards the centre until the losses in `finite` are."""
        start = self.flattened(point)
        if self.contains(start) and self._is_finite(start, finite):
            return start
        for share in self.budget.watch(_RETREATS):
            moved = tuple(x + share * (centre - x) for x, centre in zip(start, self.centre))
            if self.contains(moved) and self._is_finite(moved, finite):
                return moved
        return self.centre

    def _is_finite(self, point: Play, outcomes: Sequence[int] | None = None) -> bool:
        try:
            self.losses(point, outcomes)
        except Infinite:
            return False
        return True

    def _centre(self) -> Play:
        """A point with finite losses, at which every inequality is strict."""
        inside = self._inner_points()
        if not inside:
            self._find_hidden_equalities()
            inside = self._inner_points()
        if not inside:
            raise InputError(
                "constraints leave no point at which they hold strictly. If the set is flat or a "
                "single point, write that with ==."
            )
        for point in inside:
            if self._is_finite(point):
                return point
        raise InputError(
            "Some loss is infinite at every point of the set, so the value is infinite."
        )

    def _inner_points(self) -> list[Play]:
        guesses = (self.extent.extremes.mean(axis=0), self._deepest())
        points = [self.flattened(self.rounded(guess)) for guess in guesses]
        return [point for point in points if self.contains(point) and self._is_strict(point)]

    def _is_strict(self, point: Play) -> bool:
        at = [exact(x) for x in point]
        return all(Function(g).value(at) < 0 for g in self.inequalities)

    def _deepest(self) -> Floats:
        """The point farthest from breaking an inequality, and from a logarithm's pole."""
        terms = [term for loss in self.program.losses for term in loss.terms]
        limits = self.inequalities + [-term.arguments[0] for term in terms if term.atom == "log"]
        if not limits:
            return self.extent.extremes[0]
        frame = self.extent.frame
        block = Block(frame, limits, [], self.equalities, self.budget)
        sizes = np.maximum(np.abs(block.heights).max(axis=1), np.abs(block.offsets))
        units = np.array([unit_of(size) for size in sizes])
        cuts = block.heights / units[:, None]
        solver = Solver.of_maximum(block, 1, cuts, -block.offsets / units, self.budget)
        answer = solver.solve(np.append(np.zeros(block.size), 1))
        return np.nan_to_num(frame.points(answer.variables), posinf=0, neginf=0)

    def _find_hidden_equalities(self) -> None:
        """Move each affine inequality whose least value on the set is 0 to the equalities."""
        size = self.program.dimension
        straight = [g for g in self.inequalities if not g.terms]
        for candidate in straight:
            cost = dict(enumerate(candidate.linear))
            program = exact_lp.ExactProgram(size, cost, frozenset(range(size)))
            for g in self.budget.watch(straight):
                program.add(dict(enumerate((-g).linear)), g.constant)
            for g in self.equalities:
                program.add(dict(enumerate((-g).linear)), g.constant, equal=True)
            solution = exact_lp.solve(program, self.budget)
            if solution and _affine_value(candidate, solution[0]) == 0:
                self.inequalities.remove(candidate)
                self.equalities.append(candidate)

    def _bounding_box(self) -> tuple[BoundingBox, Fraction]:
        """Planes that give ``±w_i <= height + leak * max|w|``, and so a bound on ``max|w|``."""
        size = self.program.dimension
        sides = [(i, sign) for sign in (1, -1) for i in range(size)]
        box = []
        height = leak = Fraction(0)
        for (i, sign), extreme in zip(sides, self.extent.extremes):
            tangents = Tangents(self.landscape, (), extreme, self.scale, _SIDE_REACH * self.scale)
            for distance in _SIDE_DISTANCES:
                tangents.surround(distance)
            box.append(tangents.under_linear(-sign * np.eye(1, size, i)[0]) or ())
            constant, slope = self.landscape.combined(box[-1], ())
            slope[i] = slope.get(i, ZERO) - sign
            height = max(height, above(-constant))
            leak = max(leak, above(sum(map(abs, slope.values()))))
        if leak > Fraction(1, 2):  # a side that was found leaks about 1e-16, and a missing one 1
            raise LimitError(
                "The set could not be proved bounded. Add plain bounds on the variable."
            )
        return tuple(box), height / (1 - leak)


def _affine_value(expression: Expression, point: Sequence[Fraction]) -> Fraction:
    products = (rate * x for rate, x in zip(expression.linear, point) if rate)
    return sum(products, expression.constant)
