import itertools
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax as mm
from minimax.base.budget import Budget
from minimax.statistical.iid.solve import SOLVER
from minimax.statistical.questions import IidQuestion
from tests import naive
from tests.naive import ABSTAIN, BETTER, BIT, CYCLIC, LOPSIDED, UNEVEN
from tests.references import linprog_game

P = mm.problems
THRESHOLDS = P.thresholds(3, proper=True).to_table()


def functions(points):
    return P.all_functions(points).to_table()


RATIONAL = [
    *(
        (game, n, value)
        for game in (BIT, P.experts(2))
        for n, value in enumerate(["1/2", "1/8", "1/8"])
    ),
    (LOPSIDED, 1, "9/25"),
    (ABSTAIN, 1, "1/8"),
    (ABSTAIN, 2, "4/45"),
    (BETTER, 2, "-1"),
    (P.prediction(3), 1, "1/6"),
    (P.prediction(3), 2, "1/6"),
    (P.experts(3), 1, "1/4"),
    (P.experts(3), 2, "1/6"),
    (functions(2), 1, "1/4"),
    (functions(4), 2, "9/32"),
    pytest.param(functions(6), 3, "125/432", marks=pytest.mark.slow),
]
DECIMAL = [
    (BIT, 10, "0.0543088931"),
    (BIT, 100, "0.0170155248"),
    (BIT, 1000, "0.0053755456"),
    (P.experts(2), 10, "0.0543088931"),
    (LOPSIDED, 5, "0.1378643306"),
    (P.prediction(3), 5, "0.0988543942"),
    (P.prediction(3), 30, "0.0398580283"),
    (UNEVEN, 1, "0.7527592570"),
    (UNEVEN, 5, "0.3145371339"),
    (P.experts(3), 3, "0.1226521025"),
    (functions(2), 2, "0.1703975982"),
    (functions(3), 2, "0.2253182076"),
    (THRESHOLDS, 1, "0.2435232044"),
    (THRESHOLDS, 2, "0.1726060364"),
]


@pytest.mark.parametrize(("game", "n", "value"), RATIONAL)
def test_rational_values_are_exact(game, n, value):
    assert mm.verify(mm.iid_value(game, n)).exact == F(value)


@pytest.mark.parametrize(("game", "n", "value"), DECIMAL)
def test_known_decimals(game, n, value):
    solution = mm.iid_value(game, n)
    assert naive.near(solution, value)
    assert solution.upper - solution.lower <= F(1, 10**9)


def test_thirty_digits_of_an_irrational_value():
    solution = mm.verify(mm.iid_value(BIT, 3, tol=1e-30))
    assert solution.upper - solution.lower <= F(1, 10**30)
    assert (16 * solution.lower + 9) ** 2 < 108 < (16 * solution.upper + 9) ** 2


@pytest.mark.parametrize("seed", range(4))
def test_thirty_digits_of_random_games(seed):
    game = naive.random_game(seed)
    fine = mm.verify(mm.iid_value(game, 3, tol=1e-30))
    assert fine.upper - fine.lower <= F(1, 10**30)
    assert naive.overlap(fine, mm.iid_value(game, 3))


def test_this_method_leaves_an_irrational_value_as_an_interval():
    *_, last = SOLVER.solve(IidQuestion.ask(BIT, 3), F(0), Budget())
    assert (16 * last.lower + 9) ** 2 < 108 < (16 * last.upper + 9) ** 2
    assert last.width <= F(1, 10**11)


@settings(max_examples=25)
@given(naive.tables(3, 3), st.integers(0, 3))
def test_strategies_attain_their_bounds(game, n):
    solution = mm.verify(mm.iid_value(game, n))
    assert naive.bayes_risk(game, n, solution.prior) == solution.lower
    assert (
        max(
            naive.excess_risk(game, n, solution.learner, p)
            for p in naive.grid(len(game.outcomes), 7)
        )
        <= solution.upper
    )


@pytest.mark.parametrize(
    "game", [CYCLIC, naive.disguised(CYCLIC, 1), P.experts(2), naive.random_game(1, 4, 4)]
)
def test_the_prior_of_a_reduced_game_is_exact_on_the_full_one(game):
    solution = mm.verify(mm.iid_value(game, 2))
    assert naive.bayes_risk(game, 2, solution.prior) == solution.lower
    assert all(
        naive.excess_risk(game, 2, solution.learner, p) <= solution.upper for _, p in solution.prior
    )


@pytest.mark.parametrize("seed", range(4))
def test_relabelling_repeating_shifting_and_scaling(seed):
    game = naive.random_game(seed)
    assert naive.overlap(mm.iid_value(game, 4), mm.iid_value(naive.disguised(game, seed), 4), 3)


@pytest.mark.parametrize("scale", [10**25, F(1, 10**13)])
def test_the_default_tolerance_follows_large_losses(scale):
    solution = mm.iid_value(mm.Problem([[cell * scale for cell in row] for row in UNEVEN.loss]), 2)
    assert naive.overlap(mm.iid_value(UNEVEN, 2), solution, scale)
    assert solution.upper - solution.lower <= max(1, 5 * scale / F(100)) / 10**9


