from fractions import Fraction as F

import numpy as np
import pytest

from minimax.base.budget import Budget
from minimax.numerics.matrix_games import revised
from minimax.numerics.matrix_games.plays import Plays
from minimax.numerics.matrix_games.revised import Revised
from tests.references import fraction_game

exactly = np.vectorize(F, otypes=[object])


def tied_games(rows, columns, count):
    random = np.random.default_rng(rows)
    return random.integers(-3, 4, (rows, columns)) / 3, random.integers(-2, 3, (columns, count)) / 7


@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (3, 1), (4, 9), (5, 3)])
@pytest.mark.parametrize(("pivots", "widest"), [(40, 1e-12), (1, 9)])
def test_the_error_bound_holds_even_if_a_walk_is_cut_short(shape, pivots, widest, monkeypatch):
    monkeypatch.setattr(revised, "_PIVOTS_PER_ROW", pivots)
    table, w = tied_games(*shape, 10)
    values, error = Revised(table, Budget()).solve(w, None)
    assert error < widest
    for value, column in zip(values, exactly(w).T):
        assert abs(F(value) - fraction_game(exactly(table).tolist(), column.tolist())) <= error


def test_any_plays_get_true_bounds():
    table, w = tied_games(3, 5, 50)
    random = np.random.default_rng(0)
    q, p = random.normal(size=(2, 3, 50))
    plays = Plays.near(q, random.integers(0, 5, (3, 50)), p)
    lower, upper = plays.bounds(table, w)
    for g in range(50):
        matrix = exactly(table) + exactly(w[:, g])
        q, p = exactly(plays.q[:, g]), exactly(plays.p[:, g])
        assert 0 < F(upper[g]) - max(q @ matrix) / sum(q) < 1e-13
        assert 0 < min(matrix[:, plays.support[:, g]] @ p) / sum(p) - F(lower[g]) < 1e-13
