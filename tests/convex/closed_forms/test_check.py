"""Near misses of each family. Neither the check nor the solver may take them for it."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.convex.closed_forms.check import check
from minimax.convex.closed_forms.proof import MaximumLikelihood, Shrinkage
from minimax.core.expressions import ConvexProgram, apply, coordinates
from minimax.core.families import family_of
from minimax.online.questions import SeqQuestion
from minimax.statistical.questions import IidQuestion

P = mm.problems
LOG, BRIER = P.log_loss(3)._program, P.brier(3)._program
NML, SHRUNK = MaximumLikelihood((0, 1, 2)), Shrinkage((0, 1, 2))
A, B, C = coordinates(3)
(W,) = coordinates(1)


def first(program, loss):
    return replace(program, losses=(loss, *program.losses[1:]))


def also(inequality):
    return replace(LOG, inequalities=(*LOG.inequalities, inequality))


def square(part):
    return apply("square", part)


@pytest.mark.parametrize(
    ("program", "proof", "failure"),
    [
        (first(LOG, LOG.losses[1]), NML, "same corner"),
        (first(LOG, 2 * LOG.losses[0]), NML, "differ in scale"),
        (first(LOG, -apply("log", A + apply("log", B + 1))), NML, "not affine"),
        (also(square(A) + -1), NML, "not affine"),
        (ConvexProgram((-apply("log", W),), (-W,), (W + -1,)), NML, "only one outcome"),
        (replace(LOG, losses=LOG.losses[:2]), NML, "dimension does not fit"),
        (replace(LOG, equalities=(*LOG.equalities, A + -B)), NML, "breaks an equality"),
        (replace(LOG, equalities=(A * 0,)), NML, "need not sum to 1"),
        (also(A + F(-1, 2)), NML, "breaks an inequality"),
        (replace(LOG, inequalities=(-A, -B, -C + -1)), NML, "larger than the simplex"),
        (first(LOG, LOG.losses[0] + square(A)), NML, "not one logarithm"),
        (BRIER, NML, "not one logarithm"),
        (first(LOG, LOG.losses[0] + B), NML, "linear part"),
        (first(LOG, -apply("log", A + F(1, 10**400))), NML, "not of one outcome's chance"),
        (first(LOG, -apply("log", -A)), NML, "negative number"),
        (first(BRIER, BRIER.losses[0] + square(B) + -B), SHRUNK, "bends more in one direction"),
        (replace(BRIER, losses=(A, B, C)), SHRUNK, "does not bend"),
        (first(BRIER, BRIER.losses[0] + B), SHRUNK, "not the squared distance"),
        (first(BRIER, BRIER.losses[0] + -A), SHRUNK, "not the squared distance"),
        (first(BRIER, apply("norm", A + -1, B, C)), SHRUNK, "not a square"),
        (first(BRIER, square(apply("norm", A + -1, B, C) + 1)), SHRUNK, "not affine"),
    ],
)
def test_a_near_miss_has_no_closed_form(program, proof, failure):
    with pytest.raises(mm.CertificateError, match=failure):
        check(SeqQuestion(mm.ConvexProblem._of(program), 2), proof, Budget())
    assert family_of(program) is None or (program, proof) == (BRIER, NML)


@pytest.mark.parametrize(
    ("question", "proof", "failure"),
    [
        (SeqQuestion(P.prediction(), 2), NML, "does not apply"),
        (IidQuestion(P.log_loss(3), 2), NML, "does not apply"),
        (SeqQuestion(P.log_loss(3), 2, "stochastic"), NML, "does not apply"),
        (SeqQuestion(P.log_loss(3), 2), MaximumLikelihood((1, 0, 2)), "wrong coordinate"),
    ],
)
def test_another_claim(question, proof, failure):
    with pytest.raises(mm.CertificateError, match=failure):
        check(question, proof, Budget())


def test_the_bounds_hold_the_exact_regret():
    lower, upper = check(SeqQuestion(P.square_loss(), 3), Shrinkage((1, 0)), Budget())
    assert lower <= F(115, 324) / 3 <= upper <= lower + F(1, 10**30)


def test_an_unchecked_proof_of_another_game_does_not_play():
    solution = replace(mm.seq_value(P.log_loss(3), 2), _provider=MaximumLikelihood((0, 0, 7)))
    with pytest.raises(mm.CertificateError, match="no closed form"):
        solution.learner()
