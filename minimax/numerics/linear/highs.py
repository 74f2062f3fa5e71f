"""Linear programs in floats, on a HiGHS model that is kept between solves.

The answers are hints: whoever uses one proves it in exact arithmetic.
"""

from __future__ import annotations

import math
import threading
from collections.abc import Mapping

import highspy
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from minimax.base.arrays import Floats
from minimax.base.budget import Budget

Positions = NDArray[np.integer]
Option = bool | int | float | str

INF = highspy.kHighsInf

_DEFAULTS: dict[str, Option] = {
    "output_flag": False,
    "small_matrix_value": 1e-12,  # the least that HiGHS allows; smaller entries are dropped
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
    "ipm_iteration_limit": 500,  # it takes a few dozen, or else it has stalled for good
}

# What is tried, in order, when a solve fails. The usual cause is a few entries near 1e-12: HiGHS
# scales their rows and columns up, and its dual simplex method then meets "excessive dual values".
_RECOVERIES: tuple[dict[str, Option], ...] = (
    {"solver": "simplex"},  # the same again, but from no basis
    {"solver": "simplex", "simplex_scale_strategy": 0},  # keep the caller's scaling
    {"solver": "simplex", "simplex_scale_strategy": 4, "presolve": "on"},  # by the largest entries
    {"solver": "simplex", "simplex_strategy": 4},  # the primal method
    {"solver": "ipm"},
    # HiGHS's own tolerances. A rough hint is better than none.
    {"solver": "simplex", "primal_feasibility_tolerance": 1e-7, "dual_feasibility_tolerance": 1e-7},
)

# With fewer nonzero entries a solve takes milliseconds, and a thread for it would cost too much.
_THREAD_FROM = 20_000
# HiGHS keeps several copies of the matrix, at 12 bytes an entry, and factors of the basis.
_BYTES_PER_ENTRY = 100
# The simplex method takes a few pivots for each row and column. Far more means that it is cycling.
_PIVOTS_PER_LINE = 1000
_LARGEST_OPTION = 2**31 - 1
# HiGHS's clock runs out just after ours, so that it is the budget that reports the limit.
_LATER = 0.01  # seconds

# The work of a solve, in seconds, fitted to the masters of random tables: see `Budget.spend`.
_SOLVE_WORK = 5e-4
_ENTRY_WORK = 2.5e-9  # of one pivot, for each entry of the matrix...
_LINE_WORK = 1e-8  # ...and for each row and column
_SETUP_PIVOTS = 50  # scaling and factoring cost about as much as this many pivots
_PIVOTS_PER_STEP = 50  # and so does a step of the interior-point method
_SAVING = 0.98  # the share of that work which the first pivots of a model do without
_FIRST_STRETCH = 2.0


