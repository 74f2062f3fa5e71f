"""Putting comparators out by pairs changes the number of states, and nothing else."""

import itertools

import pytest

import minimax as mm
from minimax.online.full_information import solve, symmetries
from tests import naive

GAMES = {
    **{f"random {seed}": naive.random_game(seed, 4, 3) for seed in range(3)},
    "a dominated comparator": mm.Problem([[0, 3], [2, 0], [1, 4]]),
    "a cyclic symmetry": naive.CYCLIC,
    "repeated rows": naive.disguised(naive.UNEVEN, 0),
    "a class with an uneven loss": naive.random_class(3),
    "long entries": mm.Problem([[0, 10**30, 1], [10**29, 0, 3], [5, 7 * 10**29, 0]]),
}


def states(solution):
    return sum(this.gaps.shape[0] for this in solution._proof.learner)


@pytest.mark.parametrize("randomized", [True, False], ids=["randomised", "deterministic"])
@pytest.mark.parametrize("name", GAMES)
def test_the_values_are_those_of_the_rule_without_pairs(name, randomized, monkeypatch):
    by_pairs = mm.verify(mm.seq_value(GAMES[name], 6, randomized=randomized))
    monkeypatch.setattr(symmetries, "_MOST_FOR_PAIRS", 0)
    plain = mm.verify(mm.seq_value(GAMES[name], 6, randomized=randomized))
    assert by_pairs._proof.by_pairs and not plain._proof.by_pairs
    assert by_pairs.exact == plain.exact
    assert states(by_pairs) <= states(plain)
    for history in itertools.product(GAMES[name].outcomes, repeat=2):
        assert by_pairs.value(history).exact == plain.value(history).exact


@pytest.mark.parametrize("name", ["a dominated comparator", "random 2"])
def test_the_strategies_attain_the_value(name):
    solution = mm.seq_value(GAMES[name], 3)
    assert naive.worst_regret(GAMES[name], 3, solution.learner) == solution.total.exact
    assert naive.best_reply(GAMES[name], 3, solution.adversary) == solution.total.exact


@pytest.mark.parametrize("loss", [[[0, 2], [1, 0]], [[0, 1], [1, 0], [1, 1]]], ids=str)
def test_pairs_under_a_cap(loss, monkeypatch):
    monkeypatch.setattr(solve, "_first_cap", lambda *_: 6)
    game = mm.Problem(loss)
    rough = mm.verify(mm.seq_value(game, 120, tol=3e-3))
    assert rough._proof.by_pairs and rough._proof.cap is not None
    exact = mm.seq_value(game, 120)
    for history in ([], [0] * 50, [1] * 30 + [0] * 70):
        bounds = rough.value(history)
        assert bounds.lower <= exact.value(history).exact <= bounds.upper


def test_experts_have_no_use_for_pairs():
    assert not mm.seq_value(mm.problems.experts(3), 3)._proof.by_pairs
