import itertools
import math
import pickle
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.decision.estimation import solve
from tests.decision.estimation import naive

estimation = mm.problems.estimation
LOSSES = pytest.mark.parametrize("loss", ["square", "absolute"])
SLOW = pytest.mark.slow
FIFTH = (0, "1/5")


@pytest.mark.parametrize(
    ("problem", "n", "value"),
    [
        (estimation("absolute"), 2, 0.191602586),
        (estimation("absolute"), 3, 0.162047899),
        (estimation("absolute"), 10, 0.098265264),
        (estimation("square", within=FIFTH), 10, 0.003619669),
        pytest.param(estimation("square", within=FIFTH), 200, 0.000424676, marks=SLOW),
        (estimation("absolute", symbols=3), 2, 0.502996702),
        pytest.param(estimation("absolute"), 200, 0.026369323, marks=SLOW),
    ],
)
def test_known_values(problem, n, value):
    solution = mm.verify(mm.minimax_risk(problem, n, tol=1e-9))
    assert solution.upper - solution.lower <= 1e-9
    assert solution.lower - 5e-10 <= value <= solution.upper + 5e-10


@pytest.mark.parametrize(
    ("problem", "n", "value"),
    [
        (estimation("absolute"), 0, F(1, 2)),
        (estimation("absolute"), 1, F(1, 4)),
        (estimation("absolute", within=("1/7", "2/3")), 0, F(11, 42)),
        (estimation("absolute", within=FIFTH), 1, F(4, 45)),
        (estimation("square", within=("1/7", "2/3")), 0, F(11, 42) ** 2),
        (estimation("square", within=(0, "3/4")), 1, F(1, 16)),
        (estimation("square", within=(0, "4/5")), 1, F(1, 16)),
        (estimation("square", within=("1/20", "9/10")), 4, F(1, 36)),
        (estimation("square", within=(F(1, 10**400), 1)), 16, F(1, 100)),
        (estimation("square", within=("1/3", "1/3")), 7, 0),
        (estimation("absolute", within=(0, 0)), 7, 0),
        (estimation("absolute", symbols=3), 0, 1),
        (estimation("absolute", symbols=3), 1, F(2, 3)),
    ],
)
def test_exact_values(problem, n, value):
    solution = mm.verify(mm.minimax_risk(problem, n, tol=0))
    assert solution.lower == solution.upper == value
    assert naive.bayes_risk(problem, solution.prior, n) == value


CASES = [
    (estimation("square", within=("1/10", "4/5")), 12),
    (estimation("square", within=("1/2", 1)), 5),
    (estimation("absolute", within=("1/10", "4/5")), 12),
    (estimation("absolute"), 14),
    (estimation("absolute", symbols=3), 3),
    pytest.param(estimation("absolute", symbols=4), 2, marks=SLOW),
]


@pytest.mark.parametrize(("problem", "n"), CASES)
def test_both_strategies_do_what_the_bounds_say(problem, n):
    solution = mm.verify(mm.minimax_risk(problem, n))
    assert solution.upper - solution.lower <= 1e-6
    assert sum(weight for weight, _ in solution.prior) == 1
    assert naive.bayes_risk(problem, solution.prior, n) >= solution.lower
    for parameter in naive.grid(problem, 40 if problem.symbols == 2 else 7):
        assert naive.risk(problem, solution.learner, n, parameter) <= solution.upper
    scored = mm.worst_risk(problem, solution.learner, n)
    assert scored.lower <= solution.upper and solution.lower <= scored.upper


@pytest.mark.parametrize(("problem", "n"), CASES[:4])
def test_no_atom_is_needless(problem, n):
    solution = mm.minimax_risk(problem, n)
    prior = [(float(weight), float(rate)) for weight, rate in solution.prior]
    assert len(prior) <= n + 2
    for i in range(len(prior)):
        assert naive.bayes_risk(problem, prior[:i] + prior[i + 1 :], n) < solution.lower


def test_no_two_atoms_of_a_symmetric_prior_are_nearly_the_same():
    points = [p for _, p in mm.minimax_risk(estimation("absolute", symbols=3), 4).prior]
    assert min(math.dist(p, q) for p in points for q in points if p != q) > 1e-3


