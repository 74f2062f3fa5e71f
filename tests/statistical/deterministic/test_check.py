"""Each guard of the check for a deterministic learner, fired by a proof with that one fault."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.statistical.deterministic.check import check
from minimax.statistical.deterministic.proof import Assignment
from minimax.statistical.iid.proof import Cover
from minimax.statistical.questions import IidQuestion

BIT = mm.Problem([[0, 1], [1, 0]])
QUESTION = IidQuestion.ask(BIT, 0, randomized=False)
# With no sample there are two learners, and each is refuted by the outcome that it does not name.
PROOF = Assignment(
    {(0, 0): (1, 0)},
    (Cover(0, (None,)), Cover(1, (None,))),
    ((F(1), F(0)), (F(0), F(1))),
    (0, 1),
)


def test_a_proof_by_hand():
    assert check(QUESTION, PROOF, Budget()) == (1, 1)


def test_one_poor_refutation_lowers_the_bound():
    assert check(QUESTION, replace(PROOF, refutations=(0, 0)), Budget()) == (0, 1)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (IidQuestion(mm.problems.log_loss(), 0, randomized=False), "to a convex game"),
        (IidQuestion.ask(BIT, 0), "to a randomised learner"),
        (IidQuestion.ask(BIT, 0, randomized=False, distributions=[(1, 0)]), "not in the list"),
    ],
    ids=["convex", "randomised", "confined"],
)
def test_another_question(question, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, PROOF, Budget())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"refutations": (0,)}, "some deterministic learner is not refuted"),
        ({"refutations": (0, 1, 0)}, "more refutations than learners"),
        ({"refutations": (0, -1)}, "names no distribution"),
        ({"learner": {(0, 0): (0, 0)}}, "Learner"),
        ({"learner": {(1, 0): (1, 0)}}, "Learner"),
    ],
    ids=["too few", "too many", "no such distribution", "no share", "wrong histogram"],
)
def test_a_damaged_proof(changes, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(QUESTION, replace(PROOF, **changes), Budget())
