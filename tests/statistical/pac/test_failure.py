"""One learner's chance of failure, and the allowances of its bound."""

import math
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.numerics.bernstein.simplex import bernstein, branch
from minimax.numerics.histograms import histograms
from minimax.statistical.iid.risk import Risk
from minimax.statistical.pac import check
from minimax.statistical.pac.failure import Failure
from minimax.statistical.pac.solve import worst_failure
from minimax.statistical.questions import PacQuestion

COIN = mm.problems.prediction()


def checked(question, plays, covers, pieces):
    game = check.whole_outputs(question, Budget())
    counts = histograms(game.outcome_count, question.n).tolist()
    learner = {tuple(h): tuple(play) for h, play in zip(counts, plays)}
    threshold = question.epsilon / game.unit
    return check.worst_failure(game, question.n, threshold, learner, covers, pieces, Budget())


def bounded(question, plays):
    """The solver's bound with no branching, and the check's."""
    table = question.table_within(Budget())
    comparators = range(len(table.reference))
    failure = Failure(Risk(table, question.n, comparators), question.epsilon / table.unit, Budget())
    found = failure.bound(plays, known_value=-1, slack=1e-3, give_up_above=math.inf)
    return found.value, checked(question, plays, found.covers, found.pieces)


def majority(n, error=F(0)):
    votes = [[1 - error, error] if 2 * h[0] > n else [error, 1 - error] for h in histograms(2, n)]
    return np.array(votes, dtype=object)


@pytest.mark.parametrize("n", [1, 5, 21])
def test_a_majority_vote_is_worst_at_the_edge(n):
    question = PacQuestion.ask(COIN, n, "1/10", realizable=False)
    table, p = question.table_within(Budget()), F(11, 20)
    *_, worst = worst_failure(table, n, F(1, 10), majority(n), F(1, 10**9), Budget())
    limit = sum(math.comb(n, h) * p**h * (1 - p) ** (n - h) for h in range(n // 2 + 1))
    assert worst.lower < limit <= checked(question, majority(n), worst.covers, worst.pieces)
    assert limit <= worst.upper <= worst.lower + 1e-9


def test_the_bound_holds_if_splits_err_as_far_as_they_may(monkeypatch):
    split_each = bernstein.split_each

    def too_low(block, k, degree, *rest):
        return split_each(block, k, degree, *rest) * float(1 - bernstein.split_error(degree))

    monkeypatch.setattr(bernstein, "split_each", too_low)
    monkeypatch.setattr(branch, "_rounding", lambda *_: 0)  # which would hide the allowance
    ours, true = bounded(PacQuestion.ask(COIN, 5, "1/10", realizable=False), majority(5))
    assert true <= ours


def test_the_bound_allows_for_turning_plays_into_floats(monkeypatch):
    monkeypatch.setattr(branch, "_rounding", lambda *_: 0)
    plays = np.array([[F(1, 3), F(2, 3)]], dtype=object)  # the float of 2/3 is too low
    ours, true = bounded(PacQuestion.ask(COIN, 0, 0, realizable=False), plays)
    assert F(2, 3) == true <= ours
    ours, true = bounded(PacQuestion.ask(mm.Problem([[0, 0], [1, 1]]), 0, 0, False), plays)
    assert F(2, 3) == true <= ours


@pytest.mark.parametrize("realizable", [True, False], ids=["underflow", "the check's rounding"])
def test_a_tiny_chance_is_bounded_from_above(realizable):
    chance = F(1, 3 * 10**400)
    game = (
        mm.SupervisedProblem([[0]], labels=[0, 1]) if realizable else mm.Problem([[0, 0], [1, 1]])
    )
    plays = np.array([[1 - chance, chance]], dtype=object)
    ours, true = bounded(PacQuestion.ask(game, 0, "1/2", realizable), plays)
    assert chance <= true <= ours < 1e-25
