from fractions import Fraction as F

import numpy as np
import pytest

from minimax.base.budget import Budget
from minimax.numerics.bernstein.simplex import bernstein, branch, polynomials
from minimax.numerics.bernstein.simplex.polynomials import Polynomials, simple_points
from tests import naive

HUMP = np.array([[0], [1], [0], [0]], dtype=object)  # 3 x^2 (1 - x), whose maximum is 4/9
SIZES = pytest.mark.parametrize(
    "size", [F(1), F(10**400), F(1, 10**316), F(1, 10**400)], ids=["1", "huge", "subnormal", "tiny"]
)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("width", [F(1, 10**6), F(1, 10**25)])
def test_the_maximum_is_bracketed(seed, width):
    coefficients = np.random.default_rng(seed).integers(-9, 9, (21, 2))
    coefficients[bernstein.corners(3, 5)] = -9
    curves = Polynomials(coefficients.astype(object), 9, 3, 5)
    point, value, bound = curves.maximum(width, Budget())
    assert curves.at(*point) == value <= bound.upper <= value + width
    on_grid = [curves.at(piece, p) for piece in (0, 1) for p in naive.grid(3, 10)]
    assert max(on_grid) <= bound.upper


@SIZES
def test_a_simple_peak_is_exact_at_any_size(size):
    curves = Polynomials(HUMP * size.numerator, size.denominator, 2, 3)
    point, value, bound = curves.maximum(size / 10**6, Budget())
    assert point == (0, (F(2, 3), F(1, 3)))
    assert value == bound.upper == size * F(4, 9)


@SIZES
@pytest.mark.parametrize("slack", [F(10**500), F(1, 10**6), F(1, 10**20)])
@pytest.mark.parametrize("depth", [0, 10**400], ids=["alone", "beside a deep piece"])
def test_a_bound_holds_at_any_size(size, slack, depth):
    numerators = np.hstack([HUMP, HUMP - depth]) * size.numerator
    curves = Polynomials(numerators, size.denominator, 2, 3)
    found = curves.bound(Budget(), known_value=-(10**900), slack=slack * size)
    assert F(4, 9) <= found.upper / size <= F(4, 9) + 2 * slack


def test_a_bound_allows_for_turning_coefficients_into_floats(monkeypatch):
    # The other allowances would hide this one, so they are taken away.
    monkeypatch.setattr(branch, "_rounding", lambda *_: 0)
    monkeypatch.setattr(polynomials, "_a_little_above", lambda upper, _: upper)
    line = Polynomials(np.array([[1], [-3]], dtype=object), 3, 2, 1)  # a float is below 1/3
    assert line.bound(Budget(), known_value=0, slack=F(1, 10)).upper >= F(1, 3)


def test_a_bound_on_a_grid_rounds_coefficients_up(monkeypatch):
    monkeypatch.setattr(polynomials, "_a_little_above", lambda upper, _: upper)
    line = Polynomials(np.array([[1], [-3]], dtype=object), 3, 2, 1)
    assert line.bound(Budget(), known_value=0, slack=F(1, 10**30)).upper >= F(1, 3)


@pytest.mark.parametrize("upper", [F(1, 3), F(1, 2)], ids=["between steps", "on a step"])
def test_a_shortened_bound_leaves_room_for_the_checks_rounding(upper):
    step = F(1, polynomials._grid_for(F(1, 100)))
    assert step <= polynomials._a_little_above(upper, F(1, 100)) - upper < 2 * step


def test_no_false_value_is_proved_without_slack():
    hump = Polynomials(HUMP, 1, 2, 3)
    touching = [(0, (F(2, 3), F(1, 3)))]
    assert hump.at_most(F(4, 9), touching, Budget(), 1e5).upper == F(4, 9)
    assert hump.at_most(F(4, 9) - F(1, 10**50), touching, Budget(), 1e5).upper is None


def test_the_closest_simple_point_comes_first():
    assert simple_points([0.027027, 0.972973])[0] == (F(1, 37), F(36, 37))


def test_a_peak_that_halving_never_reaches_ends_the_try_for_no_slack():
    assert Polynomials(HUMP, 1, 2, 3).at_most(F(4, 9), [], Budget(), float("inf")).upper is None
