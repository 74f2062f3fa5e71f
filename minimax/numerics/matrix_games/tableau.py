"""Many matrix games at once, each with a matrix of its own, by the simplex method in floats.

A game is ``min_q max_z q · A[:, z]``. Once its entries are moved into [1, 2], its value v is
positive, and ``x = q / v`` solves

    max  sum x    subject to    x · A[:, z] <= 1  for every z,    x >= 0,

whose dual solution is ``p / v``. The point x = 0 is feasible, so there is no first phase. All games
pivot in step, and each leaves the batch when it is finished.

Nothing rests on the pivots. Any q bounds the value from above, and any p from below, so a bad pivot
costs width and never correctness. Every array has the game as its last axis.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Bools, Floats, Ints
from minimax.base.budget import Budget

U = 2.0**-53  # the relative error of one float operation

_BATCH_CELLS = 2**16  # tableau entries that are pivoted at once: few enough to stay in the cache
_LARGEST_PAYOFF = 2.0**1000  # far enough from 2^1024 that no sum or difference here overflows
_UNDERFLOW = 2.0**-1000  # more than 2^-1074 for each term of any sum that fits in memory
_LEAST_GAIN = 2.0**-47  # a smaller reduced cost is taken for the noise of a few pivots
LEAST_PIVOT = 2.0**-36  # dividing by a smaller entry would magnify that noise too much
_TIE_BREAK = 2.0**-50  # added to each constant in the ratio test, so the largest pivot wins a tie
_PIVOTS_PER_VARIABLE = 10  # one is typical, so a game that takes more is cycling


class Solutions(NamedTuple):
    """Both players' plays, and the bounds that they prove.

    No weight is negative. ``q / sum(q)``, taken exactly, holds every allowed outcome to `upper`,
    and ``p / sum(p)`` forces `lower` on every decision. Both sums are 1 but for rounding.
    """

    q: Floats  # [decision, game]
    p: Floats  # [outcome, game]: 0 where the outcome is not allowed
    lower: Floats  # [game]
    upper: Floats  # [game]


def solve_games(payoffs: Floats, budget: Budget, allowed: Bools | None = None) -> Solutions:
    """Solve the games ``payoffs[decision, outcome, game]``, in which the decision minimises.

    The bounds hold for these very floats. If the payoffs err by e, widen the bounds by e. With
    ``allowed[outcome, game]``, the payoffs of other outcomes are ignored, and each game must allow
    at least one. The memory that is needed is about twice that of `payoffs`.

    >>> pennies = np.array([[1.0, 0.0], [0.0, 3.0]])[:, :, None]
    >>> q, p, lower, upper = solve_games(pennies, Budget())
    >>> q[:, 0].round(9).tolist(), bool(lower[0] < 3 / 4 < upper[0] < lower[0] + 1e-13)
    ([0.75, 0.25], True)
    """
    decisions, outcomes, count = payoffs.shape
    if allowed is None:
        allowed = np.ones((outcomes, count), dtype=bool)
    if not allowed.any(axis=0).all():
        raise ValueError("A game allows no outcome.")

    found = Solutions(
        np.empty((decisions, count)), np.empty((outcomes, count)), np.empty(count), np.empty(count)
    )
    batch = max(1, _BATCH_CELLS // ((decisions + 1) * (outcomes + 1)))
    for start in range(0, count, batch):
        games = np.s_[..., start : start + batch]
        matrices = np.where(allowed[games], payoffs[games], 0.0)
        if not np.abs(matrices).max() <= _LARGEST_PAYOFF:  # which NaN fails too
            raise FloatingPointError("A payoff is too large for floats, or is not a number.")
        weights = _optimal_weights(_first_tableau(matrices, allowed[games]), budget)
        solved = _proved(matrices, allowed[games], weights[:decisions], weights[decisions:])
        for whole, part in zip(found, solved):
            whole[games] = part
    return found


def _first_tableau(payoffs: Floats, allowed: Bools) -> Floats:
    """``[row, column, game]``, with ``basic[i] = T[i, -1] - sum_j T[i, j] * nonbasic[j]``.

    The outcomes' slacks are basic, and the last row is the objective. An outcome that is not
    allowed has the constraint ``0 <= 1``, which never binds.
    """
    decisions, outcomes, count = payoffs.shape
    least = payoffs.min(axis=(0, 1), where=allowed, initial=np.inf)
    spread = payoffs.max(axis=(0, 1), where=allowed, initial=-np.inf) - least
    spread[spread == 0] = 1
    above_least = (payoffs - least) * allowed

    tableau = np.empty((outcomes + 1, decisions + 1, count))
    tableau[:-1, :-1] = (above_least / spread + allowed).transpose(1, 0, 2)
    tableau[:-1, -1] = 1
    tableau[-1, :-1] = -1
    tableau[-1, -1] = 0
    return tableau


def _optimal_weights(tableau: Floats, budget: Budget) -> Floats:
    """``[variable, game]``: x, and then the dual weight of each outcome."""
    outcomes, decisions, count = len(tableau) - 1, tableau.shape[1] - 1, tableau.shape[2]
    variables = decisions + outcomes
    weights = np.zeros((variables, count))
    games = np.arange(count)  # those that are still in the tableau
    nonbasic = np.repeat(np.arange(decisions)[:, None], count, axis=1)  # [column, game]
    basic = np.repeat(np.arange(decisions, variables)[:, None], count, axis=1)  # [row, game]

    for pivots_left in reversed(range(_PIVOTS_PER_VARIABLE * variables)):
        budget.check()
        costs = tableau[-1, :-1]
        entering = costs.argmin(axis=0)
        column = tableau[:, entering, np.arange(len(games))]  # [row, game]
        going = (column[-1] < -_LEAST_GAIN) & (column[:-1].max(axis=0) > LEAST_PIVOT)
        going &= pivots_left > 0
        if not going.all():
            done = np.flatnonzero(~going)
            # A basic x has its row's constant, and a nonbasic slack has its cost as a dual weight.
            rows, columns = basic[:, done], nonbasic[:, done]
            weights[rows, games[done]] = tableau[:-1, -1, done] * (rows < decisions)
            weights[columns, games[done]] = costs[:, done] * (columns >= decisions)
            if len(done) == len(games):
                break
            tableau, column, entering, basic, nonbasic, games = (
                array.compress(going, axis=-1)
                for array in (tableau, column, entering, basic, nonbasic, games)
            )

        leaving = ratio_test(tableau[:-1, -1], column[:-1])
        _pivot(tableau, leaving, entering, column)
        each = np.arange(len(games))
        left = basic[leaving, each]
        basic[leaving, each] = nonbasic[entering, each]
        nonbasic[entering, each] = left
    return weights


def ratio_test(constants: Floats, column: Floats) -> Ints:
    """``[game]``: the row that first reaches 0 along ``constants - step * column``."""
    limiting = column > LEAST_PIVOT
    steps = (np.maximum(constants, 0.0) + _TIE_BREAK) / np.maximum(column, LEAST_PIVOT)
    return np.where(limiting, steps, np.inf).argmin(axis=0)


def _pivot(tableau: Floats, leaving: Ints, entering: Ints, column: Floats) -> None:
    """Exchange a basic and a nonbasic variable in each game. `column` is the entering one's."""
    each = np.arange(len(leaving))
    # The leaving variable takes over the column, and so far it occurs in its own row only.
    tableau[:, entering, each] = 0
    tableau[leaving, entering, each] = 1
    eliminate(tableau, leaving, column)


