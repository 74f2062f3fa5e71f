"""A game with feedback, as a bandit learner sees it. The *arms* are the comparators."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from minimax.base.errors import InputError, show
from minimax.core.histories import Events
from minimax.core.labels import Label
from minimax.core.problem import Problem

Chance = TypeVar("Chance", float, Fraction)


class Arms:
    """For each event, which is a decision with a signal: its loss, and the arms that had it.

    An arm had it if the same outcomes give that arm one signal, at the same loss.
    """

    def __init__(self, problem: object, learner: str) -> None:
        if not isinstance(problem, Problem) or problem.feedback is None:
            raise InputError(
                f"{learner} needs a Problem with feedback, such as problems.bandit(2). "
                "Otherwise, use hedge."
            )
        self._events = events = Events(problem, True)
        self._decisions = len(problem.decisions)
        row_of = {decision: row for row, decision in enumerate(problem.decisions)}
        self._rows = [row_of[comparator] for comparator in problem.reference]

        outcomes: dict[int, list[int]] = defaultdict(list)  # those that give each event
        losses: dict[int, Fraction] = {}
        for row, costs in enumerate(problem.loss):
            for z, loss in enumerate(costs):
                event = events.seen(row, z)
                outcomes[event].append(z)
                if losses.setdefault(event, loss) != loss:
                    raise InputError(
                        f"{learner} needs each signal to show the loss, "
                        f"but {show(events.labels[event])} does not."
                    )
        self.losses = [losses[event] for event in range(len(events))]

        meanings = [(tuple(outcomes[event]), loss) for event, loss in enumerate(self.losses)]
        sharing = defaultdict(list)
        for arm, row in enumerate(self._rows):
            for event in events.of_action(row):
                sharing[meanings[event]].append(arm)
        self.shown = [sharing[meaning] for meaning in meanings]

    def __len__(self) -> int:
        return len(self._rows)

    def event(self, seen: Label) -> int:
        return self._events.position(seen, "history")

    def pulled(self) -> list[int | None]:
        """The arm that each event's decision is, if it is one."""
        arm_of = {row: arm for arm, row in enumerate(self._rows)}
        return [arm_of.get(row) for row in self._events.owners]

    def unit_losses(self) -> list[Fraction]:
        """The events' losses, mapped onto [0, 1]."""
        least = min(self.losses)
        span = max(self.losses) - least or 1
        return [(loss - least) / span for loss in self.losses]

    def spread(self, chances: Sequence[Chance]) -> list[Chance]:
        """The arms' chances as a play over all the decisions."""
        play = [type(chances[0])(0)] * self._decisions
        for row, chance in zip(self._rows, chances):
            play[row] = chance
        return play
