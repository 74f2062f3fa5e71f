from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from minimax.core import display
from minimax.core.interval import Interval

FRACTIONS = st.fractions(-5, 5, max_denominator=9)
ENDS = st.builds(
    lambda start, width, fineness, size: (start * size, (start + F(width, 10**fineness)) * size),
    st.fractions(-2, 2, max_denominator=10**6),
    st.integers(1, 99),
    st.integers(1, 14),
    st.sampled_from([F(1, 10**9), 1, 10**7]),
)


def between(lower, upper):
    return Interval(F(lower), F(upper))


def is_proved(number, lower, upper):
    unit = F(10) ** number.as_tuple().exponent
    return F(number) - unit <= lower and upper <= F(number) + unit


@pytest.mark.parametrize(
    ("lower", "upper", "text"),
    [
        ("0.02625", "0.02654", "0.026 (width 3e-4)"),
        ("0.1999999", "0.2000001", "0.2000000 (width 2e-7)"),
        ("0.12499", "0.12502", "0.1250 (width 3e-5)"),
        ("-0.001", "0.002", "[-0.001, 0.002] (width 3e-3)"),
        ("0.024", "0.028", "[0.024, 0.028] (width 4e-3)"),
        ("0.33333333333333333", "0.33333333333333334", "0.3333333333 (width 1e-17)"),
        ("0.99999999999999", "1", "1.000000000 (width 1e-14)"),
        ("-1234567", "-1234561", "-1.23456e+6 (width 6e+0)"),
    ],
)
def test_an_interval_prints_the_places_that_its_width_allows(lower, upper, text):
    assert str(between(lower, upper)) == text


@given(ENDS)
@example((F("0.09996"), F("0.10001")))
def test_a_printed_decimal_is_within_a_unit_and_wastes_no_more_than_a_place(ends):
    text = display.interval(*ends)
    if text.startswith("["):
        low, high = map(F, text[1:].partition("]")[0].split(", "))
        assert low <= ends[0] and ends[1] <= high
    else:
        number = Decimal(text.split()[0])
        _, digits, exponent = number.as_tuple()
        assert is_proved(number, *ends)
        assert len(digits) == 10 or F(10) ** (exponent - 1) < ends[1] - ends[0]
    assert F(text.rpartition("width ")[2][:-1]) >= ends[1] - ends[0]


@pytest.mark.parametrize("spec", [".12f", ".3f", ".9e", "g", ".20g"])
@given(ENDS)
def test_a_format_never_gives_a_place_that_is_not_proved(spec, ends):
    text = format(Interval(*ends), spec)
    assert "width" in text or is_proved(Decimal(text), *ends)


@pytest.mark.parametrize(
    ("lower", "upper", "spec", "text"),
    [
        ("0.02625", "0.02654", ".6f", "0.026"),
        ("0.02625", "0.02654", "f", "0.026"),
        ("0.02625", "0.02654", "*<+8.4f", "+0.026**"),
        ("0.02625", "0.02654", ".2f", "0.03"),
        ("0.02625", "0.02654", ".3%", "2.6%"),
        ("0.02625", "0.02654", ".4e", "2.6e-02"),
        ("100", "130", ".2f", "[100, 130] (width 3e+1)"),
        ("1/3", "1/3", ".30f", "0." + "3" * 30),
        ("1/3", "1/3", ">5", "  1/3"),
        ("0", "0", ".2e", "0.00e+00"),
        ("12345678/10", "12345678/10", ",.2f", "1,234,567.80"),
        ("1e400", "1e400", ".3g", "1.00e+400"),
    ],
)
def test_formats(lower, upper, spec, text):
    assert format(between(lower, upper), spec) == text


@given(ENDS)
def test_ends_are_rounded_outwards(ends):
    low, high = map(F, display.ends(*ends))
    assert low <= ends[0] and ends[1] <= high


@given(FRACTIONS, st.sampled_from([-1, 0, 1]), st.sampled_from([-5000, 5000]))
def test_a_long_fraction_rounds_as_a_short_one(value, direction, exponent):
    long = Decimal(display.decimal(value * F(10) ** exponent, 6, direction))
    assert long.scaleb(-exponent) == Decimal(display.decimal(value, 6, direction))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("99/100", "99/100"),
        ("1/101", "1/101 (0.009900990099)"),
        ("-80000/19", "-80000/19 (-4210.526316)"),
        ("80000", "80000"),
    ],
)
def test_a_fraction_whose_size_is_hard_to_see_has_its_decimal(value, text):
    assert display.with_decimal(F(value)) == text


def test_a_long_fraction_just_above_a_short_decimal_is_rounded_up():
    assert display.decimal(1 + F(1, 10**5000), 3, display.UP) == "1.01"