def eliminate(tableau: Floats, leaving: Ints, column: Floats) -> None:
    """In place, the row operations that would leave `column` with just a 1, in the leaving row."""
    each = np.arange(len(leaving))
    row = tableau[leaving, :, each] / column[leaving, each][:, None]  # [game, column]
    tableau -= column[:, None] * np.ascontiguousarray(row.T)
    tableau[leaving, :, each] = row


def _proved(payoffs: Floats, allowed: Bools, x: Floats, y: Floats) -> Solutions:
    """The plays that any weights give, and their bounds.

    Let a play have K weights, and let M be the game's largest absolute payoff. `normalised` makes
    their sum 1 within K u, so dividing by that sum exactly would move an expected payoff by at most
    K u M. Computing the payoff errs by K u M too, in any order, and adding the margin by u M. The
    margin is twice the total, which covers higher orders of u and its own rounding. A result that
    underflows errs by 2^-1074, which is far below `_UNDERFLOW` and u. Nothing overflows.
    """
    decisions, outcomes, _ = payoffs.shape
    q = normalised(x)
    p = normalised(y, allowed)
    largest = np.abs(payoffs).max(axis=(0, 1))

    def margin(terms: int) -> Floats:
        return (4 * terms + 2) * U * largest + _UNDERFLOW

    worst = np.einsum("dzg,dg->zg", payoffs, q).max(axis=0, where=allowed, initial=-np.inf)
    best = np.einsum("dzg,zg->dg", payoffs, p).min(axis=0)
    return Solutions(q, p, best - margin(outcomes), worst + margin(decisions))


def normalised(weights: Floats, allowed: Bools | bool = True) -> Floats:
    """``[choice, game]``: any floats as a play on the allowed choices.

    No true weight is above 1, so larger ones are cut, and negative ones and NaN count as 0. If
    nothing is left, the play is uniform. The sum of K weights errs by K - 1 roundings and each
    division by one, so the exact sum of a play is within K u of 1.
    """
    weights = np.where(allowed & (weights > 0), np.minimum(weights, 1.0), 0.0)
    weights += allowed & (weights.max(axis=0) == 0)
    return weights / weights.sum(axis=0)
