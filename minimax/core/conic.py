"""Expressions in floats, and as conic programs for Clarabel. Everything here is only a hint.

A conic solver resolves about twelve digits of numbers near 1. So the decision is written in a
`Frame` in which the set has size 1, and each auxiliary variable and each row is scaled to match.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import clarabel
import numpy as np
from scipy import sparse

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.core.expressions import Expression, Term

Affine = dict[int, float]  # coefficients by variable, with the constant at `_CONSTANT`
Cone = object  # one of Clarabel's cone classes, which share no base

BADLY_SCALED = "A convex program is too badly scaled to bound. Rescale the losses or the set."
BOLD = 0.99  # Clarabel's own step, as a share of the way to the cone's boundary

_CONSTANT = -1
_ONE: Affine = {_CONSTANT: 1.0}
_ORDINARY = 64  # Clarabel's own equilibration copes with sizes within this factor of 1
_TOLERANCE = 1e-12  # about the best that it reaches in floats
_LARGEST_EXPONENT = 600  # exp overflows at 710
_LEAST_ARGUMENT = 1e-14  # a logarithm is cut off here, where a hint is no better than noise
_QUICK = 5_000  # a program with fewer entries takes milliseconds, and needs no thread
# The work of a solve, in seconds, and that for each entry in each step: see `Budget.spend`.
_SOLVE_WORK = 2e-4
_ENTRY_WORK = 3e-7


def unit_of(size: float) -> float:
    """What to divide by to bring a size near 1: a power of 2, and 1 for an ordinary size or 0."""
    if size == 0 or 1 / _ORDINARY <= size <= _ORDINARY:
        return 1.0
    return math.ldexp(1, math.frexp(size)[1])


def floats(expression: Expression, points: Floats) -> Floats:
    """The values at the rows of `points`. They are kept finite, for the sake of searches."""
    result = points @ np.array(expression.linear, dtype=float) + float(expression.constant)
    for term in expression.terms:
        parts = np.array([floats(part, points) for part in term.arguments])  # [argument, point]
        result += float(term.weight) * _FLOAT_ATOMS[term.atom](parts)
    return result


_FLOAT_ATOMS: dict[str, Callable[[Floats], Floats]] = {
    "square": lambda parts: parts[0] ** 2,
    "max": lambda parts: parts.max(axis=0),
    "norm": lambda parts: np.sqrt((parts**2).sum(axis=0)),
    "log": lambda parts: np.log(np.maximum(parts[0], _LEAST_ARGUMENT)),
    "exp": lambda parts: np.exp(np.minimum(parts[0], _LARGEST_EXPONENT)),
    "logistic": lambda parts: np.logaddexp(0, parts[0]),
}


@dataclass(frozen=True)
class Frame:
    """Coordinates u for the decision ``w = origin + sizes * u``."""

    origin: Floats
    sizes: Floats

    def points(self, variables: Floats) -> Floats:
        """The decisions that a solver's variables stand for. Those run along the last axis."""
        return self.origin + self.sizes * variables[..., : len(self.sizes)]


