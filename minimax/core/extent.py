"""How far a convex set reaches, which is also the one test that it is compact and not empty.

Each coordinate is maximised and minimised in floats. That works only in a frame in which the set
has size about 1, so the frame is first guessed from the constraints' constants, and then zoomed in
on what was found. None of this is a proof: the solvers prove the set's bounds for themselves.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.errors import InputError, LimitError
from minimax.core.conic import BADLY_SCALED, Block, Frame, Solver
from minimax.core.expressions import ConvexProgram, Expression

_GUESSES = 3  # each passes the sizes on through one more constraint that links two coordinates
_ZOOM = 2.0**20  # the most that one look magnifies: a fraction of the solver's twelve digits
_LOOKS = 40  # enough to zoom from 1e100 down to 1e-100
_SHARP = 64  # a width within this factor of the frame's size is well measured
_FLAT = 2.0**-36  # a width below this share of the constants is rounding noise: it counts as 0
_FAR = 4  # a set that lies this many widths from 0 gets an origin of its own


@dataclass(frozen=True)
class Extent:
    extremes: Floats  # [2 d, d]: where each coordinate is largest, and then where it is smallest
    widths: Floats  # the range of each coordinate; a fixed one has that of the widest
    frame: Frame  # in which every coordinate of the set is at most about 1 in size


class _Unbounded(InputError):
    """Raised when the set seems, in the present frame, to have no end."""


def extent_of(program: ConvexProgram, budget: Budget) -> Extent:
    """Raises `InputError` for a set that is empty or unbounded."""
    with np.errstate(all="ignore"):
        frame, extremes, smallest = _first_look(program, budget)
        for _ in range(_LOOKS):
            widths = np.ptp(extremes, axis=0)
            middle = extremes.min(axis=0) + widths / 2
            noise = _FLAT * np.maximum(smallest, np.abs(middle))
            sizes = np.maximum(widths, frame.sizes / _ZOOM)
            flat = sizes < noise
            sharp = (frame.sizes / _SHARP <= widths) & (widths <= frame.sizes * _SHARP)
            if (flat | sharp).all():
                break
            frame = Frame(middle, np.maximum(sizes, noise))
            try:
                closer, solved = _extremes(program, frame, budget)
            except InputError:
                # From too close, rounding can make a flat set vanish. The last look then stands.
                if (frame.sizes >= smallest / _SHARP).all():
                    raise
                flat = ~sharp & (widths < smallest / _ZOOM)
                break
            # A solve that fails on a barely empty set runs off. The next look is closer still.
            if solved or (np.abs(closer - middle) < _SHARP * frame.sizes).all():
                extremes = closer
    if not np.isfinite(extremes).all():
        raise LimitError(BADLY_SCALED)

    widest = widths[~flat].max(initial=0) or np.abs(middle).max() + smallest.max()
    widths = np.where(flat | (widths == 0), widest, widths)
    origin = np.where(np.abs(middle) > _FAR * widths, middle, 0.0)
    reach = np.abs(middle - origin) + widths / 2
    return Extent(extremes, widths, Frame(origin, 2.0 ** np.round(np.log2(reach))))


def _first_look(program: ConvexProgram, budget: Budget) -> tuple[Frame, Floats, Floats]:
    """A frame that holds the set, the extremes in it, and each coordinate's least natural size.

    Too large a frame is mended by zooming, but in too small a one a set looks unbounded.
    """
    sizes = np.zeros(program.dimension)
    smallest = np.full(program.dimension, math.inf)
    for guesses_left in reversed(range(_GUESSES)):
        known = sizes.tolist()
        for constraint in budget.watch(program.inequalities + program.equalities):
            for i, size in _natural_sizes(constraint, 0.0, known):
                sizes[i] = max(sizes[i], size)
                smallest[i] = min(smallest[i], size)
        frame = Frame(np.zeros(len(sizes)), np.where(sizes > 0, sizes, sizes.max() or 1.0))
        try:
            extremes, solved = _extremes(program, frame, budget)
        except _Unbounded as error:
            if not guesses_left:
                raise InputError(str(error)) from None
        else:
            if solved:
                break
    return frame, extremes, np.minimum(smallest, frame.sizes)


def _natural_sizes(
    expression: Expression, level: float, known: list[float]
) -> Iterator[tuple[int, float]]:
    """For each use of a coordinate, the size at which it matters beside the other numbers.

    `level` is the size that the whole expression is compared with, and `known` has earlier guesses.
    """
    rates = {i: abs(float(rate)) for i, rate in enumerate(expression.linear) if rate}
    parts = [rate * known[i] for i, rate in rates.items()]
    level = max(level, abs(float(expression.constant)), *parts)
    for i, rate in rates.items():
        if rate > 0 and 0 < level / rate < math.inf:
            yield i, level / rate
    for term in expression.terms:
        inner = level / (abs(float(term.weight)) or math.inf)
        if term.atom == "square":
            inner = math.sqrt(inner) or 1.0  # with nothing to compare, a square bends at 1
        elif term.atom in ("exp", "log"):
            inner = 1.0
        for argument in term.arguments:
            yield from _natural_sizes(argument, inner, known)


def _extremes(program: ConvexProgram, frame: Frame, budget: Budget) -> tuple[Floats, bool]:
    """The extreme points, and whether the solver was content with all of them."""
    if not program.inequalities + program.equalities:
        raise _unbounded(0, "upper")
    block = Block(frame, [], program.inequalities, program.equalities, budget)
    solver = Solver.of(block, budget)
    points = []
    solved = True
    for side, sign in (("upper", -1), ("lower", 1)):
        for i in range(program.dimension):
            answer = solver.solve(sign * np.eye(1, block.size, i)[0])
            if "DualInfeasible" in answer.status:
                # An empty set may have an endless direction too. With no cost it cannot hide.
                answer = solver.solve(np.zeros(block.size))
                if "PrimalInfeasible" not in answer.status:
                    raise _unbounded(i, side)
            if "PrimalInfeasible" in answer.status:
                raise InputError(
                    "constraints describe an empty set. They must leave at least one point."
                )
            solved = solved and "Solved" in answer.status
            points.append(frame.points(answer.variables))
    return np.array(points), solved


def _unbounded(entry: int, side: str) -> _Unbounded:
    return _Unbounded(
        f"constraints describe an unbounded set: entry {entry} of the variable has no {side} "
        "bound. The set must be compact."
    )
