"""Thousands of matrix games at once, which share a table `a` and differ in a vector w.

Each game is ``min_q max_z (q · a[:, z] + w[z])``. Seen from the adversary it is the linear program

    max  h + p · w    subject to    h <= a[d] · p  for every d,    p in the simplex,

in which only the objective depends on w. So all games walk over the same `Bases`, and the simplex
method is a table look-up. A basis gives the learner's q and the value v, and it is optimal when no
*residual*, ``q · a[:, z] + w[z] - v`` or ``-q[d]``, is positive.

Floats pivot only where a residual is above its rounding bound, its *noise*, so they never cycle.
Exact solving then settles the residuals within the noise of zero: modulo 2^64 where they are small
enough for this to be exact, and in Python integers otherwise.

In the rounding bounds, u = 2^-53, the table has R rows, and a basis has S slots. Floats work on the
table divided by its size, so ``|a| <= 1``, and `scale` is at least 1 and at least every ``|w[z]|``.
Each bound is derived to first order in u, and then has a factor of 1.5 or more to spare. That
covers the higher orders, the rounding of the bound itself, and underflow, which costs an entry or
a product 2^-1074 where a rounding is allowed 2^-53. Nothing overflows: the duals are at most 2^300,
and w is at most a few times the number of rounds.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Bools, Exacts, Floats, Ints
from minimax.base.budget import Budget
from minimax.numerics.integers import INT64_SAFE, Short, integers, pieces, ratio, wrapped
from minimax.numerics.matrix_games.bases import ADVICE, UNKNOWN, Bases
from minimax.numerics.matrix_games.plays import Plays
from minimax.numerics.matrix_games.tableau import U
from minimax.numerics.matrix_games.values import Payoffs

VALUE = -1  # the row of (q, v) that holds the value
ALL = slice(None)  # all of its rows

# A batch's matrix products stay in the cache, and on one thread, at about this many terms.
_BATCH_TERMS = 2**18
_LARGEST_BATCH = 8192
_SMALLEST_BATCH = 16  # below this, NumPy's overhead outweighs the cache,
_MOST_TERMS = 2**22  # unless the table is so large that a batch would delay a check of the limits


class _Prices(NamedTuple):
    """What the bases of some games give."""

    duals: Array  # [q and then v, game]
    residuals: Array  # [variable, game]
    largest: Array  # [game]: the largest residual
    noise: Array | int  # [game]: a residual above this is surely positive

    @classmethod
    def of(cls, duals: Array, residuals: Array, noise: Floats | int = 0) -> _Prices:
        return cls(duals, residuals, np.maximum.reduce(residuals), noise)


_Pricing = Callable[[Array], _Prices]  # of some games of a batch, at their present bases


class Games:
    """Solves batches of games. Arrays have a column for each game. `basis` is updated in place."""

    def __init__(self, table: Sequence[Sequence[int]], size: int, budget: Budget) -> None:
        """`size` is at least 1, and at least every entry's absolute value."""
        self.bases = Bases(table, size, budget)
        self.size = size
        self.budget = budget
        self.rows = len(table)
        self.columns = len(table[0])

        budget.check(advice=ADVICE)
        entries = integers(table)
        # [outcome, q and then v]: the map from (q, v) to an outcome's residual, but for its w.
        self._exact = _with_value_column(entries)
        self._wrapped = wrapped(self._exact)
        self.table = ratio(entries, size)  # [decision, outcome]
        self._float = _with_value_column(self.table)

        # [q and then v, 1]: what floats are divided by. A size past the limit is never used here.
        self._units = np.ones((self.rows + 1, 1))
        self._units[VALUE] = min(size, Short.LIMIT)

        terms = (self.columns + self.bases.slots) * (self.rows + 1)  # in pricing one game
        self.batch = min(_LARGEST_BATCH, max(_SMALLEST_BATCH, _BATCH_TERMS // terms))
        self.batch = max(1, min(self.batch, _MOST_TERMS // terms))

        # The noise of a basis with norm N >= 1 is ``_noise * N * scale``. In units of u N scale,
        # an entry of (q, v) errs by 4 for the duals, 5 for w, and S + 1 for the dot product. A
        # residual sums R + 1 of those entries with weights of at most 1. Each term brings that
        # error, 3 for the table, and R + 1 for the dot product. Adding w costs 5 for w itself, and
        # R + 2 for the sum. The total is (R + 1)(S + R + 14) + R + 7 <= (R + 2)(S + R + 15).
        # If a dual was cut, none of this holds. Then N is infinite, and so is the noise.
        self._noise = 2 * (self.rows + 2) * (self.bases.slots + self.rows + 12) * U

    def solve(self, w: Floats, basis: Ints) -> tuple[Floats, float]:
        """The values in floats, and a proved bound on their error, which may be infinite.

        w may err by ``4 u scale``, which moves a value by no more than that.

        From below: a basis is exactly feasible, so its ``h + p · w`` is at most the optimum. The
        row (p, h) has an absolute sum of at most 2, so v is within ``2 (S + 5) u scale`` of that.

        From above: take *any* q and v, however they were computed, whose residuals are at most
        r >= 0. Average the outcomes' residuals under the optimal p. Its slacks lie in [0, 2], and
        ``|h| <= 1``, so the optimum is at most v plus the *excess* ``(2R + 1) r + |sum q - 1|``.
        While the excess is below 1/2, ``sum |q| <= 2``. The terms of a residual then add up to at
        most ``2 (scale + 2)`` in size, and suffer R + 5 roundings, and ``sum q - 1`` errs by
        ``2 (R + 1) u``. The residuals ``-q[d]`` are exact, and the excess itself errs by 2 u.

        With w's error, either side is within ``(3R + 2S + 16) u (scale + 2)``.
        """
        prices, scale = self._optimise(w, basis)
        q, value = prices.duals[:VALUE], prices.duals[VALUE]
        largest_residual = max(0.0, float(prices.largest.max()))
        excess = (2 * self.rows + 1) * largest_residual + float(np.abs(q.sum(axis=0) - 1).max())
        if excess >= 0.5:
            return value, math.inf
        rounding = 8 * (self.rows + self.bases.slots + 12) * U * (scale + 2)
        return value, excess + rounding

    def plays(self, w: Floats, basis: Ints) -> Plays:
        """Plays that are optimal but for rounding."""
        prices, _ = self._optimise(w, basis)
        p = self.bases.float_duals[VALUE, :-1].take(basis, axis=1)
        return Plays.near(prices.duals[:VALUE], self.bases.support.take(basis, axis=1), p)

    def _optimise(self, w: Floats, basis: Ints) -> tuple[_Prices, float]:
        """Walk in floats. The final bases' duals and largest residuals, and the scale."""
        scale = max(1.0, float(w.max()), -float(w.min()))
        prices = self._price_floats(w, scale, basis)

        def price(games: Ints) -> _Prices:
            new = self._price_floats(w.take(games, axis=1), scale, basis[games])
            prices.duals[:, games] = new.duals
            prices.largest[games] = new.largest
            return new

        self._walk(basis, np.arange(len(basis)), prices, price)
        return prices, scale

    def solve_exact(self, w: Payoffs, basis: Ints, rows: int | slice) -> Exacts | Short:
        """Rows of (q, v) exactly, times the final basis's det and the denominator of w."""
        floats = w.floats()
        scale = 2 + float(np.abs(floats).max())
        prices = self._price_floats(floats, scale, basis)

        def price_roughly(games: Ints) -> _Prices:
            new = self._price_floats(floats.take(games, axis=1), scale, basis[games])
            prices.duals[:, games] = new.duals
            prices.residuals[:, games] = new.residuals
            return new

        self._walk(basis, np.arange(len(basis)), prices, price_roughly)
        reach = self._reach(w, scale)
        if reach < 1:  # so a residual within its noise is 0, and the estimates are within 1/2
            estimates = self._estimates(prices.duals, rows, w, basis)
            return Short(estimates, np.rint(estimates).astype(np.int64))

        doubtful = prices.residuals >= -self._noise_at(basis, scale)  # the others are negative
        if reach >= INT64_SAFE:
            unfinished = self._improvable(w, basis, doubtful)
        else:
            residues = self._price_wrapped(w, basis)
            unfinished = np.flatnonzero((doubtful & (residues.residuals > 0)).any(axis=0))
            if not len(unfinished):
                return Short(self._estimates(prices.duals, rows, w, basis), residues.duals[rows])

        def price_exactly(games: Ints) -> _Prices:
            """Residuals that are positive just where the exact ones are."""
            if self._reach(w, scale) >= INT64_SAFE:  # it grows as new bases are met
                return self._price_long(w.of(games), basis[games])
            exact = self._price_wrapped(w.of(games), basis[games]).residuals
            rough = price_roughly(games)
            sure = np.abs(rough.residuals) > rough.noise
            signs = np.where(sure, np.sign(rough.residuals) * INT64_SAFE, exact)
            return _Prices.of(rough.duals, signs)

        if len(unfinished):
            self._walk(basis, unfinished, price_exactly(unfinished), price_exactly)
        at = self._support_places(basis)
        on_support = Payoffs(w.values, w.places.take(at), w.shift.take(at))
        return self._affine(self.bases.duals[rows].take(basis, axis=-1), on_support)

    def _noise_at(self, basis: Ints, scale: float) -> Floats:
        return self.bases.norm.take(basis) * (self._noise * scale)

    def _reach(self, w: Payoffs, scale: float) -> float:
        """A bound on the numerator of any residual whose float lies within its noise of 0.

        Such a residual is at most twice the noise. Times the size, the det and the denominator of
        w it is an integer. So if the reach is below 2^62, its residue modulo 2^64 is that integer.
        A norm or det that was cut makes the reach far larger than that.
        """
        unit = w.values.denominator * self.size
        if unit >= Short.LIMIT:
            return math.inf
        return 2.0 * unit * self.bases.widest * self._noise * scale

    def _estimates(self, duals: Floats, rows: int | slice, w: Payoffs, basis: Ints) -> Floats:
        """The numerators of (q, v) in floats, for a reach below 2^62, which lets `Short` hold them.

        An entry errs by ``(S + 10) u N scale``, and scaling adds six roundings. That is less than
        the noise, so a numerator errs by less than half the reach. An entry is at most ``N scale``,
        so a numerator is at most ``reach / (2 * _noise)``. As ``_noise > 2^-47``, that is < 2^108.
        """
        denominators = self.bases.det.take(basis).astype(float) * float(w.values.denominator)
        estimates = duals[rows] * denominators
        estimates *= self._units[rows]
        return estimates

    def _improvable(self, w: Payoffs, basis: Ints, doubtful: Bools) -> Ints:
        """The games in which a doubtful residual is positive. That of a basic variable is 0."""
        variables, games = (doubtful & self.bases.nonbasic.take(basis, axis=1)).nonzero()
        improvable = [games[:0]]
        # Each residual needs its own copy of the duals, so they are taken a few at a time.
        products = self.bases.duals[..., 0].size
        for part in pieces(len(games), products, self.bases.bits, self.size.bit_length()):
            self.budget.check(advice=ADVICE)
            residuals = self._residuals(w, basis[games[part]], variables[part], games[part])
            improvable.append(games[part][residuals > 0])
        return np.unique(np.concatenate(improvable))

    def _residuals(self, w: Payoffs, basis: Ints, variable: Ints, game: Ints) -> Exacts:
        """The exact numerator of one residual for each (basis, variable, game)."""
        variables = self.columns + self.rows
        pairs, pair_of = np.unique(basis * variables + variable, return_inverse=True)
        weights, outcomes = self._residual_weights(*np.divmod(pairs, variables))
        places = outcomes.take(pair_of, axis=1) * w.places.shape[1] + game
        terms = Payoffs(w.values, w.places.take(places), w.shift.take(places))
        return self._affine(weights.take(pair_of, axis=1), terms)

    def _residual_weights(self, basis: Ints, variable: Ints) -> tuple[Array, Array]:
        """``[term, residual]``: the weights of w and then of 1, and the outcomes of that w."""
        duals = self.bases.duals.take(basis, axis=2)  # [q and v, slot, residual]
        is_outcome = variable < self.columns
        own_outcome = np.minimum(variable, self.columns - 1)
        minus_q = np.where(np.arange(self.rows + 1)[:, None] == variable - self.columns, -1, 0)
        matrix = np.where(is_outcome, self._exact[own_outcome].T, minus_q)  # [q and v, residual]
        if int(np.abs(duals).max()) * self.size * (self.rows + 1) >= INT64_SAFE:
            matrix = matrix.astype(object)
        weights = (matrix[:, None] * duals).sum(axis=0)  # of w on the support, and of 1

        # An outcome's residual also has that outcome's own w.
        own_weight = self.bases.det[basis] * is_outcome
        outcomes = np.vstack([own_outcome, self.bases.support.take(basis, axis=1)])
        return np.vstack([own_weight, weights]), outcomes

    def _affine(self, weights: Array, w: Payoffs) -> Exacts:
        """``weights[..., game] @ (w[:, game], 1)`` times the denominator, in Python integers."""
        # The shifts are short, so they are summed first, and in int64 if that is safe.
        if weights.dtype != object:
            largest_sum = int(np.abs(weights).max()) * self.size * weights.shape[-2]
            if largest_sum >= INT64_SAFE:
                weights = weights.astype(object)
        factors = weights.astype(object)  # of the values' numerators, and of their denominator
        shifts = (weights[..., :-1, :] * w.shift).sum(axis=-2)
        factors[..., -1, :] = weights[..., -1, :] - shifts
        terms = np.empty(weights.shape[-2:], dtype=object)
        terms[:-1] = w.values.numerators(w.places)
        terms[-1] = w.values.denominator

        # A product of matrices frees each long term at once, and so is quicker than sums of arrays.
        by_game = factors.reshape(-1, *terms.shape).transpose(2, 0, 1)  # [game, row, slot]
        total = np.empty(by_game.shape[:2], dtype=object)
        for games in self._pieces(len(total), by_game[0].size, w):
            total[games] = (by_game[games] @ terms.T[games, :, None])[:, :, 0]
        return total.T.reshape(shifts.shape)

    def _pieces(self, count: int, products: int, w: Payoffs) -> Iterator[slice]:
        """Slices of items that each take so many products of a dual and a numerator of w."""
        w_bits = w.values.denominator.bit_length() + self.size.bit_length()
        return self.budget.watch(pieces(count, products, self.bases.bits, w_bits), ADVICE)

    def _support_places(self, basis: Ints) -> Ints:
        """``[slot, game]``: where each game's support lies in a flattened ``[outcome, game]``."""
        places = self.bases.support.take(basis, axis=1, mode="clip")
        places *= len(basis)
        places += np.arange(len(basis))
        return places

    def _inputs(self, w: Array, one: float | np.int64, basis: Ints) -> Array:
        """``[slot, game]``: what the duals multiply, which is w on the support and then 1."""
        inputs = np.empty((self.bases.slots + 1, len(basis)), dtype=w.dtype)
        w.take(self._support_places(basis), out=inputs[:-1], mode="clip")  # the quickest mode
        inputs[-1] = one
        return inputs

    def _blank_residuals(self, duals: Array) -> Array:
        """``[variable, game]``, with the residuals ``-q`` filled in, but not yet the outcomes'."""
        residuals = np.empty((self.columns + self.rows, duals.shape[1]), dtype=duals.dtype)
        np.negative(duals[:VALUE], out=residuals[self.columns :])
        return residuals

    def _price_floats(self, w: Floats, scale: float, basis: Ints) -> _Prices:
        weights = self.bases.float_duals.take(basis, axis=2, mode="clip")
        duals = np.einsum("isg,sg->ig", weights, self._inputs(w, 1.0, basis))
        residuals = self._blank_residuals(duals)
        of_outcomes = np.matmul(self._float, duals, out=residuals[: self.columns])
        of_outcomes += w
        return _Prices.of(duals, residuals, self._noise_at(basis, scale))

    def _price_wrapped(self, w: Payoffs, basis: Ints) -> _Prices:
        """The numerators modulo 2^64."""
        residues, one = w.residues()
        weights = self.bases.wrapped_duals.take(basis, axis=2, mode="clip")
        duals = np.einsum("isg,sg->ig", weights, self._inputs(residues, one, basis))
        residuals = self._blank_residuals(duals)
        np.einsum("zi,ig->zg", self._wrapped, duals, out=residuals[: self.columns])
        residuals[: self.columns] += residues * wrapped(self.bases.det.take(basis))
        return _Prices.of(duals, residuals)

    def _price_long(self, w: Payoffs, basis: Ints) -> _Prices:
        """The numerators as Python integers."""
        numerators = w.numerators()
        inputs = self._inputs(numerators, w.values.denominator, basis)
        duals = np.empty((self.rows + 1, len(basis)), dtype=object)
        for rows in self._pieces(len(duals), inputs.size, w):
            duals[rows] = (self.bases.duals[rows].take(basis, axis=2) * inputs).sum(axis=1)
        residuals = self._blank_residuals(duals)
        of_outcomes = residuals[: self.columns]
        for z in self._pieces(self.columns, duals.size, w):
            of_outcomes[z] = self._exact[z] @ duals + numerators[z] * self.bases.det[basis]
        return _Prices.of(duals, residuals)

    def _walk(self, basis: Ints, games: Ints, prices: _Prices, price: _Pricing) -> None:
        """Pivot `games`, which have these prices, until no residual is above its noise.

        Games that leave a basis the same way mostly end in the same one. So the first step jumps
        to where the last such walk ended, and every later step is an improving pivot.
        """
        bases = self.bases
        improving = _improving(prices)
        if not len(improving):
            return
        departed = games = games[improving]
        entering = _entering(prices, improving)
        departure = (basis[games], entering)
        target = bases.shortcut[departure]
        if (untried := target == UNKNOWN).any():
            target[untried] = bases.step(basis[games[untried]], entering[untried])
        basis[games] = target

        while True:
            self.budget.check(advice=ADVICE)
            prices = price(games)
            improving = _improving(prices)
            if not len(improving):
                break
            games = games[improving]
            basis[games] = bases.step(basis[games], _entering(prices, improving))
        bases.shortcut[departure] = basis[departed]


def _improving(prices: _Prices) -> Ints:
    """The games that have a residual above its noise."""
    return (prices.largest > prices.noise).nonzero()[0]


def _entering(prices: _Prices, games: Ints) -> Ints:
    """The variable with the largest residual in each of these games."""
    return prices.residuals.take(games, axis=1).argmax(axis=0)


def _with_value_column(table: Array) -> Array:
    """The transposed table, and then a column of -1."""
    rows, columns = table.shape
    matrix = np.full((columns, rows + 1), -1, dtype=table.dtype)
    matrix[:, :VALUE] = table.T
    return matrix
