"""Players with a state: all that they keep of a history, so that histories can be merged."""

from __future__ import annotations

import abc
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from minimax.base.numbers import listed
from minimax.core.labels import Label

State = TypeVar("State", bound=Hashable)


class Stateful(abc.ABC, Generic[State]):
    """A function of the history that goes through a state. Equal states must behave alike."""

    start: State
    ignores_order = False
    _sees_signals: bool | None = None  # whether it reads (decision, signal) pairs, if that is known
    _is_ours = False  # the library's own learners need no test of being functions

    @abc.abstractmethod
    def update(self, state: State, seen: Label) -> State:
        """The state after one more item of the history."""

    @abc.abstractmethod
    def play(self, state: State) -> object:
        """The play in a state."""

    def state_after(self, history: Sequence[Label]) -> State:
        state = self.start
        for seen in listed(history, "history"):
            state = self.update(state, seen)
        return state

    def __call__(self, history: Sequence[Label] = ()) -> Any:
        return self.play(self.state_after(history))


class FromFunctions(Stateful[Any]):
    """A user's own."""

    def __init__(
        self, start: Hashable, update: Callable[[Any, Any], Hashable], play: Callable[[Any], object]
    ) -> None:
        self.start, self._update, self._play = start, update, play

    def update(self, state: Any, seen: Label) -> Hashable:
        return self._update(state, seen)

    def play(self, state: Any) -> object:
        return self._play(state)
