"""The derivatives of a prior's chances, against differences of the chances themselves."""

import numpy as np
import pytest

from minimax.statistical.iid.derivatives import Derivatives
from tests.statistical.iid.test_search import GAMES, faces

STEP = 1e-4


@pytest.fixture(params=["table", "symmetric", "realizable"])
def prior(request):
    """A game's scores, and a prior of three movable atoms and a guard."""
    problem, n, options = GAMES[request.param]
    game = faces(problem, n, **options)
    masses = np.random.default_rng(0).uniform(1, 2, size=(4, game.k))
    is_movable = np.array([True, False, True, True])
    pieces = np.arange(4) % game.pieces
    return game.scores, game.scores.atoms(pieces, masses / masses.sum(), is_movable)


def chances_after(scores, atoms, change):
    factors = 1 + Derivatives(scores, atoms).by_mass(change)
    return scores.moved(atoms, atoms.masses * factors).mixture


def test_the_three_forms_of_the_first_derivative_are_its_differences(prior):
    scores, atoms = prior
    derivatives = Derivatives(scores, atoms)
    steps = STEP * np.eye(3 * scores.risk.k + 1)
    ahead = np.array([chances_after(scores, atoms, step) for step in steps])
    behind = np.array([chances_after(scores, atoms, -step) for step in steps])
    expected = (ahead - behind) / (2 * STEP)  # [unknown, H]
    draw = np.random.default_rng(1)
    change, values = draw.normal(size=len(steps)), draw.normal(size=len(scores.draws))
    some = np.arange(0, len(values), 2)

    assert derivatives.at(some) == pytest.approx(expected.T[some], abs=1e-7)
    assert derivatives.along(change) == pytest.approx(change @ expected, abs=1e-7)
    assert derivatives.slopes(values) == pytest.approx(expected @ values, abs=1e-7)


def test_the_hessians_are_second_differences(prior):
    scores, atoms = prior
    draw = np.random.default_rng(2)
    moves, values = draw.normal(size=(3, scores.risk.k)), draw.normal(size=len(scores.draws))
    change = np.append(moves, 0)
    behind, here, ahead = (chances_after(scores, atoms, t * STEP * change) for t in (-1, 0, 1))
    hessians = Derivatives(scores, atoms).hessians(values)
    expected = (behind - 2 * here + ahead) @ values / STEP**2
    assert np.einsum("ai,aij,aj->", moves, hessians, moves) == pytest.approx(expected, abs=1e-5)
