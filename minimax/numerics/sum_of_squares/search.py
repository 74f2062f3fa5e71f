"""Picks the methods and the degrees, and says when an iterate is worth an exact proof."""

from __future__ import annotations

import abc
import math
from collections.abc import Callable, Iterator, Sequence

from minimax.base.budget import Budget
from minimax.numerics import histograms as hist
from minimax.numerics.sum_of_squares import interior, low_rank
from minimax.numerics.sum_of_squares.layout import Layout
from minimax.numerics.sum_of_squares.program import Iterate, Program

Method = Callable[[Program, Budget], Iterator[Iterate]]

ADVICE = "Use a smaller n or fewer outcomes"

# These numbers steer the search, for coefficients of size 1. None bears on a bound's truth.
FINEST = 1e-11  # the least width that the interior-point method reaches
_FIRST_GOAL = 1e-2  # an early proof leaves an interval if a limit strikes
_LEAP = 30  # each goal is this much finer than the last, so that few proofs are made
_RETRY = 3  # the same, once a goal that should have been enough was not
_LOOSE = 20  # a gap this many times what a method can still gain is the program's own
_LOW_RANK_WIDTH = 2e-4  # the low-rank method reaches this sooner than the other

# Operations in one iteration of the interior-point method. A core does about 10^10 a second.
_QUICK = 2e9  # then it beats the low-rank method at any width
_RAISED = 1.5e10  # the most that is spent on a higher degree
_AFFORDABLE = 3e10
_MOST_RAISED = 2  # degrees above the polynomial's own; the checker accepts no more
_MOST_ROWS = 2500  # so that no one factorisation, which cannot be interrupted, takes a second
_MOST_HISTOGRAMS = 100_000  # in a higher degree; even symmetric ones must be listed


class Search(abc.ABC):
    """Lowers a proved bound by squares. A subclass makes the programs, and proves the bounds."""

    def __init__(self, k: int, degree: int, variables: int, width: float, budget: Budget) -> None:
        self.k, self.degree, self.variables = k, degree, variables
        self.width = max(width, FINEST)
        self.budget = budget

    @abc.abstractmethod
    def layouts(self, degree: int) -> Sequence[Layout]:
        """One for each piece."""

    @abc.abstractmethod
    def program(self, layouts: Sequence[Layout]) -> Program:
        """The program on these layouts."""

    @abc.abstractmethod
    def prove(self, program: Program, best: Iterate, last: Iterate) -> float:
        """Prove what the lowest iterate and the latest multipliers give. Return the gap left."""

    def is_enough(self, iterate: Iterate) -> bool:
        """Whether an iterate is known to be low enough, however much lower it could go."""
        return False

    def gaps(self) -> Iterator[float]:
        """The gap after each proof, until it is within the width or no method can narrow it."""
        for program, method in self._attempts():
            for gap in self._follow(program, method):
                yield gap
                if gap <= self.width:
                    return

    def _attempts(self) -> Iterator[tuple[Program, Method]]:
        layouts = self.layouts(self.degree)
        work = self._interior_work(layouts)
        floats = low_rank.floats_held(layouts, self.variables)
        self.budget.require(floats, "entries of squares", 8, ADVICE)
        program = self.program(layouts)
        if work > _AFFORDABLE or (work > _QUICK and self.width > _LOW_RANK_WIDTH):
            yield program, low_rank.iterates
        if work > _AFFORDABLE:
            return
        yield program, interior.iterates

        for degree in range(self.degree + 1, self.degree + 1 + _MOST_RAISED):
            if hist.count(self.k, degree) > _MOST_HISTOGRAMS:
                return
            layouts = self.layouts(degree)
            if self._interior_work(layouts) > _RAISED:
                return
            yield self.program(layouts), interior.iterates

    def _interior_work(self, layouts: Sequence[Layout]) -> float:
        """The operations in an iteration, or infinity if it would not keep to the limits."""
        longest = max(self.variables, *(len(layout.leaders) for layout in layouts))
        memory = 8 * interior.floats_held(layouts, self.variables)
        if longest > _MOST_ROWS or memory > self.budget.limits.memory / 2:
            return math.inf
        return interior.work(layouts, self.variables)

    def _follow(self, program: Program, method: Method) -> Iterator[float]:
        """The gap after a proof each time that the method meets a goal, and when it ends."""
        goal = max(self.width / 2, _FIRST_GOAL)
        best = unproved = None
        for iterate in method(program, self.budget):
            if best is None or iterate.value < best.value:
                best = iterate
            unproved = iterate
            if iterate.slack > goal and not self.is_enough(iterate):
                continue
            gap = self.prove(program, best, iterate)
            unproved = None
            yield gap
            stalled = gap / _LOOSE
            if iterate.slack <= stalled:
                return
            leap = max(self.width / 2, iterate.slack / _LEAP, stalled)
            goal = min(iterate.slack / _RETRY, leap)
        if best is not None and unproved is not None:
            yield self.prove(program, best, unproved)


def require_room(k: int, degree: int, pieces: int, budget: Budget) -> None:
    """Refuse polynomials whose layouts and exact coefficients cannot fit in memory."""
    tables = 48 * k  # the histograms, and the arrays from which their images are ranked
    exact = 300 * pieces  # some copies of a coefficient, as Python integers
    budget.require(hist.count(k, degree), f"histograms of {k} outcomes", tables + exact, ADVICE)
