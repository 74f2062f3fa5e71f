"""The backward pass in floats, with a proved bound on its error.

If every next value moves by at most e, so does ``min_q max_z``, and so does a maximum over
contexts. So the errors of the rounds add up. Values are divided by the table's size throughout.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Floats
from minimax.numerics.matrix_games.games import Games
from minimax.numerics.matrix_games.revised import Revised
from minimax.numerics.matrix_games.values import shifted
from minimax.online.full_information.batches import Batch, Pass
from minimax.online.full_information.states import FORBIDDEN, START

Totals = dict[int, tuple[Fraction, Fraction]]  # by horizon: bounds in the table's units

# Only the speed depends on these. They come from timing experts and random square tables.
_FEW_BASES = 400  # finding so many takes a twentieth of a second
_CHEAP_SHARE = 200  # a basis for every so many games costs next to nothing
_GAMES_PER_BASIS = 8  # keeping the bases pays once each serves about so many games
_MOST_BASES = 10**5  # past this, a wide table's bases take gigabytes


class FloatPass(Pass):
    def totals(self, horizons: Collection[int]) -> Totals | None:
        """Proved intervals, or ``None`` if floats prove nothing.

        A round's error is bounded by its solver, which allows for that of `shifted`. The sum of the
        errors is rounded up.
        """
        total_error = 0.0
        found = {}
        for t, values in self.rounds():
            error = self._solve_round(t, values)
            if error == math.inf:
                return None
            total_error = math.nextafter(total_error + error, math.inf)
            if (horizon := self.layers.n - t) in horizons:
                middle = Fraction(values[START]) * self.size
                radius = Fraction(total_error) * self.size
                found[horizon] = (middle - radius, middle + radius)
        return found

    def rounds(self) -> Iterator[tuple[int, Floats]]:
        """Each round with the next one's values, over which the caller writes this round's."""
        values = np.zeros(len(self.states))
        values[FORBIDDEN] = self.forbidden
        for t in reversed(range(self.layers.n)):
            self.budget.check(1 - (t + 1) / self.layers.n)
            if replacements := self.layers.replacements[t]:
                values[replacements.successors] = values[replacements.states]
            yield t, values

    def games(self, t: int, number: int, values: Floats) -> Iterator[tuple[Batch, Floats]]:
        """A context's batches, each with its ``w[outcome, game]`` for ``self.solvers[number]``."""
        for batch in self.batches(t, number):
            solver = self.solvers[number]
            crowded = isinstance(solver, Games) and solver.bases.count > _FEW_BASES
            if crowded and not _worth_keeping(self.contexts[number].games, self.layers.count):
                self.solvers[number] = Revised(solver.table, self.budget)
            yield batch, shifted(values, batch.successors, batch.leader_losses, self.size)

    def _solve_round(self, t: int, values: Floats) -> float:
        """Write the values of round t over those of the next, and give the error that this adds."""
        layer = self.layers.layers[t]
        best = np.full(len(layer), -np.inf)
        worst_error = 0.0
        for number in range(len(self.contexts)):
            for batch, w in self.games(t, number, values):
                value, error = self.solvers[number].solve(w, batch.basis)
                np.maximum(best[batch.place], value, out=best[batch.place])
                worst_error = max(worst_error, error)
        values[layer] = best
        return worst_error


def _worth_keeping(games: Games, count: int) -> bool:
    """Whether to go on finding and keeping bases, in a pass over `count` states."""
    tall = games.rows > 2 * games.columns  # then each game's own inverse would outweigh the table
    if tall or games.bases.count <= _FEW_BASES + count // _CHEAP_SHARE:
        return True
    # Walks meet roughly the square root of the number of ways to choose a basis.
    expected = math.isqrt(math.comb(games.rows + games.columns, games.rows))
    return expected <= min(_MOST_BASES, count // _GAMES_PER_BASIS)
