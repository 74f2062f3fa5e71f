from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.decision.rules.check import Law, check_rule, least_bayes_risk, least_risk

SURE = (F(1), F(0))


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (((4, SURE), (-1, SURE)), "a run of counts is empty"),
        (((2, SURE),), "one play for each"),
        (((3, (F(2), F(-1))),), "not a distribution"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_damaged_rule_is_rejected(rule, message):
    with pytest.raises(mm.CertificateError, match=message):
        check_rule(rule, 3, 2, Budget())


def test_chances_that_are_too_small_lower_the_bounds_even_for_negative_losses():
    exact, less = (Law(np.array([half, half], dtype=object), 10) for half in (5, 4))
    losses = [[F(-3), F(-5)], [F(-5), F(-3)]]
    assert least_risk(((2, SURE),), losses[0], exact, Budget()) == -3
    assert least_risk(((2, SURE),), losses[0], less, Budget()) < -3
    assert least_bayes_risk([F(1, 2)] * 2, losses, [exact] * 2, Budget()) == -4
    assert least_bayes_risk([F(1, 2)] * 2, losses, [less] * 2, Budget()) < -4
