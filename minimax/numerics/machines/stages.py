"""The matrix game of one round, in each of many states of a machine.

Given what each state is worth a round later, the game in state s has the payoffs

    A[d, z] = increase(s, d, z) + later[successor(s, d, z)],

on the allowed outcomes. If none is allowed, the game is over, and the state is worth 0.

A play is a row of whole *weights*, in proportion to its probabilities. `later` has an entry for
each state, and then two more, which the successors UNLISTED = -2 and FORBIDDEN = -1 index.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpz

from minimax.base.arrays import Array, Bools, Exacts, Floats, Ints
from minimax.base.budget import Budget
from minimax.numerics.integers import ratio
from minimax.numerics.machines.machine import RegretMachine
from minimax.numerics.matrix_games.games import Games
from minimax.numerics.matrix_games.tableau import U, normalised, solve_games
from minimax.numerics.rounding import shares

MARKERS = 2  # the entries of `later` that follow the states'
_TOTAL = 2**52  # the sum of a play's weights in floats, so that each probability is a float
_BATCH_CELLS = 2**17  # payoffs that are made at once
# Seconds for each payoff, as measured on two and three experts.
_FLOAT_WORK, _EXACT_WORK = 1e-7, 2e-5


class Stage(NamedTuple):
    """Both players' plays in some states, and what they prove.

    The learner's play holds every allowed outcome to ``value + above``, and the adversary's forces
    ``value - below`` on every decision.
    """

    values: Array  # [state]
    learner: Array  # [state, decision]
    adversary: Array  # [state, outcome]; all 0 where the game is over
    above: float = 0.0
    below: float = 0.0


def batches(machine: RegretMachine, states: Ints, budget: Budget) -> Iterator[Ints]:
    size = max(1, _BATCH_CELLS // machine.loss.size)
    for first in range(0, len(states), size):
        budget.check()
        yield states[first : first + size]


def joined(stages: list[Stage]) -> Stage:
    values, learner, adversary, above, below = zip(*stages)
    arrays = map(np.concatenate, (values, learner, adversary))
    return Stage(*arrays, max(above), max(below))  # type: ignore[call-arg, arg-type]


class FloatStages:
    """Solves the games in floats, in units of ``machine.largest``, so no increase is above 1.

    States that share a matrix go to the kernel that walks over shared bases, and the others to the
    batched simplex method. Either only proposes plays, which are then rounded and bounded here.
    """

    def __init__(self, machine: RegretMachine, budget: Budget) -> None:
        self._machine, self._budget = machine, budget
        self._loss = ratio(machine.loss, machine.largest)
        self._kernel = None
        if machine.shared:
            self._kernel = Games(machine.loss.tolist(), machine.largest, budget)
            self._basis = np.zeros(len(machine.successor), dtype=np.intp)  # each state's last one

    def solve(self, states: Ints, later: Floats) -> Stage:
        parts = batches(self._machine, states, self._budget)
        return joined([self._solve_batch(part, later) for part in parts])

    def _solve_batch(self, states: Ints, later: Floats) -> Stage:
        """The rounding bound, for M at least 1 and at least every |w| and |A|, is as follows.

        `ratio` makes three roundings in each of `loss` and `extra`, which are at most 1, and the
        two sums make one each, so a payoff errs by 8 u M. The probabilities are exact and sum to
        1, so a mean of K payoffs adds K u M, and the difference of two means 2 u M. The margin is
        twice the total, which covers higher orders of u, underflow, and the rounding of the bounds.
        """
        machine = self._machine
        self._budget.spend(len(states) * machine.loss.size * _FLOAT_WORK)
        w = ratio(machine.extra[states], machine.largest) + later[machine.successor[states]]
        payoffs = self._loss + w  # [state, decision, outcome]
        allowed = machine.allowed(states)
        going: Bools = np.asarray(allowed.any(axis=1))
        allowed[~going] = True  # such a game is solved like the others, and then ignored

        if self._kernel is None:
            q, p, _, _ = solve_games(payoffs.transpose(1, 2, 0), self._budget, allowed.T)
        else:
            q, p = self._shared_plays(self._kernel, states, w[:, 0].T, allowed.T)
        learner, adversary = shares(q.T, _TOTAL), shares(p.T, _TOTAL)
        by_outcome = np.einsum("sdz,sd->sz", payoffs, learner / _TOTAL)
        upper = by_outcome.max(axis=1, where=allowed, initial=-np.inf) * going
        lower = np.einsum("sdz,sz->sd", payoffs, adversary / _TOTAL).min(axis=1) * going

        largest = 1 + float(np.abs(w).max())
        margin = 2 * (max(self._loss.shape) + 10) * U * largest
        gap = max(0.0, float((upper - lower).max()))
        return Stage(upper, learner, adversary * going[:, None], margin, gap + margin)

    def _shared_plays(
        self, kernel: Games, states: Ints, w: Floats, allowed: Bools
    ) -> tuple[Floats, Floats]:
        """``q[decision, state]`` and ``p[outcome, state]``, for ``w[outcome, state]``."""
        # Two losses differ by at most 2, so an outcome that is 3 below the best is never played.
        w = w - w.max(axis=0, where=allowed, initial=-np.inf)
        w = np.where(allowed, np.maximum(w, -3.0), -3.0)
        basis = self._basis[states]
        q, support, chances = kernel.plays(w, basis)
        self._basis[states] = basis
        p = np.zeros(w.shape)
        np.add.at(p, (support, np.arange(len(states))), chances)
        return q, normalised(p, allowed)


def exact_stage(machine: RegretMachine, states: Ints, later: Exacts, budget: Budget) -> Stage:
    """The games solved in rationals, in units. `later` and the values hold ``fmpq``."""
    decisions, outcomes = machine.loss.shape
    values = np.full(len(states), fmpq(0), dtype=object)
    learner = np.zeros((len(states), decisions), dtype=object)
    adversary = np.zeros((len(states), outcomes), dtype=object)
    for i, state in enumerate(states):
        allowed = machine.allowed(state)
        if not allowed.any():
            learner[i] = 1
            continue
        payoffs = machine.increases(state).astype(object) + later[machine.successor[state]]
        budget.spend(payoffs.size * _EXACT_WORK)
        values[i], q, p = solve_exactly(payoffs[:, allowed].tolist(), budget)
        learner[i], adversary[i, allowed] = _weights(q), _weights(p)
    return Stage(values, learner, adversary)


def solve_exactly(payoffs: list[list[fmpq]], budget: Budget) -> tuple[fmpq, list[fmpq], list[fmpq]]:
    """The value of a small game, and weights in proportion to both players' plays.

    This is the program of `minimax.numerics.matrix_games.tableau`, pivoted by Bland's rule, which
    cannot cycle. On a small game it takes a tenth of the time that setting up a general program
    would.

    >>> solve_exactly([[fmpq(0), fmpq(3)], [fmpq(1), fmpq(0)]], Budget())[0]
    3/4
    """
    decisions, outcomes = len(payoffs), len(payoffs[0])
    shift = 1 - min(map(min, payoffs))  # which makes the value positive
    rows = [[*(cell + shift for cell in column), fmpq(1)] for column in zip(*payoffs)]
    rows.append([fmpq(-1)] * decisions + [fmpq(0)])
    nonbasic, basic = list(range(decisions)), list(range(decisions, decisions + outcomes))
    while improving := [j for j in range(decisions) if rows[-1][j] < 0]:
        budget.check()
        j = min(improving, key=nonbasic.__getitem__)
        limits = [(row[-1] / row[j], basic[i], i) for i, row in enumerate(rows[:-1]) if row[j] > 0]
        _, _, i = min(limits)
        _pivot(rows, i, j)
        basic[i], nonbasic[j] = nonbasic[j], basic[i]

    weights = [fmpq(0)] * (decisions + outcomes)
    for variable, row in zip(basic, rows):
        if variable < decisions:
            weights[variable] = row[-1]
    for variable, cost in zip(nonbasic, rows[-1]):
        if variable >= decisions:
            weights[variable] = cost
    return 1 / rows[-1][-1] - shift, weights[:decisions], weights[decisions:]


def _pivot(rows: list[list[fmpq]], i: int, j: int) -> None:
    """Exchange row i's basic variable with column j's nonbasic one, in place."""
    pivot, rows[i][j] = rows[i][j], fmpq(1)
    rows[i] = [cell / pivot for cell in rows[i]]
    for k, row in enumerate(rows):
        if k != i and row[j]:
            factor, row[j] = row[j], fmpq(0)
            rows[k] = [cell - factor * step for cell, step in zip(row, rows[i])]


def _weights(play: list[fmpq]) -> list[int]:
    """The least whole numbers in this proportion."""
    total = sum(play)
    chances = [weight / total for weight in play]
    common = fmpz(1)
    for chance in chances:
        common = common.lcm(chance.q)
    return [int(chance.p * (common // chance.q)) for chance in chances]
