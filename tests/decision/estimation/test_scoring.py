import random
from fractions import Fraction as F

import pytest

import minimax as mm
from tests.decision.estimation import naive

estimation = mm.problems.estimation
LOSSES = pytest.mark.parametrize("loss", ["square", "absolute"])


def frequency(counts):
    shares = [F(count, sum(counts)) for count in counts]
    return shares[1] if len(counts) == 2 else shares


@pytest.mark.parametrize(
    ("problem", "n", "value"),
    [
        (estimation("square"), 25, F(1, 100)),
        (estimation("square"), 600, F(1, 2400)),
        (estimation("square", within=(0, "1/5")), 10, F(2, 125)),
        (estimation("square", within=("1/10", "4/5")), 3, F(1, 12)),
        (estimation("square", symbols=3), 5, F(2, 15)),
        (estimation("absolute"), 1, F(1, 2)),
        (estimation("absolute"), 2, F(8, 27)),
        (estimation("absolute", within=("3/10", "3/10")), 1, F(21, 50)),
        (estimation("absolute", symbols=3), 5, F(128, 243)),
    ],
)
def test_the_frequency_has_an_exact_worst_risk(problem, n, value):
    solution = mm.verify(mm.worst_risk(problem, frequency, n, tol=0))
    assert solution.lower == solution.upper == value
    if n < 100:
        assert naive.risk(problem, frequency, n, solution.witness) == value


@LOSSES
@pytest.mark.parametrize(
    ("options", "n"), [({}, 9), ({"within": ("1/7", "5/6")}, 14), ({"symbols": 3}, 3)]
)
@pytest.mark.parametrize("seed", range(2))
def test_a_random_rule_against_the_definition(loss, options, n, seed):
    problem, draw = estimation(loss, **options), random.Random(seed)

    def noisy(counts):  # near the frequency, so that the worst point is seldom a vertex
        pairs = naive.vector(frequency(counts))
        return [min(1, max(0, x + F(draw.randint(-9, 9), 97))) for x in pairs]

    table = {counts: noisy(counts) for counts in naive.all_counts(problem.symbols, n)}
    solution = mm.verify(mm.worst_risk(problem, lambda counts: table[counts], n, tol=1e-9))
    assert naive.risk(problem, lambda counts: table[counts], n, solution.witness) == solution.lower
    for parameter in naive.grid(problem, 12):
        assert naive.risk(problem, lambda counts: table[counts], n, parameter) <= solution.upper


@LOSSES
def test_a_rule_that_favours_one_symbol_is_bounded_everywhere(loss):
    solution = mm.verify(mm.worst_risk(estimation(loss, symbols=3), lambda counts: (1, 0, 0), 2))
    assert solution.lower == 2


@LOSSES
def test_a_tiny_range(loss):
    problem = estimation(loss, within=(0, F(1, 10**400)))
    solution = mm.verify(mm.worst_risk(problem, lambda counts: 0, 3))
    assert solution.lower == solution.upper == F(1, 10**400) ** (2 if loss == "square" else 1)


def test_square_loss_reaches_any_width():
    solution = mm.worst_risk(
        estimation("square"), lambda counts: (counts[1] + 0.3) / 7.9, 7, tol=1e-80
    )
    assert 0 < solution.upper - mm.verify(solution).lower <= 1e-80


def test_a_rule_is_not_asked_about_counts_that_cannot_occur():
    problem = estimation("square", within=(0, 0))
    assert mm.worst_risk(problem, lambda counts: F(1, counts[0]), 2).upper == F(1, 4)


def test_what_a_rule_raises_comes_out_unchanged():
    with pytest.raises(StopIteration):
        mm.worst_risk(estimation("absolute"), lambda counts: next(iter(())), 2)
