from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.core.table import tabulate
from minimax.online.stochastic.counts import UNDERFLOW, Counts
from minimax.online.stochastic.simplices import triangulate
from tests import naive

GAMES = [
    mm.problems.bandit(2),
    mm.problems.apple_tasting(),
    naive.UNEVEN,
    mm.Problem([[0, F(1, 7)], [F(1, 3), 0], [10**320, 1]], reference=[0, 1]),
]


@pytest.mark.parametrize("game", GAMES)
def test_regrets_in_floats_are_within_their_rounding_bound(game):
    table = tabulate(game, feedback=True)
    counts = Counts(table, 6, Budget())
    simplices = triangulate(counts.forms, Budget())
    total = np.zeros((len(table.loss), len(counts.counts)), dtype=object)
    play = np.array([F(1, 4)] * (len(table.loss) - 1) + [1 - F(len(table.loss) - 1, 4)])
    reach = {0: F(1)}
    for _ in range(6):  # the exact X of a learner that always makes this play
        following = {}
        for state, weight in reach.items():
            total[:, state] += weight * play
            for action, forms in enumerate(counts.forms.of_action):
                for after in counts.following[forms, state].tolist():
                    following[after] = following.get(after, 0) + weight * play[action]
        reach = following
    exact = counts.exact_regrets(total, simplices)

    def plays(t):
        layer = counts.layers[t]
        return np.tile(play.astype(float)[:, None], layer.stop - layer.start)

    floats = counts.regrets(counts.total(plays), simplices)
    for computed, numerator in zip(floats.ravel(), exact.numerators.ravel(), strict=True):
        error = abs(F(computed) - F(numerator, exact.denominator * table.largest))
        assert error <= 6 * (8 * counts.rounding() + UNDERFLOW)


@pytest.mark.parametrize(("arms", "simplices"), [(2, 2), (3, 6), (4, 24)])
def test_a_bandits_cube_is_cut_by_the_order_of_its_arms(arms, simplices):
    counts = Counts(tabulate(mm.problems.bandit(arms), feedback=True), 1, Budget())
    found = triangulate(counts.forms, Budget())
    assert [len(simplex) for simplex in found] == [arms + 1] * simplices
