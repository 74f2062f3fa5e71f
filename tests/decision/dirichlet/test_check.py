from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.decision.dirichlet.check import check
from minimax.decision.dirichlet.proof import DirichletEstimator
from minimax.decision.questions import RiskQuestion, WorstRuleQuestion

estimation = mm.problems.estimation
FOUR_TOSSES = RiskQuestion(estimation("square"), 4)
PROOF = DirichletEstimator(F(2), F(0))


def test_only_the_right_strength_proves_the_value():
    assert check(FOUR_TOSSES, PROOF, Budget()) == (F(1, 36), F(1, 36))
    for strength in (F(1), F(3)):
        lower, upper = check(FOUR_TOSSES, DirichletEstimator(strength, F(0)), Budget())
        assert lower < F(1, 36) < upper


@pytest.mark.parametrize(
    ("question", "proof", "message"),
    [
        (RiskQuestion(mm.problems.prediction(), 4), PROOF, "does not apply"),
        (WorstRuleQuestion(estimation("square"), 4), PROOF, "does not apply"),
        (RiskQuestion(estimation("absolute"), 4), PROOF, "not the square loss"),
        (RiskQuestion(estimation("square", within=(0, "1/2")), 4), PROOF, "leaves the range"),
        (FOUR_TOSSES, DirichletEstimator(F(2), F(-1)), "slack is negative"),
        (FOUR_TOSSES, DirichletEstimator(F(-2), F(0)), "not positive"),
    ],
)
def test_a_forgery_is_rejected(question, proof, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, proof, Budget())
