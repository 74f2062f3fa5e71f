"""Each direction of rounding and each allowance, in the convex checks and in their solvers."""

from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest
from flint import arb, fmpq

import minimax as mm
from minimax.base.budget import Budget
from minimax.convex.closed_forms import check as closed_forms
from minimax.convex.closed_forms import shrinkage
from minimax.convex.iid import check as iid
from minimax.convex.iid import restricted_game
from minimax.convex.iid.excess_risk import ExcessRisk
from minimax.convex.iid.proof import ConvexSample, UpperBound
from minimax.convex.sequential import check as sequential
from minimax.convex.sequential import solve
from minimax.convex.sequential.proof import ConvexRecursion
from minimax.convex.sets import balls, formulas
from minimax.convex.sets.enclosures import DecisionSet
from minimax.convex.sets.minima import Minima
from minimax.convex.sets.precision import precise
from minimax.convex.sets.problem import minima_of
from minimax.numerics.bernstein.simplex import branch
from minimax.statistical.questions import IidQuestion

COIN = mm.problems.square_loss()  # functions 0 and 1 are its losses, 2 is -w and 3 is w - 1
ZERO, THIRD, HALF, ONE = (F(0),), (F(1, 3),), (F(1, 2),), (F(1),)
BOX = (((3, ZERO, F(1)),), ((2, ZERO, F(1)),))
TAILS, HEADS = (F(1), F(0)), (F(0), F(1))
AT_VERTICES = {TAILS: ((0, ZERO, F(1)),), HEADS: ((1, ONE, F(1)),)}
NEAR = F(1, 2**105)


@pytest.mark.parametrize("value", [F(1, 3), F(-1, 3), F(1, 3 * 10**400)], ids=["+", "-", "tiny"])
@pytest.mark.parametrize("kind", [fmpq, arb])
def test_the_checks_ends_lie_on_either_side(value, kind):
    with precise():
        low, high = formulas.ends(kind(formulas.rational(value)))
    assert low < value < high <= low + NEAR * abs(value)


def test_the_checks_ends_hold_the_whole_ball():
    with precise():
        low, high = formulas.ends(arb(1, 0.25))
    assert low <= F(3, 4) and high >= F(5, 4)


def test_a_least_loss_is_bounded_outwards():
    game, weights = DecisionSet(COIN._program, BOX, Budget()), (F(2, 3), F(1, 3))
    minorant = (0, THIRD, F(1)), (1, THIRD, F(1))
    assert 0 < game.at_most(THIRD, weights) - F(2, 9) < NEAR
    assert 0 < F(2, 9) - game.at_least(minorant, weights) < NEAR


@pytest.mark.parametrize("share", [F(2, 3), F(4, 3)], ids=["too flat", "too steep"])
def test_a_wall_that_leaks_gives_a_larger_radius(share):
    """That share of ``w - 1 <= 0`` gives ``w <= share + |w| / 3``."""
    box = (((3, ZERO, share),), BOX[1])
    radius = DecisionSet(COIN._program, box, Budget()).radius
    assert radius > formulas.rational(share / (1 - F(1, 3)))


def test_the_height_and_the_leak_of_a_wall_are_each_rounded_up():
    third = replace(COIN._program.inequalities[1], constant=F(-1, 3))
    short = replace(COIN._program, inequalities=(COIN._program.inequalities[0], third))
    assert DecisionSet(short, BOX, Budget()).radius > fmpq(1, 3)
    leaking = (BOX[0], ((2, ZERO, F(2, 3)),))
    assert DecisionSet(COIN._program, leaking, Budget()).radius > fmpq(3, 2)


def test_a_round_of_the_recursion_is_rounded_outwards():
    """Against the mixture (2/3, 1/3), the ends of what is still to come are 0 and 1/2."""
    game = DecisionSet(COIN._program, BOX, Budget())
    game.at_least = lambda *_: F(0)  # so that only the last rounding is left
    proof = ConvexRecursion(BOX, {(0, 0): THIRD}, {(0, 0): ((F(2, 3), F(1, 3)), ())})
    later = {(1, 0): (F(0), F(0)), (0, 1): (F(1, 2), F(1))}
    lower, upper = sequential._one_round(game, proof, (0, 0), later)
    assert 0 < F(1, 6) - lower < NEAR
    assert 0 < upper - F(13, 9) < NEAR