class FloatProgram:
    """Minimise ``cost · x`` subject to ``lower <= A x <= upper``, with x >= 0 unless it is free.

    The keyword arguments are options of HiGHS.
    """

    def __init__(self, budget: Budget, **options: Option) -> None:
        self.budget = budget
        self.thread_from = _THREAD_FROM  # a caller whose solves take few pivots may raise it
        self._model = highspy.Highs()
        self._whole = True  # whether HiGHS has accepted every row and column
        self._pivots = 0  # in all the solves so far
        self.set(**(_DEFAULTS | options))

    def set(self, **options: Option) -> None:
        for name, value in options.items():
            self._model.setOptionValue(name, value)

    def add_columns(
        self,
        cost: Floats,
        free: ArrayLike = False,
        entries: Floats | sparse.sparray | None = None,
    ) -> None:
        """Add variables with these costs. `entries` has the shape [new column, row]."""
        count = len(cost)
        if entries is None:
            entries = np.zeros((count, 0))
        lower = np.where(np.broadcast_to(free, count), -INF, 0.0)
        upper = np.full(count, INF)
        self._note(self._model.addCols(count, cost, lower, upper, *self._packed(entries)))

    def add_rows(
        self, entries: Floats | sparse.sparray, lower: ArrayLike = -INF, upper: ArrayLike = INF
    ) -> None:
        """Add constraints with these bounds. `entries` has the shape [new row, column]."""
        count = entries.shape[0]
        lowers = np.broadcast_to(lower, count).astype(float)
        uppers = np.broadcast_to(upper, count).astype(float)
        self._note(self._model.addRows(count, lowers, uppers, *self._packed(entries)))

    def limit_columns(self, count: int, size: float) -> None:
        """Keep the first `count` variables within ``[-size, size]``."""
        self.bound_columns(-size, np.full(count, size))

    def bound_columns(self, lower: ArrayLike, upper: Floats) -> None:
        """New bounds for the first variables, one for each entry of `upper`."""
        count = len(upper)
        lowers = np.broadcast_to(lower, count).astype(float)
        self._model.changeColsBounds(count, np.arange(count, dtype=np.int32), lowers, upper)

    def fix_rows(self, values: Floats) -> None:
        """Make the first rows equal to these values."""
        for row, value in enumerate(values.tolist()):
            self._model.changeRowBounds(row, value, value)

    def delete_rows(self, rows: Positions) -> None:
        self._model.deleteRows(len(rows), rows.astype(np.int32))

    def delete_columns(self, columns: Positions) -> None:
        self._model.deleteCols(len(columns), columns.astype(np.int32))

    def set_cost(self, cost: Floats) -> None:
        self._model.changeColsCost(len(cost), np.arange(len(cost), dtype=np.int32), cost)

    def solve(self, solver: str = "simplex") -> tuple[Floats, Floats] | None:
        """x and the rows' duals, or ``None`` if no way of solving finds an optimum."""
        if not self._whole:
            return None
        self.set(solver=solver)
        solution = self._attempt()
        for options in _RECOVERIES:
            if solution is not None:
                break
            solution = self._attempt_afresh(options)
        return solution

    def basis(self) -> tuple[list[bool], list[bool]]:
        """Which columns, and which rows' slacks, are basic."""
        basis, basic = self._model.getBasis(), highspy.HighsBasisStatus.kBasic
        columns = [status == basic for status in basis.col_status]
        slacks = [status == basic for status in basis.row_status]
        return columns, slacks

    def _note(self, status: highspy.HighsStatus) -> None:
        """HiGHS leaves out rows with an entry past 1e15, and would then solve another program."""
        if status == highspy.HighsStatus.kError:
            self._whole = False

    def _packed(self, entries: Floats | sparse.sparray) -> tuple[int, Positions, Positions, Floats]:
        """A matrix as HiGHS takes it: its size, where each row starts, the columns, the values."""
        if isinstance(entries, np.ndarray):
            rows, columns = np.nonzero(entries)
            starts = np.searchsorted(rows, np.arange(len(entries)))
            values = entries[rows, columns]
        else:
            matrix = sparse.csr_array(entries)
            starts, columns, values = matrix.indptr[:-1], matrix.indices, matrix.data
        total = self._model.getNumNz() + len(values)
        self.budget.require(total, "entries in a linear program", _BYTES_PER_ENTRY)
        return len(values), starts, columns, values

    def _attempt_afresh(self, options: Mapping[str, Option]) -> tuple[Floats, Floats] | None:
        """Solve from no basis, with options that hold for this attempt only."""
        current = self._model.getOptions()
        usual = {name: getattr(current, name) for name in options}
        self._model.clearSolver()
        self.set(**options)
        solution = self._attempt()
        self.set(**usual)
        return solution

    def _attempt(self) -> tuple[Floats, Floats] | None:
        model = self._model
        lines = 1 + model.getNumRow() + model.getNumCol()
        most = min(_PIVOTS_PER_LINE * lines, _LARGEST_OPTION)
        pivot_work = _ENTRY_WORK * model.getNumNz() + _LINE_WORK * lines
        # A default call must be able to end when its work is done, so its solves come in stretches.
        pivots = most
        if self.budget.is_aiming:
            pivots = min(most, math.ceil(_FIRST_STRETCH / pivot_work))
        while True:
            self._run(pivots)
            info = model.getInfo()
            made = max(0, info.simplex_iteration_count)
            # The first pivot in each row is on a basis that is still nearly the identity.
            cheap = min(made, max(0, model.getNumRow() - self._pivots))
            self._pivots += made
            steps = made - _SAVING * cheap + _PIVOTS_PER_STEP * info.ipm_iteration_count
            self.budget.spend(_SOLVE_WORK + pivot_work * (_SETUP_PIVOTS + max(0, steps)))
            if made < pivots or pivots == most:
                break
            pivots = min(most, 2 * pivots)  # after presolve, a stretch starts from nothing
        if model.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        solution = model.getSolution()
        x, duals = np.array(solution.col_value), np.array(solution.row_dual)
        if not (np.isfinite(x).all() and np.isfinite(duals).all()):
            return None
        return x, duals

    def _run(self, pivots: int) -> None:
        model = self._model
        self.budget.check()
        self.set(
            # HiGHS's clock adds up all the solves of a model.
            time_limit=model.getRunTime() + max(0.0, self.budget.seconds_left) + _LATER,
            simplex_iteration_limit=pivots,
        )
        if model.getNumNz() < self.thread_from:
            model.run()
        else:
            self._run_in_thread()

    def _run_in_thread(self) -> None:
        """Solve while this thread watches the time, the memory and Ctrl-C."""
        cancelled = threading.Event()

        def poll(event: highspy.HighsCallbackEvent) -> None:
            if cancelled.is_set():
                event.interrupt()

        def run() -> None:
            try:
                self._model.run()
            finally:
                # HiGHS starts workers for each thread that calls it. A thread that ends without
                # dismissing them can deadlock on Windows (HiGHS pull request 1886). Despite its
                # name, this call touches only the workers of the thread that makes it.
                highspy.Highs.resetGlobalScheduler(False)

        hooks = (self._model.cbSimplexInterrupt, self._model.cbIpmInterrupt)
        for hook in hooks:
            hook.subscribe(poll)
        # If this raises, the hooks stay: HiGHS may still be running, and they are what stops it.
        self.budget.wait_for(run, cancelled.set)
        for hook in hooks:
            hook.unsubscribe(poll)
