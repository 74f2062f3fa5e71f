"""Widths that floats cannot reach: more digits of the saddle point, or else exact arithmetic."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

from minimax.numerics.double_oracle import ProvedBound
from minimax.numerics.rounding import rounded
from minimax.statistical.iid import method_choice
from minimax.statistical.iid.exact_oracle import exact_double_oracle
from minimax.statistical.iid.newton import saddles
from minimax.statistical.iid.quadratic import covers_by_squares
from minimax.statistical.iid.rationalise import EARNEST, rationalise
from minimax.statistical.iid.restricted_game import Bracket, Faces, Guarantee, SampleStage

_NEAR = 1e-6  # from a wider interval, Newton's method cannot tell which chances are truly 0
_SPARE_DIGITS = 8  # beyond the width, since small residuals do not mean equally small errors
_BITS_PER_DIGIT = 4  # above log2(10)
# A last try for a fraction starts from so many digits, which make the value and atoms this good.
_EXACT_DIGITS, _VALUE_ERROR, _ATOM_ERROR = 50, Fraction(1, 10**40), 1e-24


def beyond_floats(
    game: Faces, stage: SampleStage, best: Bracket, width: Fraction
) -> Iterator[Bracket]:
    """Intervals narrower than `best`, from the strategies in floats that `stage` holds."""
    if best.width < _NEAR and not method_choice.is_too_late(game.budget):
        found = _more_digits(game, stage, width) if width else _long_fraction(game, stage)
        if found:
            yield found
            return
    if width and method_choice.is_small(game.space.size, game.space.n):
        yield from exact_double_oracle(game, best, width)


def _more_digits(game: Faces, stage: SampleStage, width: Fraction) -> Bracket | None:
    """An interval of at most `width`, from the saddle point that Newton's method finds."""
    digits = _SPARE_DIGITS + math.ceil(math.log10(math.ceil(1 / width)))
    bits = _BITS_PER_DIGIT * digits
    for saddle in saddles(game, stage, digits):
        cuts = [game.exact_cut(piece, rounded(point, 2**bits)) for piece, point in saddle.atoms]
        lower = game.space.lower_bound(rounded(saddle.weights, 2**bits), cuts, game.budget)
        learner, level = game.space.rounded(saddle.learner, bits), lower.value + width / 2
        if covers := covers_by_squares(game.risk, learner[game.space.variable], level, game.budget):
            return Bracket(lower, ProvedBound(level, Guarantee(learner, covers)))
        # A bound that is found is at most the slack above the point of giving up: 3/4 of the width.
        upper, _ = game.exact_upper(
            learner,
            known_value=lower.value,
            slack=width / 2,
            give_up_above=lower.value + width / 4,
        )
        if upper is not None:
            return Bracket(lower, upper)
    return None


def _long_fraction(game: Faces, stage: SampleStage) -> Bracket | None:
    """An exact value whose atoms have denominators too long to guess from floats."""
    saddle = next(saddles(game, stage, _EXACT_DIGITS), None)
    if saddle is None:
        return None
    least = saddle.value - _VALUE_ERROR
    return rationalise(game, saddle.learner, saddle.atoms, least, _ATOM_ERROR, EARNEST)
