from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from tests.forgery import rejects, relabelled
from tests.naive import ABSTAIN, CYCLIC, LOPSIDED
from tests.samples import saved


@pytest.mark.parametrize("game", [ABSTAIN, CYCLIC, LOPSIDED], ids=["abstain", "cyclic", "lopsided"])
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


def test_a_forgery_is_rejected():
    risk, game = (mm.load(saved(name)) for name in ("plain_risk", "equilibrium"))
    rejects("Upper bound", risk, rule=(F(1), F(0)))
    rejects("does not apply", relabelled(risk, problem=mm.problems.estimation("square")))
    for solution, other in ((risk, game), (game, risk)):
        swapped = replace(solution, _question=other._question)
        rejects("does not apply", swapped)
        with pytest.raises(mm.CertificateError, match="not one for this question"):
            swapped.learner()
