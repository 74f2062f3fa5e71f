"""V^iid and a learner's worst risk by squares, against known values and against cells."""

import random
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.numerics.sum_of_squares import search
from minimax.statistical.iid import method_choice
from tests.statistical.iid.samples import by_squares

P = mm.problems


def table(decisions, outcomes, seed=0, size=1):
    draw = random.Random(seed)
    return [[size * draw.randint(0, 9) for _ in range(outcomes)] for _ in range(decisions)]


def has_squares(solution):
    proof = getattr(solution._proof, "rest", solution._proof)
    return any(cover.squares for cover in proof.covers)


def assert_agree(squares, cells):
    assert has_squares(squares)
    assert not has_squares(cells)
    mm.verify(squares)
    assert max(squares.lower, cells.lower) <= min(squares.upper, cells.upper)


GAMES = {
    "random": (mm.Problem(table(4, 4, 1)), 2, {}),
    "fewer comparators": (mm.Problem(table(5, 4, 2), reference=[1, 2, 3]), 3, {}),
    "3-cycle": (mm.Problem([[0, 1, 3], [3, 0, 1], [1, 3, 0]]), 2, {}),
    "improper": (P.thresholds(2), 2, {}),
    "proper": (P.thresholds(3, proper=True), 1, {}),
    "realizable": (P.thresholds(3), 2, {"realizable": True}),
}


@pytest.mark.parametrize(("problem", "n", "options"), GAMES.values(), ids=GAMES)
def test_the_value_agrees_with_cells(problem, n, options):
    squares = by_squares(mm.iid_value, problem, n, tol=1e-5, **options)
    assert_agree(squares, mm.iid_value(problem, n, tol=1e-5, **options))


@pytest.mark.parametrize("name", ["random", "realizable"])
def test_the_low_rank_method_agrees_with_cells(name, monkeypatch):
    monkeypatch.setattr(search, "_AFFORDABLE", 0)
    problem, n, options = GAMES[name]
    squares = by_squares(mm.iid_value, problem, n, tol=1e-2, **options)
    assert_agree(squares, mm.iid_value(problem, n, tol=1e-4, **options))


@pytest.mark.parametrize("name", ["random", "proper", "realizable"])
def test_the_worst_risk_agrees_with_cells(name):
    problem, n, options = GAMES[name]
    arguments = problem, mm.learners.erm(problem), n
    squares = by_squares(mm.worst_risk, *arguments, tol=1e-6, **options)
    assert_agree(squares, mm.worst_risk(*arguments, tol=1e-6, **options))


@pytest.mark.parametrize("size", [10**400, F(1, 10**400)], ids=["huge", "tiny"])
def test_the_size_of_the_losses_does_not_matter(size):
    scaled = mm.Problem(table(4, 4, 1, size))
    solution = mm.verify(by_squares(mm.iid_value, scaled, 1, tol=size * F(1, 10**4)))
    plain = mm.iid_value(mm.Problem(table(4, 4, 1)), 1, tol=1e-4)
    assert max(solution.lower / size, plain.lower) <= min(solution.upper / size, plain.upper)


def test_four_experts_get_squares_once_cells_have_had_their_try(monkeypatch, tmp_path):
    monkeypatch.setattr(method_choice, "_BRIEF", 1e4)
    mm.iid_value(P.experts(4), 2, tol=1e-8).save(tmp_path / "proof.json")
    solution = mm.verify(tmp_path / "proof.json")
    assert has_squares(solution)
    assert solution.lower <= F("0.191627166")
    assert solution.upper >= F("0.191627164")


def test_a_width_out_of_reach_ends_with_the_best_interval():
    with pytest.raises(mm.LimitError, match="was not reached") as caught:
        by_squares(mm.iid_value, P.prediction(), 3, tol=1e-20, time_limit=None)
    partial = mm.verify(caught.value.partial)
    assert partial.upper - partial.lower < 1e-8


@pytest.mark.parametrize("limit", [{"time_limit": 1e-4}, {"memory_limit": 10**6}])
def test_a_limit_stops_the_squares(limit):
    with pytest.raises(mm.LimitError, match=next(iter(limit))):
        mm.iid_value(mm.Problem(table(8, 16)), 3, tol=1e-2, **limit)


@pytest.mark.slow
@pytest.mark.parametrize(("experts", "n", "value"), [(4, 3, "0.15327158"), (5, 2, "0.22582479")])
def test_known_values(experts, n, value):
    solution = mm.verify(mm.iid_value(P.experts(experts), n, tol=1e-8))
    assert abs(solution.lower - F(value)) < 2e-8


@pytest.mark.slow
def test_the_worst_risk_with_many_outcomes():
    problem = mm.Problem(table(6, 16))
    solution = mm.verify(mm.worst_risk(problem, mm.learners.erm(problem), 2, tol=1e-6))
    assert has_squares(solution)


def test_cells_finish_what_the_squares_leave(monkeypatch):
    monkeypatch.setattr(method_choice, "suits_squares", lambda k, n: True)
    monkeypatch.setattr(method_choice, "before_squares", lambda *_: None)
    solution = mm.verify(mm.iid_value(P.prediction(), 3, tol=1e-20))
    assert not has_squares(solution)
