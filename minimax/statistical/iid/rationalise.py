"""An attempt to prove that V^iid is a rational number.

The atoms are moved to simple points nearby, and the exact game against those gives a prior and its
value v. A learner that attains v must have a peak at each of that prior's atoms, which is a linear
condition, so the float learner is rounded and then moved as little as possible to meet it. Branch
and bound with no slack then proves that its risk is at most v, or finds a point to add to the
conditions.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array, Exacts
from minimax.numerics.bernstein.simplex.polynomials import simple_points
from minimax.numerics.bernstein.simplex.tree import Point, Tree
from minimax.numerics.double_oracle import ProvedBound
from minimax.numerics.histograms import probabilities
from minimax.numerics.linear import exact_lp
from minimax.numerics.rounding import simplest
from minimax.statistical.iid import method_choice
from minimax.statistical.iid.proof import Cover
from minimax.statistical.iid.quadratic import covers_by_squares
from minimax.statistical.iid.restricted_game import (
    Bracket,
    Faces,
    Guarantee,
    SampleStage,
    as_arrays,
)
from minimax.statistical.iid.risk import Coordinates
from minimax.statistical.iid.slopes import slopes

_NEAR_THE_TOP = 1e-7  # a point whose risk in floats is this close to the value may be a peak
# These only trade the chance of success against the time that a failure wastes.
_MOST_CANDIDATES = 150
_REPAIRS = 4  # points that may be added to the conditions, for each rounding of the learner
_COARSE = 1e-2  # a rounding that finds entries such as 1/2, where optimal learners are many
_BRIEF, EARNEST = 4e8, 2e10  # the work of a proof with no slack; the second is for `tol=0`
_MOST_CELLS = 40_000  # of such a proof, which in a small game are a few seconds' work
_CELL_OVERHEAD = 200  # what `Polynomials.at_most` charges for a cell, beside its coefficients
_WIDEST = 1e-6  # from a wider interval the atoms are too rough to guess
_FLOAT_ATOMS = 1e-4  # the risk is flat at a peak, so floats place it to few digits
_SIMPLE_SIZE = 3000  # variables, where the value looks simple and so the numbers stay short
_COINCIDENCE = Fraction(1, 50)  # an interval of width w holds some p/q, q <= Q, with chance ~ Q² w


def try_a_fraction(game: Faces, stage: SampleStage, width: Fraction) -> Bracket | None:
    """An exact value, guessed from the floats. The try is brief, unless `width` is 0."""
    if not _is_worth_a_try(game, stage, width):
        return None
    least = stage.lower.value
    atoms = [atom for _, atom in game.tidied(stage.prior)]
    peaks = game.worst_points(stage.learner, atoms)
    atoms += [atom for height, atom in peaks if height > least - _NEAR_THE_TOP]
    words = 1 + game.space.table.largest.bit_length() // 64  # a product costs their square
    work = _BRIEF / words**2 if width else EARNEST
    return rationalise(game, stage.learner, atoms, least, _FLOAT_ATOMS, work)


def _is_worth_a_try(game: Faces, stage: SampleStage, width: Fraction) -> bool:
    """Whether the interval is narrow, and the try is asked for, or cheap, or likely to succeed."""
    space = game.space
    if stage.upper.value - stage.lower.value >= _WIDEST:
        return False
    if width == 0 or method_choice.is_small(space.size, space.n):
        return True
    lower, upper = (bound.value * space.table.largest for bound in (stage.lower, stage.upper))
    looks_simple = simplest(lower, upper).denominator ** 2 * (upper - lower) < _COINCIDENCE
    return looks_simple and space.size <= _SIMPLE_SIZE


def rationalise(
    game: Faces,
    learner: Array,
    atoms: Iterable[tuple[int, Coordinates]],
    least: Fraction,
    radius: float,
    work: float,
) -> Bracket | None:
    """Equal lower and upper bounds, or ``None``.

    The `atoms` are good to `radius`, and the value is at least `least`. `work` caps each proof.
    """
    candidates = _candidates(game, learner, atoms, least, radius)
    if not candidates:
        return None
    cuts = [game.exact_cut(*point) for point in candidates]
    _, weights, value = game.exact_game(cuts)
    if value < least:
        return None
    peaks = [point for point, weight in zip(candidates, weights) if weight]

    margins = map(Fraction, (radius, _COARSE, radius / 1000))
    targets = (tuple(_simplest_near(Fraction(x), margin) for x in learner) for margin in margins)
    for target in dict.fromkeys(targets):
        bounded = list(candidates)
        for _ in range(_REPAIRS):
            exact = _nearest(game, target, value, peaks, bounded)
            if exact is None:
                return None  # the conditions cannot be met, whatever the target
            risk = game.risk.exact(exact[game.space.variable], game.budget)
            touching = [point for point in bounded if risk.at(*point, game.budget) == value]
            # A split costs about as many steps for each coefficient as the degree, and a few more.
            allowed = work / (game.space.n + 4)
            allowed = min(allowed, _MOST_CELLS * (len(risk.numerators) + _CELL_OVERHEAD))
            proof = risk.at_most(value, touching, game.budget, allowed)
            covers: Tree | tuple[Cover, ...] | None = proof.tree
            if proof.upper is None:
                covers = covers_by_squares(
                    game.risk, exact[game.space.variable], value, game.budget
                )
            if covers is not None:
                lower = game.space.lower_bound(weights, cuts, game.budget)
                return Bracket(lower, ProvedBound(value, Guarantee(exact, covers)))
            if proof.peak is None:
                break  # the work ran out
            bounded.append(proof.peak)
    return None


def _candidates(
    game: Faces,
    learner: Array,
    atoms: Iterable[tuple[int, Coordinates]],
    least: Fraction,
    radius: float,
) -> list[Point]:
    """Simple points near the atoms at which the learner's risk is near the top, simplest first."""
    nearby: dict[Point, None] = {}  # a set that keeps its order
    for piece, point in game.budget.watch(atoms):
        for near in simple_points(point, radius):
            nearby[piece, near] = None
    pieces, points = as_arrays(list(nearby))
    coefficients = game.coefficients(learner.astype(float))[:, pieces]
    heights = np.einsum("sc,cs->s", probabilities(points, game.degree), coefficients)
    high = [point for point, height in zip(nearby, heights) if height > least - _NEAR_THE_TOP]
    high.sort(key=_largest_denominator)
    return high[:_MOST_CANDIDATES]


