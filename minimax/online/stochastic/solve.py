"""Runs the double oracle on the stochastic game, and turns its evidence into proofs."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Indices, point_mass
from minimax.core.method import Solver
from minimax.core.proof import Prior, Proved
from minimax.core.table import Table
from minimax.numerics.double_oracle import double_oracle
from minimax.online.questions import SeqQuestion
from minimax.online.stochastic.proof import Stochastic
from minimax.online.stochastic.restricted_game import GRID, Bounded, Responses
from minimax.online.stochastic.simplices import grouped


def solve(question: SeqQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    table = question.table_within(budget)
    game = Responses(table, question.n, budget)
    if best := _always_best(table):
        prior = ((Fraction(1), point_mass(0, table.outcome_count)),)
        proof = functools.partial(_proof, prior, game.always(best), game.simplices)
        yield Proved(Fraction(0), Fraction(0), proof)
        return
    for stage in double_oracle(game, min(Fraction(1), tol / game.unit), cheap_first=True):
        lower, upper = stage.lower, stage.upper
        proof = functools.partial(_proof, lower.evidence, upper.evidence, game.simplices)
        yield Proved(lower.value * game.unit, upper.value * game.unit, proof)


def _always_best(table: Table) -> list[int]:
    """An action of each context that always ties with the best row, or none if there is no such."""
    if min(map(min, table.loss)) < 0:
        return []
    ties = [[a for a in actions if not any(table.loss[a])] for actions, _ in table.contexts]
    return [actions[0] for actions in ties] if all(ties) else []


def _proof(prior: Prior, bounded: Bounded, simplices: list[Indices], budget: Budget) -> Stochastic:
    @functools.cache  # most plays are 0 or 1, and sharing them saves time and memory
    def chance(count: int) -> Fraction:
        return Fraction(count, GRID)

    learner = {}
    for state, play in budget.watch(zip(bounded.states, bounded.plays)):
        learner[tuple(state.tolist())] = tuple(map(chance, play.tolist()))
    return Stochastic(learner, prior, grouped(simplices, bounded.tree.cells(budget)))


SOLVER = Solver(solve)
