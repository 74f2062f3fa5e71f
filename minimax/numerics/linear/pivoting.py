"""The simplex method in exact arithmetic, from any basis.

The program is ``min cost · x`` subject to ``A x - slack = bounds``. A *basis* is one variable for
each row. The others are 0, which determines the basic ones. A variable's *reduced cost* is how
fast the objective moves as it rises from 0.

1. If a basic variable breaks its bound, the dual method pivots until none does. It needs reduced
   costs of the right sign, so those of the wrong sign are taken to be 0 meanwhile. That changes
   the objective, but not which points are feasible.
2. The primal method then pivots, with the true costs, until no variable improves the objective.

Both choose the variable that is furthest off. A basis can recur only while the objective stands
still, so after a long run of such pivots they choose the first variable instead. That is Bland's
rule, which cannot cycle.
"""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Sequence

from flint import fmpq

from minimax.base.budget import Budget
from minimax.numerics.linear import elimination
from minimax.numerics.linear.elimination import ADVICE, ZERO, Vector

# Pivots in a row without progress before Bland's rule takes over. Any number is right, and a large
# one is quicker, since that rule is slow and cycles are rare.
_PATIENCE = 300
_ONE = fmpq(1)


class Simplex:
    """Variable j < size is x[j], which is at least 0 unless it is free.

    Variable ``size + i`` is the slack of row i. It is at least 0, and *fixed* at 0 in an equation.
    """

    def __init__(
        self,
        size: int,
        cost: Vector,
        free: Collection[int],
        rows: Sequence[Vector],
        bounds: Vector,
        equal: Sequence[bool],
        budget: Budget,
    ) -> None:
        self.size, self.cost, self.free = size, cost, free
        self.rows, self.bounds, self.budget = rows, bounds, budget
        self.columns: list[Vector] = [{} for _ in range(size)]
        for i, row in enumerate(budget.watch(rows, ADVICE)):
            for j, entry in row.items():
                self.columns[j][i] = entry
        self.fixed = {size + i for i, is_equation in enumerate(equal) if is_equation}
        self.basic: set[int] = set()
        self.x: Vector = {}  # the values of the basic variables
        self.reduced: Vector = {}  # the reduced costs of the others

    def optimise(self, hint: Collection[int] = ()) -> bool:
        """Pivot to an optimum, from the basis `hint` if it is one. False if there is no optimum."""
        self.basic = set(hint)
        x = None
        if len(self.basic) == len(self.rows):
            with contextlib.suppress(elimination.Singular):
                x = self._basic_values(self.bounds)
        if x is None:
            self.basic = set(range(self.size, self.size + len(self.rows)))  # the slacks
            x = self._basic_values(self.bounds)
        self.x = x
        self.reduced = self._rates(self.cost)
        if self._infeasible():
            for variable in self._improving():
                del self.reduced[variable]
            if not self._dual():
                return False
            self.reduced = self._rates(self.cost)
        return self._primal()

    def _infeasible(self) -> list[int]:
        """The basic variables that break their bounds."""
        return [
            variable
            for variable, value in self.x.items()
            if (value < ZERO and variable not in self.free) or (value and variable in self.fixed)
        ]

    def _improving(self) -> list[int]:
        """The variables outside the basis that may move in a way that lowers the objective."""
        return [
            variable
            for variable, cost in self.reduced.items()
            if variable not in self.fixed and (cost < ZERO or (cost and variable in self.free))
        ]

    def _dual(self) -> bool:
        """Reach a feasible basis. False if there is none."""
        stalled = 0
        while wrong := self._infeasible():
            leaving = _choose(wrong, self.x, stalled)
            must_rise = self.x[leaving] < 0
            row = self._rates({leaving: _ONE})
            # Of the variables that can push it to 0, the cheapest keeps every reduced cost's sign.
            ratios = []
            for variable, rate in self.budget.watch(row.items(), ADVICE):
                helps = variable in self.free or (rate > 0) == must_rise
                if rate and helps and variable not in self.fixed:
                    ratios.append((abs(self.reduced.get(variable, ZERO) / rate), variable))
            if not ratios:
                return False
            price, entering = min(ratios)
            stalled = 0 if price else stalled + 1
            self._exchange(entering, leaving, self._direction(entering), row)
        return True

    def _primal(self) -> bool:
        """From a feasible basis, reach an optimal one. False if the objective is unbounded."""
        stalled = 0
        while better := self._improving():
            entering = _choose(better, self.reduced, stalled)
            rises = self.reduced[entering] < 0
            direction = self._direction(entering)
            # The basic variable that first meets its bound leaves.
            ratios = []
            for variable, rate in self.budget.watch(direction.items(), ADVICE):
                blocks = variable in self.fixed or (rate < 0) == rises
                if rate and blocks and variable not in self.free:
                    ratios.append((abs(self.x[variable] / rate), variable))
            if not ratios:
                return False
            length, leaving = min(ratios)
            stalled = 0 if length else stalled + 1
            self._exchange(entering, leaving, direction, self._rates({leaving: _ONE}))
        return True

    def _exchange(self, entering: int, leaving: int, direction: Vector, row: Vector) -> None:
        """One pivot. `direction` is that of `entering`, and `row` holds the rates of `leaving`."""
        length = -self.x.pop(leaving) / row[entering]
        for variable in self.budget.watch(self.x, ADVICE):
            self.x[variable] += length * direction[variable]
        self.x[entering] = length

        price = self.reduced.get(entering, ZERO) / row[entering]
        for variable, rate in self.budget.watch(row.items(), ADVICE):
            self.reduced[variable] = self.reduced.get(variable, ZERO) - price * rate
        del self.reduced[entering]
        self.reduced[leaving] = price

        self.basic.remove(leaving)
        self.basic.add(entering)

    def _direction(self, variable: int) -> Vector:
        """How fast each basic variable moves as this one rises from 0."""
        if variable >= self.size:
            return self._basic_values({variable - self.size: _ONE})
        return self._basic_values({i: -entry for i, entry in self.columns[variable].items()})

    def _basic_values(self, right: Vector) -> Vector:
        """The basic variables when ``A x - slack = right``. Only a hint can be `Singular`."""
        # The rows whose slack is 0 determine x, and x then determines the other slacks.
        system, sides, slacks = [], [], {}
        for i, row in enumerate(self.budget.watch(self.rows, ADVICE)):
            if self.size + i in self.basic:
                slacks[i] = -right.get(i, ZERO)
            else:
                system.append({j: entry for j, entry in row.items() if j in self.basic})
                sides.append(right.get(i, ZERO))
        x = elimination.solve(system, sides, self.budget)
        for j, value in x.items():
            if value:
                self.budget.check(advice=ADVICE)
                for i, entry in self.columns[j].items():
                    if i in slacks:
                        slacks[i] += entry * value
        return x | {self.size + i: slack for i, slack in slacks.items()}

    def _rates(self, weights: Vector) -> Vector:
        """How fast a weighted sum of the variables moves as each one outside the basis rises."""
        # Write the sum in terms of x alone.
        rates = {j: weight for j, weight in weights.items() if j < self.size}
        for variable, weight in weights.items():
            if variable >= self.size:
                self._add_row(rates, variable - self.size, weight)
        # Subtract the multiples of the tight rows, the duals, that cancel every basic x.
        inside = [j for j in self.basic if j < self.size]
        system = [
            {i: entry for i, entry in self.columns[j].items() if self.size + i not in self.basic}
            for j in self.budget.watch(inside, ADVICE)
        ]
        duals = elimination.solve(system, [rates.get(j, ZERO) for j in inside], self.budget)
        for i, dual in duals.items():
            if dual:
                self._add_row(rates, i, -dual)
        outside = {j: rate for j, rate in rates.items() if j not in self.basic}
        return outside | {self.size + i: dual for i, dual in duals.items()}

    def _add_row(self, total: Vector, i: int, factor: fmpq) -> None:
        self.budget.check(advice=ADVICE)
        for j, entry in self.rows[i].items():
            total[j] = total.get(j, ZERO) + factor * entry


def _choose(candidates: list[int], amounts: Vector, stalled: int) -> int:
    """The candidate that is furthest off or, after many pivots without progress, the first."""
    if stalled >= _PATIENCE:
        return min(candidates)
    return max(candidates, key=lambda variable: abs(amounts[variable]))
