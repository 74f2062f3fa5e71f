"""The majority vote's proof names no game, so only its guards tie it to the right one."""

from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.statistical.no_free_lunch.check import check
from minimax.statistical.no_free_lunch.proof import MajorityVote
from minimax.statistical.questions import IidQuestion

EVERY = mm.problems.all_functions(4)
ONE_CELL = MajorityVote((None,))


@pytest.fixture(scope="module")
def proof():
    return mm.iid_value(EVERY, 2)._proof


def test_a_true_proof(proof):
    assert check(IidQuestion.ask(EVERY, 2), proof, Budget()) == (F(9, 32), F(9, 32))


def test_a_listed_class_in_any_order_is_all_labellings(proof):
    listed = mm.SupervisedProblem(EVERY.hypotheses[::-1])
    assert check(IidQuestion.ask(listed, 2), proof, Budget()) == (F(9, 32), F(9, 32))


def test_where_the_tangent_inequality_is_false_the_bounds_stay_apart():
    lower, upper = check(IidQuestion.ask(mm.problems.all_functions(3), 2), ONE_CELL, Budget())
    assert lower < F("0.2253182076") < upper


def about(problem, **options):
    return IidQuestion.ask(problem, 2, **options)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (about(EVERY, randomized=False), "does not apply to a deterministic learner"),
        (about(EVERY.to_table()), "the game has no class"),
        (about(mm.SupervisedProblem(EVERY.hypotheses, loss=[[0, 2], [1, 0]])), "0-1 loss"),
        (about(mm.SupervisedProblem(EVERY.hypotheses, labels=[0, 1, 2])), "0-1 loss"),
        (about(mm.SupervisedProblem(EVERY.hypotheses, proper=True)), "improper learner"),
        (about(mm.SupervisedProblem([[0, 0, 0, 0]] * 16)), "one is missing"),
        (about(mm.SupervisedProblem(EVERY.hypotheses[1:])), "one is missing"),
        (about(EVERY, distributions=[[F(1, 8)] * 8]), "under every distribution"),
    ],
)
def test_another_game(proof, question, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, proof, Budget())


def test_a_short_proof_cannot_ask_for_endless_work():
    with pytest.raises(mm.LimitError, match="million coefficients"):
        check(IidQuestion.ask(EVERY, 10**4), ONE_CELL, Budget())