def _largest_denominator(point: Point) -> int:
    _, coordinates = point
    return max(x.denominator for x in coordinates)


def _simplest_near(chance: Fraction, margin: Fraction) -> Fraction:
    return simplest(max(Fraction(0), chance - margin), chance + margin)


def _nearest(
    game: Faces,
    target: Sequence[Fraction],
    value: Fraction,
    peaks: list[Point],
    bounded: list[Point],
) -> Exacts | None:
    """The learner nearest to `target` that has these peaks, and at most `value` at `bounded`."""
    size = game.space.size
    program = game.space.program([game.exact_cut(*point) for point in bounded], game.budget)
    program.add({size: 1}, value, equal=True)
    for piece, point in peaks:
        at_peak = slopes(game, piece, np.array(point, dtype=object))
        for row, constant in zip(at_peak.rows, at_peak.constants):
            program.add(dict(enumerate(-row)), -value - constant)  # the slope is at most the value

    # Each variable gets another, its shortfall below the target, and their sum is minimised.
    shortfalls = range(size + 1, 2 * size + 1)
    program.size = shortfalls.stop
    program.cost = dict.fromkeys(shortfalls, 1)
    for variable, shortfall in enumerate(shortfalls):
        program.add({shortfall: 1, variable: 1}, target[variable])
    solution = exact_lp.solve(program, game.budget)
    if solution is None:
        return None
    x, _ = solution
    return np.array(x[:size], dtype=object)
