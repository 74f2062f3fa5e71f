"""Each direction of rounding and each allowance behind an upper bound."""

from fractions import Fraction as F

import numpy as np

from minimax.base.budget import Budget
from minimax.numerics.bernstein.simplex.polynomials import Polynomials
from minimax.numerics.sum_of_squares.layout import Layout
from minimax.statistical.iid import exact_oracle, squares
from minimax.statistical.iid.solve import _without_the_sample
from tests.naive import BIT
from tests.statistical.iid.test_search import faces


def test_the_mean_of_the_squares_over_a_row_is_rounded_up():
    # P0 (P0 + P1)² has the coefficients 1, 2/3, 1/3 and 0, and the polynomial hides the first.
    layout = Layout(2, 3, (), Budget())
    factors = np.array([[[1], [1]], [[0], [0]]])
    numerators = np.array([-5, 0, 0, 0], dtype=object)
    assert layout.highest(numerators, 1, factors, 1, Budget()) >= F(2, 3)


def test_a_bound_by_squares_leaves_room_for_the_check_to_round_up():
    layout, width = Layout(2, 2, (), Budget()), 1e-3
    step = F(1, 2 ** squares.bits_for(width))
    third = Polynomials(np.array([[1], [0], [0]], dtype=object), 3, 2, 2)
    bound, _ = squares.proved_by(np.zeros((1, 2, 1)), third, layout, 1, width, Budget())
    assert F(1, 3) + step <= bound <= F(1, 3) + 2 * step


def test_a_bound_with_no_squares_leaves_that_room_too():
    third = Polynomials(np.array([[1], [0], [0]], dtype=object), 3, 2, 2)
    _, value, upper, (added,) = squares.maximum_by_squares(third, F(1), F(1, 1000), Budget())
    assert added is None
    assert value == F(1, 3) < upper


def test_the_exact_double_oracle_leaves_that_room_above_an_exact_worst_case(monkeypatch):
    worst_case, proved = exact_oracle._worst_case, []

    def recorded(*arguments):
        proved.append(worst_case(*arguments))
        return proved[-1]

    monkeypatch.setattr(exact_oracle, "_worst_case", recorded)
    game = faces(BIT, 3)
    start = _without_the_sample(game.space, Budget())
    *_, last = exact_oracle.exact_double_oracle(game, start, F(1, 100))
    assert start.upper.value > last.upper.value > min(worst.upper for worst in proved)
