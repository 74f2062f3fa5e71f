"""The state that the adversary knows and the learner does not, and how an outcome moves it."""

from __future__ import annotations

import math

from minimax.base.budget import Budget
from minimax.base.numbers import Indices, common_denominator
from minimax.online.full_information.gaps import OUT, Step, advance
from minimax.online.questions import SeqQuestion


class Hidden:
    """A state is the comparators' gaps, and under a budget also the leader's total loss.

    That total is in multiples of ``unit / parts``, which makes it a whole number.
    """

    def __init__(self, question: SeqQuestion, budget: Budget) -> None:
        self.table = table = question.table_within(budget)
        self.n = question.n
        self.limit: int | None = None
        if question.loss_limit is not None:
            self.parts = common_denominator(shift / table.unit for shift in table.shifts)
            self.limit = math.floor(question.loss_limit / table.unit * self.parts)
            self.shifts = [int(shift / table.unit * self.parts) for shift in table.shifts]

    def roots(self, one_comparator: bool) -> list[Indices]:
        """The first state, or one for each comparator with all the others out, the last first."""
        each = range(len(self.table.reference))
        if self.limit is not None:
            return [(0,) * len(each) + (0,)]
        if not one_comparator:
            return [(0,) * len(each)]
        return [tuple(0 if f == chosen else OUT for f in each) for chosen in reversed(each)]

    def step(self, state: Indices, outcome: int, t: int) -> Step | None:
        """The leader's loss and the next state after t rounds, or ``None`` if that is forbidden."""
        rounds_left = self.n - t - 1
        if self.limit is None:
            return advance(self.table, state, outcome, rounds_left)
        step = advance(self.table, state[:-1], outcome, rounds_left)
        if step is None:
            return None
        total = state[-1] + step.leader_loss * self.parts + self.shifts[outcome]
        if total > self.limit:
            return None
        # A comparator that is past the limit cannot lead in any game that keeps to it.
        gaps = [OUT if total + gap * self.parts > self.limit else gap for gap in step.gaps]
        return Step(step.leader_loss, (*gaps, total))

    def steps(self, state: Indices, t: int) -> dict[int, Step]:
        """The step of each outcome that is allowed. With none, the game is over."""
        every = {z: self.step(state, z, t) for z in range(self.table.outcome_count)}
        return {z: step for z, step in every.items() if step is not None}
