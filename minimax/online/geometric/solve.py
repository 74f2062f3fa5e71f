"""Solves a game that stops at random. Where gaps must be cut, the cut widens until `tol` is met."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import cast

import numpy as np

from minimax.base.arrays import Array, Integers
from minimax.base.budget import Budget
from minimax.base.limits import power
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.core.regrets.notion import UNLISTED
from minimax.core.span import scaled
from minimax.numerics.machines.automata import AUTOMATA, Cut
from minimax.numerics.machines.machine import RegretMachine, explore, from_transitions, plain_table
from minimax.online.geometric.newton import Estimate, Newton
from minimax.online.geometric.proof import FixedPoint, Side
from minimax.online.geometric.symmetry import Sorted, is_symmetric
from minimax.online.questions import GeometricQuestion

# The shares of the width that each player's residuals and unlisted states may take. The cut gets
# what is left.
_RESIDUALS = Fraction(1, 4)
_UNLISTED = Fraction(1, 16)
_FIRST_GAP = 2  # in rounds of falling behind as fast as can be
_TYPICAL_GAP = 16  # in the same unit: what the default tol needs if stop is about 1/5
_MANY_MOVES = 100  # counts of so many moves are beyond any limit, so more need not be counted
# With so many rounds the machine's largest increase counts a switch, so the tail is a few times
# that over `stop`, which floats can hold.
_LEAST_DEPTH = 3
_LONGEST_LEAP = 3  # the factor by which a gap may grow, if that is predicted to be enough


def solve(question: GeometricQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    notion = question.notion
    if notion.transitions is not None:
        return _finite(from_transitions(notion.transitions, None, budget), question, tol, budget)
    if notion.name == "budget":
        automaton = AUTOMATA[notion.name](plain_table(question.problem), notion, None, None, budget)
        return _finite(explore(automaton, None, budget), question, tol, budget)
    return _CutGames(question, tol, budget).intervals()


def _finite(
    machine: RegretMachine, question: GeometricQuestion, tol: Fraction, budget: Budget
) -> Iterator[Proved]:
    newton, width = Newton(machine, question.stop, Fraction(0), budget), tol / machine.unit
    found = newton.in_floats(width)
    yield _proved((machine, found), (machine, found))
    if found.width > width:
        found = newton.in_rationals(found, width)
        yield _proved((machine, found), (machine, found))


def _proved(
    learner: tuple[RegretMachine, Estimate],
    adversary: tuple[RegretMachine, Estimate],
    gap: Fraction | None = None,
    is_sorted: bool = False,
) -> Proved:
    def side(machine: RegretMachine, found: Estimate, plays: Array) -> Side:
        successor, values = Integers(machine.least_successor), Integers(found.values)
        return Side(successor, values, found.unit * machine.unit, Integers(plays))

    (machine, high), (_, low) = learner, adversary
    sides = side(*learner, high.stage.learner), side(*adversary, low.stage.adversary)
    proof = FixedPoint(gap, is_sorted, *sides)
    return Proved(low.lower * machine.unit, high.upper * machine.unit, proof)


class _CutGames:
    """The two players' smaller games, for ever wider gaps. Widths are in the automaton's units."""

    def __init__(self, question: GeometricQuestion, tol: Fraction, budget: Budget) -> None:
        self._problem, self._notion = plain_table(question.problem), question.notion
        self._stop, self._budget, self._wants_exact = question.stop, budget, not tol
        self._kind = AUTOMATA[self._notion.name]
        automaton = self._kind(self._problem, self._notion, None, None, budget)
        if question.regret is None and is_symmetric(automaton, budget):
            self._kind = Sorted
        self._unit, self._max_gap_step = automaton.unit, max(1, automaton.max_gap_step)
        # The cut moves in steps of this size. A comparator with huge losses is cut at once.
        span = question.span(budget) or self._unit
        self._step = min(self._max_gap_step, math.ceil(span / self._unit))
        self._dimension = len(self._problem.reference) - 1  # of the gaps
        self._moves = len(set(map(tuple, automaton.rivals.tolist())))
        if self._notion.name in ("swap", "internal"):
            self._dimension *= len(automaton.loss)
            self._moves *= len(automaton.loss)
        # With no hope of an exact value, the search ends at the default width.
        width = tol or scaled(question.usual_width(), span)
        self._width = width / self._unit

        most = Fraction(int(np.ptp(automaton.loss, axis=0).max()))  # what one round can add
        if self._notion.name == "switching":
            most += (self._notion.parameter or 0) / self._unit
        self._tail = most / self._stop

    def intervals(self) -> Iterator[Proved]:
        gap, earlier = self._first_gap(), None
        while True:
            proved = self._interval(gap, self._width * _RESIDUALS)
            yield proved
            width = proved.width / self._unit
            if width <= self._width:
                break
            if gap >= self._depth() * self._max_gap_step:
                return  # no listed state is cut, so it is the fixed point that was not reached
            self._budget.check(self._progress(width))
            gap, earlier = self._next_gap(gap, width, earlier), (gap, width)
        # If even the first cut makes no visible difference, it may make none at all.
        successor = cast(FixedPoint, proved.proof).learner.successor.array
        is_closed = self._stop == 1 or UNLISTED not in successor
        if self._wants_exact and earlier is None and is_closed:
            yield self._interval(gap, Fraction(0))

    def _interval(self, gap: int, width: Fraction) -> Proved:
        learner = self._solved(Cut(gap, drops=False), self._tail, width)
        adversary = self._solved(Cut(gap, drops=True), -self._tail, width)
        return _proved(learner, adversary, gap * self._unit, self._kind is Sorted)

    def _solved(self, cut: Cut, tail: Fraction, width: Fraction) -> tuple[RegretMachine, Estimate]:
        budget = self._budget.quiet()
        automaton = self._kind(self._problem, self._notion, None, cut, budget)
        machine = explore(automaton, self._depth(), budget)
        newton = Newton(machine, self._stop, tail, budget)
        found = newton.in_floats(width)
        if found.width > width:
            found = newton.in_rationals(found, width)
        return machine, found

    def _depth(self) -> int:
        """The rounds after which a state may go unlisted: ``g^depth`` times the tail is small."""
        allowed = self._width * _UNLISTED / 2  # since the truth may be as far the other way
        if self._stop == 1:
            return 1
        if self._tail <= allowed:
            return _LEAST_DEPTH
        return max(_LEAST_DEPTH, math.ceil(_log(self._tail / allowed) / -_log(1 - self._stop)))

    def _first_gap(self) -> int:
        """A small gap or, for losses with many digits, one that cuts nothing.

        The states of a cut game tend to fill a grid of gaps. Those of a game that is not cut depend
        mostly on how often each move was made, so they may be far fewer.
        """
        depth = self._depth()
        on_grid = power(_TYPICAL_GAP * self._step, self._dimension)
        if math.comb(depth + self._moves, min(self._moves, depth, _MANY_MOVES)) < on_grid:
            return depth * self._max_gap_step
        return _FIRST_GAP * self._step

    def _next_gap(self, gap: int, width: Fraction, earlier: tuple[int, Fraction] | None) -> int:
        """Twice the gap, or what the last two widths predict, if they fall exponentially."""
        if earlier is None or _log(earlier[1] / width) <= 0:
            return 2 * gap
        # Aim at half the width, since rounding takes some.
        halvings = Fraction(_log(2 * width / self._width) / _log(earlier[1] / width))
        enough = gap + max(self._step, math.ceil(halvings * (gap - earlier[0])))
        if enough > _LONGEST_LEAP * gap:
            return 2 * gap
        return enough

    def _progress(self, width: Fraction) -> float:
        """The share of the digits that is known."""
        wanted = _log(1 + 2 * self._tail / self._width)
        return max(0.0, 1 - _log(width / self._width) / max(wanted, 1.0))


def _log(value: Fraction) -> float:
    """The logarithm of a positive fraction of any size."""
    if abs(value - 1) < Fraction(1, 2):
        return math.log1p(value - 1)
    return math.log(value.numerator) - math.log(value.denominator)


SOLVER = Solver(solve)
