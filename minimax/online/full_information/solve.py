"""V^seq, exactly or to a tolerance, by the recursion in this package's lesson.

With a tolerance, floats do the work and carry an error bound. If that bound is too wide, integers
on a fine grid take over. For long horizons the gaps are also capped. W falls as a gap grows, so
treating every gap above the cap as the cap gives an upper bound, and forgetting a comparator once
it is that far behind gives a lower one. The cap grows until the two are close enough.

Only the speed depends on how the caps are guessed.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.numerics import histograms
from minimax.online.full_information.batches import contexts_of
from minimax.online.full_information.floats import FloatPass, Totals
from minimax.online.full_information.rounds import EXACT_ADVICE, ROUNDED_ADVICE, IntegerPass
from minimax.online.full_information.states import Layers
from minimax.online.full_information.strategies import from_floats, in_integers
from minimax.online.full_information.symmetries import Reduced
from minimax.online.questions import SeqQuestion

# If floats' plays fail to prove their interval, multiples of 2^-60 do: finer than floats resolve.
_FLOAT_BITS = 60
# A round in floats errs by at least this share of the largest entry, so narrower is not tried.
_FLOAT_RESOLUTION = Fraction(1, 10**13)
_LARGEST_CAPPED_STEP = 2**20  # with larger entries, gaps hardly ever coincide below a cap
# The width falls like a Gaussian tail in the cap. A power a little below 2 avoids a near miss.
_TAIL_POWER = 1.55
# A new cap is at least worth another pass, and not too far from the last measurement.
_LEAST_GROWTH, _MOST_GROWTH = 1.08, 2.5


def solve(question: SeqQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    for (proved,) in solve_horizons([question], tol, budget):
        yield proved


def solve_horizons(
    questions: Sequence[SeqQuestion], tol: Fraction, budget: Budget
) -> Iterator[list[Proved]]:
    """Ever narrower solutions of questions that differ only in n. The last are within `tol`."""
    if questions[0].randomized:
        budget.advise(ROUNDED_ADVICE if tol else EXACT_ADVICE)
    else:
        budget.advise("Use a smaller n")  # its values are whole numbers, so no tol helps
    solver = _Solver(questions, budget)
    game, n = solver.game, max(solver.horizons)
    if not tol or not questions[0].randomized:
        yield solver.proved(solver.exact(), cap=None, bits=None, in_floats=False)
        return

    width = tol / game.table.unit  # for each round, in the table's units
    cap = _first_cap(game, n, width)
    floats_may_do = width > game.table.largest * _FLOAT_RESOLUTION
    while True:
        totals = solver.in_floats(cap, width) if floats_may_do else None
        bits = _FLOAT_BITS
        if totals is None:
            floats_may_do = False
            # A grid of width / 16, so that `on_grid` spends a quarter of the width at most.
            bits = 4 + math.ceil(1 / width).bit_length()
            totals = solver.on_grid(cap, bits)
        yield solver.proved(totals, cap, bits, in_floats=floats_may_do)

        reached = max((upper - lower) / horizon for horizon, (lower, upper) in totals.items())
        if reached <= width:
            return
        assert cap is not None  # rounding alone takes up half of the width at most
        cap = _next_cap(game, n, cap, reached, width)


class _Solver:
    """The passes that give every horizon's total at once."""

    def __init__(self, questions: Sequence[SeqQuestion], budget: Budget) -> None:
        self.questions = questions
        self.horizons = {question.n for question in questions}
        self.budget = budget
        self.game = Reduced.of(questions[0].table_within(budget), budget)
        self.contexts = contexts_of(self.game.table, budget)

    def exact(self) -> Totals:
        values = self._in_integers(None, for_learner=True, bits=None)
        return {n: (value, value) for n, value in values.items()}

    def in_floats(self, cap: int | None, width: Fraction) -> Totals | None:
        """Bounds, or ``None`` if rounding would take up more than half of the width."""
        sides = []
        for for_learner in _players(cap):
            layers = Layers(self.game, self.horizons, cap, for_learner, self.budget)
            totals = FloatPass(layers, self.contexts, self.budget).totals(self.horizons)
            if totals is None:
                return None
            # The proof's own rounding moves each value by less than one step of its grid a round.
            totals = _widened(totals, Fraction(1, 2**_FLOAT_BITS))
            if any(upper - lower > n * width / 2 for n, (lower, upper) in totals.items()):
                return None
            sides.append(totals)
        return _between(sides[0], sides[-1])

    def on_grid(self, cap: int | None, bits: int) -> Totals:
        sides = []
        for for_learner in _players(cap):
            values = self._in_integers(cap, for_learner, bits)
            totals = {n: (value, value) for n, value in values.items()}
            # A value is within one step a round of the true one. So is the other player's proof.
            sides.append(_widened(totals, Fraction(2, 2**bits)))
        return _between(sides[0], sides[-1])

    def proved(
        self, totals: Totals, cap: int | None, bits: int | None, in_floats: bool
    ) -> list[Proved]:
        """Each question's bounds in the user's units, with the means to make its proof."""
        results = []
        for question in self.questions:
            lower, upper = totals[question.n]
            per_round = self.game.table.unit / question.n
            proof = functools.partial(in_integers, question, self.game, cap, bits)
            if in_floats:
                proof = functools.partial(
                    from_floats, question, self.game, cap, (lower, upper), proof
                )
            results.append(Proved(lower * per_round, upper * per_round, proof))
        return results

    def _in_integers(
        self, cap: int | None, for_learner: bool, bits: int | None
    ) -> dict[int, Fraction]:
        layers = Layers(self.game, self.horizons, cap, for_learner, self.budget)
        backward = IntegerPass(layers, self.contexts, self.budget)
        return backward.totals(self.horizons, self.questions[0].randomized, bits)


