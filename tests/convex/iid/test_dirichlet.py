import itertools
import math
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.convex.iid.orbits import orbit_prior
from minimax.convex.iid.solve import search
from minimax.statistical.questions import IidQuestion

P = mm.problems


def chance(point, sample):
    return math.prod(point[z] for z in sample)


def distance(first, second):
    return sum((a - b) ** 2 for a, b in zip(first, second))


@pytest.mark.parametrize("root", [0, 1, 2, 9, 1000])
def test_exact_values_survive_a_certificate(root, tmp_path):
    for game, spread in ((P.square_loss(), F(1, 4)), (P.brier(5), F(4, 5))):
        mm.iid_value(game, root**2, tol=0).save(tmp_path / "proof.json")
        solution = mm.verify(tmp_path / "proof.json")
        assert solution.lower == solution.upper == spread / (1 + root) ** 2


@pytest.mark.parametrize(
    ("game", "n"), [(P.square_loss(), 0), (P.square_loss(), 4), (P.brier(3), 1), (P.brier(3), 2)]
)
def test_the_general_solver_agrees(game, n):
    *_, general = search(IidQuestion(game, n), F(1, 10**6), Budget())
    closed = mm.verify(mm.iid_value(game, n, tol=1e-30))
    assert general.lower <= closed.lower <= closed.upper <= general.upper
    assert general.width <= F(1, 10**6)


@pytest.mark.parametrize(("k", "n"), [(3, 0), (4, 1), (2, 3), (3, 4)])
def test_both_strategies_attain_the_value_by_the_definition(k, n):
    solution = mm.iid_value(P.brier(k), n, tol=1e-20)
    prior = solution.prior
    assert sum(weight for weight, _ in prior) == 1
    assert all(weight > 0 and min(point) >= 0 and sum(point) == 1 for weight, point in prior)

    skewed = [F(2 * (z + 1), k * (k + 1)) for z in range(k)]
    risk = bayes = 0
    for sample in itertools.combinations_with_replacement(range(k), n):
        orders = len(set(itertools.permutations(sample)))
        play = solution.learner(sample)
        risk += orders * chance(skewed, sample) * distance(play, skewed)
        joint = [(weight * chance(point, sample), point) for weight, point in prior]
        # The play is the posterior mean, so no learner does better under the prior.
        assert all(sum(mass * (point[z] - play[z]) for mass, point in joint) == 0 for z in range(k))
        bayes += orders * sum(mass * distance(play, point) for mass, point in joint)
    assert bayes == solution.lower
    assert risk <= solution.upper


def test_a_prior_that_is_too_long_is_named_instead():
    with pytest.raises(mm.LimitError, match="Dirichlet distribution with parameter 500"):
        _ = mm.iid_value(P.square_loss(), 10**6).prior


def test_listing_the_prior_keeps_the_time_limit():
    with pytest.raises(mm.LimitError, match="time_limit"):
        _ = mm.iid_value(P.square_loss(), 400, time_limit=1e-4).prior


@pytest.mark.parametrize(("k", "n"), [(3, 2), (8, 4)])
def test_a_prior_of_orbits_has_the_moments_of_polyas_urn(k, n):
    prior = orbit_prior(k, n, F(2), Budget())
    assert all(weight > 0 and min(point) >= 0 and sum(point) == 1 for weight, point in prior)
    for draws in ((), (1, 1, 1, 1, 1), (2, 0, 2, 1, 0), (0, k - 1, k - 2, 1, 1)):
        sample = draws[: n + 1]
        urn = math.prod((F(2, k) + sample[:t].count(z)) / (2 + t) for t, z in enumerate(sample))
        assert sum(weight * chance(point, sample) for weight, point in prior) == urn


def test_many_outcomes_get_a_prior_of_orbits():
    assert mm.iid_value(P.brier(8), 4).prior == orbit_prior(8, 4, F(2), Budget())


def test_thresholds_that_equal_the_value():
    assert mm.sample_complexity(P.square_loss(), 0.25) == 0
    assert mm.sample_complexity(P.square_loss(), 0.01) == 16


@pytest.mark.slow
def test_a_finer_threshold_that_equals_the_value():
    assert mm.sample_complexity(P.square_loss(), 0.0025) == 81


@pytest.mark.parametrize("n", [2, 3, 12])
def test_an_irrational_value_is_an_algebraic_number(n, tmp_path):
    mm.iid_value(P.square_loss(), n, tol=0).save(tmp_path / "proof.json")
    solution = mm.verify(tmp_path / "proof.json")
    assert solution.algebraic.degree == 2
    assert float(solution.algebraic) == pytest.approx(1 / (4 * (1 + math.sqrt(n)) ** 2))
    assert solution.lower <= solution.algebraic.upper and solution.algebraic.lower <= solution.upper
    assert 0 < solution.upper - solution.lower <= F(1, 10**30)
