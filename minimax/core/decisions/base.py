"""What the package needs to know of a statistical decision problem, whatever its kind."""

from __future__ import annotations

import abc
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.numbers import distribution, point_mass
from minimax.core.decisions.counts import Counts
from minimax.core.labels import Label, Positions, by_label
from minimax.core.proof import Play

Range = tuple[Fraction, Fraction]  # both ends belong to it
Box = tuple[Range, ...]  # a range for each sample's rate


class StatisticalProblem(abc.ABC):
    """A parameter, independent samples whose law depends on it, and a loss.

    A *play* is what a rule does after some counts, as a tuple of fractions: the chance of each
    action, or the coordinates of an estimate. A subclass is a frozen dataclass.
    """

    observations: tuple[Label, ...]  # what one draw can show, in every sample

    @property
    def samples(self) -> int:
        """How many independent samples there are."""
        return 1

    @property
    def _in_gains(self) -> bool:
        """Whether the value is a gain, so that more is better."""
        return False

    @property
    def _risk_name(self) -> str:
        """What the expected loss is called in a picture."""
        return "risk"

    @property
    @abc.abstractmethod
    def _play_labels(self) -> Sequence[Label]:
        """A name for each entry of a play."""

    @abc.abstractmethod
    def _read_play(self, answer: object, where: str) -> Play:
        """What a user's rule returned, or an `InputError` that begins with `where`."""

    def _shown(self, play: Play) -> Fraction | Play:
        """What a solution's rule returns. `_read_play` must take it."""
        return play

    def _can_show(self, counts: Counts) -> bool:
        """Whether some parameter can give these counts. A user's rule is asked about no others."""
        return True


class ContinuousProblem(StatisticalProblem):
    """The parameter is the chances of the observations themselves. Its value is an interval."""

    @abc.abstractmethod
    def _span(self, budget: Budget) -> Fraction:
        """The span of the losses that matter, which sets the scale of a default width."""

    @property
    @abc.abstractmethod
    def _boxes(self) -> Sequence[Box]:
        """Where the rates of observation 1 lie. With more than two observations there is no box,
        and the parameter is any distribution."""

    @abc.abstractmethod
    def _float_losses(self, plays: Floats, box: int, chances: Floats) -> Floats:
        """``[point, play]``: the loss of ``plays[play, entry]`` at
        ``chances[point, sample, observation]``, which lie in this box. It proves nothing."""


class FiniteActions(StatisticalProblem):
    """A problem in which a play is a distribution over some actions."""

    actions: tuple[Label, ...]
    regret: bool
    gains: bool

    @property
    def _in_gains(self) -> bool:
        return self.gains and not self.regret

    @property
    def _risk_name(self) -> str:
        if self.regret:
            return "regret"
        return "expected gain" if self.gains else "risk"

    @property
    def _flags(self) -> list[str]:
        """The switches that are on, for a description."""
        return ["gains"] * self.gains + ["regret"] * self.regret

    @property
    def _play_labels(self) -> Sequence[Label]:
        return self.actions

    @cached_property
    def _position(self) -> Positions:
        return Positions(self.actions, "actions")

    def _read_play(self, answer: object, where: str) -> Play:
        """An action, a probability for each, or a mapping from some actions to theirs."""
        size = len(self.actions)
        if isinstance(answer, Mapping):
            chances: list[object] = [0] * size
            for action, chance in answer.items():
                chances[self._position(action, where)] = chance
            return distribution(chances, size, where)
        is_vector = isinstance(answer, list | tuple) or np.ndim(answer) > 0  # type: ignore[arg-type]
        if is_vector and not (isinstance(answer, tuple) and self._is_action(answer)):
            return distribution(by_label(answer, self.actions, "actions", where), size, where)
        if not self._is_action(answer):
            raise InputError(
                f"{where} is {show(answer)}, but it must be one of the actions "
                f"{show(self.actions)}, or a probability for each."
            )
        return point_mass(self._position(answer, where), size)

    def _is_action(self, answer: object) -> bool:
        try:
            self._position(answer, "An action")
        except InputError:
            return False
        return True
