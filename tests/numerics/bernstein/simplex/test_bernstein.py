from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.numerics.bernstein.simplex import bernstein
from minimax.numerics.bernstein.simplex.polynomials import Polynomials
from minimax.numerics.histograms import count
from tests import naive


def drawn(k, degree, columns=1):
    return np.random.default_rng(0).integers(-9, 9, (count(k, degree), columns)).astype(object)


def test_a_split_keeps_the_polynomial():
    whole = Polynomials(drawn(3, 4), 1, 3, 4)
    part = Polynomials(bernstein.split(whole.numerators, 3, 4, 0, 2, F(1, 3)), 3**4, 3, 4)
    assert part.at(0, (F(1, 2), F(1, 5), F(3, 10))) == whole.at(0, (F(7, 10), F(1, 5), F(1, 10)))


@pytest.mark.parametrize("size", [2.0**890, 1.0, 2.0**-1060, 2.0**-1074])
@pytest.mark.parametrize(("k", "degree", "t"), [(3, 4, F(1, 3)), (2, 90, F(1, 10**5 + 3))])
def test_floats_are_within_their_rounding_bound(k, degree, t, size):
    whole = drawn(k, degree)
    exact = bernstein.split(whole, k, degree, 0, 1, t) * F(size) / t.denominator**degree
    floats = bernstein.split(whole.astype(float) * size, k, degree, 0, 1, t)
    error = max(abs(F(a) - b) for a, b in zip(floats.ravel(), exact.ravel()))
    assert 0 < error <= 9 * F(size) * bernstein.split_error(degree) + bernstein.UNDERFLOW


def test_a_fold_bounds_the_polynomial():
    whole = Polynomials(drawn(3, 4), 1, 3, 4)
    folded = Polynomials(bernstein.fold(whole.numerators, 3, 4, 0, 2), 1, 2, 4)
    assert folded.at(0, (1, 0)) == whole.at(0, (0, 1, 0))
    for x, y, z in naive.grid(3, 5):
        assert whole.at(0, (x, y, z)) <= folded.at(0, (y, x + z))


def test_a_product_with_the_coordinates():
    parts = Polynomials(drawn(3, 2, columns=3), 1, 3, 2)
    product = Polynomials(bernstein.times_linear(parts.numerators, 3, 2)[:, None], 3, 3, 3)
    point = F(1, 7), F(2, 7), F(4, 7)
    assert product.at(0, point) == sum(x * parts.at(i, point) for i, x in enumerate(point))


@pytest.mark.parametrize(
    ("kind", "limits"),
    [(float, Limits(memory=1e6)), (float, Limits(seconds=1e-9)), (object, Limits(seconds=1e-9))],
)
def test_a_split_keeps_the_limits(kind, limits):
    with pytest.raises(mm.LimitError):
        bernstein.split(np.ones((5001, 1), kind), 2, 5000, 0, 1, F(1, 2), Budget(limits))


@pytest.mark.parametrize("degree", [1, 4, 13])
def test_each_cell_makes_its_own_split_within_the_bound(degree):
    splits = [(0, 2, F(1, 3)), (2, 1, F(1, 10**400)), (1, 0, F(6, 7))]
    block = np.random.default_rng(0).integers(0, 99, (3, count(3, degree), 2))
    parts = bernstein.split_each(block.astype(float), 3, degree, splits, Budget())
    for cell, part, (i, j, t) in zip(block.astype(object), parts, splits):
        exact = bernstein.split(cell, 3, degree, i, j, t) * F(1, t.denominator**degree)
        errors = [abs(F(x) - y) for x, y in zip(part.ravel(), exact.ravel())]
        assert max(errors) <= 99 * bernstein.split_error(degree)
