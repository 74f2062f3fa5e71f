from fractions import Fraction as F

import pytest

import minimax as mm
from tests.naive import BIT

P, L = mm.problems, mm.learners


@pytest.mark.parametrize("kind", [KeyError, TypeError, OverflowError, StopIteration])
@pytest.mark.parametrize("game", [BIT, P.brier(2)])
@pytest.mark.parametrize("calls", [0, 10])  # while it is tabulated, and while it is tested
def test_the_learners_own_exception_passes_through(kind, game, calls):
    error, made = kind("mine"), []

    def learner(history):
        if len(made) == calls:
            raise error
        made.append(history)
        return [F(1, 2), F(1, 2)]

    with pytest.raises(kind) as caught:
        mm.worst_regret(game, learner, 2)
    assert caught.value is error


@pytest.mark.parametrize("learner", [lambda: [1, 0], lambda history, t: [1, 0], 5, L.hedge])
def test_what_is_no_function_of_the_history_is_refused(learner):
    for use in (L.ignores_order, L.online_to_batch, lambda f: mm.worst_regret(BIT, f, 2)):
        with pytest.raises(mm.InputError, match="function of the history"):
            use(learner)


def test_signals_are_not_taken_for_outcomes_that_are_spelled_alike():
    bandit = P.bandit(2)
    assert (0, 1) in bandit.outcomes
    for learner in (L.hedge(bandit, 1), L.online_to_batch(L.erm(P.experts(2)))):
        with pytest.raises(mm.InputError, match="needs to see the outcomes"):
            mm.worst_regret(bandit, learner, 3)
    with pytest.raises(mm.InputError, match="would be given outcomes"):
        mm.worst_risk(bandit, L.online_to_batch(L.exp3(bandit, 1)), 2)
    with pytest.raises(mm.InputError, match="would be given outcomes"):
        mm.worst_regret(P.experts(2), mm.seq_value(bandit, 2).learner, 2)


def test_a_float_and_the_fraction_that_it_equals_are_read_apart():
    plays = {(): (0.25, 0.75), (0,): (0.1, 0.9), (1,): (F(0.1), F(0.9))}
    assert plays[0,] == plays[1,]
    with pytest.raises(mm.InputError, match=r"after the history \(1,\)"):
        mm.worst_regret(BIT, plays.get, 2)