def _players(cap: int | None) -> tuple[bool, ...]:
    """The `for_learner` of each pass, the lower bound's first. With no cap, one pass gives both."""
    if cap is None:
        return (True,)
    return (False, True)


def _widened(totals: Totals, per_round: Fraction) -> Totals:
    return {n: (low - n * per_round, high + n * per_round) for n, (low, high) in totals.items()}


def _between(below: Totals, above: Totals) -> Totals:
    return {n: (below[n][0], above[n][1]) for n in below}


def _log_precision(game: Reduced, n: int, width: Fraction) -> float:
    """The logarithm of how far ``n * width`` lies below the regret's scale, a step times √n."""
    share = width / game.table.max_gap_step
    log_share = math.log(share.numerator) - math.log(share.denominator)  # it may not be a float
    return max(0.5, -log_share - math.log(n) / 2)


def _first_cap(game: Reduced, n: int, width: Fraction) -> int | None:
    """A cheap cap to measure from, or ``None`` where capping would not save states."""
    table = game.table
    if table.fits or not 0 < table.max_gap_step < _LARGEST_CAPPED_STEP:
        return None
    # A gap moves like a random walk, which comes back from g with a chance near exp(-c g^2 / n).
    # This is the cap that will be needed if c = 3, with g counted in its largest steps.
    needed = table.max_gap_step * math.sqrt(n * _log_precision(game, n, width) / 3)
    if needed > n * table.max_gap_step / 4:  # half of the largest gap that ever counts
        return None

    # Compare the states of the widest round. One gap is 0, and the others are free.
    free = len(table.reference) - 1
    with_cap = (free + 1) * math.ceil(needed + free / 2) ** free
    sortings = math.prod(math.factorial(len(block)) for block in game.blocks)
    if with_cap > histograms.count(table.outcome_count, n // 2) * sortings:
        return None
    return max(table.max_gap_step, round(needed / 2))


def _next_cap(game: Reduced, n: int, cap: int, reached: Fraction, width: Fraction) -> int | None:
    """The cap that should give `width`, when `cap` gave `reached`."""
    shortfall = _log_precision(game, n, width) / _log_precision(game, n, reached)
    growth = min(_MOST_GROWTH, max(_LEAST_GROWTH, shortfall ** (1 / _TAIL_POWER)))
    cap = math.ceil(cap * growth)
    if 2 * cap >= n * game.table.max_gap_step:  # a gap that large is out of reach anyway
        return None
    return cap


SOLVER = Solver(solve, solve_horizons)
