"""Proofs that are written by hand, and one forgery for each guard."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.decision.estimation.check import check
from minimax.decision.estimation.proof import DirichletEstimator, Estimator
from minimax.decision.questions import RiskQuestion, WorstRuleQuestion
from tests.forgery import rejects

estimation = mm.problems.estimation
HALF, QUARTER = F(1, 2), F(1, 4)
TAILS, FAIR, HEADS = (F(1), F(0)), (HALF, HALF), (F(0), F(1))
ONE_TOSS = RiskQuestion(estimation("absolute"), 1)
PROOF = Estimator(
    rule=((1, (QUARTER,)), (1, (1 - QUARTER,))),
    cells=((0, 1, HALF), (0, 1, HALF), None, None, (0, 1, HALF), None, None),
    prior=((QUARTER, TAILS), (HALF, FAIR), (QUARTER, HEADS)),
    symmetric=False,
    exact=True,
)
SCORED = WorstRuleQuestion(estimation("absolute"), 1)
FOUR_TOSSES, DIRICHLET = RiskQuestion(estimation("square"), 4), DirichletEstimator(F(2), F(0))
NO_DRAW = RiskQuestion(estimation("absolute", symbols=3), 0)
SYMMETRIC = Estimator(((1, (F(0),) * 3),), (None,), ((F(1), (F(1), F(0), F(0))),), True, True)


def bounds(question=ONE_TOSS, proof=PROOF, **changes):
    return check(question, replace(proof, **changes), Budget())


def test_proofs_by_hand():
    assert bounds() == (QUARTER, QUARTER)
    assert bounds(RiskQuestion(estimation("square"), 1), cells=(None,)) == (F(1, 16), F(1, 16))
    assert bounds(NO_DRAW, SYMMETRIC) == (1, 1)


def test_without_symmetry_the_same_atom_proves_nothing():
    assert bounds(NO_DRAW, SYMMETRIC, symmetric=False) == (0, 1)


def test_worse_parts_prove_less():
    assert bounds(cells=(None,))[1] > QUARTER
    assert bounds(cells=((0, 1, None), None))[1] > QUARTER  # a fold
    assert bounds(rule=((2, (HALF,)),))[1] == HALF
    assert bounds(prior=((HALF, TAILS), (HALF, HEADS)))[0] == 0


def test_a_users_rule_is_held_to_its_own_risk():
    question = WorstRuleQuestion(estimation("absolute"), 1)
    assert bounds(question, rule=((2, (HALF,)),), prior=((F(1), HEADS),)) == (HALF, HALF)


@pytest.mark.parametrize("loss", ["square", "absolute"])
def test_rounding_only_widens(loss):
    question = RiskQuestion(estimation(loss, within=("1/7", "5/7")), 1)
    prior = ((F(1, 3), (F(6, 7), F(1, 7))), (F(2, 3), (F(2, 7), F(5, 7))))
    changes = {"prior": prior, "cells": ((0, 1, F(1, 3**110)), None, *PROOF.cells)}
    lower, upper = bounds(question, **changes)
    low, high = bounds(question, exact=False, **changes)
    assert lower - F(1, 2**140) < low < lower and upper <= high < upper + F(1, 2**140)


FORGERIES = {
    "a table": (RiskQuestion(mm.problems.prediction(), 1), {}, "does not apply"),
    "symmetry": (ONE_TOSS, {"symmetric": True}, "cannot use symmetry"),
    "empty run": (ONE_TOSS, {"rule": ((3, (HALF,)), (-1, (HALF,)))}, "run of counts is empty"),
    "long rule": (ONE_TOSS, {"rule": ((3, (HALF,)),)}, "one estimate for all counts"),
    "no estimate": (ONE_TOSS, {"rule": ((2, ()),)}, "wrong length"),
    "weights": (ONE_TOSS, {"prior": ((F(2), FAIR),)}, "not a distribution"),
    "atom": (ONE_TOSS, {"prior": ((F(1), (F(1), F(1))),)}, "not a distribution"),
    "low rate": (RiskQuestion(estimation("absolute", within=(HALF, 1)), 1), {}, "below the range"),
    "high rate": (RiskQuestion(estimation("absolute", within=(0, HALF)), 1), {}, "above the range"),
    "cells": (ONE_TOSS, {"cells": PROOF.cells[:-1]}, "do not cover"),
    "answers -1": (SCORED, {"rule": ((2, (F(-1),)),)}, "outside"),
    "answers 2": (SCORED, {"rule": ((1, (HALF,)), (1, (F(2),)))}, "outside"),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_is_rejected(forgery):
    question, changes, message = FORGERIES[forgery]
    with pytest.raises(mm.CertificateError, match=message):
        bounds(question, **changes)


def test_a_float_estimate_may_leave_the_range_by_its_rounding():
    mm.verify(mm.worst_risk(estimation("square"), lambda counts: counts[1] * (1 + 1e-12), 1))


def test_only_the_right_strength_proves_the_closed_form():
    assert bounds(FOUR_TOSSES, DIRICHLET) == (F(1, 36), F(1, 36))
    assert bounds(FOUR_TOSSES, DIRICHLET, slack=F(1, 72)) == (F(1, 72), F(1, 36))
    for strength in (F(1), F(3)):
        lower, upper = bounds(FOUR_TOSSES, DIRICHLET, strength=strength)
        assert lower < F(1, 36) < upper


@pytest.mark.parametrize(
    ("question", "changes", "message"),
    [
        (WorstRuleQuestion(estimation("square"), 4), {}, "does not apply"),
        (RiskQuestion(estimation("absolute"), 4), {}, "not the square loss"),
        (RiskQuestion(estimation("square", within=(0, "1/2")), 4), {}, "leaves the range"),
        (FOUR_TOSSES, {"slack": F(-1)}, "slack is negative"),
        (FOUR_TOSSES, {"strength": F(-2)}, "not positive"),
    ],
    ids=["scored", "loss", "range", "slack", "strength"],
)
def test_a_forged_closed_form_is_rejected(question, changes, message):
    with pytest.raises(mm.CertificateError, match=message):
        bounds(question, DIRICHLET, **changes)


def test_a_rule_that_is_only_called_symmetric_is_rejected():
    with pytest.raises(mm.CertificateError, match="does not commute"):
        bounds(NO_DRAW, SYMMETRIC, rule=((1, (HALF, HALF, F(0))),))


def test_a_short_proof_cannot_fill_the_memory():
    question = RiskQuestion(estimation("absolute"), 3000)
    proof = replace(PROOF, rule=((3001, (HALF,)),), prior=((F(1), TAILS),))
    with pytest.raises(mm.LimitError, match="polynomial coefficients"):
        check(question, proof, Budget(Limits(memory=1e8)))


def test_a_polynomial_must_be_that_of_the_closed_form():
    coin, other = (mm.minimax_risk("estimation:square", n, tol=0) for n in (2, 3))
    rejects("not that of the closed form", coin, algebraic=other.algebraic)
