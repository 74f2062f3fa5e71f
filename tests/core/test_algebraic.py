import math
from fractions import Fraction as F

import pytest

from minimax import InputError
from minimax.core.algebraic import Algebraic

CUBE_ROOT = Algebraic((-2, 0, 0, 1), F("1.259921049894873"), F("1.259921049894874"))
SURDS = {
    "root first": (F(-9, 16), F(3, 8), 3, "(6√3 − 9)/16", r"\frac{6\sqrt{3} - 9}{16}"),
    "root last": (F(3, 4), F(-1, 2), 2, "(3 − 2√2)/4", r"\frac{3 - 2\sqrt{2}}{4}"),
    "both positive": (F(1, 2), F(1, 2), 5, "(1 + √5)/2", r"\frac{1 + \sqrt{5}}{2}"),
    "both negative": (F(-1), F(-1), 8, "−1 − 2√2", r"-1 - 2\sqrt{2}"),
    "root alone": (F(0), F(1), 12, "2√3", r"2\sqrt{3}"),
    "negative root alone": (F(0), F(-1, 3), 2, "−√2/3", r"-\frac{\sqrt{2}}{3}"),
    "a square": (F(-1), F(1, 4), 9, "-1/4", r"-\frac{1}{4}"),
    "a whole number": (F(7), F(0), 2, "7", "7"),
}


@pytest.mark.parametrize(("a", "b", "d", "text", "latex"), SURDS.values(), ids=SURDS)
def test_a_surd_prints_in_lowest_terms(a, b, d, text, latex):
    number = Algebraic.surd(a, b, d)
    assert (str(number), number.latex()) == (text, latex)
    assert float(number) == pytest.approx(a + b * math.sqrt(d))
    assert number.upper - number.lower <= F(1, 10**30)


def test_a_higher_degree_prints_as_digits():
    assert str(CUBE_ROOT) == "1.25992104989 (algebraic, degree 3)"
    assert CUBE_ROOT.latex() == r"1.25992104989\ (\mathrm{degree}\ 3)"


def test_a_long_formula_gives_way_to_digits():
    tiny = Algebraic.surd(F(0), F(1, 10**40), 2)
    assert str(tiny) == "1.41421356237e-40 (algebraic, degree 2)"
    assert tiny.latex() == r"1.41421356237 \times 10^{-40}\ (\mathrm{degree}\ 2)"


def test_numbers_are_equal_if_they_are_the_same_root():
    root = Algebraic.surd(F(0), F(1), 2)
    assert len({root, Algebraic((-2, 0, 1), F(1), F(2))}) == 1
    assert Algebraic((-2, 0, 1), F(-2), F(1)) != Algebraic((-2, 0, 1), F(0), F(2))
    assert root != Algebraic.surd(F(0), F(-1), 2)
    assert Algebraic.of(F(1, 8)).polynomial == (-1, 8)


NO_NUMBERS = {
    "a constant": ((1,), 0, 1),
    "a negative last coefficient": ((2, 0, -1), 1, 2),
    "a common factor": ((-4, 0, 2), 1, 2),
    "no root": ((-2, 0, 1), 2, 3),
    "ends out of order": ((-2, 0, 1), 2, 1),
}


@pytest.mark.parametrize(("polynomial", "lower", "upper"), NO_NUMBERS.values(), ids=NO_NUMBERS)
def test_what_is_no_number_is_refused(polynomial, lower, upper):
    with pytest.raises(InputError):
        Algebraic(polynomial, F(lower), F(upper))


def test_wide_ends_do_not_change_the_digits():
    cube_root = Algebraic((-2, 0, 0, 1), F(0), F(7))
    assert str(cube_root) == "1.25992104989 (algebraic, degree 3)"
    assert float(cube_root) == pytest.approx(2 ** (1 / 3), rel=1e-15)
    assert float(Algebraic((-1, 4), F(-10), F(1))) == 0.25


def test_zero_has_degree_one():
    with pytest.raises(InputError, match="root 0"):
        Algebraic((0, 1, 1), F(-1, 3), F(1))
