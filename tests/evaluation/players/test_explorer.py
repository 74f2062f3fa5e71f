import itertools
import random
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.numbers import distribution
from minimax.evaluation.players.reading import quick_distribution
from tests import naive
from tests.evaluation.worst_regret.naive import plain, random_machine
from tests.naive import BIT

P, L = mm.problems, mm.learners
SCORES = {
    "adaptive": lambda player: mm.worst_regret(BIT, player, 4),
    "stochastic": lambda player: mm.worst_regret(BIT, player, 4, adversary="stochastic"),
    "bandit": lambda player: mm.worst_regret(P.bandit(2), player, 3),
    "risk": lambda player: mm.worst_risk(BIT, player, 3),
    "convex": lambda player: mm.worst_regret(P.brier(2), player, 3),
    "forced": lambda player: mm.forced_regret(BIT, player, 3),
}
EACH = pytest.mark.parametrize("score", SCORES.values(), ids=SCORES)


def chance(p):
    return [p, 1 - p]


def coin(state):
    return [F(1, 2), F(1, 2)]


class Counter:
    count = 2

    def add(self, seen):
        self.count += 1
        return self


@EACH
def test_what_is_no_function_is_refused(score):
    draw = random.Random(0)
    mistakes = {
        "update gave the state": (0, lambda state, seen: draw.randrange(2), coin),
        "compare by value": (0, lambda state, seen: Counter(), coin),
        "in place of a draw": (0, lambda state, seen: 0, lambda _: chance(draw.randrange(2))),
        "change a state in place": (Counter(), Counter.add, lambda c: chance(F(1, c.count))),
        "must be hashable": ((), lambda state, seen: [*state, seen], coin),
    }
    for message, parts in mistakes.items():
        with pytest.raises(mm.InputError, match=message):
            score(L.stateful(*parts))


def test_equal_states_must_play_alike():
    learner = L.stateful(0, lambda _, bit: (0, False)[bit], lambda s: chance(int(s is False)))
    with pytest.raises(mm.InputError, match="although their states are equal"):
        mm.worst_regret(BIT, learner, 3)


def test_a_false_declaration_is_refused_with_any_regret():
    last = L.ignores_order(lambda history: chance(sum(history[-1:])))
    with pytest.raises(mm.InputError, match="ignores order"):
        mm.worst_regret(BIT, last, 4, regret="swap")


@EACH
@pytest.mark.parametrize("kind", [KeyError, StopIteration])
def test_a_users_exception_passes_through(score, kind):
    def fail(*arguments):
        raise kind("mine")

    for player in (L.stateful(0, fail, coin), L.stateful(0, lambda state, seen: 0, fail)):
        with pytest.raises(kind, match="raised this"):
            score(player)


def test_a_bad_play_names_a_history():
    learner = L.stateful(0, lambda total, bit: total + bit, lambda total: [F(total == 2), F(1)])
    with pytest.raises(mm.InputError, match=r"after the history \(1, 1\)"):
        mm.worst_regret(BIT, learner, 3)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (([], max, coin), "must be hashable"),
        ((0, coin, coin), "update is"),
        ((0, lambda state, seen: 0, None), "play is"),
    ],
    ids=["start", "update", "play"],
)
def test_bad_parts_are_named(parts, message):
    with pytest.raises(mm.InputError, match=message):
        L.stateful(*parts)


@pytest.mark.parametrize("seed", range(3))
def test_a_machine_scores_as_its_function_does_on_samples_and_convex_games(seed):
    learner, convex = random_machine(seed, 2), P.brier(2)
    worst = mm.verify(mm.worst_risk(naive.LOPSIDED, learner, 4))
    assert naive.excess_risk(naive.LOPSIDED, 4, learner, worst.witness) == worst.lower
    for score in (
        lambda f: mm.worst_risk(naive.LOPSIDED, f, 4),
        lambda f: mm.worst_risk(BIT, f, 3, distributions=[(1, 0), ("1/3", "2/3")]),
        lambda f: mm.worst_regret(convex, f, 4),
        lambda f: mm.worst_regret(convex, f, 3, adversary="stochastic"),
        lambda f: mm.worst_risk(convex, f, 3),
    ):
        assert naive.overlap(mm.verify(score(learner)), score(plain(learner)))


def test_states_merge_on_samples_and_convex_games():
    last = L.stateful(0, lambda _, bit: bit, lambda bit: chance(1 - bit))
    assert mm.verify(mm.worst_risk(BIT, last, 40)).exact == F(1, 8)
    assert mm.worst_regret(P.brier(2), last, 40).witness == (1, 0) * 20


def test_a_sample_is_asked_about_only_when_it_is_whole_and_can_occur():
    def update(size, outcome):
        assert outcome == 0
        return size + 1

    learner = L.stateful(0, update, lambda size: chance(F(1, size // 3)))
    assert mm.verify(mm.worst_risk(BIT, learner, 3, distributions=[(1, 0)])).exact == 0


def test_states_that_never_merge_are_refused_early():
    calls = itertools.count()

    def update(history, bit):
        next(calls)
        return (*history, bit)

    with pytest.raises(mm.LimitError, match="memory_limit"):
        mm.forced_regret(BIT, lambda history: update(history, 0) and coin(0), 60)
    assert next(calls) < 5000


def test_the_quick_reading_is_the_usual_one():
    draw = random.Random(0)
    plays = [[1 / 3] * 3, [0.1, 0.2, 0.7], [1, 0, 0.0], [F(1, 3), 0, F(2, 3)], [1e-300, 1.0, 0]]
    for _ in range(200):
        weights = [draw.random() ** draw.choice([1, 50]) for _ in range(3)]
        plays.append([weight / sum(weights) for weight in weights])
    read = [(play, quick_distribution(*play)) for play in plays]
    assert sum(weights is not None for _, weights in read) > 150
    for play, weights in read:
        if weights:
            assert tuple(F(w, weights[1]) for w in weights[0]) == distribution(play, 3, "play")
    for bad in ([0.5, 0.6], [F(1, 2), F(1, 3)], [2, -1], [np.nan, 1.0]):
        assert quick_distribution(*bad) is None


@pytest.mark.parametrize("kind", [KeyError, TypeError, OverflowError, StopIteration])
@pytest.mark.parametrize("game", [BIT, P.brier(2)], ids=["finite", "convex"])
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


@pytest.mark.parametrize(
    "learner",
    [lambda: [1, 0], lambda history, t: [1, 0], 5, L.hedge],
    ids=["no argument", "two arguments", "a number", "a maker"],
)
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


@pytest.mark.parametrize(
    ("learner", "states"),
    [
        pytest.param(L.ignores_order(coin), {"0=0, 1=0", "0=1, 1=0 | 0=0, 1=1"}, id="counts"),
        pytest.param(coin, {"start", "after 0 | after 1"}, id="histories"),
        pytest.param(L.stateful(0, lambda s, bit: 0, coin), {"as at the start"}, id="states"),
    ],
)
@pytest.mark.parametrize("game", [BIT, P.brier(2)], ids=["finite", "convex"])
def test_a_table_names_the_states_as_the_learner_has_them(game, learner, states):
    rows = mm.worst_regret(game, learner, 3).table()
    shown = {row["state"] for row in rows if row["player"] == "learner" and row["round"] < 3}
    assert shown == states
