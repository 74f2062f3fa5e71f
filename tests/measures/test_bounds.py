from fractions import Fraction as F

import pytest
from flint import arb, ctx, fmpq

from minimax.measures.bounds import littlestone_bound, massart, square_root


@pytest.mark.parametrize("functions", range(2, 40))
def test_massarts_bound_encloses_the_number(functions):
    found = massart(functions, F(3), 1)
    with ctx.workprec(400):
        true = (2 * arb(functions).log()).sqrt() * 3 / 2
        assert fmpq(*found.lower.as_integer_ratio()) < true < fmpq(*found.upper.as_integer_ratio())
    assert found.upper - found.lower < F(1, 10**30)


def test_a_root_is_exact_or_enclosed():
    assert littlestone_bound(2, 9).exact == F(1, 6)
    assert massart(1, F(1), 5).exact == 0
    root = square_root(F(2, 3))
    assert root.lower**2 < F(2, 3) < root.upper**2
