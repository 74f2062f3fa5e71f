"""Proofs that are written by hand, and one forgery for each guard."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.convex.iid.check import check
from minimax.convex.iid.proof import ConvexSample, DirichletRule, UpperBound
from minimax.core.algebraic import Algebraic
from minimax.core.expressions import affine, apply
from minimax.online.questions import SeqQuestion
from minimax.statistical.questions import IidQuestion
from tests.forgery import rejects

COIN = mm.problems.square_loss()  # functions 0 and 1 are its losses, 2 is -w and 3 is w - 1
W = affine([1])
ZERO, HALF, ONE = (F(0),), (F(1, 2),), (F(1),)
TAILS, HEADS = (F(1), F(0)), (F(0), F(1))
# With no data the learner says 1/2, and nature tosses a fair coin between the two sure coins.
PROOF = ConvexSample(
    walls=(((3, ZERO, F(1)),), ((2, ZERO, F(1)),)),
    points={(0, 0): HALF},
    ceiling=UpperBound((None,), True, {}),
    prior=((F(1, 2), TAILS), (F(1, 2), HEADS)),
    comparators=(ZERO, ONE),
    floors={(0, 0): ((0, HALF, F(1)), (1, HALF, F(1)))},
)
AT_VERTICES = {TAILS: ((0, ZERO, F(1)),), HEADS: ((1, ONE, F(1)),)}
RULE = DirichletRule(F(2))


def changed(**fields):
    return mm.ConvexProblem._of(replace(COIN._program, **fields))


@pytest.mark.parametrize(
    ("distributions", "ceiling"),
    [
        (None, PROOF.ceiling),
        (None, UpperBound((None,), False, AT_VERTICES)),
        ((TAILS, HEADS), UpperBound((), False, AT_VERTICES)),
    ],
)
def test_a_proof_by_hand(distributions, ceiling):
    question = IidQuestion(COIN, 0, distributions=distributions)
    assert check(question, replace(PROOF, ceiling=ceiling), Budget()) == (F(1, 4), F(1, 4))


def test_only_the_right_strength_proves_the_value():
    question = IidQuestion(COIN, 4)
    assert check(question, RULE, Budget()) == (F(1, 36), F(1, 36))
    assert check(question, DirichletRule(F(1)), Budget()) == (F(1, 40), F(1, 25))
    assert check(question, DirichletRule(F(4)), Budget()) == (F(1, 40), F(1, 16))


@pytest.mark.parametrize(
    ("question", "proof", "failure"),
    [
        (IidQuestion(mm.Problem([[0, 1], [1, 0]]), 0), PROOF, "does not apply"),
        (SeqQuestion(COIN, 1), PROOF, "does not apply"),
        (SeqQuestion(COIN, 4, "stochastic"), RULE, "does not apply"),
        (IidQuestion(COIN, 4, distributions=(TAILS,)), RULE, "does not apply"),
        (IidQuestion(COIN, 1), PROOF, "histogram"),
        (IidQuestion(COIN, 0, distributions=(TAILS,)), PROOF, "not allowed"),
        (IidQuestion(COIN, 0), replace(PROOF, comparators=(ZERO,)), "not a distribution"),
        (IidQuestion(COIN, 4), DirichletRule(F(0)), "strength is not positive"),
        (IidQuestion(COIN, 0), DirichletRule(F(-1, 2)), "strength is not positive"),
        (IidQuestion(changed(inequalities=(-W, 2 * W + -1)), 4), RULE, "breaks an inequality"),
        (IidQuestion(mm.problems.log_loss(), 4), RULE, "not a square"),
    ],
)
def test_each_forgery_is_refused(question, proof, failure):
    with pytest.raises(mm.CertificateError, match=failure):
        check(question, proof, Budget())


@pytest.mark.parametrize(
    ("loss", "failure"),
    [
        (apply("square", W) + W, "linear part"),
        (apply("norm", W), "not a square"),
        (-apply("square", affine([0], 1)), "square is subtracted"),
        (apply("square", apply("norm", W)), "not affine"),
        (apply("square", 2 * W), "differ in more than their targets"),
    ],
)
def test_a_variance_bounds_only_squared_distances(loss, failure):
    problem = changed(losses=(loss, COIN._program.losses[1]))
    with pytest.raises(mm.CertificateError, match=failure):
        check(IidQuestion(problem, 0), PROOF, Budget())


def test_the_other_root_of_the_polynomial_is_rejected():
    solution = mm.iid_value(COIN, 2, tol=0)
    assert str(solution) == "(3 − 2√2)/4"
    rejects("not that of the closed form", solution, algebraic=Algebraic.surd(F(3, 4), F(1, 2), 2))
