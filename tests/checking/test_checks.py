"""The guards that every game's check shares, and the checker's own reading of a game."""

import dataclasses
from fractions import Fraction as F

import pytest
from hypothesis import given

import minimax as mm
from minimax.base.budget import Budget
from minimax.checking.basics import check_distribution, check_play
from minimax.checking.game import game_of, risks_of
from minimax.checking.reduction import check_symmetry, reduce
from minimax.core.reduction import Reduction, Symmetry
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.online.questions import SeqQuestion
from minimax.statistical.questions import PacQuestion
from tests import naive

P = mm.problems
TWINS = mm.Problem([[0, 1, 1], [1, 0, 0], [1, 0, 0]])
MERGED = Reduction(actions=(0, 1), comparators=(0, 1), classes=(0, 1, 1), symmetries=())


def game(problem, **options):
    return game_of(SeqQuestion.ask(problem, 1, **options), Budget())


def fields(table):
    names = ("loss", "reference", "unit", "action_context", "outcome_context", "fits", "signals")
    return [getattr(table, name) for name in names]


@given(naive.tables())
def test_the_checker_and_the_solvers_read_a_table_alike(problem):
    assert fields(game(problem)) == fields(SeqQuestion.ask(problem, 1).table)


@pytest.mark.parametrize("proper", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_they_read_a_class_alike(seed, proper):
    problem = naive.random_class(seed, points=3, labels=2 + seed % 2, proper=proper)
    assert fields(game(problem)) == fields(SeqQuestion.ask(problem, 1).table)
    assert fields(risks_of(problem, Budget())) == fields(PacQuestion.ask(problem, 1, 0).table)


def test_they_read_feedback_realizable_and_unlisted_classes_alike():
    for problem, options in [(P.bandit(2), {}), (P.thresholds(3), {"realizable": True})]:
        assert fields(game(problem, **options)) == fields(
            SeqQuestion.ask(problem, 1, **options).table
        )
    question = WorstRegretQuestion.ask(P.all_functions(3), 1)
    assert fields(game_of(question, Budget(), listed=False)) == fields(question.table)


@pytest.mark.parametrize("weights", [[F(1)], [F(1, 2), F(1, 3)], [F(2), F(-1)]])
def test_what_is_no_distribution_is_rejected(weights):
    with pytest.raises(mm.CertificateError, match="is not a distribution on 2 things"):
        check_distribution(weights, 2, "Prior")


def test_a_play_of_the_wrong_length_is_rejected():
    with pytest.raises(mm.CertificateError, match="wrong length"):
        check_play(game(naive.BIT), [F(1), F(0), F(0)])


@pytest.mark.parametrize(
    ("change", "failure"),
    [
        ({"classes": (0, 1)}, "each outcome needs a class"),
        ({"classes": (1, 0, 0)}, "not numbered as they first appear"),
        ({"classes": (0, 0, 1)}, "two merged outcomes differ"),
        ({"actions": (1, 0)}, "not in order"),
        ({"actions": (1, 2)}, "dropped that has no equal"),
        ({"comparators": (0,)}, "dropped that has no equal"),
        ({"symmetries": (Symmetry((0, 0), (0, 1), (0, 1)),)}, "not a permutation"),
        ({"symmetries": (Symmetry((1, 0), (1, 0), (0, 1)),)}, "changes the table"),
        ({"symmetries": (Symmetry((1, 0), (0, 1), (1, 0)),)}, "changes the table"),
    ],
)
def test_a_false_reduction_is_rejected(change, failure):
    assert reduce(game(TWINS), MERGED, Budget()).loss == ((0, 1), (1, 0))
    with pytest.raises(mm.CertificateError, match=failure):
        reduce(game(TWINS), dataclasses.replace(MERGED, **change), Budget())


def test_a_symmetry_must_keep_the_feedback():
    swap = Symmetry((1, 0), (1, 0), (1, 0))
    check_symmetry(game(naive.BIT), swap)
    with pytest.raises(mm.CertificateError, match="changes the feedback"):
        check_symmetry(game(P.apple_tasting()), swap)
