"""Batches of games against a plain solver, and the rounding bounds against exact arithmetic."""

import math
import random
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.numerics.integers import long
from minimax.numerics.matrix_games.games import ALL, Games
from minimax.numerics.matrix_games.values import Exact, Payoffs
from tests.references import fraction_game

COUNT, ROWS, COLUMNS = 6, 4, 3


def batch(seed, size, denominator):
    """Games whose entries and payoffs are tied, or nearly so."""
    draw = random.Random(seed)

    def near(scale):
        return draw.randint(0, 1) * (scale - 3) + draw.randint(0, 3)

    table = [[near(size) for _ in range(COLUMNS)] for _ in range(ROWS)]
    numerators = [near(size * denominator) for _ in range(COLUMNS * COUNT)]
    values = Exact(len(numerators), size)
    values.denominator = denominator
    places = np.arange(len(numerators))
    values.put(places, np.array(numerators, dtype=object))
    places = places.reshape(COLUMNS, COUNT)
    w = Payoffs(values, places, (places % 2).astype(np.int8))
    exact = [[F(x, denominator) for x in column] for column in w.numerators().T]
    return table, Games(table, size, Budget()), w, exact


SIZES = pytest.mark.parametrize("size", [5, 10**5, 10**17, 10**100], ids=["5", "e5", "e17", "e100"])


@SIZES
@pytest.mark.parametrize("digits", [0, 16, 25, 350])
def test_exact_plays_and_values(size, digits):
    for seed in range(3):
        table, games, w, exact = batch(seed, size, 10**digits)
        basis = np.zeros(COUNT, dtype=np.intp)
        duals = long(games.solve_exact(w, basis, ALL))
        for game, payoffs in enumerate(exact):
            denominator = int(games.bases.det[basis[game]]) * 10**digits
            *q, value = (F(x, denominator) for x in duals[:, game])
            assert value == fraction_game(table, payoffs)
            assert min(q) >= 0 and sum(q) == 1
            assert max(np.array(q) @ np.array(table, dtype=object) + payoffs) == value


@SIZES
@pytest.mark.parametrize("seed", range(4))
def test_float_values_are_within_their_error(size, seed):
    table, games, w, exact = batch(seed, size, 7)
    values, error = games.solve(w.floats(), np.zeros(COUNT, dtype=np.intp))
    assert error < 1e-11 or size > 5
    for value, payoffs in zip(values, exact):
        assert abs(F(value) - fraction_game(table, payoffs) / size) <= error


@SIZES
@pytest.mark.parametrize("seed", range(4))
def test_float_residuals_are_within_their_noise_at_every_basis(size, seed):
    _, games, w, _ = batch(seed, size, 7)
    games.solve_exact(w, np.zeros(COUNT, dtype=np.intp), ALL)
    floats = w.floats()
    for b in range(games.bases.count):
        basis = np.full(COUNT, b)
        rough = games._price_floats(floats, 2 + np.abs(floats).max(), basis)
        numerators = games._price_long(w, basis).residuals
        for (variable, game), numerator in np.ndenumerate(numerators):
            unit = int(games.bases.det[b]) * 7 * (size if variable < COLUMNS else 1)
            error = abs(F(rough.residuals[variable, game]) - F(numerator, unit))
            assert error <= rough.noise[game]


def test_a_basis_whose_duals_are_cut_has_no_rounding_bound():
    size = 10**100
    games = Games([[0, 1], [1, 0]], size, Budget())
    w = Payoffs(Exact(1, size), np.zeros((2, 1), dtype=int), np.zeros((2, 1), dtype=int))
    basis = np.zeros(1, dtype=np.intp)
    games.solve_exact(w, basis, ALL)
    assert games.bases.norm[basis[0]] == math.inf


def test_a_walk_over_known_bases_stops_at_the_time_limit(monkeypatch):
    budget = Budget(Limits(seconds=1000))
    games = Games([[0, 1], [1, 0]], 1, budget)
    games.solve(np.zeros((2, 1)), np.zeros(1, dtype=np.intp))
    monkeypatch.setattr("minimax.base.budget.clock", lambda: math.inf)
    with pytest.raises(mm.LimitError, match="time_limit"):
        games.solve(np.zeros((2, 1)), np.zeros(1, dtype=np.intp))
