"""The ways that only large games take, forced on small ones."""

import pytest

import minimax as mm
from minimax.numerics import numbering
from minimax.online.full_information import floats, solve, states, strategies
from tests.naive import CYCLIC, UNEVEN
from tests.online.full_information.test_extremes import solve_and_verify

P = mm.problems
GAMES = {
    "uneven": (UNEVEN, 6, {}),
    "cyclic": (CYCLIC, 6, {}),
    "experts": (P.experts(4), 7, {}),
    "capped": (P.experts(2), 80, {}),
    "contexts": (P.thresholds(3), 4, {}),
    "realizable": (P.thresholds(4), 3, {"realizable": True}),
}


def as_if_large(monkeypatch):
    monkeypatch.setattr(floats, "_FEW_BASES", 1)
    monkeypatch.setattr(floats, "_worth_keeping", lambda games, count: False)
    monkeypatch.setattr(numbering, "_WORTH_HASHING", 3)
    monkeypatch.setattr(states, "_WORTH_A_NETWORK", 0)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("large", [False, True])
def test_the_plays_of_floats_prove_their_interval(name, large, monkeypatch):
    game, n, options = GAMES[name]
    exact = mm.seq_value(game, n, **options).exact
    if large:
        as_if_large(monkeypatch)
    monkeypatch.setattr(solve, "in_integers", lambda *_: pytest.fail("the floats fell short"))
    rough = mm.verify(mm.seq_value(game, n, tol=1e-4 if name == "capped" else 1e-10, **options))
    assert rough.lower <= exact <= rough.upper
    assert (rough._proof.cap is not None) == (name == "capped")


@pytest.mark.parametrize("name", ["uneven", "capped", "realizable"])
def test_integers_prove_what_coarse_plays_do_not(name, monkeypatch):
    game, n, options = GAMES[name]
    rough = mm.seq_value(game, n, tol=1e-4, **options)
    monkeypatch.setattr(strategies, "_FLOAT_BITS", 12)
    assert mm.verify(rough)._proof.learner[0].denominator == 2**60


@pytest.mark.parametrize("seed", range(12))
def test_wild_games_as_if_large(seed, monkeypatch):
    as_if_large(monkeypatch)
    solve_and_verify(seed)


def test_eight_experts_need_little_memory():
    rough = mm.seq_value(P.experts(8), 5, tol=1e-9, memory_limit=6e7)
    assert rough.total.lower * 1176 <= 2243 <= rough.total.upper * 1176
