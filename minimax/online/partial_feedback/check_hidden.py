"""The checker's own reading of the adversary's state under partial feedback."""

from __future__ import annotations

import functools
import math
from typing import NamedTuple

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.checking.basics import require
from minimax.checking.game import Game, game_of
from minimax.online.partial_feedback.proof import OUT
from minimax.online.questions import SeqQuestion


class Step(NamedTuple):
    leader_loss: int  # how much the least total loss of a comparator grows, in the table's units
    state: Indices


class Hidden:
    """A state is each comparator's gap behind the leader, or `OUT`.

    Under a budget one more number follows: the leader's total loss before any column was shifted,
    in multiples of ``unit / parts``, where `parts` is the least number that makes all shifts whole.
    """

    def __init__(self, question: SeqQuestion, method: str, budget: Budget) -> None:
        refusal = f"the method {method!r} does not apply to"
        require(question.partial_feedback, "Claim", f"{refusal} full information")
        require(not question.iid_data, "Claim", f"{refusal} a stochastic adversary")
        known = question.regret is None or question.regret.name in ("pseudo", "budget")
        require(known, "Claim", f"{refusal} this regret")

        self.game: Game = game_of(question, budget)
        self.n, self._budget = question.n, budget
        self.limit = question.loss_limit
        self._shifts = [shift / self.game.unit for shift in self.game.shifts]
        self._parts = math.lcm(*(shift.denominator for shift in self._shifts))
        self.steps = functools.cache(self._steps)

    def start(self, comparator: int | None = None) -> Indices:
        """The first state, in which either all comparators count or just one does."""
        each = range(len(self.game.reference))
        gaps = tuple(0 if comparator in (None, f) else OUT for f in each)
        return gaps if self.limit is None else (*gaps, 0)

    def _steps(self, state: Indices, t: int) -> dict[int, Step]:
        """The step of each outcome that is allowed after t rounds. With none, the game is over."""
        outcomes = self._budget.watch(range(self.game.outcome_count))
        return {z: step for z in outcomes if (step := self._step(state, z, self.n - t - 1))}

    def _step(self, state: Indices, z: int, rounds_left: int) -> Step | None:
        game = self.game
        behind = {
            f: gap + row[z]
            for f, (gap, row) in enumerate(zip(state, game.reference))
            if gap != OUT and (game.fits is None or game.fits[f][z])
        }
        if not behind:
            return None
        leader_loss = min(behind.values())
        # A comparator that is behind by all that it could still gain cannot end strictly ahead of
        # today's leader, so the least total loss is the same without it.
        out_of_reach = max(1, rounds_left * game.max_gap_step)  # at least 1, so the leader stays in
        total: Indices = ()
        if self.limit is not None:
            total = (state[-1] + int((leader_loss + self._shifts[z]) * self._parts),)
            to_spare = (self.limit / game.unit * self._parts - total[0]) // self._parts
            if to_spare < 0:
                return None
            # No loss is negative, so a comparator past the limit stays behind one that keeps it.
            out_of_reach = min(out_of_reach, to_spare + 1)
        gaps = [OUT] * len(game.reference)
        for f, loss in behind.items():
            if loss - leader_loss < out_of_reach:
                gaps[f] = loss - leader_loss
        return Step(leader_loss, (*gaps, *total))
