"""Tabulates the learner, and finds the adversary's best response to it."""

from __future__ import annotations

import itertools
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.limits import power
from minimax.base.numbers import Indices
from minimax.core.arguments import COARSE, FINE
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.core.question import Question
from minimax.evaluation.players.tabulation import Tabulation, tabulate
from minimax.evaluation.questions import ScoringQuestion
from minimax.evaluation.worst_risk import independent, signals
from minimax.evaluation.worst_risk.keys import SEQUENCE_BYTES
from minimax.evaluation.worst_risk.paths import Exact, worst_path
from minimax.evaluation.worst_risk.proof import Scored
from minimax.numerics.sum_of_squares import search as squares
from minimax.statistical.iid.method_choice import suits_squares
from minimax.statistical.iid.variables import require_room


def solve(question: ScoringQuestion, tol: Fraction, budget: Budget) -> list[Proved]:
    """This is no generator, since one would turn a learner's `StopIteration` into another error."""
    game = question.table_within(budget)
    if not question.online and suits_squares(game.outcome_count, question.n):
        squares.require_room(game.outcome_count, question.n + 1, len(game.reference), budget)
    elif not question.online:
        require_room(game.outcome_count, len(game.loss), question.n, budget)
    if question.partial_feedback and question.adversary == "oblivious":
        budget.require(
            power(game.outcome_count, question.n), "sequences of outcomes", SEQUENCE_BYTES
        )
    table = tabulate(question, budget)
    if not question.iid_data:
        return [_against_sequences(question, table, budget)]
    played = [any(column) for column in budget.watch(zip(*table.plays.values()))]
    width = width_for(question, played, tol)
    if question.online:
        return [independent.worst_regret(question, table, width, budget)]
    return [independent.worst_risk(question, table, width, budget)]


def _against_sequences(question: ScoringQuestion, table: Tabulation, budget: Budget) -> Proved:
    game = question.table

    def losses(key: Indices) -> list[Exact]:
        return [game.cost(table.plays[key], z) for z in budget.watch(range(game.outcome_count))]

    sequence: Indices | None = None
    replies: dict[signals.Node, int] = {}
    if not question.partial_feedback:
        regret, sequence = worst_path(table, losses, game.best, budget)
    elif question.adversary == "oblivious":
        regret, sequence = signals.against_oblivious(game, table, budget)
    else:
        regret, replies = signals.against_adaptive(game, table, budget)
    proof = Scored(table.learner, sequence, None, replies, covers=(), simplices=())
    value = regret * game.unit / question.n
    return Proved(value, value, proof)


def width_for(question: Question, played: list[bool], tol: Fraction) -> Fraction:
    """The width to aim for, given which actions are ever played.

    The default tolerance grows with the span of all losses. The share of it that is due to
    decisions that the learner never makes is taken back, down to the default for small losses.
    """
    if tol != question.default_tolerance():
        return tol
    game = question.table
    rows = [*game.reference, *itertools.compress(game.loss, played)]
    largest_used = max(max(map(abs, row)) for row in rows)
    finest = COARSE if question.online else FINE
    return max(finest, tol * largest_used / game.largest)


SOLVER = Solver(solve)
