"""Runs the double oracle on the stochastic game, and turns its evidence into proofs."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.method import Solver
from minimax.core.proof import Prior, Proved
from minimax.core.question import Question
from minimax.numerics.double_oracle import double_oracle
from minimax.online.stochastic.counts import Counts
from minimax.online.stochastic.proof import Stochastic
from minimax.online.stochastic.restricted_game import GRID, Bounded, Responses
from minimax.online.stochastic.simplices import grouped, triangulate


def solve(question: Question, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    table = question.table_within(budget)
    counts = Counts(table, question.n, budget)
    simplices = triangulate(counts.forms, budget)
    unit = table.unit * table.largest  # the arena's values are in multiples of this
    width = min(Fraction(1), tol / unit)
    for stage in double_oracle(Responses(counts, simplices), width):
        proof = functools.partial(_proof, stage.lower.evidence, stage.upper.evidence, simplices)
        yield Proved(stage.lower.value * unit, stage.upper.value * unit, proof)


def _proof(prior: Prior, bounded: Bounded, simplices: list[Indices], budget: Budget) -> Stochastic:
    @functools.cache  # most plays are 0 or 1, and sharing them saves time and memory
    def chance(count: int) -> Fraction:
        return Fraction(count, GRID)

    learner = {}
    for state, play in budget.watch(zip(bounded.states, bounded.plays)):
        learner[tuple(state.tolist())] = tuple(map(chance, play.tolist()))
    return Stochastic(learner, prior, grouped(simplices, bounded.tree.cells(budget)))


SOLVER = Solver(solve)
