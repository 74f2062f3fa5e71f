"""Both methods on polynomials whose maximum is known, and the descent that one of them uses."""

from fractions import Fraction as F

import numpy as np
import pytest

from minimax.base.budget import Budget, Limits
from minimax.base.errors import LimitError
from minimax.numerics.histograms import histograms
from minimax.numerics.sum_of_squares import interior, low_rank
from minimax.numerics.sum_of_squares.descent import descend
from minimax.numerics.sum_of_squares.layout import Layout
from minimax.numerics.sum_of_squares.program import Learners, Program


def all_differ(symmetries):
    """The chance that three draws of three outcomes all differ, which is at most 2/9."""
    layout = Layout(3, 3, symmetries, Budget())
    coefficients = (histograms(3, 3).max(axis=1) == 1).astype(int)
    base = -coefficients[layout.leaders].astype(float)
    return layout, coefficients, Program([layout], base, Learners.none(len(base)))


@pytest.mark.parametrize("symmetries", [[], [(1, 2, 0)]])
@pytest.mark.parametrize(("method", "error"), [(interior, 1e-9), (low_rank, 1e-4)])
def test_the_exact_bound_is_near_the_maximum_and_not_below(method, error, symmetries):
    layout, coefficients, program = all_differ(symmetries)
    iterate = next(i for i in method.iterates(program, Budget()) if i.slack < error / 10)
    whole = np.rint(iterate.factors * 2**40).astype(np.int64)
    bound = layout.highest(coefficients.astype(object), 1, whole, 2**40, Budget())
    assert F(2, 9) <= bound < F(2, 9) + error


@pytest.mark.parametrize("method", [interior, low_rank])
def test_the_time_limit_holds_within_one_iteration(method):
    with pytest.raises(LimitError):
        next(method.iterates(all_differ([])[2], Budget(Limits(seconds=1e-9))))


def test_the_descent_follows_a_curved_valley():
    def valley(point):
        x, y = point
        gradient = [-2 * (1 - x) - 40 * x * (y - x * x), 20 * (y - x * x)]
        return (1 - x) ** 2 + 10 * (y - x * x) ** 2, np.array(gradient)

    assert descend(valley, np.zeros(2), np.ones(2), 100, 5, Budget()) == pytest.approx([1, 1])
