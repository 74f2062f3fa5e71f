from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.numerics.linear.highs import FloatProgram
from minimax.online.partial_feedback.proof import SequenceForm
from minimax.online.partial_feedback_long import envelope, sweeps
from minimax.online.partial_feedback_long.model import Model
from minimax.online.partial_feedback_long.proof import HiddenState
from minimax.online.questions import SeqQuestion
from tests import naive
from tests.online.partial_feedback.test_solve import extreme_game
from tests.online.partial_feedback_long.reference import engine, pseudo_regret

TWO, APPLE = mm.problems.bandit(2), mm.problems.apple_tasting()
PSEUDO = mm.regrets.pseudo()
KINDS = {"pseudo": {"regret": PSEUDO}, "adaptive": {}, "oblivious": {"adversary": "oblivious"}}
EACH_KIND = pytest.mark.parametrize("options", KINDS.values(), ids=list(KINDS))
SEEDS = pytest.mark.parametrize(
    "seeds", [range(4), pytest.param(range(4, 100), marks=pytest.mark.slow)], ids=str
)


def best_effort(game, n, **options):
    try:
        return mm.seq_value(game, n, **options)
    except mm.LimitError as error:
        assert error.partial is not None, error
        return error.partial


@pytest.fixture
def no_exact_program(monkeypatch):
    monkeypatch.setattr("minimax.online.partial_feedback.size.fits", lambda *_: False)


@SEEDS
def test_exact_pseudo_regret_is_the_definitions(seeds):
    for seed in seeds:
        game = naive.random_game(seed, signals=2)
        exact = mm.verify(mm.seq_value(game, 3, regret=PSEUDO, tol=0))
        assert float(exact.total.exact) == pytest.approx(pseudo_regret(game, 3), abs=1e-7)
        rough = mm.verify(mm.seq_value(game, 3, regret=PSEUDO))
        assert rough.lower <= exact.exact <= rough.upper


def test_the_values_are_in_order():
    full = mm.seq_value(mm.problems.experts(2), 4)
    oblivious = mm.seq_value(TWO, 4, adversary="oblivious")
    pseudo = mm.seq_value(TWO, 4, regret=PSEUDO, tol=0)
    assert pseudo.total == F(5, 6)
    assert full < oblivious < pseudo < mm.seq_value(TWO, 4)
    fixed = mm.verify(mm.seq_value(TWO, 4, adversary="oblivious", regret=PSEUDO, tol=0))
    assert fixed.exact == oblivious.exact


