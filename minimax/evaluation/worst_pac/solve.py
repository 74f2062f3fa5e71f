"""Tabulates the learner, and searches for the distribution under which it fails most often."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.evaluation.players.tabulation import tabulate
from minimax.evaluation.questions import WorstPacQuestion
from minimax.evaluation.worst_pac.check import check
from minimax.evaluation.worst_pac.proof import ScoredPac
from minimax.numerics.double_oracle import FINEST
from minimax.statistical.iid.samples import Samples
from minimax.statistical.iid.variables import require_cells
from minimax.statistical.pac.solve import worst_failure


def solve(question: WorstPacQuestion, tol: Fraction, budget: Budget) -> Iterable[Proved]:
    """The proved intervals, from a plain function that calls the user's code at once.

    A generator would turn a `StopIteration` from the user's code into another error.
    """
    game, n = question.table_within(budget), question.n
    require_cells(game, n, budget)
    table = tabulate(question, budget)
    samples, threshold = Samples.occurring(game, n, budget), question.epsilon / game.unit
    learner, means = table.learner, table.mean_plays(samples, budget)

    def intervals() -> Iterator[Proved]:
        proofs = []
        for worst in worst_failure(game, n, threshold, means, tol, budget, samples):
            proofs.append(ScoredPac(learner, worst.point, worst.covers, worst.pieces))
            yield Proved(worst.lower, worst.upper, proofs[-1])
        # The check's exact arithmetic often gives the supremum itself, such as (1 - epsilon)^n,
        # which settles a tie with delta. It is needed only for a width that floats cannot reach.
        if tol < FINEST:
            yield Proved(*check(question, proofs[-1], budget), proofs[-1])

    return intervals()


SOLVER = Solver(solve)
