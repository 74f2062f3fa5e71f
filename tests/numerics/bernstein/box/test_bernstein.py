import itertools
import math
from fractions import Fraction as F

import numpy as np
import pytest
from flint import fmpq

from minimax.base.budget import Budget
from minimax.numerics.bernstein.box import branch, exact
from minimax.numerics.bernstein.box.ascent import Climber
from minimax.numerics.bernstein.box.bernstein import Splitter, affine_error, times_affine


def rationals(array):
    return np.vectorize(lambda x: fmpq(*F(x).as_integer_ratio()), otypes=[object])(array)


def value(coefficients, point):
    def chance(y, size, t):
        return math.comb(size - 1, y) * t**y * (1 - t) ** (size - 1 - y)

    places = itertools.product(*map(range, coefficients.shape))
    shape = coefficients.shape
    return sum(coefficients[ys] * math.prod(map(chance, ys, shape, point)) for ys in places)


def drawn(*shape):
    return np.random.default_rng(0).uniform(-1, 1, shape)


def test_a_product_with_an_affine_function():
    terms, point = drawn(3, 2, 4) / 3, (fmpq(1, 3), fmpq(4, 5))
    product = times_affine(rationals(terms), Budget())
    parts = [value(term, point) for term in rationals(terms)]
    assert value(product, point) == parts[0] + point[0] * parts[1] + point[1] * parts[2]
    error = abs(rationals(times_affine(terms, Budget())) - product).max()
    assert 0 < float(error) < affine_error(2)


@pytest.mark.parametrize("t", [F(1, 2), F(2, 7), F(0)])
def test_splits_in_floats_are_within_their_bound(t):
    cell, splitter = drawn(2, 130), Splitter(Budget())
    below, above = exact.parts(rationals(cell), 1, fmpq(*t.as_integer_ratio()), Budget())
    x, share = fmpq(1, 3), fmpq(*t.as_integer_ratio())
    assert value(below, (x, x)) == value(rationals(cell), (x, x * share))
    assert value(above, (x, x)) == value(rationals(cell), (x, share + x * (1 - share)))
    for found, true in ((splitter.below(cell, 1, t), below), (splitter.above(cell, 1, t), above)):
        assert float(abs(rationals(found) - true).max()) < branch.split_bound(cell)


def test_the_search_and_the_bound_meet():
    cell = drawn(4, 6, 3)
    cell[::3, ::5, ::2] = -1  # so that the peak is at no corner
    top = Climber(cell.shape, Budget()).peaks(cell, [])[0]
    assert value(cell, top.point) == pytest.approx(top.value, abs=1e-12)
    found = branch.bound(cell, Splitter(Budget()), top.value + 1e-6, top.value + 1e-7)
    assert top.value <= found.top + found.error <= top.value + 2e-6
    missed = branch.bound(cell, Splitter(Budget()), top.value - 0.01, top.value - 0.02)
    assert (
        value(cell, missed.point) == pytest.approx(missed.value) and missed.value > top.value - 0.02
    )


def test_the_bound_allows_for_the_rounding_of_splits():
    # The peak is at the first split, where the mean of 1 and 2^-60 is rounded down to 1/2.
    found = branch.bound(np.array([2.0**-60, 1, 0]), Splitter(Budget()), 0.6, 0.55)
    assert found.steps == (0, None, None)
    assert F(found.top) < (1 + F(1, 2**60)) / 2 <= F(found.top) + found.error


def test_an_exact_peak_inside_a_cell():
    hump = rationals(np.array([0.0, 1.0, 0.0, 0.0]))  # 3 t (1 - t)^2, which is convex near 1
    peak = [(fmpq(1, 3),)]
    steps, tangents = exact.at_most(hump, fmpq(4, 9), peak, Budget())
    assert (steps, tangents) == ((0, None, None), {1: (fmpq(2, 3),)})
    assert exact.at_most(hump, fmpq(4, 9) - fmpq(1, 10**20), peak, Budget()) is None
