from fractions import Fraction as F

import pytest

import minimax as mm
from tests.naive import ABSTAIN, CYCLIC, LOPSIDED


@pytest.mark.parametrize("game", [ABSTAIN, CYCLIC, LOPSIDED])
@pytest.mark.parametrize("n", [0, 2])
def test_it_is_the_excess_risk_over_a_constant(game, n):
    constant = [9] * len(game.outcomes)
    excess = mm.iid_value(mm.Problem([*game.loss, constant], reference=[len(game.loss)]), n)
    assert excess.lower <= mm.verify(mm.minimax_risk(game, n)).exact - 9 <= excess.upper


def test_gains_and_strategies():
    solution = mm.verify(mm.minimax_risk(mm.Problem([[0, 3], [1, 0]], gains=True), 2))
    assert solution.exact == F(3, 4)
    assert solution.learner([0, 1]) == (F(1, 4), F(3, 4))
    assert solution.prior == ((1, (F(3, 4), F(1, 4))),)
    assert [row["state"] for row in solution.table()] == ["any sample"]
