"""Tabulates the learner, and searches for the distribution under which it fails most often."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.evaluation.players.tabulation import tabulate
from minimax.evaluation.questions import WorstPacQuestion
from minimax.evaluation.worst_pac.proof import ScoredPac
from minimax.statistical.iid.samples import Samples
from minimax.statistical.iid.variables import require_room
from minimax.statistical.pac.solve import worst_failure


def solve(question: WorstPacQuestion, tol: Fraction, budget: Budget) -> Iterable[Proved]:
    """This is no generator, since one would turn a learner's `StopIteration` into another error."""
    game, n = question.table_within(budget), question.n
    require_room(game.outcome_count, len(game.loss), n, budget)
    table = tabulate(question, budget)
    learner, means = table.learner, table.mean_plays(Samples(game.outcome_count, n, budget), budget)
    return (
        Proved(
            worst.lower, worst.upper, ScoredPac(learner, worst.point, worst.covers, worst.pieces)
        )
        for worst in worst_failure(game, n, question.epsilon / game.unit, means, tol, budget)
    )


SOLVER = Solver(solve)
