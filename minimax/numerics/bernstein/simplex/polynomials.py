"""Exact polynomials on a simplex, and three ways to bound them.

They are bounded in floats if the slack is wide, on a fine grid of integers if it is not, and
exactly if there is none. Floats are always taken relative to the polynomials' own size, so it does
not matter whether that is 10^-400 or 10^400.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from minimax.base.arrays import Exacts, Floats
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.numerics.bernstein.simplex import bernstein, branch
from minimax.numerics.bernstein.simplex.ascent import Climber, on_grid
from minimax.numerics.bernstein.simplex.branch import HALF, Bound, Guide
from minimax.numerics.bernstein.simplex.tree import Move, Point
from minimax.numerics.histograms import exact_probabilities
from minimax.numerics.integers import over_common, ratio
from minimax.numerics.rounding import rounded, simplest
from minimax.numerics.tables import UNLIMITED

__all__ = ["Point", "Polynomials", "TooManyCells", "Touching", "simple_points"]


# These numbers steer the search. None bears on whether a bound is true.
_FLOAT_SPLITS = 1000  # floats are used if the slack is worth the rounding of this many splits...
_SEARCH_SHARE = Fraction(4, 5)  # ...and the search then leaves a fifth of it for that rounding
_SPARE_BITS = 24  # integers have this many bits below the slack, and a split loses one unit
_CELL_WORK = 200  # the overhead of one cell, in coefficients
_BRIEF_WORK = 1e6  # additions allowed to a try for an exact maximum: a fraction of a second
_EXACT_WORK = 2e-6  # seconds for one term of an exact value: see `Budget.spend`
_TIED = 1e-9  # peaks within this share of the polynomials' size may be equally high
_PEAKS = 20  # the most peaks that are tried as exact maxima
_GUESSES = 3  # the simple points that are tried near each
_SMALL_DENOMINATORS = range(1, 25)


class TooManyCells(Exception):
    """A search has used up the work that it was allowed, and so has proved nothing."""


@dataclass(frozen=True)
class Polynomials:
    """Bernstein coefficients ``numerators / denominator``, a column for each piece."""

    numerators: Exacts  # of Python integers
    denominator: int
    k: int
    degree: int

    @cached_property
    def _largest(self) -> int:
        return max(1, int(np.abs(self.numerators).max()))

    @cached_property
    def _size(self) -> Fraction:
        """At least the size of every coefficient, and positive."""
        return Fraction(self._largest, self.denominator)

    @cached_property
    def _relative(self) -> Floats:
        """The coefficients over `_size`, as floats between -1 and 1."""
        return ratio(self.numerators, self._largest)

    def _as_relative(self, level: float | Fraction) -> float:
        """A level in the same terms. Beyond ±2 it decides nothing, and might not fit a float."""
        reach = 2 * self._size
        return float(Fraction(max(-reach, min(level, reach))) / self._size)

    def at(self, piece: int, point: Sequence[Fraction], budget: Budget = UNLIMITED) -> Fraction:
        """The exact value at a point."""
        weights, scale = over_common(point)
        chances = exact_probabilities(weights, self.degree, budget)
        terms = zip(chances.tolist(), self.numerators[:, piece].tolist())
        total = sum(chance * numerator for chance, numerator in budget.watch(terms))
        budget.spend(_EXACT_WORK * len(chances))
        return Fraction(total, self.denominator * scale**self.degree)

    def bound(
        self,
        budget: Budget,
        *,
        known_value: float | Fraction,
        slack: float | Fraction,
        give_up_above: float | Fraction = math.inf,
        work: float = math.inf,
    ) -> Bound:
        """`branch.bound` for a positive slack: in floats if they are fine enough, or integers.

        It raises `TooManyCells` once it has computed more than `work` coefficients.
        """
        cells = self.numerators.shape[1] + work / (len(self.numerators) + _CELL_WORK)
        known_value, slack = Fraction(known_value), Fraction(slack)
        if slack > _FLOAT_SPLITS * bernstein.split_error(self.degree) * self._size:
            found = self._bound_in_floats(budget, known_value, slack, give_up_above, cells)
        else:
            found = self._bound_in_integers(budget, known_value, slack, give_up_above, cells)
        if found.upper is None and found.tree.count > cells:
            raise TooManyCells
        return found

    def _bound_in_floats(
        self,
        budget: Budget,
        known_value: Fraction,
        slack: Fraction,
        give_up_above: float | Fraction,
        cells: float,
    ) -> Bound:
        found = branch.bound(
            self._relative,
            self.k,
            self.degree,
            budget,
            known_value=self._as_relative(known_value),
            slack=self._as_relative(_SEARCH_SHARE * slack),
            give_up_above=self._as_relative(give_up_above),
            most_cells=cells,
        )
        value = Fraction(found.value) * self._size if found.peak else known_value
        if found.upper is None:
            return replace(found, value=value)
        # Each float is a quotient of size at most 1, so it was not clipped. It is within three
        # roundings of 2^-53 and an underflow of 2^-1074, and so is any mean or maximum of them.
        upper = (found.upper + Fraction(4, 2**53)) * self._size
        return replace(found, upper=_a_little_above(upper, slack), value=value)

    def _bound_in_integers(
        self,
        budget: Budget,
        known_value: Fraction,
        slack: Fraction,
        give_up_above: float | Fraction,
        cells: float,
    ) -> Bound:
        scale = _grid_for(slack)
        rounded_up = np.empty_like(self.numerators)
        for h in budget.watch(range(len(rounded_up))):
            rounded_up[h] = -(-self.numerators[h] * scale // self.denominator)
        found = branch.bound(
            rounded_up,
            self.k,
            self.degree,
            budget,
            known_value=math.floor(known_value * scale),
            slack=math.floor(slack * scale),
            give_up_above=math.inf
            if give_up_above == math.inf
            else math.floor(Fraction(give_up_above) * scale),
            most_cells=cells,
        )
        value = Fraction(found.value) / scale
        if found.upper is None:
            return replace(found, value=value)
        return replace(found, upper=_a_little_above(found.upper / scale, slack), value=value)

    def at_most(
        self, value: Fraction, touching: Sequence[Point], budget: Budget, work: float
    ) -> Bound:
        """Try to prove ``<= value`` with no slack, given the points where equality holds.

        `work` caps the number of coefficients that are computed.
        """
        excess = self.numerators * value.denominator - value.numerator * self.denominator
        found = branch.bound(
            excess,
            self.k,
            self.degree,
            budget,
            known_value=0,
            slack=0,
            give_up_above=0,
            most_cells=work / (len(excess) + _CELL_WORK),
            guide=Touching(touching, self.degree),
        )
        if found.upper is None:
            return found
        return replace(found, upper=value)

    def maximum(
        self, width: Fraction, budget: Budget, work: float = math.inf
    ) -> tuple[Point, Fraction, Bound]:
        """A point, its exact value, and a bound within `width` above it.

        The value and the bound meet if the peak is a simple point. `work` is as in `bound`.
        """
        climber = Climber(self.k, self.degree, budget=budget)
        peaks = climber.peaks(self._relative, [])
        _, highest = peaks[0]
        point: Point = highest.piece, tuple(map(Fraction, highest.point))
        value = self.at(*point, budget)
        found = self.bound(budget, known_value=value, slack=width / 2, work=work)

        tops: list[tuple[int, Sequence[float]]] = []  # where the maximum may be
        if found.peak:
            value, point = max((value, point), (self.at(*found.peak, budget), found.peak))
            piece, start = point
            climbed = climber.climb(self._relative, np.array([piece]), np.array([start], float))
            tops.append((piece, on_grid(climbed)[0].tolist()))
        level = self._as_relative(value) - _TIED
        tops += [atom for height, atom in peaks[:_PEAKS] if height > level]

        guesses = {(piece, near) for piece, top in tops for near in simple_points(top)[:_GUESSES]}
        heights = {guess: self.at(*guess, budget) for guess in sorted(guesses)}
        if heights and max(heights.values()) >= value:
            point = max(heights, key=heights.__getitem__)
            value = heights[point]
            touching = [guess for guess, height in heights.items() if height == value]
            # A coefficient of a split takes about `degree` additions, and a few other steps.
            exact = self.at_most(value, touching, budget, _BRIEF_WORK / (self.degree + 4))
            if exact.upper is not None:
                found = exact
        return point, value, found


def _grid_for(slack: Fraction) -> int:
    """A power of 2 whose reciprocal is a negligible part of the slack."""
    return 1 << (_SPARE_BITS + math.ceil(1 / slack).bit_length())


def _a_little_above(upper: Fraction, slack: Fraction) -> Fraction:
    """A short fraction that leaves room for the checker, who may round up at 256 binary places."""
    scale = _grid_for(slack)
    return Fraction(math.ceil(upper * scale) + 1, scale)


def simple_points(point: Sequence[float | Fraction], radius: float = 1e-4) -> list[Distribution]:
    """Points with small denominators near a given one: the closest guess, then coarser ones."""
    exact = [Fraction(x) for x in point]
    margin = Fraction(radius)
    guess = tuple(simplest(max(Fraction(0), x - margin), x + margin) for x in exact)
    found = [guess] if sum(guess) == 1 else []
    found += [rounded(exact, denominator) for denominator in _SMALL_DENOMINATORS]
    return list(dict.fromkeys(found))


class Touching(Guide):
    """Makes vertices of the points where a polynomial touches 0, since halving never reaches 1/3.

    A cell's tag lists the touching points in it, in its own coordinates.
    """

    def __init__(self, points: Sequence[Point], degree: int) -> None:
        self.points = points
        self.degree = degree

    def tags(self, pieces: int) -> Exacts:
        tags = np.empty(pieces, dtype=object)
        for piece in range(pieces):
            tags[piece] = [point for owner, point in self.points if owner == piece]
        return tags

    def steps(self, coefficients: Exacts, tags: Exacts, k: int, proposed: list[Move]) -> list[Move]:
        moves = list(proposed)
        for cell, (i, j, t) in enumerate(proposed):
            if tags[cell] and t is not None:
                moves[cell] = self._split(coefficients[:, cell], tags[cell], k, i, j)
        return moves

    def _split(
        self, coefficients: Exacts, points: list[Distribution], k: int, i: int, j: int
    ) -> Move:
        """What to do in place of halving edge (i, j)."""
        for point in points:
            if point[i] and point[j]:
                return i, j, point[j] / (point[i] + point[j])  # a cut through the point
        if self.degree > 1:
            for vertex in (i, j):
                if edge := self._blocking_edge(coefficients, k, vertex):
                    return *edge, HALF
        return i, j, HALF

    def _blocking_edge(self, coefficients: Exacts, k: int, u: int) -> tuple[int, int] | None:
        """An edge that must be split before any cell around a touching vertex u can close.

        If the slopes from u towards i and j are 0, a positive coefficient at
        ``(N - 2) e_u + e_i + e_j`` goes only when edge (i, j) is split.
        """
        beside = bernstein.neighbours(k, self.degree)
        corner = bernstein.corners(k, self.degree)[u]
        one_step = beside[corner, :, u]  # [i]: the position of (N - 1) e_u + e_i
        slopes = coefficients[one_step]
        if coefficients[corner] != 0 or slopes.max() != 0:
            return None
        flat = (slopes == 0) & (np.arange(k) != u)
        two_steps = coefficients[beside[one_step, :, u]]  # [i, j]
        blocking = np.triu(two_steps * flat * flat[:, None], 1)
        if blocking.max() <= 0:
            return None
        return divmod(int(blocking.argmax()), k)

    def child(self, tags: Exacts, i: int, j: int, t: Fraction | None) -> Exacts:
        result = np.empty(len(tags), dtype=object)
        for cell, points in enumerate(tags):
            moved = [_in_child(point, i, j, t) for point in points]
            result[cell] = [point for point in moved if min(point) >= 0]
        return result


def _in_child(point: Distribution, i: int, j: int, t: Fraction | None) -> Distribution:
    """A point's coordinates in a child cell. One is negative if it lies outside."""
    weights = list(point)
    if t is None:
        weights[j] += weights[i]
        del weights[i]
    else:
        weights[j] /= t
        weights[i] -= (1 - t) * weights[j]
    return tuple(weights)
