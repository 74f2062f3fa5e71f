"""The regret still to come and the gaps, against the definition and against the graph."""

import itertools
import random
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Limits
from minimax.online.full_information.play import strategies
from tests import naive
from tests.naive import ABSTAIN, CYCLIC

P = mm.problems


def players(solution):
    return strategies(solution._question, solution._proof, Limits())


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (CYCLIC, {}),
        (ABSTAIN, {}),
        (P.experts(3), {}),
        (naive.disguised(CYCLIC, 1), {}),
        (naive.random_game(2), {"randomized": False}),
        (naive.random_class(1), {}),
        (P.thresholds(3), {"realizable": True}),
    ],
)
def test_value_and_gaps_are_those_of_the_graph(game, options):
    solution = mm.seq_value(game, 3, **options)
    played = players(solution)
    for _, node in mm.game_graph(solution, merged=False).nodes(data=True):
        assert played.value(node["history"]) == (node["value"], node["value"])
        assert played.gaps(node["history"]) == node["gaps"]


def test_under_a_cap_the_interval_holds_the_exact_value():
    n, draw = 60, random.Random(0)
    rough = mm.seq_value(P.prediction(), n, tol=0.01)
    assert rough._proof.cap < 20
    capped, exact = players(rough), players(mm.seq_value(P.prediction(), n))
    # One comparator falls far past the cap, and then catches up.
    histories = [[0] * 30 + [1] * 30, [1] * 12 + [0] * 48, draw.choices([0, 1], k=n)]
    for history, t in itertools.product(histories, range(n + 1)):
        lower, upper = capped.value(history[:t])
        assert lower <= exact.value(history[:t])[0] <= upper


def test_equal_gaps_get_equal_plays_under_a_cap():
    solution, draw = mm.seq_value(P.prediction(), 60, tol=0.01), random.Random(0)
    assert solution._proof.cap < 10
    played, plays = players(solution), {}
    for _ in range(100):
        history = draw.choices([0, 1], k=20)
        plays.setdefault(played.gaps(history), set()).add(played.learner(history))
    assert len(plays) < 50
    assert all(len(found) == 1 for found in plays.values())


def test_gaps_are_in_the_users_units_and_order():
    game = mm.Problem([["1/2", 0], [0, 2], ["1/2", 0]], outcomes=["dry", "wet"])
    played = players(mm.seq_value(game, 3))
    assert played.gaps(["dry"]) == (F(1, 2), 0, F(1, 2))
    assert played.gaps(["wet", "wet"]) == (0, None, 0)


@pytest.mark.parametrize("name", ["value", "gaps"])
def test_impossible_histories_are_refused(name):
    ask = getattr(players(mm.seq_value(P.thresholds(2), 2, realizable=True)), name)
    one, other = P.thresholds(2).outcomes[:2]
    with pytest.raises(mm.InputError, match="not realizable"):
        ask([one, other])
    with pytest.raises(mm.InputError, match="ends after n = 2"):
        ask([one] * 3)
