"""A plain function of the history, as a player with a state."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from minimax.core.histories import require_function
from minimax.core.labels import Label
from minimax.core.stateful import Stateful
from minimax.evaluation.questions import UserLearner
from minimax.evaluation.worst_risk.keys import plus


def as_stateful(player: UserLearner, labels: Sequence[Label], noun: str) -> Stateful[Any]:
    if isinstance(player, Stateful):
        return player
    require_function(player, noun)
    return ByHistory(player, labels)


@dataclass(frozen=True)
class _Past:
    key: tuple[Any, ...]  # the history, or the count of each event
    history: tuple[Label, ...] = field(compare=False)


class ByHistory(Stateful[_Past]):
    """A plain function. Its state is the history or, if it ignores order, the counts."""

    def __init__(self, function: UserLearner, labels: Sequence[Label]) -> None:
        self._function = function
        self._position = {label: event for event, label in enumerate(labels)}
        self.ignores_order = getattr(function, "ignores_order", False) is True
        self.start = _Past((0,) * len(labels) if self.ignores_order else (), ())

    def update(self, state: _Past, seen: Label) -> _Past:
        history = (*state.history, seen)
        if self.ignores_order:
            return _Past(plus(state.key, self._position[seen]), history)
        return _Past(history, history)

    def play(self, state: _Past) -> object:
        return self._function(state.history)