class Block:
    """A point u that meets the constraints, followed by auxiliary variables, `size` in all.

    The constraints are that ``bounds - matrix @ x`` lies in the `cones`. Then ``heights @ x +
    offsets`` bounds each of `functions` from above, and can equal it.
    """

    def __init__(
        self,
        frame: Frame,
        functions: Sequence[Expression],
        inequalities: Sequence[Expression],
        equalities: Sequence[Expression],
        budget: Budget,
    ) -> None:
        self.frame = frame
        self.size = len(frame.sizes)
        self.cones: list[Cone] = []
        self._rows: list[Affine] = []
        self._origin = frame.origin.tolist()
        self._sizes = frame.sizes.tolist()

        heights = [self._affine(function) for function in budget.watch(functions)]
        if inequalities:
            slacks = [_combined((-1, self._affine(g))) for g in budget.watch(inequalities)]
            self._require_nonnegative(slacks)
        if equalities:
            self._rows += [_normalised(self._affine(g)) for g in budget.watch(equalities)]
            self.cones.append(clarabel.ZeroConeT(len(equalities)))

        coefficients, self.offsets = self._stacked(heights)
        self.heights: Floats = coefficients.toarray()  # [function, variable]
        coefficients, self.bounds = self._stacked(self._rows)
        self.matrix = -coefficients

    def _stacked(self, rows: list[Affine]) -> tuple[sparse.csc_array, Floats]:
        """The rows' coefficients, and their constants."""
        places = [(i, j) for i, row in enumerate(rows) for j in row if j != _CONSTANT]
        entries = np.array([rows[i][j] for i, j in places], dtype=float)
        indices = tuple(np.array(places, dtype=int).reshape(-1, 2).T)
        matrix = sparse.csc_array((entries, indices), shape=(len(rows), self.size))
        return matrix, np.array([_constant(row) for row in rows])

    def _fresh(self) -> Affine:
        self.size += 1
        return {self.size - 1: 1.0}

    def _require_nonnegative(self, rows: list[Affine]) -> None:
        self._rows += map(_normalised, rows)
        self.cones.append(clarabel.NonnegativeConeT(len(rows)))

    def _require_norm(self, length: Affine, vector: list[Affine]) -> None:
        """``|vector| <= length``."""
        self._rows += [length, *vector]
        self.cones.append(clarabel.SecondOrderConeT(1 + len(vector)))

    def _require_exp(self, exponent: Affine, bound: Affine) -> None:
        """``exp(exponent) <= bound``."""
        self._rows += [exponent, _ONE, bound]
        self.cones.append(clarabel.ExponentialConeT())

    def _affine(self, expression: Expression) -> Affine:
        own: Affine = {}
        constant = expression.constant
        for j, rate in enumerate(expression.linear):
            if rate:
                own[j] = float(rate) * self._sizes[j]
                if self._origin[j]:  # added exactly, since it may cancel most of the constant
                    constant += rate * Fraction(self._origin[j])
        own[_CONSTANT] = float(constant)
        terms = [(float(term.weight), self._term(term)) for term in expression.terms]
        return _combined((1, own), *terms)

    def _term(self, term: Term) -> Affine:
        """A bound on the term's atom, by a new variable t: from above, but for a logarithm."""
        parts = [self._affine(part) for part in term.arguments]
        if all(set(part) == {_CONSTANT} for part in parts):
            # A constant may bend either way, so a one-sided bound would not do.
            constants = np.array([[_constant(part)] for part in parts])
            return {_CONSTANT: float(_FLOAT_ATOMS[term.atom](constants)[0])}
        t = self._fresh()
        x = parts[0]
        match term.atom:
            case "square":  # y^2 <= t is the same as |(t - 1, 2 y)| <= t + 1
                size = _reach(x) or 1.0
                self._require_norm(t | _ONE, [t | {_CONSTANT: -1.0}, _combined((2 / size, x))])
                return _combined((size * size, t))
            case "norm":
                size = unit_of(max(map(_reach, parts)))
                self._require_norm(t, [_combined((1 / size, part)) for part in parts])
                return _combined((size, t))
            case "max":
                size = unit_of(max(_reach(part | {_CONSTANT: 0.0}) for part in parts))
                top = _combined((size, t), (max(map(_constant, parts)), _ONE))
                self._require_nonnegative([_combined((1, top), (-1, part)) for part in parts])
                return top
            case "exp":
                size = unit_of(math.exp(np.clip(_constant(x), 0, _LARGEST_EXPONENT)))
                self._require_exp(_combined((1, x), (-math.log(size), _ONE)), t)
                return _combined((size, t))
            case "log":
                size = unit_of(_reach(x))
                self._require_exp(t, _combined((1 / size, x)))
                return t | {_CONSTANT: math.log(size)}
        share = self._fresh()  # logistic: exp(-t) + exp(x - t) <= 1
        self._require_exp(_combined((-1, t)), share)
        self._require_exp(_combined((1, x), (-1, t)), _combined((1, _ONE), (-1, share)))
        return t


