import operator
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minimax as mm
from minimax.core.interval import Interval

TENTH, WIDE = Interval(F(1, 10), F(1, 10)), Interval(F(1), F(2))
FRACTIONS = st.fractions(-5, 5, max_denominator=9)


@pytest.mark.parametrize(
    "number", [F(1, 10), 0.1, Decimal("0.10"), np.float64(0.1), np.float32(0.1)]
)
def test_an_exact_value_equals_its_number(number):
    assert (
        operator.eq(TENTH, number) and operator.le(TENTH, number) and not operator.lt(TENTH, number)
    )
    assert {F(1, 10): "found"}[TENTH] == "found"


@pytest.mark.parametrize(
    "other", [0.2, float("nan"), float("inf"), "1/10", None, 1j, 10**9000, [0.1]], ids=type
)
def test_equality_never_raises(other):
    assert other != TENTH


def test_a_float_that_is_the_exact_value_equals_it_though_it_prints_short():
    assert Interval(F(1, 2**70), F(1, 2**70)) == 2.0**-70


@pytest.mark.parametrize("compare", [operator.eq, operator.ne])
@pytest.mark.parametrize(
    "other",
    [1, 1.5, F(2), Interval(F(3, 2), F(3, 2)), Interval(F(2), F(3)), WIDE],
    ids=["lower end", "inside", "upper end", "exact", "touching", "itself"],
)
def test_equality_that_is_undecided_says_so(compare, other):
    for pair in [(WIDE, other), (other, WIDE)]:
        with pytest.raises(mm.LimitError, match="undecided"):
            compare(*pair)


def test_equality_is_decided_outside_the_interval():
    assert WIDE != 3 and WIDE != 0.99 and WIDE != TENTH and Interval(F(1, 10), F(1, 10)) == TENTH


def test_a_narrow_solution_is_not_unequal_to_its_true_value():
    exact = mm.seq_value(mm.problems.experts(3), 30)
    narrow = mm.seq_value(mm.problems.experts(3), 30, tol=1e-6)
    assert narrow.exact is None
    for pair in [(narrow, exact.exact), (narrow.total, exact.total), (narrow, exact.total / 30)]:
        with pytest.raises(mm.LimitError, match="undecided"):
            operator.ne(*pair)


def test_order_is_decided_by_the_ends():
    assert TENTH < WIDE <= 2 and 1 <= WIDE < float("inf") and not WIDE > 2 and not WIDE < 1


@pytest.mark.parametrize(
    ("compare", "other"),
    [(operator.lt, 2), (operator.gt, 1), (operator.le, 1.5), (operator.ge, WIDE)],
)
def test_an_open_comparison_says_so(compare, other):
    with pytest.raises(mm.LimitError, match="Cannot decide"):
        compare(WIDE, other)


@pytest.mark.parametrize("operation", [operator.add, operator.sub, operator.mul, operator.truediv])
@given(st.lists(FRACTIONS, min_size=3, max_size=3), st.lists(FRACTIONS, min_size=3, max_size=3))
def test_arithmetic_holds_every_result(operation, first, second):
    (a, x, b), (c, y, d) = sorted(first), sorted(second)
    if operation is operator.truediv and c <= 0 <= d:
        with pytest.raises(mm.InputError, match="may be zero"):
            Interval(a, b) / Interval(c, d)
        return
    for left, right in [(Interval(a, b), Interval(c, d)), (x, Interval(c, d)), (Interval(a, b), y)]:
        result = operation(left, right)
        assert result.lower <= operation(x, y) <= result.upper
    assert operation(Interval(x, x), y).exact == operation(x, y)


def test_signs_and_sums():
    ends = [(result.lower, result.upper) for result in (-WIDE, abs(WIDE - 1.25))]
    assert ends == [(-2, -1), (0, F(3, 4))]
    assert sum([TENTH] * 10) == 1


def test_a_value_beyond_floats_says_so():
    with pytest.raises(mm.MinimaxError, match="too large for a float"):
        float(Interval(F(10**400), F(10**400)))


def test_what_is_computed_from_an_unchecked_value_prints_as_unchecked():
    claim = Interval(F(9, 23), F(9, 23), checked=False)
    for result in (claim, -claim, abs(claim), 3 * claim, TENTH + claim, 1 / claim):
        assert all(text.endswith(" (unchecked)") for text in (str(result), f"{result:.2f}"))
    assert f"{3 * TENTH:.2f}" == "0.30"
