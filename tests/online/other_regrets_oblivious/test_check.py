from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.base.budget import Budget, Limits
from minimax.online.other_regrets_oblivious.check import check
from minimax.online.other_regrets_oblivious.proof import SequencePlays
from tests.naive import BIT


@pytest.fixture
def solved():
    solution = mm.seq_value(BIT, 2, regret="switching:1", adversary="oblivious")
    return solution._question, solution._proof


def test_poor_plays_prove_their_own_bounds(solved):
    question, proof = solved
    poor = replace(proof, learner=Integers([[1, 1]] * 5), adversary=Integers([[1, 0]] * 3))
    assert check(question, poor, Budget()) == (0, F(3, 4))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"adversary": "adaptive"}, "does not apply"),
        ({"randomized": False}, "does not apply"),
        ({"regret": None}, "does not apply"),
        ({"n": 3}, "the table ends before the game does"),
        ({"n": 1}, "Adversary: its plays have the wrong shape"),
    ],
)
def test_another_claim(solved, change, message):
    question, proof = solved
    with pytest.raises(mm.CertificateError, match=message):
        check(replace(question, **change), proof, Budget())


def test_a_missing_play(solved):
    question, proof = solved
    with pytest.raises(mm.CertificateError, match="Learner: its plays have the wrong shape"):
        check(question, replace(proof, learner=Integers([[1, 1]] * 4)), Budget())


def test_outcomes_that_past_decisions_forbid(solved):
    regret = mm.regrets.Regret(0, lambda last, d, z: None if last and z else (d ^ z, d))
    question = replace(solved[0], regret=regret).settled(Budget())
    successor = question.regret.transitions.successor
    proof = SequencePlays(successor, Integers([[1, 1]] * 5), Integers([[1, 1]] * 3))
    with pytest.raises(mm.CertificateError, match="depend on past decisions"):
        check(question, proof, Budget())


def test_the_check_keeps_its_limit(solved):
    with pytest.raises(mm.LimitError):
        check(*solved, Budget(Limits(seconds=1e-9)))
