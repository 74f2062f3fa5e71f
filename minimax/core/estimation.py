"""The problem of estimating a coin's rate, or the chance of each of several symbols."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.errors import InputError, LimitError, show
from minimax.base.numbers import is_float, listed, rational, whole
from minimax.core.decisions.base import Box, ContinuousProblem, Range
from minimax.core.decisions.counts import Counts
from minimax.core.decisions.rates import read_range
from minimax.core.labels import Label
from minimax.core.proof import Play, Prior

ParameterPrior = tuple[tuple[Fraction, Any], ...]  # each atom is a rate, or all the chances

_POWERS = {"absolute": 1, "square": 2}  # the loss is |estimate - chance| to this power
_MOST_SYMBOLS = 10_000
ESTIMATE_SLACK = Fraction(1, 10**9)  # by which rounding may take a user's estimate out of [0, 1]


@dataclass(frozen=True, repr=False)
class EstimationProblem(ContinuousProblem):
    """What `problems.estimation` returns. Build one with `read`, which validates.

    A play is an estimate of each of the `_estimated` chances.
    """

    loss: str
    within: Range
    symbols: int

    @classmethod
    def read(cls, loss: object, within: object, symbols: object) -> Self:
        if not isinstance(loss, str) or loss not in _POWERS:
            raise InputError(f"loss is {show(loss)}, but it must be 'square' or 'absolute'.")
        k = whole(symbols, "symbols", 2)
        if k > _MOST_SYMBOLS:
            raise LimitError(
                f"symbols is {show(k)}, and the limit is {_MOST_SYMBOLS:,}. Use fewer symbols."
            )
        ends = read_range(within, "within")
        if k > 2 and ends != (0, 1):
            raise InputError(
                f"within bounds the rate of a coin, but there are {k} symbols. "
                "Leave it out, or use 2 symbols."
            )
        return cls(loss, ends, k)

    def __repr__(self) -> str:
        if self.symbols > 2:
            return f"<Estimation: {self.loss} loss, {self.symbols} symbols>"
        low, high = map(show, self.within)
        return f"<Estimation: {self.loss} loss, a rate in [{low}, {high}]>"

    @cached_property
    def observations(self) -> tuple[Label, ...]:  # type: ignore[override]
        return tuple(range(self.symbols))

    @property
    def _power(self) -> int:
        return _POWERS[self.loss]

    @property
    def _estimated(self) -> range:
        """The symbols whose chances are estimated. For a coin that is only the success."""
        if self.symbols == 2:
            return range(1, 2)
        return range(self.symbols)

    def _in_parameters(self, prior: Prior) -> ParameterPrior:
        """A prior on the chances of all symbols, with each atom as the user knows it."""
        return tuple((w, self._shown(tuple(p[z] for z in self._estimated))) for w, p in prior)

    def _span(self, budget: Budget) -> Fraction:
        low, high = self.within
        return (high - low) ** self._power

    @property
    def _play_labels(self) -> Sequence[Label]:
        if self.symbols == 2:
            return ["estimate"]
        return [f"estimate[{z}]" for z in range(self.symbols)]

    def _read_play(self, answer: object, where: str) -> Play:
        is_vector = isinstance(answer, list | tuple) or np.ndim(answer) > 0  # type: ignore[arg-type]
        given = listed(answer, where) if is_vector else [answer]
        if len(given) != len(self._estimated):
            wanted = "one number, the estimate of the rate"
            if self.symbols > 2:
                wanted = f"{self.symbols} numbers, an estimate of each symbol's chance"
            raise InputError(f"{where} is {show(answer)}, but it must be {wanted}.")
        play = tuple(rational(number, where) for number in given)
        for number, estimate in zip(given, play):
            slack = ESTIMATE_SLACK if is_float(number) else 0
            if not -slack <= estimate <= 1 + slack:
                raise InputError(
                    f"{where} is {show(answer)}, but an estimate of a chance must lie in [0, 1]."
                )
        return play

    def _shown(self, play: Play) -> Fraction | Play:
        return play[0] if self.symbols == 2 else play

    def _can_show(self, counts: Counts) -> bool:
        low, high = self.within
        failures, successes = counts[0][:2]
        return not (successes and high == 0) and not (failures and low == 1)

    @property
    def _boxes(self) -> Sequence[Box]:
        return [(self.within,)] if self.symbols == 2 else []

    def _float_losses(self, plays: Floats, box: int, chances: Floats) -> Floats:
        losses = np.zeros((len(chances), len(plays)))
        for estimates, z in zip(plays.T, self._estimated):
            losses += np.abs(estimates - chances[:, 0, z, None]) ** self._power
        return losses
