import numpy as np
import pytest
from matplotlib.figure import Figure

import minimax as mm
from tests.decision.finite.samples import FORECAST
from tests.decision.rules.naive import rate_risk
from tests.samples import saved

P, L = mm.problems, mm.learners


def drawn(solution):
    return mm.plots.risk(solution, ax=Figure().add_subplot())


def test_a_curve_for_each_range_has_the_rules_risk():
    solution = mm.load(saved("rate_rule"), check=False)
    ax = drawn(solution)
    for region, line in enumerate(ax.lines[:2]):
        rate, height = line.get_xydata()[300]
        true = rate_risk(solution.problem, solution.learner, (40,), region, [rate])
        assert height == pytest.approx(true)
    assert ax.collections[0].get_offsets()[0, 1] == pytest.approx(float(solution))


def test_two_arms_give_a_map_with_the_prior():
    solution = mm.load(saved("rate_risk"), check=False)
    ax = drawn(solution)
    shades, dots = ax.collections
    assert shades.zmax == pytest.approx(float(solution), abs=1e-3) and shades.zmin >= 0
    assert np.allclose(dots.get_offsets(), np.array([p for _, p in solution.prior], dtype=float))


def test_bars_are_in_the_users_units():
    ax = drawn(mm.worst_risk(FORECAST, lambda counts: "sow", 1))
    assert [bar.get_height() for bar in ax.patches] == [5, 0, 1]
    assert ax.get_ylabel() == "expected gain"


@pytest.mark.parametrize(
    ("problem", "rule"),
    [
        (P.treatment_choice((0, 0, 0.1)), L.empirical_success),
        (P.estimation("absolute", within=(0, 0.6)), L.maximum_likelihood),
        (P.estimation("square", symbols=4), L.maximum_likelihood),
    ],
)
def test_the_highest_point_is_the_value(problem, rule):
    solution = mm.worst_risk(problem, rule(problem), 2, tol=1e-4)
    curves = drawn(solution).lines[:-1]
    assert max(max(line.get_ydata()) for line in curves) == pytest.approx(float(solution), abs=2e-4)


def test_a_plain_table_shows_its_risk_and_not_its_excess():
    assert np.allclose(drawn(mm.load(saved("plain_risk"), check=False)).lines[0].get_ydata(), 0.75)


@pytest.mark.parametrize(
    ("problem", "atoms"),
    [(P.prediction(), [("1/4", "3/4"), ("2/3", "1/3")]), (P.estimation("square"), ["1/4", "2/3"])],
    ids=["table", "coin"],
)
def test_a_bayes_risk_is_the_mean_of_the_heights_at_the_prior(problem, atoms):
    solution = mm.bayes_risk(problem, 2, [("1/2", atom) for atom in atoms])
    heights = drawn(solution).collections[0].get_offsets()[:, 1]
    assert heights.mean() == pytest.approx(float(solution))


def test_a_constant_risk_is_not_magnified():
    low, high = drawn(mm.minimax_risk(P.estimation("square"), 3)).get_ylim()
    assert high - low > 0.05 * high
    (shades, *_) = drawn(mm.minimax_risk(P.estimation("square", symbols=3), 3)).collections
    assert np.ptp(shades.levels) > 0.05 * shades.zmax
