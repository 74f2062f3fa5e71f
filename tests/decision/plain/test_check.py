from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.statistical.questions import IidQuestion
from tests.samples import saved

SOLUTION = mm.load(saved("plain_risk"), check=False)


def test_it_does_not_prove_an_excess_risk():
    with pytest.raises(mm.CertificateError, match="does not apply"):
        mm.verify(replace(SOLUTION, _question=IidQuestion(SOLUTION.problem, SOLUTION.n)))


def test_a_worse_rule_is_rejected():
    with pytest.raises(mm.CertificateError, match="Upper bound"):
        mm.verify(replace(SOLUTION, _provider=replace(SOLUTION._proof, rule=(F(1), F(0)))))
