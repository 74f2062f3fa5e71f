from fractions import Fraction as F

import numpy as np
import pytest

from minimax.base.budget import Budget
from minimax.checking import cells
from minimax.decision.estimation import magnitudes
from minimax.numerics.histograms import count


@pytest.mark.parametrize(("k", "degree"), [(2, 9), (3, 3)])
@pytest.mark.parametrize("batch", [50, magnitudes._BATCH])
def test_floats_bound_the_exact_sums_on_the_same_cells(k, degree, batch, monkeypatch):
    monkeypatch.setattr(magnitudes, "_BATCH", batch)
    terms = np.random.default_rng(k).uniform(-0.25, 0.25, (count(k, degree), 4))
    terms[[0, -1, -1 - degree]] /= 10  # so that the peak is no vertex
    found = magnitudes.bound(terms, np.eye(k), degree, Budget(), known_value=0, slack=1e-5)

    exact = [[F(x) for x in row] for row in terms[::-1].tolist()]  # in the checker's order
    leaves = cells.leaves(exact, k, degree, found.tree.cells()[0], budget=Budget())
    highest = max(F(abs(cell.values).sum(axis=1).max(), cell.scale) for cell in leaves)
    assert found.tree.count > 10
    assert highest <= found.upper <= highest + F(1, 10**11)
    assert found.upper <= found.value + 1.01e-5


def test_the_search_ends_once_a_vertex_passes_the_ceiling():
    terms = np.array([[0.0], [-1.0], [0.0]])
    found = magnitudes.bound(
        terms, np.eye(2), 2, Budget(), known_value=0, slack=1e-9, give_up_above=0.4
    )
    assert (found.upper, found.value, found.peak) == (None, 0.5, (0, (F(1, 2), F(1, 2))))


@pytest.mark.parametrize(("level", "holds"), [(4, True), (3, False)])
def test_an_exact_bound_at_a_point_that_halving_never_reaches(level, holds):
    terms = np.array([[0], [-9], [0], [0]], dtype=object)  # -27 p (1 - p)^2
    third = [(F(2, 3), F(1, 3))]
    found = magnitudes.at_most(terms, level, third, np.eye(2), 3, Budget(), 100)
    assert (found is not None) == holds
