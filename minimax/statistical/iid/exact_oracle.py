"""The double oracle in exact arithmetic: slow, but blind to no difference however small.

Floats lose a game whose value is many orders below its largest loss. Here the master is the exact
linear program, and the oracle is the branch and bound itself, which turns to integers when it must.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts
from minimax.base.numbers import Distribution
from minimax.numerics.double_oracle import ProvedBound
from minimax.numerics.linear.pool import Pool
from minimax.statistical.iid.restricted_game import Bracket, Faces, Guarantee
from minimax.statistical.iid.risk import WorstCase
from minimax.statistical.iid.variables import Cut

_PATIENCE = 60  # rounds in which the gap must halve, or the search ends
_IDLE = 12  # solves for which a cut may have no weight before it is dropped
_SPARE_BITS = 12  # rounding a learner then moves its risk by a small part of the width
_ROUGH = 8  # a worst case is known well enough within this part of its height above the lower bound
_MARGIN = Fraction(1, 1024)  # the part of the gap that is added for the checker, which rounds up


def exact_double_oracle(game: Faces, start: Bracket, width: Fraction) -> Iterator[Bracket]:
    """Ever narrower intervals than `start`, down to a positive `width` or until progress stops."""
    space, table = game.space, game.space.table
    bits = math.ceil(len(table.loss) / width).bit_length() + _SPARE_BITS
    lower, upper = start
    pool = Pool[Distribution](_IDLE)
    fresh = [point for _, point in lower.evidence]
    gap_to_halve, idle = start.width, 0

    while upper.value - lower.value > width and idle < _PATIENCE:
        pool.add(pool.fresh(fresh))
        cuts = [Cut.of_excess_risk(table, point) for point in pool.keys]
        learner, weights, value = game.exact_game(cuts)
        pool.retire([weight > 0 for weight in weights])
        if value > lower.value:
            lower = space.lower_bound(weights, cuts, game.budget)

        # The master's learner is reckless between its cuts, so its mean with the best is tried too.
        fresh = []
        for candidate in ((learner + upper.evidence.learner) / 2, learner):
            short = space.rounded(candidate, bits)
            worst = _worst_case(game, short, lower.value * table.largest, width * table.largest)
            fresh.append(worst.point)
            bound = worst.upper / table.largest
            bound += _MARGIN * (bound - lower.value)
            if bound < upper.value:
                upper = ProvedBound(bound, Guarantee(short, worst.covers))
        yield Bracket(lower, upper)

        idle += 1
        if 2 * (upper.value - lower.value) <= gap_to_halve:
            gap_to_halve, idle = upper.value - lower.value, 0


def _worst_case(game: Faces, learner: Exacts, known: Fraction, width: Fraction) -> WorstCase:
    """The learner's worst case, no more finely than it matters. All is in the table's units."""
    plays = learner[game.space.variable]
    highest = np.abs(plays @ game.risk.loss).max() - known
    finest = width / 4
    while True:
        slack = max(finest, highest / (4 * _ROUGH))
        worst = game.risk.worst_by_cells(plays, slack, game.budget, game.work)
        highest = worst.upper - known
        if slack == finest or worst.upper - worst.lower <= highest / _ROUGH:
            return worst
