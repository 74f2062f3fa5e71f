"""The evaluation by halves, against the table of all chances."""

import numpy as np
import pytest

from minimax.numerics import histograms as hist
from minimax.numerics.expectations import expectation, is_split


@pytest.mark.parametrize(("k", "n"), [(4, 40), (5, 9), (9, 4)])
def test_the_halves_give_the_same_expectations_even_on_faces(k, n):
    random = np.random.default_rng(0)
    values = random.normal(size=(hist.count(k, n), 3))
    points = np.vstack([np.eye(k), random.dirichlet(np.full(k, 0.3), 10)])
    assert is_split(k, n)
    expected = hist.probabilities(points, n) @ values
    assert expectation(values, k, n)(points) == pytest.approx(expected, abs=1e-12)
