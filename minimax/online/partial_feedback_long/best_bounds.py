"""The best bounds that are known so far, each with its part of the proof."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import cast

import numpy as np

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, point_mass
from minimax.core.proof import Proof, Proved
from minimax.core.table import Table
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


@dataclass(frozen=True)
class BestBounds:
    """`lower` and `upper` are per round, in the user's units. No ``with_`` makes one worse."""

    question: SeqQuestion
    lower: Fraction
    upper: Fraction
    proof: HiddenState
    recursion: LazyProof | None = None  # if the lower end is that of full information

    @property
    def width(self) -> Fraction:
        return self.upper - self.lower

    @property
    def proved(self) -> Proved:
        if self.recursion is None:
            return Proved(self.lower, self.upper, self.proof)
        proof = functools.partial(_with_recursion, self.proof, self.recursion)
        return Proved(self.lower, self.upper, proof)

    def as_total(self, per_round: Fraction) -> float:
        """An amount in the terms of a plan: over all rounds, in multiples of the largest entry."""
        table = self.question.table
        return float(per_round * self.question.n / (table.unit * table.largest))

    def with_full_information(self, tol: Fraction, budget: Budget) -> BestBounds:
        easier = self.question.with_full_information()
        *_, proved = full_information.solve(easier, tol, budget.quiet())
        if proved.lower <= self.lower:
            return self
        proof = replace(self.proof, facts=None)
        return replace(self, lower=proved.lower, proof=proof, recursion=proved.proof)

    def with_learner(self, model: Model, plan: Plan) -> BestBounds:
        if plan.upper >= self.as_total(self.upper):
            return self
        memory = certify.memory_of(model, plan.nodes)
        upper = certify.upper_bound(model, memory) * model.table.unit / model.n
        if upper >= self.upper:
            return self
        return replace(self, upper=upper, proof=replace(self.proof, learner=memory))

    def with_adversary(self, model: Model, plan: Plan) -> BestBounds:
        if plan.lower <= self.as_total(self.lower):
            return self
        chain = certify.chain_of(model, plan.bounds)
        lower = certify.lower_bound(model, chain) * model.table.unit / model.n
        if lower <= self.lower:
            return self
        return replace(self, lower=lower, proof=replace(self.proof, facts=chain), recursion=None)


def steady_bounds(question: SeqQuestion, budget: Budget) -> BestBounds | None:
    """The bounds of one play and one outcome in every round, if some outcome can be repeated.

    No comparator's loss is negative, and at each outcome one of them loses 0.
    """
    table, limit = question.table_within(budget), question.loss_limit
    play: Distribution = ()
    least_loss = {}  # of the learner, for each outcome that can be repeated
    for actions, outcomes in budget.watch(table.contexts):
        play += _steady_play(table, actions, outcomes, question.randomized, budget)
        for z in outcomes:
            is_realizable = table.fits is None or any(row[z] for row in table.fits)
            if is_realizable and (limit is None or question.n * table.shifts[z] <= limit):
                least_loss[z] = min(table.loss[a][z] for a in actions)
    if not least_loss:
        return None
    outcome = max(least_loss, key=least_loss.__getitem__)
    worst = max(table.cost(play, z) for z in budget.watch(range(table.outcome_count)))
    if limit is not None:
        worst = max(worst, 0)  # the game may end early
    lower, upper = least_loss[outcome] * table.unit, worst * table.unit
    return BestBounds(question, lower, upper, HiddenState(play, outcome))


def _steady_play(
    table: Table, actions: list[int], outcomes: list[int], randomized: bool, budget: Budget
) -> Distribution:
    """The play in one context whose worst loss is least."""
    losses = np.array([[table.loss[a][z] for z in outcomes] for a in actions], dtype=object)
    if not randomized:
        return point_mass(int(losses.max(axis=1).argmin()), len(actions))
    chances, *_ = solve_games((losses / table.largest).astype(float)[:, :, None], budget)
    return rounded(chances[:, 0].tolist(), _STEADY_SCALE)


def _with_recursion(proof: HiddenState, lazy: LazyProof, budget: Budget) -> HiddenState:
    recursion = lazy if isinstance(lazy, Proof) else lazy(budget)
    return replace(proof, full_information=cast(Recursion, recursion))
