from fractions import Fraction

import numpy as np
import pytest

from minimax.base.budget import Budget, Limits
from minimax.base.errors import LimitError
from minimax.numerics.matrix_games import tableau
from minimax.numerics.matrix_games.tableau import solve_games

exactly = np.vectorize(Fraction, otypes=[object])


def assert_proved(payoffs, allowed, solved):
    """The plays, normalised in fractions, do what the bounds say."""
    assert (solved.q >= 0).all() and (solved.p >= 0).all() and not solved.p[~allowed].any()
    for g in range(payoffs.shape[2]):
        matrix = exactly(payoffs[:, allowed[:, g], g])
        q, p = exactly(solved.q[:, g]), exactly(solved.p[allowed[:, g], g])
        assert max(q @ matrix) / sum(q) <= Fraction(solved.upper[g])
        assert min(matrix @ p) / sum(p) >= Fraction(solved.lower[g])


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (4, 1), (2, 2), (3, 7), (6, 4)])
@pytest.mark.parametrize("scale", [1, 1 / 3, 1e-310, 1e290])
def test_games_with_ties_and_forbidden_outcomes_get_narrow_proved_bounds(shape, scale, monkeypatch):
    monkeypatch.setattr(tableau, "_BATCH_CELLS", 200)
    random = np.random.default_rng(0)
    payoffs = random.integers(-2, 3, (*shape, 20)) * float(scale)
    allowed = random.random((shape[1], 20)) < 0.8
    allowed[0] |= ~allowed.any(axis=0)
    payoffs[:, ~allowed] = np.nan
    solved = solve_games(payoffs, Budget(), allowed)
    assert_proved(payoffs, allowed, solved)
    assert (solved.upper - solved.lower).max() < 1e-13 * scale + 1e-300


def test_thousands_of_degenerate_games_are_all_solved():
    payoffs = np.random.default_rng(1).integers(0, 2, (6, 12, 3000)).astype(float)
    solved = solve_games(payoffs, Budget())
    assert (solved.upper - solved.lower).max() < 1e-12


@pytest.mark.parametrize("junk", [np.nan, np.inf, -1.0, 0.0, 1e-320])
def test_failed_pivots_cost_only_width(junk, monkeypatch):
    monkeypatch.setattr(tableau, "_optimal_weights", lambda *_: np.full((7, 5), junk))
    payoffs = np.random.default_rng(2).normal(size=(3, 4, 5))
    assert_proved(payoffs, np.ones((4, 5), bool), solve_games(payoffs, Budget()))


def test_what_has_no_bound_is_refused():
    with pytest.raises(FloatingPointError):
        solve_games(np.full((2, 2, 1), 1e308), Budget())
    with pytest.raises(ValueError, match="no outcome"):
        solve_games(np.ones((2, 2, 1)), Budget(), np.zeros((2, 1), bool))
    with pytest.raises(LimitError):
        solve_games(np.ones((2, 2, 1)), Budget(Limits(seconds=-1)))