@pytest.mark.parametrize("seed", range(3))
def test_confined_distributions_against_a_game_over_pure_learners(seed):
    game, points = naive.random_game(seed, 2, 2), [(F(1, 3), F(2, 3)), (F(9, 10), F(1, 10)), (0, 1)]
    samples = list(itertools.product((0, 1), repeat=2))
    payoffs = [
        [
            naive.excess_risk(
                game, 2, lambda s, ds=ds: [d == ds[samples.index(tuple(s))] for d in (0, 1)], p
            )
            for p in points
        ]
        for ds in itertools.product((0, 1), repeat=4)
    ]
    solution = mm.verify(mm.iid_value(game, 2, distributions=points))
    assert float(solution.exact) == pytest.approx(linprog_game(payoffs, [0] * 3), abs=1e-9)


def test_equal_columns_are_information_when_p_is_confined():
    game = mm.Problem([[0, 0, 1], [1, 1, 0]])
    points = [("3/5", 0, "2/5"), (0, "2/5", "3/5")]
    assert mm.verify(mm.iid_value(game, 1, distributions=points)).exact == F(6, 125)
    assert mm.verify(mm.iid_value(game, 30, distributions=points)).upper < F(1, 10**8)


def test_sample_sizes_for_one_bit():
    assert [mm.sample_complexity(BIT, epsilon) for epsilon in (1, "1/8", 0.05, 0.01)] == [
        0,
        1,
        11,
        289,
    ]


def test_an_undecided_comparison_raises():
    with pytest.raises(mm.LimitError, match="cannot be told"):
        mm.sample_complexity(BIT, "0.08701905283833", tol=1e-6)


def test_faces_that_merging_would_make_unequal():
    game = mm.SupervisedProblem([[2, 2], [0, 2], [1, 1]], proper=True)
    solution = mm.verify(mm.iid_value(game, 1, realizable=True))
    assert naive.bayes_risk(game.to_table(), 1, solution.prior) == solution.lower > 0


def test_thirty_digits_where_the_worst_distributions_form_a_ridge():
    game = mm.Problem([[7, 0, 2, 1], [0, 7, 0, 3], [5, 1, 1, 4], [4, 9, 0, 0]])
    solution = mm.verify(mm.iid_value(game, 1, tol=1e-30))
    assert solution.upper - solution.lower <= F(1, 10**30)
    assert naive.near(solution, "1.0312557413")


def test_a_fraction_where_the_worst_distributions_form_a_ridge():
    assert mm.verify(mm.iid_value(mm.Problem([[6, 0, 0], [0, 2, 7], [5, 5, 1]]), 1)).exact == F(
        7, 8
    )


@pytest.mark.parametrize(
    "scale", [F(1, 10**9), F(1, 10**400), 10**400], ids=["small", "tiny", "huge"]
)
def test_the_default_has_the_same_digits_at_every_scale(scale):
    game = mm.Problem([[cell * scale for cell in row] for row in LOPSIDED.loss])
    solution = mm.verify(mm.iid_value(game, 5))
    assert abs(solution.lower / scale - F("0.1378643306")) < F(1, 10**8)
    assert abs(solution.upper / scale - F("0.1378643306")) < F(1, 10**8)


@pytest.mark.parametrize(("problem", "n"), [("thresholds:2", 100), ("thresholds:3", 12)])
def test_a_realizable_game_holds_only_the_samples_that_can_occur(problem, n):
    solution = mm.verify(mm.iid_value(problem, n, realizable=True, memory_limit=10**8))
    table = solution._question.table
    assert all(map(table.allows, solution._proof.learner))
    assert solution.upper - solution.lower <= F(1, 10**9)


@pytest.mark.parametrize("proper", [False, True], ids=["improper", "proper"])
def test_a_realizable_learner_plays_after_every_sample(proper):
    problem = P.thresholds(2, proper=proper)
    solution = mm.iid_value(problem, 3, realizable=True)
    score = mm.worst_risk(problem, solution.learner, 3, realizable=True)
    assert naive.overlap(solution, score)
    contradictory = [*problem.outcomes[:2], problem.outcomes[0]]
    even = (F(1, 3),) * 3 if proper else ((F(1, 2),) * 2,) * 2
    assert solution.learner(contradictory) == even


def test_a_long_sample_has_a_fair_interval_before_its_slow_proof(monkeypatch):
    def too_slow(*_):
        raise mm.LimitError("Time is up.")

    bound = "minimax.numerics.bernstein.simplex.polynomials.Polynomials._bound_in_integers"
    monkeypatch.setattr(bound, too_slow)
    solution = mm.iid_value("prediction", 2000)
    assert solution.lower < 0.00380089 and solution.upper > 0.00380087
    assert solution.width < solution.lower / 1000
