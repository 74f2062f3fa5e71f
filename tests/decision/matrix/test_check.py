from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.decision.matrix.check import check
from minimax.decision.matrix.proof import Equilibrium
from minimax.decision.questions import MatrixQuestion

TABLE = [[1, 4], [3, 2]]
FIRST, SECOND, HALVES = (F(1), F(0)), (F(0), F(1)), (F(1, 2), F(1, 2))


def asked(gains=False, **options):
    return MatrixQuestion(mm.Problem(TABLE, gains=gains), 1, **options)


@pytest.mark.parametrize(
    ("question", "proof", "bounds"),
    [
        (asked(), Equilibrium(HALVES, FIRST), (1, 3)),
        (asked(gains=True), Equilibrium(HALVES, SECOND), (2, 4)),
        (asked(regret=True), Equilibrium(FIRST, HALVES), (1, 2)),
        (asked(gains=True, regret=True), Equilibrium(HALVES, FIRST), (0, 1)),
        (asked(randomized=False), Equilibrium(FIRST, SECOND), (3, 4)),
        (asked(gains=True, randomized=False), Equilibrium(FIRST, FIRST), (1, 2)),
    ],
    ids=["losses", "gains", "regret", "regret of gains", "Wald", "Wald for gains"],
)
def test_poor_strategies_prove_only_wide_bounds(question, proof, bounds):
    assert check(question, proof, Budget()) == bounds


@pytest.mark.parametrize(
    ("question", "proof", "message"),
    [
        (asked(), Equilibrium((F(2), F(-1)), FIRST), "Learner: .* not a distribution"),
        (asked(), Equilibrium(FIRST, (F(1),)), "Adversary: .* not a distribution"),
        (asked(randomized=False), Equilibrium(HALVES, SECOND), "must choose one row"),
        (asked(randomized=False), Equilibrium(SECOND, SECOND), "not a worst case"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_guards(question, proof, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, proof, Budget())


def test_the_check_keeps_its_limit():
    with pytest.raises(mm.LimitError):
        check(asked(), Equilibrium(FIRST, FIRST), Budget(Limits(seconds=1e-9)))


def test_an_equilibrium_is_no_proof_of_a_minimax_risk():
    game = mm.Problem([[0, 3], [1, 0]])
    with pytest.raises(mm.CertificateError, match="'equilibrium' does not apply"):
        check(mm.minimax_risk(game, 1)._question, mm.matrix_game(game)._proof, Budget())
