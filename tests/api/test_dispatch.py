"""When a call may stop, shown on a solver that does as the test says."""

from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import AMPLE_WORK, MOST_WORK, Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.core.span import scaled, span_that_matters

LOPSIDED = [[0, 3], [1, 0]]
GAME = mm.Problem(LOPSIDED)


@pytest.fixture
def solver(monkeypatch):
    """Install a solver that, for each step, does some work and then proves some width."""

    def install(*steps, value=F(1, 2)):
        def solve(question, tol, budget):
            for work, width in steps:
                budget.spend(work)
                yield Proved(value, value + F(width), None)

        monkeypatch.setattr("minimax.statistical.iid.solve.SOLVER", Solver(solve))

    return install


def width(solution):
    return solution.upper - solution.lower


def test_a_default_goes_on_to_its_aim_while_work_is_left(solver):
    solver((1, "1e-5"), (1, "1e-10"))
    assert width(mm.iid_value(GAME, 1)) == F("1e-10")


def test_a_default_takes_a_fair_interval_after_ample_work(solver):
    solver((1, "1e-5"), (AMPLE_WORK, "1e-10"))
    assert width(mm.iid_value(GAME, 1)) == F("1e-5")
    assert width(mm.iid_value(GAME, 1, tol=1e-9)) == F("1e-10")


def test_a_default_works_on_until_its_interval_is_fair(solver):
    solver((1, "1e-2"), (AMPLE_WORK, "1e-4"), (1, "1e-10"))
    assert width(mm.iid_value(GAME, 1)) == F("1e-4")


def test_a_default_gives_up_after_the_most_work(solver):
    solver((1, "1e-2"), (MOST_WORK, "1e-10"))
    with pytest.raises(mm.LimitError, match="all the work") as caught:
        mm.iid_value(GAME, 1)
    assert width(caught.value.partial) == F("1e-2")


def test_a_stall_ends_a_default_but_fails_a_given_tolerance(solver):
    solver((1, "1e-5"))
    assert width(mm.iid_value(GAME, 1)) == F("1e-5")
    with pytest.raises(mm.LimitError, match="stalled"):
        mm.iid_value(GAME, 1, tol=1e-9)


@pytest.mark.parametrize(
    "value", [F("1e-3"), F("-1e-3"), F("-1e-5")], ids=["positive", "negative", "about zero"]
)
def test_a_fair_interval_is_narrow_beside_the_value(solver, value):
    solver((1, "2e-5"), value=value)
    with pytest.raises(mm.LimitError, match="stalled"):
        mm.iid_value(GAME, 1)


def test_a_fair_interval_is_narrow_beside_the_losses(solver):
    solver((1, 1), value=F(10**6))
    with pytest.raises(mm.LimitError, match="stalled"):
        mm.iid_value(GAME, 1)


def test_the_time_limit_never_decides_which_value_is_returned(solver, clock):
    solver((0, "1e-5"), *[(0, "1e-6")] * 10_000, (0, "1e-10"))
    with pytest.raises(mm.LimitError, match="time_limit") as caught:
        mm.iid_value(GAME, 1, time_limit=5000 * clock.tick)
    assert width(caught.value.partial) == F("1e-6")


def test_the_progress_bar_shows_the_interval(solver, capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")  # the bar is drawn only at a terminal
    solver((1, "1e-5"))
    mm.iid_value(GAME, 1, progress=True)
    assert "V^iid at n = 1: 0.5000" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("loss", "factor"),
    [
        pytest.param(LOPSIDED, 1, id="usual"),
        pytest.param([[0, 3000], [1000, 0]], 30, id="large"),
        pytest.param([[0, "3e-9"], ["1e-9", 0]], F("3e-9"), id="small"),
        pytest.param([[10**9, 3], [10**9 + 1, 0]], 1, id="shifted column"),
        pytest.param([*LOPSIDED, [10**12, 10**12]], 1, id="huge dominated row"),
        pytest.param([[0, 30], [10, 0], [900, 900]], 1, id="large dominated row"),
        pytest.param([[0, 10**12], [1, 0]], 1, id="huge row that is hardly played"),
        pytest.param([[0, 0], [10**12, 1]], 1, id="dominant row"),
        pytest.param([[0, 0], ["1e-9", 0]], F("1e-9"), id="dominant row and small losses"),
        pytest.param([[2, 5]], 1, id="one row"),
    ],
)
def test_the_default_width_follows_the_losses_that_matter(loss, factor):
    assert scaled(F(1), span_that_matters(mm.Problem(loss).loss, Budget())) == factor