def _combined(*parts: tuple[float, Affine]) -> Affine:
    result: Affine = {}
    for weight, part in parts:
        for j, value in part.items():
            result[j] = result.get(j, 0.0) + weight * value
    return result


def _constant(row: Affine) -> float:
    return row.get(_CONSTANT, 0.0)


def _reach(row: Affine) -> float:
    """How large it gets while every variable is at most 1 in size."""
    return sum(map(abs, row.values()))


def _normalised(row: Affine) -> Affine:
    return _combined((1 / unit_of(max(map(abs, row.values()))), row))


class Answer(NamedTuple):
    variables: Floats
    status: str
    raw: clarabel.DefaultSolution

    @property
    def error(self) -> float:
        """The largest of the duality gap and the two residuals."""
        return max(abs(self.raw.obj_val - self.raw.obj_val_dual), self.raw.r_prim, self.raw.r_dual)


class Solver:
    """Minimises ``cost · x + curvatures · x^2 / 2``, with ``bounds - matrix @ x`` in the cones."""

    def __init__(
        self,
        matrix: sparse.sparray,
        bounds: Floats,
        cones: list[Cone],
        budget: Budget,
        curvatures: Floats | float = 0.0,
    ) -> None:
        self.matrix = sparse.csc_matrix(matrix)
        self.bounds = bounds
        self.cones = cones
        if not (np.isfinite(self.matrix.data).all() and np.isfinite(bounds).all()):
            raise LimitError(BADLY_SCALED)
        self._quadratic = sparse.csc_matrix(sparse.diags(np.ones(matrix.shape[1]) * curvatures))
        self._budget = budget
        self._settings = clarabel.DefaultSettings()
        self._settings.tol_gap_abs = self._settings.tol_gap_rel = _TOLERANCE
        self._settings.tol_feas = _TOLERANCE
        self._settings.verbose = False
        self._settings.max_threads = 1

    @classmethod
    def of(cls, block: Block, budget: Budget, curvatures: Floats | float = 0.0) -> Solver:
        return cls(block.matrix, block.bounds, block.cones, budget, curvatures)

    @classmethod
    def of_maximum(
        cls,
        block: Block,
        copies: int,
        cuts: Floats | sparse.sparray,
        bounds: Floats,
        budget: Budget,
    ) -> Solver:
        """Copies of a block and a last variable t, with ``cuts @ x - t <= bounds`` as last rows."""
        blocks = sparse.kron(sparse.eye(copies), block.matrix)
        minus_t = -np.ones((len(bounds), 1))
        matrix = sparse.bmat([[blocks, None], [sparse.csc_array(cuts), minus_t]])
        cones = [*block.cones * copies, clarabel.NonnegativeConeT(len(bounds))]
        return cls(matrix, np.concatenate([np.tile(block.bounds, copies), bounds]), cones, budget)

    def solve(self, cost: Floats, bounds: Floats | None = None, step: float = BOLD) -> Answer:
        """Solve the program. A smaller `step` is slower, but may succeed if a bold one stalls."""
        self._budget.check()
        if bounds is None:
            bounds = self.bounds
        self._settings.max_step_fraction = step
        # This also ends a solve that was left behind in its thread.
        self._settings.time_limit = max(0.0, self._budget.seconds_left) + 0.1
        data = (self._quadratic, cost, self.matrix, bounds, self.cones, self._settings)
        if self.matrix.nnz < _QUICK:
            solution = _run(*data)
        else:
            solution = self._budget.wait_for(functools.partial(_run, *data))
        self._budget.spend(_SOLVE_WORK + _ENTRY_WORK * self.matrix.nnz * solution.iterations)
        return Answer(np.array(solution.x), str(solution.status), solution)


def _run(*data: object) -> clarabel.DefaultSolution:
    return clarabel.DefaultSolver(*data).solve()
