import itertools
import math
import random
from fractions import Fraction as F

import pytest

import minimax as mm
from tests import naive

P, L = mm.problems, mm.learners
SQUARE = P.square_loss()


def erratic(order):
    def learner(history):
        return F(random.Random(repr(history if order else sorted(history))).randint(0, 7), 7)

    return learner if order else L.ignores_order(learner)


def regret(learner, zs):
    mean = F(sum(zs), len(zs))
    return sum((learner(zs[:t]) - z) ** 2 - (mean - z) ** 2 for t, z in enumerate(zs))


def excess_risk(learner, n, p):
    samples = itertools.product((0, 1), repeat=n)
    return sum(naive.likelihood(p, zs) * (learner(zs) - p[1]) ** 2 for zs in samples)


@pytest.mark.parametrize("order", [True, False])
def test_worst_regret_against_the_definition(order):
    learner = erratic(order)
    worst = mm.verify(mm.worst_regret(SQUARE, learner, 4))
    most = max(regret(learner, zs) for zs in itertools.product((0, 1), repeat=4))
    assert worst.total.lower <= regret(learner, worst.witness) == most <= worst.total.upper


@pytest.mark.parametrize("order", [True, False])
def test_independent_outcomes_against_the_definition(order):
    learner = erratic(order)
    batch = mm.worst_risk(SQUARE, learner, 3)
    online = mm.worst_regret(SQUARE, learner, 3, adversary="stochastic")
    for worst, sizes in ((batch, [3]), (online, [0, 1, 2])):
        mm.verify(worst)
        points = [worst.witness, *naive.grid(2, 20)]
        risks = [sum(excess_risk(learner, n, p) for n in sizes) / len(sizes) for p in points]
        assert worst.lower <= risks[0] and max(risks) <= worst.upper


def test_an_infinite_loss_that_cannot_occur_does_not_count():
    game, allowed = P.log_loss(3), [("1/2", "1/2", 0), (0, 0, 1)]

    def learner(sample):
        return (0, 0, 1) if sample == (2,) else ("1/4", "3/4", 0)

    worst = mm.verify(mm.worst_risk(game, learner, 1, distributions=allowed))
    assert float(worst.upper) == pytest.approx(math.log(4 / 3) / 2, abs=1e-6)
    with pytest.raises(mm.InputError, match="worst case is infinite"):
        mm.worst_risk(game, learner, 1)


@pytest.mark.parametrize("point", [1.001, 10**400, -1e300], ids=["near", "huge", "far"])
def test_a_point_outside_the_set_is_refused(point):
    with pytest.raises(mm.InputError, match=r"history \(\) .* outside the set"):
        mm.worst_regret(SQUARE, lambda history: point, 2)


@pytest.mark.parametrize("score", [mm.worst_regret, mm.worst_risk], ids=["sequence", "sample"])
def test_the_solver_takes_the_safe_end_of_each_minimum(score):
    """The best portfolio is irrational, so its loss is known only within an interval."""
    market = P.portfolio([(3, "1/2"), ("1/3", 2), (1, "5/4")])
    worst = score(market, lambda history: ("1/2", "1/2"), 2, tol=1e-2)
    assert mm.verify(worst).lower < worst.upper
