"""The search in floats: Newton's method, the linear program behind it, and what they leave."""

import itertools
import random
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.numerics.linear.highs import FloatProgram
from minimax.statistical.iid import search
from minimax.statistical.iid.central_path import CentralPath
from minimax.statistical.iid.prior_step import Step
from minimax.statistical.iid.reduce import reduced
from minimax.statistical.iid.restricted_game import Faces, SampleGame
from minimax.statistical.iid.smoothing import Smoothing
from minimax.statistical.iid.solve import SOLVER
from minimax.statistical.iid.variables import Space
from minimax.statistical.questions import IidQuestion
from tests import naive

P = mm.problems
UMBRELLA = mm.Problem([[0, 4, 10], [2, 1, 5], [3, 3, 3]])


def table(size, seed):
    draw = random.Random(seed)
    return mm.Problem([[draw.randint(0, 9) for _ in range(size)] for _ in range(size)])


def faces(problem, n, **options):
    budget = Budget()
    small = reduced(IidQuestion.ask(problem, n, **options), budget)
    return Faces(Space(small.table, small.reduction, n, budget, occurring=True), budget)


GAMES = {
    "table": (table(4, 1), 6, {}),
    "fewer comparators": (mm.Problem(table(4, 4).loss, reference=[0, 2]), 3, {}),
    "symmetric": (P.experts(3), 3, {}),
    "improper": (P.thresholds(2), 3, {}),
    "realizable": (P.thresholds(3), 5, {"realizable": True}),
    "proper and realizable": (P.thresholds(3, proper=True), 4, {"realizable": True}),
}


@pytest.mark.parametrize(("problem", "n", "options"), GAMES.values(), ids=GAMES)
def test_newtons_method_needs_no_linear_program(problem, n, options, monkeypatch):
    monkeypatch.delattr(SampleGame, "_solve_in_floats")
    solution = mm.verify(mm.iid_value(problem, n, tol=1e-9, **options))
    assert solution.upper - solution.lower <= F(1, 10**9)


@pytest.mark.parametrize("name", ["table", "realizable"])
def test_the_linear_program_takes_over_when_floats_fail(name, monkeypatch):
    problem, n, options = GAMES[name]
    by_newton = mm.iid_value(problem, n, tol=1e-7, **options)
    centre = CentralPath.centre

    def fails_when_small(path):
        if path.size < 1e-3 * path.scale:
            raise np.linalg.LinAlgError
        centre(path)

    monkeypatch.setattr(CentralPath, "centre", fails_when_small)
    assert naive.overlap(mm.verify(mm.iid_value(problem, n, tol=1e-7, **options)), by_newton)


@pytest.mark.parametrize("lost", ["learner", "prior"])
def test_a_solution_that_has_lost_a_distribution_is_not_divided_by(lost, monkeypatch):
    solve = FloatProgram.solve

    def loses(program, *args):
        x, duals = solve(program, *args)
        return (0 * x, duals) if lost == "learner" else (x, 0 * duals)

    game = faces(naive.BIT, 3)
    game.add(game.first_points())
    monkeypatch.setattr(FloatProgram, "solve", loses)
    assert game._solve_in_floats(0.1) is None


def test_a_peak_that_the_local_search_misses_is_found_by_the_proof(monkeypatch):
    worst_points = Faces.worst_points

    def blind(game, learner, starts):
        """Finds nothing against the last comparator, unless it is started there."""
        peaks = worst_points(game, learner, starts)
        seen = {0, *range(game.pieces - 1), *(start.piece for start in starts)}
        return [(risk, peak) for risk, peak in peaks if peak.piece in seen]

    expected = mm.iid_value(UMBRELLA, 3)
    monkeypatch.setattr(Faces, "worst_points", blind)
    monkeypatch.delattr(SampleGame, "_solve_in_floats")
    assert naive.overlap(mm.verify(mm.iid_value(UMBRELLA, 3, tol=1e-9)), expected)


def test_a_long_proof_has_a_cheap_one_and_a_rough_one_before_it(monkeypatch):
    monkeypatch.setattr(search, "_BRIEF", 1)
    budget = Budget()
    budget.aim(lambda: None)
    cheap, rough, last = SOLVER.solve(IidQuestion.ask(table(4, 1), 6), F(1, 10**9), budget)
    assert cheap.lower <= rough.lower <= last.lower <= last.upper <= rough.upper <= cheap.upper
    assert last.width <= F(1, 10**9) < rough.width <= last.lower / 1000


@pytest.mark.parametrize("name", ["table", "symmetric", "realizable"])
def test_the_step_promises_the_slope_of_the_smooth_bayes_risk(name):
    problem, n, options = GAMES[name]
    game = faces(problem, n, **options)
    masses = np.random.default_rng(0).uniform(1, 2, size=(4, game.k))
    is_movable = np.array([True, False, True, True])
    atoms = game.scores.atoms(np.arange(4) % game.pieces, masses / masses.sum(), is_movable)
    smoothing = Smoothing(game.scores, atoms, size=0.01, scale=0.1)
    step = Step(smoothing, atoms, smoothing.response(atoms).plays, 0.1, 0, Budget())

    def value(length):
        moved = atoms.masses * (1 + length * step.derivatives.by_mass(step.change))
        return smoothing.response(game.scores.moved(atoms, moved)).value

    assert step.gain > 0
    assert (value(1e-6) - value(-1e-6)) / 2e-6 == pytest.approx(step.gain, rel=1e-3)


@pytest.mark.parametrize(
    ("problem", "n"),
    [(UMBRELLA, 2), (table(4, 1), 6), (P.experts(3), 3), (P.prediction(3), 5)],
    ids=["umbrella", "table", "experts", "symmetric"],
)
def test_the_strategies_have_no_specks_and_no_twin_atoms(problem, n):
    solution = mm.iid_value(problem, n)
    for (_, point), (_, other) in itertools.combinations(solution.prior, 2):
        assert max(abs(p - q) for p, q in zip(point, other)) > 1e-3
    assert all(weight > 1e-8 for weight, _ in solution.prior)
    plays = getattr(solution._proof, "rest", solution._proof).learner.values()
    assert min(chance for play in plays for chance in play if chance) > 1e-8
