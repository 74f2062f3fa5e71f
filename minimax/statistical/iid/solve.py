"""V^iid of a randomised learner: floats first, then an exact value or more digits if wanted.

Until the last step, values and widths are divided by the table's largest entry.
"""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.core.question import Question
from minimax.core.reduction import Reduction
from minimax.core.table import Table
from minimax.numerics.bernstein.simplex.polynomials import TooManyCells
from minimax.numerics.double_oracle import ProvedBound, double_oracle
from minimax.numerics.reduction import with_symmetries
from minimax.numerics.rounding import rounded, simplest
from minimax.statistical.iid import method_choice, relaxation
from minimax.statistical.iid.dominance import Capped, capped
from minimax.statistical.iid.exact_oracle import narrow_exactly
from minimax.statistical.iid.newton import saddles
from minimax.statistical.iid.proof import Cover, Sample, Substituted
from minimax.statistical.iid.rationalise import NEAR_THE_TOP, snap
from minimax.statistical.iid.restricted_game import (
    Covered,
    Faces,
    Guarantee,
    Interval,
    Points,
    SampleStage,
    Sides,
)
from minimax.statistical.iid.risk import covers_of
from minimax.statistical.iid.substitutes import Substitutes, without_interior
from minimax.statistical.iid.variables import (
    Space,
    has_room,
    merged_evenly,
    reduced_table,
    require_room,
)
from minimax.statistical.questions import IidQuestion

_FLOATS = Fraction(1, 10**11)  # how far floats are taken before Newton's method
_SQUARES = Fraction(1, 10**10)  # about the least width that squares reach

# Exact linear programs take about a second at these sizes.
_SMALL = 1000  # variables times the degree
_FEW_DISTRIBUTIONS = 200
_SIMPLE_SIZE = 3000  # variables, where the value looks simple and so the numbers stay short

# A try for a rational value. It is brief unless the user has asked for nothing less.
_BRIEF, _EARNEST = 4e8, 2e10  # the work allowed to a proof with no slack
_SNAP_WIDTH = 1e-6  # from a wider interval the atoms are too rough to guess
_FLOAT_ATOMS = 1e-4  # the risk is flat at a peak, so floats place it to few digits
_COINCIDENCE = Fraction(1, 50)  # an interval of width w holds some p/q, q <= Q, with chance ~ Q² w

# Newton's method. Before a try for a rational value it gives _EXACT_DIGITS, which make the value
# and the atoms at least this good.
_EXACT_DIGITS, _POLISHED_VALUE, _POLISHED_ATOMS = 50, Fraction(1, 10**40), 1e-24
_SPARE_DIGITS = 8  # beyond the width, since small residuals do not mean equally small errors
_BITS_PER_DIGIT = 4  # above log2(10)


