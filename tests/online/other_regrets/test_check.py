from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.base.budget import Budget, Limits
from minimax.online.other_regrets.check import check
from tests.naive import LOPSIDED
from tests.online.other_regrets.naive import Definition


def solved(regret, **options):
    solution = mm.seq_value(LOPSIDED, 2, regret=regret, tol=0, **options)
    return solution._question, solution._proof


def each_decision(proof):
    return replace(proof, successor=Integers(np.repeat(proof.successor.array, 2, axis=1)))


@pytest.mark.parametrize("bits", [None, 10])
def test_poor_plays_prove_their_own_bounds(bits):
    question, proof = solved("swap")
    learner, adversary = [[1, 2]] * 5, [[[4, 1]]] * 5
    poor = replace(proof, learner=Integers(learner), adversary=Integers(adversary), bits=bits)
    lower, upper = check(question, poor, Budget())
    definition, slack = Definition(LOPSIDED, "swap"), F(2, 2**10) if bits else 0
    assert 0 <= definition.best_reply(2, lambda _: [F(4, 5), F(1, 5)]) - 2 * lower <= slack
    assert 0 <= 2 * upper - definition.worst_case(2, lambda _: [F(1, 3), F(2, 3)]) <= slack


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"regret": None}, "does not apply"),
        ({"adversary": "stochastic"}, "does not apply"),
        ({"problem": mm.Problem(LOPSIDED.loss, feedback=[[0, 0], [0, 1]])}, "does not apply"),
        ({"adversary": "oblivious"}, "its states depend on the decisions"),
        ({"n": 3}, "the table ends before the game does"),
        ({"n": 1}, "Learner: its plays have the wrong shape"),
        ({"randomized": False}, "Adversary: its plays have the wrong shape"),
    ],
)
def test_another_claim(change, message):
    question, proof = solved("swap")
    with pytest.raises(mm.CertificateError, match=message):
        check(replace(question, **change), proof, Budget())


def test_pseudo_regret_needs_an_oblivious_adversary():
    question, proof = solved("pseudo")
    with pytest.raises(mm.CertificateError, match="its states depend on the decisions"):
        check(question, each_decision(proof), Budget())


@pytest.mark.parametrize("bits", [-1, 2**20 + 1])
def test_bits_out_of_range(bits):
    question, proof = solved("swap")
    with pytest.raises(mm.CertificateError, match="bits is out of range"):
        check(question, replace(proof, bits=bits), Budget())


def test_a_deterministic_learner_may_not_mix():
    question, proof = solved("swap", randomized=False)
    with pytest.raises(mm.CertificateError, match="must choose one decision"):
        check(question, replace(proof, learner=Integers([[1, 1]] * 5)), Budget())


def test_the_check_keeps_its_limit():
    question, proof = solved("swap")
    with pytest.raises(mm.LimitError):
        check(question, proof, Budget(Limits(seconds=1e-9)))
