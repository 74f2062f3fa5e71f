"""Narrows the interval of a game with partial feedback, where the exact program is too large.

It yields nothing if the exact program is the better method. It ends short of `tol` if progress
stalls, and the exact program then gets its turn.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.core.question import Question
from minimax.online.partial_feedback import size


def solve(question: Question, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    table = question.table_within(budget)
    if not tol or size.is_small(question, budget):
        return
    # The search needs parts of SciPy that take longer to load than a small game takes to solve.
    from minimax.online.partial_feedback_long import narrowing

    yield from narrowing.intervals(question, table, tol, budget)


SOLVER = Solver(solve)
