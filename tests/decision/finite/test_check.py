from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.decision.questions import RiskQuestion
from tests.forgery import rejects, relabelled
from tests.samples import saved

SOLUTION = mm.load(saved("finite_risk"), check=False)


def test_another_problem_is_rejected():
    with pytest.raises(mm.CertificateError, match="does not apply"):
        mm.verify(relabelled(SOLUTION, problem=mm.problems.treatment_choice()))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"prior": (F(2), F(-1), F(0))}, "Prior: .* is not a distribution"),
        ({"rule": ((5, (1, 0, 0)),)}, "one play for each"),
        # The value is a gain, so the rule proves the lower bound and the prior the upper.
        ({"rule": ((6, (1, 0, 0)),)}, "Lower bound"),
        ({"prior": (F(1), F(0), F(0))}, "Upper bound"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_damaged_proof_is_rejected(changes, message):
    rejects(message, SOLUTION, **changes)


def test_a_scored_rule_does_not_prove_the_minimax_risk():
    with pytest.raises(mm.CertificateError, match="Upper bound"):
        scored = mm.load(saved("finite_rule"), check=False)
        mm.verify(replace(scored, _question=RiskQuestion(scored.problem, scored.n)))
