"""The short argument proves only the game that it is about."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.online.all_labellings.check import check
from minimax.online.all_labellings.proof import FreshPoints
from minimax.online.questions import SeqQuestion

ALL = [[0, 0], [0, 1], [1, 0], [1, 1]]
QUESTION = SeqQuestion.ask(mm.SupervisedProblem(ALL), 2)


def test_the_bounds_meet_only_while_there_are_new_points():
    assert check(QUESTION, FreshPoints(), Budget()) == (F(1, 2), F(1, 2))
    assert check(replace(QUESTION, n=4), FreshPoints(), Budget()) == (F(1, 4), F(1, 2))


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (replace(QUESTION, adversary="stochastic"), "a stochastic adversary"),
    ],
)
def test_another_question(question, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, FreshPoints(), Budget())


@pytest.mark.parametrize(
    "problem",
    [
        mm.problems.prediction(),
        mm.SupervisedProblem(ALL[:3]),
        mm.SupervisedProblem(ALL[:3] + ALL[:1]),
        mm.SupervisedProblem(ALL, proper=True),
        mm.SupervisedProblem(ALL, loss=[[0, 2], [1, 0]]),
    ],
)
def test_another_class(problem):
    with pytest.raises(mm.CertificateError, match="not all binary labellings"):
        check(replace(QUESTION, problem=problem), FreshPoints(), Budget())
