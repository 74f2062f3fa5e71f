"""Proves a first interval for a game with partial feedback, and narrows it if the game is long.

It ends short of `tol` if an exact method is the better one, or if progress stalls. That method then
gets its turn, and the interval stands if a limit cuts it short.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import AMPLE_WORK, Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.online.partial_feedback import size
from minimax.online.partial_feedback_long.best_bounds import steady_bounds
from minimax.online.questions import SeqQuestion

_QUICK_WORK = 1.0  # seconds


def solve(question: SeqQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    question.table_within(budget)
    if question.randomized and not tol and not size.fits(question, budget):
        return  # the exact program refuses it at once
    best = steady_bounds(question, budget)
    if best is None:
        return
    work = size.expected_work(question)
    is_short = size.is_small(question, budget) and (tol or work < AMPLE_WORK)
    if is_short or not question.randomized:
        # Bounds that meet `tol` end the call, and so would keep a quick exact method from its turn.
        if best.width > tol or (tol and work > _QUICK_WORK):
            yield best.proved
        return
    # The search needs parts of SciPy that take longer to load than a small game takes to solve.
    from minimax.online.partial_feedback_long import narrowing

    yield from narrowing.intervals(best, tol, budget)


SOLVER = Solver(solve)
