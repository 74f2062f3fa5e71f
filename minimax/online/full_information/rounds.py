"""The backward pass in integers: exactly, or rounded to a grid after each round."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Exacts, Ints
from minimax.numerics.induction import backward
from minimax.numerics.integers import INT64_SAFE, Short, integers, long
from minimax.numerics.matrix_games.games import ALL, VALUE
from minimax.numerics.matrix_games.values import Exact, Payoffs
from minimax.online.full_information.batches import Batch, Context, Pass
from minimax.online.full_information.states import FORBIDDEN, START

EXACT_ADVICE = (
    "Exact values gain digits every round, so pass a tol such as 1e-9, or use a smaller n"
)
ROUNDED_ADVICE = "Use a smaller n or a larger tol"
_WORTH_RELEASING = 2**256  # a denominator past which old numerators outweigh their states


@dataclass
class Solved:
    """A solved batch. Its denominators are `dets` times that of the next round's values."""

    context: Context
    numerators: Array | Short  # [game]: of the values
    dets: Array  # [game]
    choice: Ints  # [game]: the optimal basis, or the deterministic learner's action
    learner: Array | None = None  # [action, game]: the numerators of q, if they were asked for

    @functools.cached_property
    def values(self) -> Exacts:
        """The numerators as Python integers."""
        return long(self.numerators)


class SolvedRound(NamedTuple):
    t: int
    parts: list[list[Solved]]  # [context][batch]
    numerators: Array  # [place in the layer]: of the values
    denominator: int
    later_denominator: int


class IntegerPass(Pass):
    """Values of every horizon from one backward pass, as totals in the table's units."""

    def totals(
        self,
        horizons: Collection[int],
        randomized: bool,
        bits: int | None,
        keep: Callable[[SolvedRound], None] | None = None,
    ) -> dict[int, Fraction]:
        """Exact values by horizon. `keep` is given each round, with the learner's plays.

        With `bits`, each round is rounded to multiples of 2^-bits, against this pass's player.
        """
        layers = self.layers
        found = {}

        def solved(context: Context, batch: Batch, values: Exact) -> Solved:
            w = Payoffs(values, batch.successors, batch.leader_losses)
            if randomized:
                return _mixed(context, w, batch.basis, with_plays=keep is not None)
            return self._pure(context, w)

        def step(t: int, values: Exact) -> Exact:
            if replacements := layers.replacements[t]:
                values.copy(replacements.successors, replacements.states)
            if self.forbidden:
                lowest = self.forbidden * self.size * values.denominator
                values.put(np.array([FORBIDDEN]), np.array([lowest], dtype=object))
            parts = [
                [solved(context, batch, values) for batch in self.batches(t, number)]
                for number, context in enumerate(self.contexts)
            ]
            best: Array | Short
            if bits is None:
                best, denominator = self._exact_best(parts, values.denominator)
            else:
                best, denominator = self._rounded_best(parts, values.denominator, bits), 2**bits
            if keep:
                keep(SolvedRound(t, parts, long(best), denominator, values.denominator))

            if t + 1 < layers.n and denominator >= _WORTH_RELEASING:
                values.release(layers.layers[t + 1])
            values.denominator = denominator
            values.put(layers.layers[t], best)
            if (horizon := layers.n - t) in horizons:
                (numerator,) = values.numerators(np.array([START]))
                found[horizon] = Fraction(numerator, denominator)
            return values

        backward(layers.n, Exact(len(self.states), self.size), step, self.budget)
        return found

    def _exact_best(self, parts: list[list[Solved]], later: int) -> tuple[Exacts | Short, int]:
        """The largest value over the contexts at each state, and the common denominator."""
        dets: set[int] = set()
        for batches in parts:
            for part in batches:
                dets.update(part.dets.tolist())
        common = 1
        for det in dets:
            if common >= INT64_SAFE:  # from here on, a step may take long
                self.budget.check()
            common = math.lcm(common, det)
        denominator = common * later
        if short := self._short_best(parts, common, denominator):
            return short, denominator

        # Four copies of a layer's numerators are alive at once, at 8 bits to a byte.
        count = sum(len(part.dets) for part in parts[0])
        self.budget.require(count, "long fractions", denominator.bit_length() / 2, EXACT_ADVICE)
        dtype = np.int64 if common < INT64_SAFE else object
        best = self._largest(parts, lambda part: part.values * (common // part.dets.astype(dtype)))
        factor = math.gcd(denominator, *best.tolist())
        if factor > 1:
            best //= factor
        return best, denominator // factor

    def _short_best(self, parts: list[list[Solved]], common: int, denominator: int) -> Short | None:
        """The values' numerators without Python integers, if there is one context and all is short.

        A value is at most 2 n times the size, which bounds the numerators by 2^110. Their floats
        had two roundings, and get two more from the factor. So they err by at most 2^59, which is
        within what `Short` allows.
        """
        largest = 2 * self.layers.n * self.size * denominator
        if len(parts) > 1 or self.forbidden or common >= INT64_SAFE or largest >= Short.LIMIT:
            return None
        (batches,) = parts
        shorts = [part.numerators for part in batches if isinstance(part.numerators, Short)]
        if len(shorts) < len(batches):
            return None
        factors = common // np.concatenate([part.dets for part in batches]).astype(np.int64)
        floats = np.concatenate([short.floats for short in shorts])
        residues = np.concatenate([short.residues for short in shorts])
        return Short(floats * factors, residues * factors)

    def _rounded_best(self, parts: list[list[Solved]], later: int, bits: int) -> Exacts:
        """The largest values times 2^bits, rounded up for the learner and else down."""
        count = sum(len(part.dets) for part in parts[0])
        self.budget.require(count, "long fractions", bits / 2, ROUNDED_ADVICE)
        sign = -1 if self.states.for_learner else 1  # ceil(x) = -floor(-x)

        def rounded(part: Solved) -> Exacts:
            return sign * ((sign << bits) * part.values // (part.dets.astype(object) * later))

        return self._largest(parts, rounded)

    def _largest(self, parts: list[list[Solved]], numerators: Callable[[Solved], Array]) -> Exacts:
        """At each state, the largest of the contexts' numerators."""
        by_context = (
            np.concatenate([numerators(part) for part in self.budget.watch(batches)])
            for batches in parts
        )
        return functools.reduce(np.maximum, by_context)

    def _pure(self, context: Context, w: Payoffs) -> Solved:
        """The deterministic learner's games. Their values are integers."""
        # Two losses and a value, even the forbidden one, add up to less than this many sizes.
        growth = 8 * self.layers.n
        later: Array
        if growth * self.size < INT64_SAFE:
            later = w.values.residues.take(w.places) - w.shift
        else:
            later = w.numerators()
        loss = integers(context.loss, growth)
        worst = np.array([(later + row[:, None]).max(axis=0) for row in loss])  # [action, game]
        values = worst.min(axis=0).astype(object)
        return Solved(context, values, np.ones(len(values), np.int64), worst.argmin(axis=0))


def _mixed(context: Context, w: Payoffs, basis: Ints, with_plays: bool) -> Solved:
    """The randomised learner's games."""
    games = context.games
    if not with_plays:
        values = games.solve_exact(w, basis, VALUE)
        return Solved(context, values, games.bases.det[basis], basis)
    duals = long(games.solve_exact(w, basis, ALL))
    return Solved(context, duals[VALUE], games.bases.det[basis], basis, duals[:VALUE])
