"""Each direction of rounding and each allowance, made coarse enough to show, against exact sums."""

import random
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.decision.estimation import bayes, check, magnitudes, space, upper_bounds
from minimax.decision.estimation.proof import Estimator
from minimax.decision.questions import RiskQuestion
from minimax.numerics.bernstein.simplex import bernstein

estimation = mm.problems.estimation
SPLIT_ERROR = F(1, 100)


def priors(steps):
    """Priors on three rates, whose weights and rates are multiples of 1 / steps."""
    draw = random.Random(0)
    for _ in range(30):
        a, b = sorted(draw.sample(range(1, steps), 2))
        rates = (F(draw.randint(0, steps), steps) for _ in range(3))
        yield tuple((F(w, steps), (1 - p, p)) for w, p in zip((a, b - a, steps - b), rates))


@pytest.mark.parametrize("loss", ["square", "absolute"])
@pytest.mark.parametrize("steps", [4, 7], ids=["only the losses round", "the chances round"])
def test_a_bayes_risk_is_rounded_down(loss, steps, monkeypatch):
    monkeypatch.setattr(check, "_BITS", 4)
    monkeypatch.setattr(bayes, "_MASS_BITS", 4)
    problem = estimation(loss)
    tosses = space.Space(problem, 1, False, Budget())
    for prior in priors(steps):
        exact = bayes.proved_risk(tosses, prior, exact=True)
        proof = Estimator(((2, (F(0),)),), (None,), prior, False, exact=False)
        assert check.check(RiskQuestion(problem, 1), proof, Budget())[0] <= exact
        assert bayes.proved_risk(tosses, prior) <= exact


def test_the_solvers_bayes_risk_is_shortened_downwards(monkeypatch):
    monkeypatch.setattr(bayes, "_VALUE_BITS", 4)
    tosses = space.Space(estimation("square"), 1, False, Budget())
    for prior in priors(7):
        assert bayes.proved_risk(tosses, prior) <= bayes.proved_risk(tosses, prior, exact=True)


def test_a_sum_of_magnitudes_allows_for_its_additions():
    terms = np.array([[1, -(2.0**-54)]] * 2)
    found = magnitudes.bound(terms, np.eye(2), 1, Budget(), known_value=0, slack=1e-9)
    assert found.upper >= 1 + F(1, 2**54)


@pytest.fixture
def poor_splits(monkeypatch):
    """Every split errs downwards by as much as it says that it may."""
    split = bernstein.split
    monkeypatch.setattr(bernstein, "split_error", lambda degree: SPLIT_ERROR)
    monkeypatch.setattr(bernstein, "split", lambda *given: split(*given) * float(1 - SPLIT_ERROR))


def test_a_sum_of_magnitudes_allows_for_its_splits(poor_splits):
    terms = np.array([[0.0], [-1.0], [0.0]])  # -2 p (1 - p)
    assert magnitudes.bound(terms, np.eye(2), 2, Budget(), known_value=0, slack=1e-9).upper >= 0.5


def absolute_bound(problem, play):
    tosses = space.Space(problem, 0 if problem.symbols > 2 else 1, False, Budget())
    table = np.array([play] * tosses.size, dtype=object)
    worst = max(upper_bounds.risk_at(tosses, table, tuple(p)) for p in tosses.range.vertices)
    return upper_bounds.absolute_bound(tosses, table, known_value=F(0), slack=F(1)).upper, worst


def test_an_absolute_risk_allows_for_the_cut_to_its_range(poor_splits):
    upper, worst = absolute_bound(estimation("absolute", within=(0, "1/2")), [F(0)])
    assert upper >= worst


def test_an_absolute_risk_allows_for_its_conversion_to_floats(monkeypatch):
    monkeypatch.setattr(magnitudes, "_rounding", lambda terms, degree, depth: F(0))
    draw = random.Random(0)
    for _ in range(30):
        play = [F(draw.randint(0, 97), 97) for _ in range(4)]
        upper, worst = absolute_bound(estimation("absolute", symbols=4), play)
        assert upper >= worst
