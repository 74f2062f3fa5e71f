"""The games of `games`, by the revised simplex method in floats, for a table with too many bases.

With 7 or 8 experts hardly any basis is met twice, so each game keeps the inverse of its own. The
table is still shared, so one matrix product prices every outcome of every game, and a pivot changes
only that small inverse, where `tableau` would change a copy of the whole table. The program is

    max  h + p · w    subject to    a[d] · p - h - slack[d] = 0,    sum p = 1,    p, slack >= 0.

Most of its vertices are degenerate. So the ratio test sees tiny unequal numbers in place of the
zeros on the right, and the method does not stall. Nothing rests on the pivots: `plays` bounds
whatever they give.
"""

from __future__ import annotations

import numpy as np

from minimax.base.arrays import Array, Floats, Ints
from minimax.base.budget import Budget
from minimax.numerics.matrix_games.plays import Plays
from minimax.numerics.matrix_games.tableau import LEAST_PIVOT, U, eliminate, ratio_test

_BATCH_CELLS = 2**17  # of the largest array in a pivot: few enough to stay in the cache
_PERTURBATION = 2.0**-36  # far above the noise of the pivots, and far below a true weight
_LEAST_GAIN = 2.0**-46  # times the largest payoff: a smaller residual is taken for noise
_PIVOTS_PER_ROW = 40  # two or three are typical, so a game that takes more is lost in noise
_PRICES = -1  # the row of an inverse that holds the dual solution, which is (-q, v)
_EXACT, _PERTURBED = -2, -1  # its columns that hold the basic variables' values


class Revised:
    """Stands in for `Games` in floats. The variables are numbered: p, and then the slacks.

    Since h is always basic, its row of each inverse is given over to the objective. A last column
    is added, which is the inverse times the perturbed right-hand side.
    """

    def __init__(self, table: Floats, budget: Budget) -> None:
        """``table[decision, outcome]`` is as `Plays.bounds` needs it."""
        rows, columns = table.shape
        self.table = table
        self.budget = budget
        self.batch = max(1, _BATCH_CELLS // max(rows + columns, (rows + 2) ** 2))
        self._constraints = np.zeros((rows + 1, columns + rows))  # [equation, variable]
        self._constraints[:rows] = np.hstack([table, -np.eye(rows)])
        self._constraints[rows, :columns] = 1

        shifts = np.random.default_rng(0).uniform(0, _PERTURBATION, size=(rows,))
        self._perturbed = np.append(shifts, 1)
        self._tight = (table - shifts[:, None]).argmin(axis=0)  # [outcome]: the row that bounds h

    def solve(self, w: Floats, basis: Ints) -> tuple[Floats, float]:
        """The values, and a proved bound on their error, as in `Games.solve`."""
        lower, upper = self.plays(w, basis).bounds(self.table, w)
        # The bounds allow for the roundings here. The rest is room for a proof to round its plays.
        room = 16 * (len(self.table) + 6) * U * (2 + float(np.abs(w).max()))
        return (lower + upper) / 2, float((upper - lower).max()) / 2 + room

    def plays(self, w: Floats, basis: Ints) -> Plays:
        """Plays that are optimal but for rounding. `basis` is not used: each game starts afresh."""
        columns = len(w)
        inverse, basic = self._optimised(w, *self._start(w))
        p = inverse[:_PRICES, _EXACT] * (basic < columns)
        return Plays.near(-inverse[_PRICES, :_EXACT], np.minimum(basic, columns - 1), p)

    def _start(self, w: Floats) -> tuple[Array, Array]:
        """``inverse[row, column, game]`` and ``basic[row, game]``, for the best single outcome."""
        rows, columns = self.table.shape
        each = np.arange(w.shape[1])
        outcome = (w + self.table.min(axis=0)[:, None]).argmax(axis=0)
        tight = self._tight[outcome]
        basic = np.repeat(columns + np.arange(rows)[:, None], len(each), axis=1)
        basic[tight, each] = outcome

        matrices = np.zeros((len(each), rows + 1, rows + 1))  # [game, equation, basic variable]
        matrices[:, :, :-1] = self._constraints[:, basic].transpose(2, 0, 1)
        matrices[:, :rows, -1] = -1  # the column of h
        inverse = np.linalg.inv(matrices)  # each determinant is 1 or -1
        inverse[:, _PRICES] += w[outcome, each][:, None] * inverse[each, tight]
        inverse = np.concatenate([inverse, (inverse @ self._perturbed)[:, :, None]], axis=2)
        return np.ascontiguousarray(inverse.transpose(1, 2, 0)), basic

    def _optimised(self, w: Floats, inverse: Floats, basic: Ints) -> tuple[Array, Array]:
        """Each game's inverse and basic variables at the end of its walk."""
        rows, columns = self.table.shape
        games = np.arange(w.shape[1])  # those that are still walking
        gains = np.zeros((len(games), columns + rows))  # [game, variable]: the objective
        gains[:, :columns] = w.T
        least_gain = _LEAST_GAIN * (1 + np.abs(w).max())
        final_inverse, final_basic = np.empty_like(inverse), np.empty_like(basic)

        for pivots_left in reversed(range(_PIVOTS_PER_ROW * rows)):
            self.budget.check()
            residuals = inverse[_PRICES, :_PERTURBED].T @ self._constraints  # [game, variable]
            np.subtract(gains, residuals, out=residuals)
            entering = residuals.argmax(axis=1)
            coefficients = self._constraints.take(entering, axis=1)  # [equation, game]
            column = np.einsum("reg,eg->rg", inverse[:, :_PERTURBED], coefficients)
            column[_PRICES] = -residuals[np.arange(len(games)), entering]

            going = (column[_PRICES] < -least_gain) & (column[:_PRICES].max(axis=0) > LEAST_PIVOT)
            going &= pivots_left > 0
            if not going.all():
                done = np.flatnonzero(~going)
                final_inverse[..., games[done]] = inverse[..., done]
                final_basic[:, games[done]] = basic[:, done]
                if len(done) == len(games):
                    break
                gains = gains.compress(going, axis=0)
                inverse, column, entering, basic, games = (
                    array.compress(going, axis=-1)
                    for array in (inverse, column, entering, basic, games)
                )

            leaving = ratio_test(inverse[:_PRICES, _PERTURBED], column[:_PRICES])
            eliminate(inverse, leaving, column)
            basic[leaving, np.arange(len(games))] = entering
        return final_inverse, final_basic
