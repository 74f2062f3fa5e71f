"""A plain function of the history, as a player with a state."""

from __future__ import annotations

from collections.abc import Sequence

from minimax.base.numbers import Histogram
from minimax.core.labels import Label
from minimax.core.stateful import Stateful
from minimax.evaluation.questions import UserLearner

Runs = tuple[tuple[Label, int], ...]  # a history, as items with the times that each is repeated


class ByHistory(Stateful[tuple[Label, ...]]):
    """A function of the history, as a machine whose state is the whole history."""

    start = ()

    def __init__(self, function: UserLearner) -> None:
        self._function = function

    def update(self, state: tuple[Label, ...], seen: Label) -> tuple[Label, ...]:
        return (*state, seen)

    def play(self, state: tuple[Label, ...]) -> object:
        return self._function(state)


class ByCounts(Stateful[Histogram]):
    """A machine whose state is each event's count. It plays as after the first such history.

    The explorer tries the events in order, so that history is sorted if the game allows it.
    """

    def __init__(self, function: UserLearner, labels: Sequence[Label]) -> None:
        self._function = function
        self._position = {label: event for event, label in enumerate(labels)}
        self.start = (0,) * len(labels)
        # Runs keep a sorted history short, however many rounds it has.
        self._first: dict[Histogram, Runs] = {self.start: ()}

    def update(self, state: Histogram, seen: Label) -> Histogram:
        counts = list(state)
        counts[self._position[seen]] += 1
        following = tuple(counts)
        if following not in self._first:
            self._first[following] = _extended(self._first[state], seen)
        return following

    def play(self, state: Histogram) -> object:
        history: tuple[Label, ...] = ()
        for seen, times in self._first[state]:
            history += (seen,) * times
        return self._function(history)


def _extended(runs: Runs, seen: Label) -> Runs:
    if runs and runs[-1][0] == seen:
        return (*runs[:-1], (seen, runs[-1][1] + 1))
    return (*runs, (seen, 1))
