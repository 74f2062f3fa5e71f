"""The program by a primal-dual interior-point method. Every number here only steers.

With slacks s, the program and its dual are

    A(Q) + s + B x - t = base,   totals @ x = 1,         Q ⪰ 0,  s >= 0,  x >= 0
    Z = A'(y),   z = B' y - totals' λ,   sum(y) = 1,     Z ⪰ 0,  y >= 0,  z >= 0

and the method follows the path ``Q Z = μ I, s y = μ, x z = μ`` as μ falls to 0. It uses the scaling
of Nesterov and Todd, and Mehrotra's predictor and corrector. Pieces meet only in x and t, so each
piece's rows are eliminated on their own. A general solver does not see that, and is slower.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import linalg

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.numerics.sum_of_squares.layout import Layout
from minimax.numerics.sum_of_squares.program import Iterate, Program

_ITERATIONS = 50  # about twice what ten digits take
_LEAST_GAP = 2e-12  # below this, a step is all rounding
_TO_BOUNDARY = 0.95  # the share of the way to the boundary that a step goes
_SHORTEST = 1e-2  # a step this short means that the equations are no longer solved well
_REFINEMENTS = 2  # of each solution, by solving again for its residual...
_ILL = 1e-5  # ...once the gap is below this, where the equations are ill conditioned
_BATCH = 2**16  # entries of the blocks' matrices that are made at once, in the processor's cache
_NUDGES = (1e-15, 1e-13, 1e-11, 1e-9)  # shares of a diagonal, added until Cholesky's method works
_ENTRY_WORK = 300  # making one entry of a block's matrix takes as long as so many operations
_STEP_WORK, _PER_SECOND = 5e-3, 1e10  # seconds for any iteration, and operations in a second


def work(layouts: Sequence[Layout], variables: int) -> float:
    """About how many operations an iteration takes."""
    total = float(variables) ** 3
    for layout in layouts:
        rows, pairs = len(layout.leaders), layout.k * (layout.k + 1) // 2
        total += rows**3 / 3 + rows * variables * (rows + variables)
        total += _ENTRY_WORK * len(layout.place) * pairs**2
    return total


def floats_held(layouts: Sequence[Layout], variables: int) -> int:
    """About how many floats an iteration holds at once."""
    rows = [len(layout.leaders) for layout in layouts]
    pairs = layouts[0].k * (layouts[0].k + 1) // 2
    return sum(count**2 for count in rows) + 3 * (max(rows) + variables) ** 2 + 5 * pairs**2


class _Point(NamedTuple):
    """A point of both programs, or a step. The names are those of the lesson."""

    Q: Floats  # [block, i, j]
    s: Floats  # [row]
    x: Floats  # [variable]
    t: float
    Z: Floats
    y: Floats
    z: Floats
    lam: Floats  # [group]

    @property
    def gap(self) -> float:
        return float(np.vdot(self.Q, self.Z) + self.s @ self.y + self.x @ self.z)

    def moved(self, step: _Point, primal: float, dual: float) -> _Point:
        lengths = [primal] * 4 + [dual] * 4
        parts: Iterator[tuple[Any, float, Any]] = zip(self, lengths, step)
        return _Point(*(start + length * change for start, length, change in parts))


def iterates(program: Program, budget: Budget) -> Iterator[Iterate]:
    """One for each iteration, until floats are exhausted."""
    point = _start(program)
    products = len(point.Q) * program.k + len(point.s) + len(point.x)  # each is μ on the path
    for _ in range(_ITERATIONS):
        try:
            newton = _Newton(program, point, budget)
            predictor = newton.step(0.0, None)
            predicted = point.moved(predictor, *newton.lengths(predictor))
            centring = min(1.0, predicted.gap / point.gap) ** 2
            step = newton.step(centring * point.gap / products, predictor)
            primal, dual = newton.lengths(step)
            point = point.moved(step, _TO_BOUNDARY * primal, _TO_BOUNDARY * dual)
            factors = np.linalg.cholesky(point.Q).astype(np.float64)
        except np.linalg.LinAlgError:
            return
        del newton  # its matrices, before the next are made
        learner = program.normalised(point.x)
        value = float(program.coefficients(learner, factors).max())
        if not np.isfinite(value):
            return
        yield Iterate(value, point.gap, learner, factors, point.y)
        if point.gap < _LEAST_GAP or max(primal, dual) < _SHORTEST:
            return


def _start(program: Program) -> _Point:
    """A feasible point: the uniform learner, and the multipliers of the uniform prior."""
    y = program.sizes / program.sizes.sum()
    Z = program.moments(y)
    Q = np.linalg.inv(Z) / len(y)
    x = program.normalised(np.ones(len(program.group)))
    coefficients = program.of_learner(x) - program.base + program.of_squares(Q)
    t = float(coefficients.max() + np.ptp(coefficients)) + 1
    costs = program.costs(y)
    lam = -1 / len(y) - 2 * np.bincount(program.group, np.abs(costs)).astype(np.float64)
    return _Point(Q, t - coefficients, x, t, Z, y, costs - program.totals.T @ lam, lam)


class _Newton:
    """Newton's equations at one point, factorised.

    The scaling G makes ``G⁻¹ Q G⁻ᵀ = G' Z G = diag(d)``, and W is ``G G'``. Eliminating the steps
    in Q and s leaves, for the matrix ``M = A (W ⊗ W) A' + diag(s / y)`` of each piece,

        M Δy = B Δx - Δt - (the residual of the rows).
    """

    def __init__(self, program: Program, point: _Point, budget: Budget) -> None:
        self.program, self.point, self.budget = program, point, budget
        budget.spend(_STEP_WORK + work(program.layouts, len(point.x)) / _PER_SECOND)
        root = np.linalg.cholesky(point.Q)
        _, self.d, turn = np.linalg.svd(np.linalg.cholesky(point.Z).mT @ root)
        self.G = root @ turn.mT / np.sqrt(self.d)[:, None, :]
        self.G_inverse = np.linalg.inv(self.G)
        self.W = self.G @ self.G.mT

        # The equations that are left, in Δx, Δt and -Δλ.
        size, groups = len(point.x), program.totals.shape[0]
        system = np.zeros((size + 1 + groups,) * 2)
        self.roots = []
        for rows, blocks in zip(program.rows, program.blocks):
            self.roots.append(_cholesky(self._matrix(rows, blocks), budget))
            B = program.matrix[program.source[rows]].toarray()
            columns = np.column_stack([B, -np.ones(len(B))])
            budget.check()
            half = linalg.solve_triangular(self.roots[-1], columns, lower=True, check_finite=False)
            budget.check()
            system[: size + 1, : size + 1] += half.T @ half
        system[np.arange(size), np.arange(size)] += point.z / point.x
        # Scaled to a unit diagonal, since the entries span many orders.
        balance = 1 / np.sqrt(system.diagonal()[: size + 1])
        self.balance = np.append(balance, 1 / (program.totals @ balance[:size]))
        system[size + 1 :, :size] = program.totals.toarray()
        system[:size, size + 1 :] = system[size + 1 :, :size].T
        system *= self.balance
        system *= self.balance[:, None]
        budget.check()
        *self.factorised, singular = linalg.lapack.dgetrf(system)
        if singular:
            raise np.linalg.LinAlgError

    def _matrix(self, rows: slice, blocks: slice) -> Floats:
        """M for one piece."""
        program = self.program
        i, j = np.triu_indices(program.k)
        copies = np.where(i == j, 1.0, 2.0)  # of the pair (i, j) in a symmetric matrix
        M = np.diag(self.point.s[rows] / self.point.y[rows])
        every = np.arange(blocks.start, blocks.stop)
        batches = min(len(every), 1 + len(every) * len(i) ** 2 // _BATCH)
        for some in self.budget.watch(np.array_split(every, batches)):
            left, right = self.W[some][:, :, i], self.W[some][:, :, j]
            pairs = left[:, i] * right[:, j]  # [block, pair, pair]
            pairs += right[:, i] * left[:, j]
            places = program.place[some][:, i, j]  # [block, pair]: the row that it adds to
            weights = copies / program.ways[places]
            pairs *= weights[:, :, None] / 2
            pairs *= weights[:, None]
            own = places - rows.start
            entries = len(M) * own[:, :, None] + own[:, None]  # of M, counted row by row
            np.add.at(M.ravel(), entries.ravel(), pairs.ravel())
        return M

    def step(self, target: float, predictor: _Point | None) -> _Point:
        """The step towards μ = `target`, with the second-order terms of a predictor."""
        point, d = self.point, self.d
        wanted = (target - d**2)[:, :, None] * np.eye(self.program.k)  # the change in Q Z, scaled
        in_rows = target - point.s * point.y
        in_learner = target - point.x * point.z
        if predictor is not None:
            product = np.matmul(*self._scaled(predictor))
            wanted -= (product + product.mT) / 2
            in_rows -= predictor.s * predictor.y
            in_learner -= predictor.x * predictor.z
        Q = self.G @ (2 * wanted / (d[:, :, None] + d[:, None, :])) @ self.G.mT
        zero = [np.zeros_like(part) for part in (point.Z, point.y, point.z, point.lam)]
        step = _Point(Q, in_rows / point.y, in_learner / point.z, 0.0, *zero)
        for _ in self.budget.watch(range(1 + (_REFINEMENTS if point.gap < _ILL else 0))):
            step = step.moved(self._correction(point.moved(step, 1, 1)), 1, 1)
        return step._replace(Q=(step.Q + step.Q.mT) / 2)

    def _correction(self, end: _Point) -> _Point:
        """What makes `end` meet the linear equations, and leaves the linearised products alone."""
        program, point, size = self.program, self.point, len(end.x)
        residual = program.base + end.t - end.s - program.of_learner(end.x)
        residual -= program.of_squares(end.Q)
        pull = self._divided(residual)
        in_learner = end.z + program.totals.T @ end.lam - program.costs(end.y - pull)
        right = [in_learner, [end.y.sum() - 1 - pull.sum()], 1 - program.totals @ end.x]
        balanced = self.balance * np.concatenate(right)
        solution = self.balance * linalg.lu_solve(self.factorised, balanced, check_finite=False)
        x, t = solution[:size], solution[size]
        y = self._divided(program.of_learner(x) - t - residual)
        Z = program.moments(y)
        s, z = -point.s / point.y * y, -point.z / point.x * x
        return _Point(-self.W @ Z @ self.W, s, x, t, Z, y, z, -solution[size + 1 :])

    def _divided(self, vector: Floats) -> Floats:
        """``M⁻¹ vector``."""
        pieces = zip(self.roots, self.program.rows)
        parts = [linalg.lapack.dpotrs(root, vector[rows], lower=True)[0] for root, rows in pieces]
        return np.concatenate(parts)

    def _scaled(self, step: _Point) -> tuple[Floats, Floats]:
        return self.G_inverse @ step.Q @ self.G_inverse.mT, self.G.mT @ step.Z @ self.G

    def lengths(self, step: _Point) -> tuple[float, float]:
        """How much of a step, up to all of it, the program and its dual can each take."""
        point = self.point
        norms = np.sqrt(self.d[:, :, None] * self.d[:, None, :])
        in_Q, in_Z = (np.linalg.eigvalsh(part / norms).min() for part in self._scaled(step))
        primal = min(in_Q, (step.s / point.s).min(), (step.x / point.x).min())
        dual = min(in_Z, (step.y / point.y).min(), (step.z / point.z).min())
        return 1 / max(1.0, -primal), 1 / max(1.0, -dual)


def _cholesky(matrix: Floats, budget: Budget) -> Floats:
    """The lower factor of a matrix that is positive but for rounding. The matrix is changed."""
    diagonal = matrix.diagonal().copy()
    for nudge in budget.watch(_NUDGES):
        np.fill_diagonal(matrix, diagonal * (1 + nudge))
        root, failed = linalg.lapack.dpotrf(matrix.T, lower=True)
        if not failed:
            return root
    raise np.linalg.LinAlgError
