import threading

import highspy
import numpy as np
import pytest
from scipy import sparse

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.numerics.linear import highs
from minimax.numerics.linear.highs import FloatProgram


def small(shape=np.array, budget=None):
    """min x + y with x + 2y >= 2 and 3x + y >= 3."""
    program = FloatProgram(budget or Budget())
    program.add_columns(np.ones(2))
    program.add_rows(shape(np.array([[1.0, 2.0], [3.0, 1.0]])), [2, 3])
    return program


@pytest.mark.parametrize("shape", [np.array, sparse.csr_array])
@pytest.mark.parametrize("solver", ["simplex", "ipm"])
def test_solution_duals_and_basis(shape, solver):
    program = small(shape)
    x, duals = program.solve(solver)
    assert x == pytest.approx([0.8, 0.6])
    assert duals == pytest.approx([0.4, 0.2])
    assert program.basis() == ([True, True], [False, False])


def test_a_program_can_change_between_solves():
    program = small()
    program.solve()
    program.delete_rows(np.array([1]))
    assert program.solve()[0] == pytest.approx([0, 1])
    program.set_cost(np.array([1.0, 3.0]))
    assert program.solve()[0] == pytest.approx([2, 0])
    program.add_columns(np.ones(1), entries=np.array([[4.0]]))
    program.delete_columns(np.array([0]))
    assert program.solve()[0] == pytest.approx([0, 0.5])


def test_no_optimum_gives_none_and_leaves_the_options_alone():
    program = small()
    program.add_rows(np.ones((1, 2)), upper=1)
    assert program.solve() is None
    options = program._model.getOptions()
    assert (options.primal_feasibility_tolerance, options.presolve) == (1e-9, "choose")
    program.delete_rows(np.array([2]))
    assert program.solve()[0] == pytest.approx([0.8, 0.6])


def test_a_row_that_highs_refuses_is_not_ignored():
    program = small()
    program.add_rows(np.array([[1e18, 0]]), 5e18)
    assert program.solve() is None


@pytest.mark.parametrize("failures", range(1, len(highs._RECOVERIES) + 1))
def test_each_recovery_solves(failures, monkeypatch):
    attempt, calls = FloatProgram._attempt, []

    def failing(program):
        calls.append(program)
        return attempt(program) if len(calls) > failures else None

    monkeypatch.setattr(FloatProgram, "_attempt", failing)
    assert small().solve()[0] == pytest.approx([0.8, 0.6])


@pytest.mark.parametrize(
    ("loss", "reference", "n"), [([[0, 0], [1, 0]], [1], 22), ([[0, 0], [2, 0], [2, 3]], [1, 2], 7)]
)
def test_games_on_which_the_dual_simplex_method_gives_up(loss, reference, n):
    solution = mm.iid_value(mm.Problem(loss, reference=reference), n)
    assert solution.lower <= 0 <= solution.upper


def test_a_temporary_thread_dismisses_its_workers(monkeypatch):
    reset, threads = highspy.Highs.resetGlobalScheduler, []

    def recorded(blocking):
        threads.append(threading.current_thread())
        reset(blocking)

    monkeypatch.setattr(highs, "_THREAD_FROM", 0)
    monkeypatch.setattr(highspy.Highs, "resetGlobalScheduler", staticmethod(recorded))
    assert small().solve()[0] == pytest.approx([0.8, 0.6])
    assert len(threads) == 1 and threads[0] is not threading.current_thread()


def test_limits():
    with pytest.raises(mm.LimitError, match="memory_limit"):
        small(budget=Budget(Limits(memory=100)))
    with pytest.raises(mm.LimitError, match="time_limit"):
        small(budget=Budget(Limits(seconds=1e-9))).solve()


def test_a_cancelled_solve_stops_inside_highs(monkeypatch):
    def cancel_at_once(budget, work, cancel):
        cancel()
        thread = threading.Thread(target=work)
        thread.start()
        thread.join()
        raise KeyboardInterrupt

    monkeypatch.setattr(Budget, "wait_for", cancel_at_once)
    program = FloatProgram(Budget())
    program.add_columns(np.ones(150))
    program.add_rows(np.random.default_rng(0).random((150, 150)), 1)
    with pytest.raises(KeyboardInterrupt):
        program.solve()
    assert program._model.getModelStatus() == highspy.HighsModelStatus.kInterrupt


@pytest.mark.parametrize("presolve", ["on", "off"])
def test_a_default_call_solves_in_stretches_and_can_stop_between_them(presolve, monkeypatch):
    monkeypatch.setattr(highs, "_FIRST_STRETCH", 1e-9)
    rows = np.random.default_rng(0).random((20, 20))

    def solved(budget):
        program = FloatProgram(budget, presolve=presolve)
        program.add_columns(np.ones(20))
        program.add_rows(rows, 1)
        return program.solve()[0]

    aiming, stretches = Budget(), []
    aiming.aim(lambda: stretches.append(aiming.spent))
    assert solved(aiming) == pytest.approx(solved(Budget()))
    assert len(stretches) > 2
