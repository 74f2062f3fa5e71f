"""The comparators of a finite game, as a learner with full information sees them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from minimax.base.errors import InputError
from minimax.base.numbers import Indices
from minimax.core.histories import Histories
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.stateful import Mixture
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import is_split
from minimax.statistical.questions import IidQuestion

_UNDERFLOW = 746  # from here on, exp(-x) is 0 in floats


class Comparators:
    def __init__(self, problem: object, learner: str) -> None:
        if not isinstance(problem, Problem | SupervisedProblem):
            raise InputError(
                f"{learner} needs a Problem or a SupervisedProblem. "
                "For a ConvexProblem, use gradient_descent."
            )
        question = IidQuestion(problem, 0)  # only its table and its labels are used
        self._histories = Histories(question)
        self.table, self.events = question.table, self._histories.events
        self._columns = list(zip(*self.table.reference))
        self._decisions: Sequence[Any] = _as_decisions(problem)
        self._is_split = is_split(problem)
        self._actions = [self._histories.actions(f) for f in self._decisions]

    def __len__(self) -> int:
        return len(self._actions)

    def losses(self, outcome: Label) -> Indices:
        """Each comparator's loss above the least, in the table's units."""
        return self._columns[self.events.position(outcome, "history")]

    def mixture(self, weights: Sequence[int | float]) -> object:
        """The play that follows each comparator in proportion to its weight."""
        total = sum(weights)
        shares = [total * 0] * len(self.table.loss)  # zeros of the weights' own type
        for actions, weight in zip(self._actions, weights):
            for action in actions:
                shares[action] += weight
        if isinstance(total, int):  # whole weights give exact chances
            play = self._histories.shaped([Fraction(int(share), total) for share in shares])
        else:
            play = self._histories.shaped([share / total for share in shares])
        if self._is_split:
            play = Mixture(play)
            play.labellings, play.weights = self._decisions, weights
        return play


def exponential(amounts: Sequence[int], rate: Fraction) -> list[float]:
    """``exp(-rate * amount)`` for amounts of at least 0 and of any size."""
    top, bottom = rate.as_integer_ratio()
    # Cutting the exponent off before the division keeps it within the range of floats.
    return [math.exp(-min(amount * top, _UNDERFLOW * bottom) / bottom) for amount in amounts]


def _as_decisions(problem: Problem | SupervisedProblem) -> Sequence[Label]:
    """The comparators, as the decisions that play them, in the order of the table's rows."""
    if isinstance(problem, Problem):
        chosen = set(problem.reference)
        return [decision for decision in problem.decisions if decision in chosen]
    if problem.proper:
        return problem.decisions
    return problem.hypotheses
