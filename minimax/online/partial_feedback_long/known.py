"""The best bounds that are known so far, each with its part of the proof."""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.core.problem import Problem
from minimax.core.proof import Proof, Proved
from minimax.core.question import Question
from minimax.core.table import Table, dot
from minimax.numerics.matrix_games.tableau import solve_games
from minimax.numerics.rounding import rounded
from minimax.online.full_information import solve as full_information
from minimax.online.full_information.proof import Recursion
from minimax.online.partial_feedback_long import certify
from minimax.online.partial_feedback_long.model import Model
from minimax.online.partial_feedback_long.programs import Plan
from minimax.online.partial_feedback_long.proof import HiddenState
from minimax.online.questions import SeqQuestion

# A multiple of every small denominator, so that a steady play of thirds or fifths stays exact.
_STEADY_SCALE = math.lcm(*range(1, 23))

LazyProof = Proof | Callable[[Budget], Proof]


def with_full_information(question: Question) -> SeqQuestion:
    """The usual regret of the same table if the learner sees each outcome. Labels are positions."""
    problem = question.problem
    assert isinstance(problem, Problem)
    chosen = set(problem.reference)
    comparators = [d for d, decision in enumerate(problem.decisions) if decision in chosen]
    return SeqQuestion(Problem(problem.loss, reference=comparators), question.n)


class Known:
    """`lower` and `upper` are per round, in the user's units. They start as the trivial bounds."""

    def __init__(self, question: Question, table: Table, budget: Budget) -> None:
        self.question, self.table, self.budget = question, table, budget
        self._recursion: LazyProof | None = None

        # No comparator's loss is negative, and at each outcome one of them loses 0.
        columns = list(zip(*table.loss))
        losses = (np.array(table.loss, dtype=object) / table.largest).astype(float)
        chances, *_ = solve_games(losses[:, :, None], budget)
        play = rounded(chances[:, 0].tolist(), _STEADY_SCALE)
        outcome = max(range(table.outcome_count), key=lambda z: min(columns[z]))
        self.upper = max(dot(play, column) for column in budget.watch(columns)) * table.unit
        self.lower = min(columns[outcome]) * table.unit
        self._proof = HiddenState(play, outcome)

    @property
    def width(self) -> Fraction:
        return self.upper - self.lower

    @property
    def proved(self) -> Proved:
        if self._recursion is None:
            return Proved(self.lower, self.upper, self._proof)
        proof = functools.partial(_with_recursion, self._proof, self._recursion)
        return Proved(self.lower, self.upper, proof)

    def as_total(self, per_round: Fraction) -> float:
        """An amount in the terms of a plan: over all rounds, in multiples of the largest entry."""
        return float(per_round * self.question.n / (self.table.unit * self.table.largest))

    def try_full_information(self, tol: Fraction) -> None:
        easier = with_full_information(self.question)
        *_, proved = full_information.solve(easier, tol, self.budget.quiet())
        if proved.lower > self.lower:
            self.lower, self._recursion = proved.lower, proved.proof
            self._proof = dataclasses.replace(self._proof, facts=None)

    def try_learner(self, model: Model, plan: Plan) -> None:
        if plan.upper >= self.as_total(self.upper):
            return
        memory = certify.memory_of(model, plan.nodes)
        upper = certify.upper_bound(model, memory) * self.table.unit / model.n
        if upper < self.upper:
            self.upper = upper
            self._proof = dataclasses.replace(self._proof, learner=memory)

    def try_facts(self, model: Model, plan: Plan) -> None:
        if plan.lower <= self.as_total(self.lower):
            return
        chain = certify.chain_of(model, plan.facts)
        lower = certify.lower_bound(model, chain) * self.table.unit / model.n
        if lower > self.lower:
            self.lower, self._recursion = lower, None
            self._proof = dataclasses.replace(self._proof, facts=chain)


def _with_recursion(proof: HiddenState, lazy: LazyProof, budget: Budget) -> HiddenState:
    recursion = lazy if isinstance(lazy, Proof) else lazy(budget)
    assert isinstance(recursion, Recursion)
    return dataclasses.replace(proof, full_information=recursion)
