"""Linear programs in rationals.

HiGHS proposes a basis, which is then solved exactly. The proposal may be wrong, for example where
entries differ by less than floats resolve, or there may be none. Exact pivots finish the job in
either case, so floats affect only the time that it takes.
"""

from __future__ import annotations

import functools
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from flint import fmpq
from scipy import sparse

from minimax.base.budget import Budget
from minimax.numerics.linear.elimination import ADVICE, Vector
from minimax.numerics.linear.highs import INF, FloatProgram, Option
from minimax.numerics.linear.pivoting import Simplex

Number = Fraction | int

# HiGHS's tolerances are absolute, so it needs numbers that are within about this factor of 1.
MODERATE = 1000
_LARGEST_BOUND = 10**15  # HiGHS takes 1e20 for infinity, and a float ends at 1e308
_BYTES_PER_ENTRY = 200  # a rational, held in a dictionary for its row and one for its column


@dataclass
class ExactProgram:
    """Minimise ``cost · x`` subject to rows ``entries · x >= bound`` or ``entries · x == bound``.

    There are `size` variables, each at least 0 unless it is free.
    """

    size: int
    cost: Mapping[int, Number]
    free: frozenset[int] = frozenset()
    rows: list[Mapping[int, Number]] = field(default_factory=list)
    bounds: list[Number] = field(default_factory=list)
    equal: list[bool] = field(default_factory=list)

    def add(self, entries: Mapping[int, Number], bound: Number, equal: bool = False) -> None:
        self.rows.append({j: value for j, value in entries.items() if value})
        self.bounds.append(bound)
        self.equal.append(equal)

    def floats(self, budget: Budget, *, rescale: bool = True, **options: Option) -> FloatProgram:
        """The same program for HiGHS, whatever the size of its numbers.

        A row or an objective that is not moderate is divided by its largest entry. That keeps the
        optimal bases, but scales the duals. Without `rescale`, the caller sees to the sizes.
        """
        values: list[float] = []
        lower = np.zeros(len(self.rows))
        for i, (row, bound) in enumerate(budget.watch(zip(self.rows, self.bounds), ADVICE)):
            scale = _scale(row.values()) if rescale else 1
            values += _divided(row.values(), scale)
            if bound:
                largest = _LARGEST_BOUND * scale
                lower[i] = max(-largest, min(bound, largest)) / scale
        columns = [j for row in self.rows for j in row]
        starts = np.cumsum([0, *map(len, self.rows)])
        matrix = sparse.csr_array((values, columns, starts), (len(self.rows), self.size))

        cost = np.zeros(self.size)
        scale = _scale(self.cost.values()) if rescale else 1
        cost[list(self.cost)] = _divided(self.cost.values(), scale)
        program = FloatProgram(budget, **options)
        program.add_columns(cost, [j in self.free for j in range(self.size)])
        program.add_rows(matrix, lower, np.where(self.equal, lower, INF))
        return program


def optimum(
    program: ExactProgram, budget: Budget, solver: str = "simplex"
) -> tuple[list[Fraction], list[Fraction]]:
    """`solve` for a program that is known to have an optimum, as that of a finite game has."""
    solution = solve(program, budget, solver)
    if solution is None:
        raise ArithmeticError("A linear program that must have an optimum has none.")
    return solution


def solve(
    program: ExactProgram, budget: Budget, solver: str = "simplex"
) -> tuple[list[Fraction], list[Fraction]] | None:
    """An optimal x and the rows' duals. ``None`` proves that there is no optimum.

    `solver` is the method by which HiGHS looks for a first basis.
    """
    entries = sum(map(len, program.rows))
    budget.require(entries, "entries in a linear program", _BYTES_PER_ENTRY, ADVICE)
    hint = _proposed_basis(program, budget, solver)
    simplex = Simplex(
        program.size,
        _rationals(program.cost),
        program.free,
        [_rationals(row) for row in budget.watch(program.rows, ADVICE)],
        _rationals(dict(enumerate(program.bounds))),
        program.equal,
        budget,
    )
    if not simplex.optimise(hint):
        return None
    # A row's dual is the reduced cost of its slack.
    slacks = range(program.size, program.size + len(program.rows))
    x = _fractions(simplex.x, range(program.size), budget)
    return x, _fractions(simplex.reduced, slacks, budget)


def _proposed_basis(program: ExactProgram, budget: Budget, solver: str) -> list[int]:
    rough = program.floats(budget)
    if rough.solve(solver) is None:
        return []
    columns, slacks = rough.basis()
    return [variable for variable, is_basic in enumerate(columns + slacks) if is_basic]


def _scale(values: Collection[Number]) -> Number:
    """What to divide these numbers by, to make the largest moderate."""
    if not values:
        return 1
    largest = max(max(values), -min(values))
    if largest > MODERATE or 0 < largest * MODERATE < 1:
        return largest
    return 1


def _divided(values: Iterable[Number], scale: Number) -> list[float]:
    if scale == 1:
        return list(map(float, values))
    # Python divides integers of any length to the nearest float, with no fraction to reduce.
    top, bottom = scale.numerator, scale.denominator
    return [(value.numerator * bottom) / (value.denominator * top) for value in values]


# A program repeats a few small numbers, and FLINT is slow to make each anew.
_rational = functools.lru_cache(maxsize=1024)(fmpq)


def _rationals(vector: Mapping[int, Number]) -> Vector:
    return {j: _rational(value.numerator, value.denominator) for j, value in vector.items()}


def _fractions(vector: Vector, positions: range, budget: Budget) -> list[Fraction]:
    result = [Fraction(0)] * len(positions)
    for position, value in budget.watch(vector.items(), ADVICE):
        if value and position in positions:
            result[position - positions.start] = Fraction(int(value.p), int(value.q))
    return result