@SEEDS
@pytest.mark.parametrize("method", ["gaps", "comparators", "envelope"])
def test_the_engine_closes_in_on_the_exact_value(seeds, method):
    wide = 0
    for seed in seeds:
        game, gaps = naive.random_game(seed, signals=2), method == "gaps"
        exact = mm.seq_value(game, 3, regret=None if gaps else PSEUDO, tol=0).exact
        found = mm.verify(engine(game, 3, gaps, 3, 1e-4 if method == "envelope" else None))
        assert found.lower <= exact <= found.upper
        wide += found.width >= F(1, 10)
    # Only the envelope converges. The sweeps keep to a finite grid, which a few games defeat.
    assert wide <= (0 if method == "envelope" else len(seeds) // 8)


@pytest.mark.parametrize(("game", "n"), [(TWO, 5), (mm.problems.bandit(3), 3)], ids=["2", "3"])
@pytest.mark.parametrize("gaps", [False, True])
def test_images_under_symmetries(game, n, gaps):
    exact = mm.seq_value(game, n, regret=None if gaps else PSEUDO, tol=0).exact
    found = mm.verify(engine(game, n, gaps, steps=3))
    assert exact * F(95, 100) < found.lower <= exact <= found.upper < exact * F(105, 100)


@EACH_KIND
@SEEDS
def test_extreme_entries(options, seeds, request):
    games = [extreme_game(seed) for seed in seeds]
    values = [mm.seq_value(game, 2, tol=0, **options).exact for game in games]
    request.getfixturevalue("no_exact_program")
    for game, exact in zip(games, values):
        tol = max(max(map(abs, row)) for row in game.loss) / 1000 or 1
        found = mm.verify(best_effort(game, 2, tol=tol, **options))
        assert found.lower <= exact <= found.upper


@EACH_KIND
def test_invariances(options, no_exact_program):
    game = naive.random_game(3, rows=2, signals=2)
    plain = best_effort(game, 4, tol=0.02, **options)
    disguised = mm.verify(best_effort(naive.disguised(game, 0), 4, tol=0.06, **options))
    assert naive.overlap(plain, disguised, 3)
    gains = mm.Problem([[-x for x in row] for row in game.loss], feedback=game.feedback, gains=True)
    mirrored = mm.verify(best_effort(gains, 4, tol=0.02, **options))
    assert (mirrored.lower, mirrored.upper) == (plain.lower, plain.upper)


@pytest.mark.slow
def test_known_intervals():
    pseudo = mm.verify(mm.seq_value(TWO, 20, regret=PSEUDO)).total
    assert pseudo.lower <= F("1.9989") and F("1.9982") <= pseudo.upper <= pseudo.lower + F("0.04")
    adaptive = mm.verify(mm.seq_value(TWO, 12, tol="1/30")).total
    assert adaptive.lower <= F("2.254") and F("2.230") <= adaptive.upper


def test_the_method_follows_n_and_tol():
    assert isinstance(mm.seq_value(TWO, 3, tol=0.5)._proof, SequenceForm)
    assert isinstance(mm.seq_value(TWO, 30, tol=0.5)._proof, HiddenState)
    assert isinstance(mm.seq_value(TWO, 6, regret=PSEUDO, tol=5e-4)._proof, HiddenState)
    with pytest.raises(mm.LimitError, match="pass a tol above 0 for a proved interval"):
        mm.seq_value(TWO, 30)


def test_the_exact_program_gets_what_the_engine_cannot_reach():
    solution = mm.seq_value(TWO, 6, regret=PSEUDO, tol=1e-9)
    assert isinstance(solution._proof, SequenceForm)


def test_oblivious_regret_lies_between_its_neighbours():
    full = mm.seq_value(mm.problems.experts(2), 12)
    met = mm.verify(mm.seq_value(TWO, 12, adversary="oblivious", tol=0.02))
    assert abs(met.lower - full.exact) < 1e-3
    with pytest.raises(mm.LimitError, match="The search has stalled") as caught:
        mm.seq_value(TWO, 12, adversary="oblivious", tol=0.005)
    partial = mm.verify(caught.value.partial)
    assert partial.upper < met.upper
    assert naive.overlap(partial, mm.seq_value(TWO, 12, regret=PSEUDO))


def test_trivial_bounds_can_be_exact():
    game = mm.Problem([[1, 2], [3, 4]], feedback=[[0, 0], [0, 0]], reference=[1])
    assert mm.verify(mm.seq_value(game, 10**6, tol=1e-9)).exact == -2


def test_adaptive_regret_borrows_from_pseudo_regret(monkeypatch):
    def fail(self, target):
        raise sweeps.SearchFailed

    monkeypatch.setattr(sweeps.Sweeps, "step", fail)
    found = mm.verify(best_effort(APPLE, 14, tol=0.01))
    assert not found._proof.facts.gaps
    assert found.lower > mm.seq_value(mm.Problem(APPLE.loss), 14)


def test_the_search_ends_when_it_stalls(monkeypatch):
    monkeypatch.setattr(sweeps, "_PATIENCE", 1)
    monkeypatch.setattr(sweeps, "_PROGRESS", 0.01)
    monkeypatch.setattr(envelope, "_MOST_NODES", 20)
    for options in ({}, {"regret": PSEUDO}):
        with pytest.raises(mm.LimitError, match="The search has stalled") as caught:
            mm.seq_value(TWO, 10, tol=1e-12, **options)
        assert mm.verify(caught.value.partial).total.lower > 1.3


@EACH_KIND
def test_what_is_known_outlives_a_failure_of_floats(options, monkeypatch):
    monkeypatch.setattr(FloatProgram, "solve", lambda *_: None)
    found = mm.verify(best_effort(TWO, 20, tol=1e-3, **options))
    assert naive.near(mm.seq_value(mm.problems.experts(2), 20), f"{float(found.lower):.4f}")
    assert found.upper == F(1, 2)


@pytest.mark.parametrize("limit", [{"time_limit": 2e-3}, {"memory_limit": 3e6}])
def test_limits_keep_what_was_proved(limit):
    with pytest.raises(mm.LimitError, match=next(iter(limit))) as caught:
        mm.seq_value(TWO, 5000, regret=PSEUDO, tol=1e-5, **limit)
    assert caught.value.partial.upper == F(1, 2)


def test_states_that_no_cut_joins_keep_their_bounds():
    game = mm.Problem([[0, 7, 2], [5, 0, 9], [3, 4, 0]], feedback=[[0, 0, 1], [0, 1, 1], [0, 1, 0]])
    model = Model(SeqQuestion(game, 3).table, 3, True, Budget())
    search = sweeps.Sweeps(model)
    *_, plan = (search.step(0) for _ in range(3))
    apart = [t for t in (1, 2) if not sweeps._cuts_join_all(model, model.stages[t])]
    assert apart
    for t in apart:
        assert sum(fact.belief.max() == 1 for fact in plan.bounds[t]) == len(model.stages[t].states)


def cut_short(monkeypatch, problem, n, **options):
    """What is proved when the exact program runs out of time."""

    def out_of_time(*_):
        raise mm.LimitError("Time has run out.")

    monkeypatch.setattr("minimax.online.partial_feedback.solve.AdversaryTree", out_of_time)
    with pytest.raises(mm.LimitError, match="No exact value was proved") as caught:
        mm.seq_value(problem, n, **options)
    return mm.verify(caught.value.partial)


def test_a_long_exact_job_proves_a_rough_interval_first(monkeypatch):
    rough = cut_short(monkeypatch, mm.problems.bandit(2), 9)
    assert rough.upper - rough.lower <= F(1, 50)


def test_a_short_exact_job_proves_the_steady_bounds_first(monkeypatch):
    rough = cut_short(monkeypatch, APPLE, 3, regret="budget:1")
    assert (rough.lower, rough.upper) == (0, F(1, 2))


@pytest.mark.parametrize("proper", [False, True], ids=["improper", "proper"])
def test_a_class_gets_the_lower_bound_of_full_information_first(proper, monkeypatch):
    problem = mm.problems.thresholds(3, proper)
    rough = cut_short(monkeypatch, problem.with_feedback("apple"), 7, realizable=True)
    in_view = mm.seq_value(problem, 7, realizable=True)
    assert 0 <= in_view.exact - rough.lower < 1e-3
    assert sum(rough.adversary([])) == 1
    assert {row["player"] for row in rough.table()} == {"learner", "adversary"}


def test_an_exact_job_that_cannot_fit_is_refused_at_once():
    with pytest.raises(mm.LimitError, match="pass a tol above 0") as caught:
        mm.seq_value(mm.problems.bandit(2), 30)
    assert caught.value.partial is None


def test_a_default_gives_up_after_its_share_of_work(monkeypatch):
    monkeypatch.setattr("minimax.api.dispatch.MOST_WORK", 0.2)
    with pytest.raises(mm.LimitError, match="all the work of a call") as caught:
        mm.seq_value(mm.problems.bandit(3), 30, regret="pseudo")
    mm.verify(caught.value.partial)


@pytest.mark.parametrize("factor", [F(1, 10**9), F(10**9)], ids=["tiny", "huge"])
def test_the_default_width_follows_the_losses(factor):
    scaled = mm.Problem([[factor * x for x in row] for row in APPLE.loss], feedback=APPLE.feedback)
    found = mm.seq_value(scaled, 7, regret="pseudo")
    assert found.upper - found.lower <= factor * F(2, 1000)
    assert naive.overlap(mm.seq_value(APPLE, 7, regret="pseudo"), found, factor)