@pytest.mark.parametrize("within", [(0, 1), ("1/5", "9/10")])
def test_a_grid_program_lands_just_below(within):
    problem = estimation("absolute", within=within)
    solution = mm.minimax_risk(problem, 4)
    assert solution.lower - 1e-3 < naive.grid_value(problem, 4, 60) <= solution.upper


@pytest.mark.parametrize("n", [1, 2, 9, 30])
def test_the_search_finds_the_closed_form(n):
    *_, found = solve.search(estimation("square"), n, F(1, 10**9), Budget())
    assert found.width <= 1e-9
    assert found.lower - 1e-16 <= 1 / (4 * (1 + math.sqrt(n)) ** 2) <= found.upper + 1e-16


@LOSSES
def test_swapping_heads_and_tails_changes_nothing(loss):
    first = mm.minimax_risk(estimation(loss, within=("1/10", "1/2")), 15)
    second = mm.minimax_risk(estimation(loss, within=("1/2", "9/10")), 15)
    assert first.lower <= second.upper and second.lower <= first.upper


@LOSSES
@pytest.mark.parametrize("low", [0, F(1, 3), 1 - F(1, 10**400)])
def test_a_tiny_range_is_solved_to_its_own_scale(loss, low):
    half = F(1, 2 * 10**400)
    solution = mm.verify(mm.minimax_risk(estimation(loss, within=(low, low + 2 * half)), 3))
    without_data = half**2 if loss == "square" else half
    assert F(999, 1000) < solution.lower / without_data <= solution.upper / without_data < 1.001


@LOSSES
def test_counts_that_hardly_occur_get_the_nearest_end(loss):
    rule = mm.minimax_risk(estimation(loss, within=(0, "1/10")), 60).learner
    estimates = [rule((60 - x, x)) for x in range(61)]
    assert estimates[-1] == pytest.approx(0.1)
    assert all(a <= b + 1e-6 for a, b in itertools.pairwise(estimates))


def test_a_range_that_only_just_helps_is_not_given_the_closed_form():
    solution = mm.minimax_risk(estimation("square", within=(0, "0.749999")), 1)
    assert mm.verify(solution).lower < F(1, 16)


def test_sample_complexity_decides_ties():
    assert mm.sample_complexity(estimation("square"), F(1, 400)) == 81
    assert mm.sample_complexity(estimation("square", symbols=3), F(2, 27)) == 4
    assert mm.sample_complexity(estimation("square", within=(0, "9/10")), F(1, 36)) == 4
    assert mm.sample_complexity(estimation("absolute"), F(1, 4)) == 1
    usual = mm.learners.maximum_likelihood(estimation("square"))
    assert mm.sample_complexity(estimation("square"), F(1, 40), learner=usual) == 10


def test_an_irrational_value_is_not_called_exact():
    with pytest.raises(mm.LimitError, match="No exact value") as caught:
        mm.minimax_risk(estimation("absolute"), 2, tol=0)
    partial = mm.verify(caught.value.partial)
    assert partial.upper - partial.lower < 1e-10
    assert len(partial.prior) == 4


def test_the_table_and_a_pickle_hold_the_rule():
    solution = pickle.loads(pickle.dumps(mm.minimax_risk(estimation("absolute"), 1)))
    assert [row["estimate"] for row in solution.table()] == [F(1, 4), F(3, 4)]
    assert solution.prior == ((F(1, 4), 0), (F(1, 2), F(1, 2)), (F(1, 4), 1))


@pytest.mark.parametrize(
    ("problem", "n"),
    [
        (estimation("absolute"), 10**5),
        (estimation("square", within=FIFTH), 10**6),
        (estimation("absolute", symbols=10_000), 10**6),
    ],
)
def test_an_oversized_job_is_refused_before_any_work(problem, n):
    with pytest.raises(mm.LimitError, match="The job needs about"):
        mm.minimax_risk(problem, n)
    with pytest.raises(mm.LimitError, match="The job needs about"):
        mm.worst_risk(problem, lambda counts: pytest.fail("the rule was called"), n)


def test_a_limit_while_shortening_the_prior_loses_nothing(monkeypatch):
    def out_of_time(*arguments):
        raise mm.LimitError("No time is left.")

    monkeypatch.setattr(solve.Estimates, "shortened", out_of_time)
    solution = mm.verify(mm.minimax_risk(estimation("absolute"), 3))
    assert solution.upper - solution.lower <= 1e-6
