import itertools
from fractions import Fraction as F

import pytest

import minimax as mm
from tests import naive
from tests.naive import ABSTAIN, BIT, LOPSIDED, UNEVEN


@pytest.mark.parametrize(
    ("game", "n"), [(BIT, 0), (BIT, 2), (LOPSIDED, 2), (ABSTAIN, 1), (UNEVEN, 1)]
)
def test_deterministic_learner_against_every_mapping(game, n):
    solution, k = mm.verify(mm.iid_value(game, n, randomized=False)), len(game.outcomes)
    samples, points = (
        list(itertools.product(range(k), repeat=n)),
        naive.grid(k, 120 if k == 2 else 24),
    )

    def worst(learner):
        return max(naive.excess_risk(game, n, learner, p) for p in points)

    on_grid = min(
        worst(lambda s, ds=ds: [d == ds[samples.index(tuple(s))] for d in game.decisions])
        for ds in itertools.product(game.decisions, repeat=len(samples))
    )
    assert solution.lower - F(1, 100) <= on_grid <= worst(solution.learner) <= solution.upper
    assert solution.prior is None
    assert all(set(solution.learner(sample)) <= {0, 1} for sample in samples)


def test_the_order_of_the_sample_serves_as_a_coin():
    solution = mm.iid_value(BIT, 2, randomized=False)
    assert solution.exact == F(1, 8)
    assert solution.learner([0, 1]) != solution.learner([1, 0])


@pytest.mark.parametrize("digits", [316, 400])
def test_a_huge_row_that_is_never_played(digits):
    game = mm.Problem([*LOPSIDED.loss, [10**digits] * 2], reference=[0, 1])
    solution = mm.verify(mm.iid_value(game, 2, randomized=False, tol=1e-9))
    assert naive.overlap(solution, mm.iid_value(LOPSIDED, 2, randomized=False))


def test_a_tie_that_floats_cannot_break():
    tiny = F(1, 10**400)
    game = mm.Problem([[0, 1], [1 - tiny, 0]])
    solution = mm.iid_value(game, 0, randomized=False, distributions=[(1, 0), (0, 1)])
    assert mm.verify(solution).exact == 1 - tiny


def test_too_many_learners_are_refused():
    with pytest.raises(mm.LimitError, match=r"deterministic learners.*randomized=True"):
        mm.iid_value(BIT, 300, randomized=False)