def test_a_learners_risk_takes_the_high_end_of_each_loss():
    bound = UpperBound((None,), False, AT_VERTICES)
    minorants = {(0, 0): AT_VERTICES[TAILS]}
    proof = ConvexSample(BOX, {(0, 0): THIRD}, bound, ((F(1), TAILS),), (THIRD,), minorants)
    lower, upper = iid.check(IidQuestion(COIN, 0), proof, Budget())
    assert 0 < upper - F(4, 9) < NEAR
    assert 0 < F(-1, 9) - lower < NEAR


@pytest.mark.parametrize("value", [F(1, 3), F(1, 2), F(-1, 3)], ids=str)
@pytest.mark.parametrize("kind", [fmpq, arb])
def test_the_solvers_ends_leave_a_whole_step_for_the_checks_rounding(value, kind):
    with precise():
        number = kind(balls.exact(value))
        assert balls.below(number) + F(1, balls.GRID) <= value
        assert balls.above(number) - F(1, balls.GRID) >= value


def test_the_solvers_ends_leave_room_for_a_wider_ball():
    with precise():
        assert balls.above(arb(0, 1e-10)) > 1e-5


def test_a_planes_slope_is_charged_against_the_set():
    with balls.searching():
        minima = minima_of(IidQuestion(COIN, 0), Budget())
        assert minima.plane_value(fmpq(0), {0: fmpq(-1)}) < -1


def test_the_recursion_trusts_only_the_lower_ends_of_later_rounds(monkeypatch):
    """Minima that are far from sharp still give bounds that the check accepts."""
    weighted = Minima.weighted

    def blunt(minima, weights, width):
        found = weighted(minima, weights, width)
        point = (found.point[0] / 2,)
        return replace(found, point=point, upper=minima.risk(weights, point))

    monkeypatch.setattr(Minima, "weighted", blunt)
    assert mm.verify(mm.seq_value(mm.problems.linear([[1], [-2]]), 2, tol=1)).lower < 0.5


def test_the_recursion_rounds_its_lower_ends_down(monkeypatch):
    monkeypatch.setattr(solve, "GRID", 10)
    mm.verify(mm.seq_value(mm.problems.linear([[1], [-2]]), 2, tol=1))


def test_a_bayes_value_is_rounded_down(monkeypatch):
    monkeypatch.setattr(restricted_game, "_VALUE_GRID", 1000)
    mm.verify(mm.iid_value(mm.problems.log_loss(), 2, tol=0.05))


@pytest.mark.parametrize("game", [COIN, mm.problems.log_loss()], ids=["variance", "interpolation"])
def test_a_risk_bound_holds_if_floats_err_as_far_as_they_may(game, monkeypatch):
    coefficients = ExcessRisk.coefficients

    def too_low(risk, losses):
        return coefficients(risk, losses) - 9 * 2.0**-53 * np.abs(losses).max()

    monkeypatch.setattr(ExcessRisk, "coefficients", too_low)
    monkeypatch.setattr(
        branch, "_rounding", lambda size, *_: F(size) / 2**53
    )  # or it would hide it
    mm.verify(mm.iid_value(game, 2, tol=0.1))


def test_a_closed_form_leaves_room_for_the_rounding_of_its_plays(monkeypatch):
    """A play costs up to 2^-100 a round, which the check of the formula does not see."""
    monkeypatch.setattr(shrinkage, "regret", lambda *_: (F(1, 2), F(1, 2)))
    solution = mm.seq_value(mm.problems.brier(2), 1)
    assert solution.lower + F(1, 2**100) < F(1, 2) < solution.upper - F(1, 2**100)


@pytest.mark.parametrize("game", [COIN, mm.problems.log_loss(3)], ids=["Brier", "log"])
def test_a_closed_form_is_checked_to_two_different_ends(game):
    solution = mm.seq_value(game, 3)
    lower, upper = closed_forms.check(solution._question, solution._proof, Budget())
    assert solution.lower < lower < upper < solution.upper
