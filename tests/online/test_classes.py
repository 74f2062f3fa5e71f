"""Hypothesis classes, across the games that treat them specially."""

from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.online.full_information import solve as bounds
from tests import naive
from tests.references import fraction_game

P = mm.problems
PAIR = mm.SupervisedProblem([[0, 0], [0, 1]])


@pytest.mark.parametrize("proper", [False, True])
@pytest.mark.parametrize(("seed", "labels"), [(0, 2), (1, 2), (2, 3), (3, 3)])
def test_structured_solvers_agree_with_the_expanded_table(seed, labels, proper):
    game = naive.random_class(seed, labels=labels, proper=proper)
    for options in ({}, {"randomized": False}):
        assert (
            mm.verify(mm.seq_value(game, 3, **options)).exact
            == mm.seq_value(game.to_table(), 3, **options).exact
        )
    assert naive.overlap(mm.verify(mm.iid_value(game, 1)), mm.iid_value(game.to_table(), 1))
    if labels == 2:
        options = {"adversary": "stochastic", "tol": 1e-5}
        assert naive.overlap(
            mm.verify(mm.seq_value(game, 2, **options)), mm.seq_value(game.to_table(), 2, **options)
        )


def realizable_regret(game, alive, left):
    table, later = game.to_table(), {}
    for z, (x, y) in enumerate(game.outcomes):
        if left and (agree := [f for f in alive if f[x] == y]):
            later[z] = realizable_regret(game, agree, left - 1)
    return (
        fraction_game([[row[z] for z in later] for row in table.loss], list(later.values()))
        if left
        else 0
    )


@pytest.mark.parametrize("seed", range(6))
def test_realizable_regret_against_the_definition(seed):
    game = naive.random_class(seed, points=3, labels=2 + seed % 2, size=5, proper=seed > 3)
    expected = realizable_regret(game, game.hypotheses, 3)
    assert mm.verify(mm.seq_value(game, 3, realizable=True)).total.exact == expected
    rough = mm.verify(mm.seq_value(game, 3, realizable=True, tol=1e-9)).total
    assert rough.lower <= expected <= rough.upper


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_realizable_thresholds(depth):
    assert mm.seq_value(P.thresholds(2**depth - 1), depth + 2, realizable=True).total.exact == F(
        depth, 2
    )


@pytest.mark.parametrize(("m", "n"), [(1, 1), (3, 2), (3, 3), (2, 4)])
@pytest.mark.parametrize("randomized", [False, True])
@pytest.mark.parametrize("realizable", [False, True])
def test_fresh_points_agree_with_the_general_solver(m, n, randomized, realizable):
    solution = mm.verify(
        mm.seq_value(P.all_functions(m), n, randomized=randomized, realizable=realizable)
    )
    assert (
        solution.exact == next(bounds.solve_horizons([solution._question], F(0), Budget()))[0].lower
    )
    if not realizable:
        assert mm.worst_regret(solution.problem, solution.learner, n).exact == solution.exact


def test_a_huge_class_is_never_listed():
    game = P.all_functions(200)
    batch, online = mm.verify(mm.iid_value(game, 100)), mm.seq_value(game, 150)
    assert (batch.exact, online.exact) == (F(199, 200) ** 100 / 2, F(1, 2))
    assert batch.learner([(7, 1)] * 100)[6:8] == ((F(1, 2), F(1, 2)), (0, 1))
    assert mm.worst_regret(game, online.learner, 1).exact == F(1, 2)
    with pytest.raises(mm.LimitError, match="2\\^200 atoms"):
        _ = batch.prior


@pytest.mark.parametrize("n", [1, 2, 5])
def test_two_hypotheses(n):
    assert mm.verify(mm.iid_value(PAIR, n, realizable=True)).exact == F(
        n**n, 2 * (n + 1) ** (n + 1)
    )
    for epsilon in (F(1, 2), F(1, 3), F(1, 4)):
        solution = mm.verify(mm.pac_value(PAIR, n, epsilon, tol=1e-8))
        assert solution.lower <= (1 - epsilon) ** n / 2 <= solution.upper


def test_known_realizable_values():
    functions, thresholds = P.all_functions(3), P.thresholds(3, proper=True)
    assert naive.near(mm.verify(mm.iid_value(functions, 2, realizable=True)), "0.22222222")
    assert naive.near(mm.verify(mm.iid_value(thresholds, 1, realizable=True)), "0.21350077")
    assert naive.near(mm.verify(mm.pac_value(functions, 3, "1/3", tol=1e-8)), "0.28703704")
    assert naive.near(mm.verify(mm.pac_value(thresholds, 2, 0.25, tol=1e-8)), "0.40429687")