def solve(question: Question, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """Ever narrower intervals, down to `tol` if that can be reached."""
    substitutes: Substitutes = {}
    if question.distributions:
        table, reduction = reduced_table(question, budget)
    else:
        full = question.table_within(budget)
        if isinstance(question, IidQuestion) and question.randomized and not question.realizable:
            full, substitutes = without_interior(full, budget)
        table, reduction = _reduced(full, question.n, budget)
    game = capped(table, budget)
    space = Space(game.table, reduction, question.n, budget)
    unit = game.table.unit * game.table.largest
    width = min(Fraction(1), tol / unit)

    intervals: Iterator[Sides | Interval]
    if question.distributions:
        intervals = _confined(Points(space, question.distributions, budget), width)
    elif method_choice.suits_squares(len(table.face(0)), question.n):
        intervals = _many_outcomes(space, width, budget)
    else:
        intervals = _by_cells(Faces(space, budget), width)
    best = None
    for sides in intervals:
        best = Interval(*sides).within(best)
        proof = functools.partial(_proof, game, space, best, substitutes)
        yield Proved(best.lower.value * unit, best.upper.value * unit, proof)
        if best.width <= width and isinstance(best.upper.evidence, Covered):
            return  # after cells, the try for an exact value is still to come


def _reduced(full: Table, n: int, budget: Budget) -> tuple[Table, Reduction]:
    """The table with equal rows and columns merged, and its symmetries, if a method has room."""
    reduction = merged_evenly(full, budget)
    table = full.reduced(reduction)
    if method_choice.suits_squares(len(table.face(0)), n):
        relaxation.require_room(table, n, budget)
    else:
        require_room(table.outcome_count, len(table.loss), n, budget)
    return table, with_symmetries(full, reduction, budget)


def _proof(
    game: Capped, space: Space, interval: Interval, substitutes: Substitutes, budget: Budget
) -> Sample | Substituted:
    evidence = interval.upper.evidence
    plays = space.plays(game.restored(evidence.learner[space.variable]), budget)
    covers: tuple[Cover, ...] = ()
    if isinstance(evidence, Covered):
        covers = evidence.covers
    elif evidence.tree is not None:
        covers = covers_of(space.comparators, evidence.tree, budget)
    sample = Sample(space.reduction, plays, interval.lower.evidence, covers)
    if substitutes:
        return Substituted(substitutes, sample)
    return sample


def _many_outcomes(space: Space, width: Fraction, budget: Budget) -> Iterator[Sides | Interval]:
    """Cells if they are quick, since only they find exact values. Then squares, and cells again."""
    table = space.table
    k = len(table.face(0))
    before = after = None
    if has_room(table.outcome_count, len(table.loss), space.n, budget):
        before = method_choice.before_squares(k, space.n, space.size, width)
        after = method_choice.after_squares(k, space.n, space.size)
    if before:
        with contextlib.suppress(TooManyCells):
            for sides in _by_cells_within(before, space, width, budget):
                yield sides
                if after and after.later <= before.later:
                    after = None  # it would fail where this try does
            if sides.width <= max(width, _SQUARES):
                return
            after = None  # cells have done all that they can
    yield from relaxation.narrow_by_squares(space, width, budget)
    if after:
        with contextlib.suppress(TooManyCells):
            yield from _by_cells_within(after, space, width, budget)


def _by_cells_within(
    allowed: method_choice.Try, space: Space, width: Fraction, budget: Budget
) -> Iterator[Sides]:
    """As `_by_cells`, but raising `TooManyCells` when a proof takes more than is allowed."""
    arena = Faces(space, budget)
    arena.work = allowed.first
    for sides in _by_cells(arena, width):
        yield sides
        arena.work = allowed.later


def _is_small(space: Space) -> bool:
    return space.size * (space.n + 1) <= _SMALL


def _confined(arena: Points, width: Fraction) -> Iterator[Sides]:
    """Against a list the game is one linear program. Floats go first only if it is large."""
    if not _is_small(arena.space) or len(arena.cuts) > _FEW_DISTRIBUTIONS:
        for stage in double_oracle(arena, width):
            sides = Sides(stage.lower, stage.upper)
            yield sides
            if sides.width <= width:
                return
    learner, weights, value = arena.exact_game(arena.cuts)
    yield Sides(arena.bayes(weights, arena.cuts), ProvedBound(value, Guarantee(learner, None)))


def _by_cells(arena: Faces, width: Fraction) -> Iterator[Sides]:
    """The methods in order of their cost. The arena's master never fails, so there is a stage."""
    for stage in double_oracle(arena, max(width, _FLOATS)):
        sides = Sides(stage.lower, stage.upper)
        yield sides
    if sides.width == 0:
        return
    if _worth_snapping(arena.space, sides, width) and (exact := _snapped(arena, stage, width)):
        yield exact
        return
    if sides.width <= width:
        return
    if finer := _polished(arena, stage, width) or _recentred(arena, stage, width):
        yield finer
    elif width > 0 and _is_small(arena.space):
        yield from narrow_exactly(arena, sides, width)


def _worth_snapping(space: Space, sides: Sides, width: Fraction) -> bool:
    if sides.width >= _SNAP_WIDTH:
        return False
    if width == 0 or _is_small(space):
        return True
    lower, upper = (side.value * space.table.largest for side in sides)
    looks_simple = simplest(lower, upper).denominator ** 2 * (upper - lower) < _COINCIDENCE
    return looks_simple and space.size <= _SIMPLE_SIZE


def _snapped(arena: Faces, stage: SampleStage, width: Fraction) -> Sides | None:
    """A rational value, guessed from the floats."""
    least = stage.lower.value
    atoms = [atom for _, atom in stage.prior]
    peaks = arena.worst_points(stage.learner, atoms)
    atoms += [atom for height, atom in peaks if height > least - NEAR_THE_TOP]
    words = 1 + arena.space.table.largest.bit_length() // 64  # a product costs their square
    work = _BRIEF / words**2 if width > 0 else _EARNEST
    return snap(arena, stage.learner, atoms, least, _FLOAT_ATOMS, work)


def _recentred(arena: Faces, stage: SampleStage, width: Fraction) -> Sides | None:
    """Polish the mean of two optimal learners, which presses against fewer conditions."""
    arena.lean_towards(stage.prior)
    *_, other = double_oracle(arena, _FLOATS)
    mean = arena.blend(stage.learner, other.learner)
    return _polished(arena, replace(stage, learner=mean), width)


def _polished(arena: Faces, stage: SampleStage, width: Fraction) -> Sides | None:
    """An interval of at most `width`, from the saddle point that Newton's method finds."""
    if width == 0:
        saddle = next(saddles(arena, stage, _EXACT_DIGITS), None)
        if saddle is None:
            return None
        least = saddle.value - _POLISHED_VALUE
        return snap(arena, saddle.learner, saddle.atoms, least, _POLISHED_ATOMS, _EARNEST)

    digits = _SPARE_DIGITS + math.ceil(math.log10(math.ceil(1 / width)))
    bits = _BITS_PER_DIGIT * digits
    for saddle in saddles(arena, stage, digits):
        cuts = [arena.exact_cut(piece, rounded(point, 2**bits)) for piece, point in saddle.atoms]
        lower = arena.bayes(rounded(saddle.weights, 2**bits), cuts)
        learner = arena.space.rounded(saddle.learner, bits)
        # A bound that is found is within the slack of the ceiling: 3/4 of the width, and rounding.
        upper, _ = arena.exact_upper(
            learner, known_value=lower.value, slack=width / 2, give_up_above=lower.value + width / 4
        )
        if upper is not None:
            return Sides(lower, upper)
    return None


SOLVER = Solver(solve)
