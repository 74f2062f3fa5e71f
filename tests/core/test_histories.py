from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import minimax as mm
from minimax.core.histories import Histories
from minimax.online.questions import SeqQuestion

P = mm.problems
NAMED = mm.Problem([[0, 3], [1, 0]], decisions=["a", "b"], outcomes=["dry", "rain"])


def reader(problem):
    return Histories(SeqQuestion.ask(problem, 5))


def outcomes(problem, history):
    return [z for _, z in reader(problem).adversary(history)]


@pytest.mark.parametrize(
    ("game", "decision"),
    [
        (NAMED, "a"),
        (P.experts(2), 0),
        (P.thresholds(2), (0, 1)),
        (P.thresholds(2, proper=True), 1),
        (P.square_loss(), 0.5),
    ],
)
def test_an_adversary_takes_pairs_or_plain_outcomes(game, decision):
    adversary = mm.seq_value(game, 3).adversary
    history = [game.outcomes[1], game.outcomes[0]]
    pairs = [(decision, z) for z in history]
    assert outcomes(game, history) == outcomes(game, iter(pairs)) == [1, 0]
    assert adversary(history) == adversary(pairs)
    with pytest.raises(mm.InputError, match="pairs or only outcomes"):
        adversary([pairs[0], history[1]])


def test_a_history_with_both_readings_is_read_as_pairs():
    game = mm.Problem([[0, 1, 2], [2, 1, 0]], outcomes=["z", (0, "z"), (7, "z")])
    assert outcomes(game, [(0, "z")]) == [0]
    assert outcomes(game, [(7, "z")]) == [2]  # there is no decision 7
    assert outcomes(game, [(0, "z"), "z"]) == [1, 0]


@pytest.mark.parametrize(("proper", "position"), [(True, 0), (False, 1)])
def test_a_point_is_a_decision_only_if_the_class_has_it(proper, position):
    game = mm.SupervisedProblem([["y"]], labels=["y", (0, "y")], proper=proper)
    assert game.outcomes[1] == (0, (0, "y"))
    assert outcomes(game, [(0, (0, "y"))]) == [position]


def test_a_decision_that_no_strategy_reads_may_be_left_open():
    assert outcomes(P.thresholds(2), [(None, (1, 0))]) == [2]
    assert outcomes(P.square_loss(), [(None, 1)]) == [1]


def test_under_partial_feedback_the_decisions_are_needed():
    assert outcomes(P.bandit(2), [(1, (0, 1))]) == [1]
    for history in ([(0, 1)], [0]):
        with pytest.raises(mm.InputError, match="Under partial feedback"):
            outcomes(P.bandit(2), history)


@pytest.mark.parametrize("history", [None, "dry", ["snow"], [("c", "dry")], [{}], ["dry"] * 5])
def test_what_is_no_history(history):
    with pytest.raises(mm.InputError):
        outcomes(NAMED, history)


def test_labelled_plays_are_read_by_label():
    def flat(game, play):
        return reader(game).flat(play, "The play")

    assert flat(NAMED, pd.Series({"b": 0.25, "a": 0.75})) == (F(3, 4), F(1, 4))
    assert flat(NAMED, pd.Series({"b": 1})) == (0, 1)
    pets = mm.SupervisedProblem([["cat", "dog"]], points=["x", "y"])
    table = pd.DataFrame({"dog": [1, 0.25], "cat": [0, 0.75]}, index=["y", "x"])
    for play in (
        table,
        [table.loc["x"], table.loc["y"]],
        pd.Series({"y": (0, 1), "x": (0.75, 0.25)}),
    ):
        assert flat(pets, play) == (F(3, 4), F(1, 4), 0, 1)
    assert flat(P.log_loss(2), pd.Series({1: 0.25, 0: 0.75})) == (F(3, 4), F(1, 4))
    for game, play in ((NAMED, pd.Series({"c": 1})), (pets, pd.Series({"x": (0, 1)}))):
        with pytest.raises(mm.InputError):
            flat(game, play)


@pytest.mark.parametrize("point", [0.5, "1/2", [0.5], np.array(0.5), [np.array(0.5)]])
def test_a_point_on_a_line(point):
    assert reader(P.square_loss()).flat(point, "The play") == (F(1, 2),)
