"""Players with a state: all that they keep of a history, so that histories can be merged."""

from __future__ import annotations

import abc
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any, Generic, TypeVar

from minimax.base.numbers import listed
from minimax.core.labels import Label
from minimax.core.traits import Traits

State = TypeVar("State", bound=Hashable)


class Stateful(abc.ABC, Generic[State]):
    """A function of the history that goes through a state. Equal states must behave alike."""

    start: State
    _traits = Traits()
    ignores_order = False
    _has_finite_states = False  # if so, their early growth says nothing of a long game

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.ignores_order = cls._traits.ignores_order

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


class Mixture(tuple[Any, ...]):
    """An improper learner's chance of each label at each point, which is a mixture of labellings.

    The chances at the points settle a regret and a risk. A chance of failure needs the labellings.
    """

    labellings: Sequence[Sequence[Label]]
    weights: Sequence[int | float]

    def pairs(self) -> list[tuple[Fraction | float, Sequence[Label]]]:
        """Each labelling that may be drawn, after its chance."""
        total = sum(self.weights)
        share = Fraction(1, total) if isinstance(total, int) else 1 / total
        return [(share * w, f) for w, f in zip(self.weights, self.labellings) if w]
