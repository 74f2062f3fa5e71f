import itertools
import math
from fractions import Fraction as F

import pytest

import minimax as mm
from tests import naive

P, L = mm.problems, mm.learners
BIASED = (F(1, 3), F(2, 3))


@pytest.mark.parametrize(
    "solve",
    [
        lambda game: mm.iid_value(game, 3, tol=1e-3),
        lambda game: mm.iid_value(game, 2, randomized=False, tol=1e-3),
        lambda game: mm.worst_risk(game, lambda sample: (sample[0], 1 - sample[0]), 3, tol=1e-3),
    ],
    ids=["optimal", "deterministic", "in order"],
)
def test_an_excess_risk_against_the_definition(solve):
    solved = solve(naive.LOPSIDED)
    risks = [2, F(1, 3)]
    mean = sum(
        math.prod(BIASED[z] for z in sample) * chance * risk
        for sample in itertools.product((0, 1), repeat=solved.n)
        for chance, risk in zip(solved.learner(sample), risks)
    )
    assert solved.risk(BIASED).exact == mean - min(risks)


def test_the_rule_of_constant_risk():
    assert {mm.minimax_risk(P.estimation("square"), 4).risk(p).exact for p in (0, 0.3)} == {
        F(1, 36)
    }
    assert mm.iid_value(P.square_loss(), 4).risk(BIASED).exact == F(1, 36)


def test_a_scored_rule_and_its_witness():
    coin = P.estimation("square")
    scored = mm.worst_risk(coin, L.maximum_likelihood(coin), 5)
    assert scored.risk(0.2) == F(4, 125)
    assert scored.lower <= scored.risk(scored.witness).exact <= scored.upper


def test_a_plain_table_has_no_comparator_and_keeps_its_gains():
    assert mm.minimax_risk(mm.Problem([[0, 3], [1, 0]], gains=True), 2).risk(BIASED) == F(3, 4)


def test_where_regions_overlap_the_worst_counts():
    game = mm.RateProblem([((0, 0.5), [0, 1]), ((0.5, 1), [3, 0])])
    assert mm.worst_risk(game, lambda counts: 0, 1).risk(0.5) == 3


@pytest.mark.parametrize(
    ("game", "realizable"),
    [(P.thresholds(2), True), (P.thresholds(1, proper=True), False), (naive.LOPSIDED, False)],
    ids=["realizable", "agnostic", "table"],
)
def test_the_pac_value_is_a_chance_of_failure(game, realizable):
    solved = mm.pac_value(game, 2, "1/4", realizable=realizable, tol=1e-3)
    mean = sum(weight * solved.risk(point).exact for weight, point in solved.prior)
    assert 0 < solved.lower <= mean <= solved.upper


def test_a_convex_risk_encloses_the_number():
    game = P.log_loss()
    found = mm.bayes_risk(game, 0, [(1, ["1/2", "1/2"])]).risk([1, 0])
    log_two = F("0.6931471805599453094172321214581765680755")
    assert found.lower < log_two < found.upper < found.lower + F(1, 10**12)
    with pytest.raises(mm.InputError, match="infinite"):
        mm.bayes_risk(game, 0, [(1, [1, 0])]).risk(BIASED)


REFUSALS = {
    "online": (lambda: mm.seq_value(naive.BIT, 2), BIASED, "acts once"),
    "no distribution": (lambda: mm.iid_value(naive.BIT, 1), [1, 1], "sum to 1"),
    "two labels": (lambda: mm.iid_value(P.thresholds(1), 1, realizable=True), BIASED, "errs"),
    "no threshold": (
        lambda: mm.iid_value(P.thresholds(2), 1, realizable=True),
        [0, 0.5, 0.5, 0],
        "errs",
    ),
    "not scored": (
        lambda: mm.worst_risk(naive.BIT, L.erm(naive.BIT), 1, distributions=[[1, 0]]),
        BIASED,
        "not scored",
    ),
}


@pytest.mark.parametrize(("solve", "parameter", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_a_risk_with_no_meaning_gets_the_reason(solve, parameter, reason):
    with pytest.raises(mm.InputError, match=reason):
        solve().risk(parameter)
