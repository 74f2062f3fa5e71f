"""A statistical decision problem about the success rates of some independent samples."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.limits import check_cells
from minimax.base.numbers import flag, listed, rational
from minimax.core import display
from minimax.core.decisions.base import Box, ContinuousProblem, FiniteActions, Range
from minimax.core.labels import Label, distinct_labels
from minimax.core.span import span_that_matters

Affine = tuple[Fraction, ...]  # a constant, and then a slope for each rate

_MOST_SAMPLES = 30  # NumPy's arrays have at most 32 axes, and 2^30 counts fit no memory


class Region(NamedTuple):
    box: Box
    loss: tuple[Affine, ...]  # for each action


@dataclass(frozen=True, init=False, repr=False)
class RateProblem(FiniteActions, ContinuousProblem):
    """Independent samples of successes and failures, whose rates lie in a union of boxes.

    On each box, every action's loss is an affine function of the rates. `problems.testing` and
    `problems.treatment_choice` are cases. Building it is linear in the size of the arguments.

    Parameters
    ----------
    regions
        A list of ``(box, loss)`` pairs. ``box`` has a range ``(low, high)`` for each sample's
        rate, within [0, 1] and with both ends. With one sample, the range alone will do.
        ``loss[a]`` is a number, or ``[c, s0, s1, ...]`` for the loss ``c + s0 p0 + s1 p1 + ...``.
        Where boxes overlap, the worst case may be either.
    regret
        Subtract the best action's loss at each parameter.
    gains
        ``True`` if more is better. The value is then the gain that can be guaranteed, unless it
        is a regret.
    actions
        The labels. By default 0, 1, 2, ...

    Attributes
    ----------
    regions
        Always with losses: gains are negated. The best action's loss is not yet subtracted.
    samples
        The number of rates.

    Raises
    ------
    InputError
        If a range is empty or leaves [0, 1], or the regions differ in shape.
    LimitError
        If the losses have more than 2**20 coefficients.

    Examples
    --------
    Keep a treatment that is known to succeed half of the time, or switch to a new one:

    >>> import minimax as mm
    >>> welfare = [0.5, [0, 1]]
    >>> choice = mm.RateProblem([((0, 1), welfare)], gains=True, regret=True)
    >>> print(mm.minimax_risk(choice, 1))
    1/16
    """

    regions: tuple[Region, ...]
    regret: bool
    actions: tuple[Label, ...]
    # With init=False, `dataclasses.replace` cannot negate the losses a second time.
    gains: bool = field(default=False, init=False)

    observations = (0, 1)  # a failure and a success

    def __init__(
        self,
        regions: Iterable[Sequence[object]],
        *,
        regret: bool = False,
        gains: bool | None = None,
        actions: Iterable[object] | None = None,
    ) -> None:
        gains = gains is not None and flag(gains, "gains")
        read: list[Region] = []
        for i, given in enumerate(listed(regions, "regions")):
            read.append(_region(given, f"regions[{i}]", -1 if gains else 1))
            if _shape(read[i]) != _shape(read[0]):
                raise InputError(
                    f"regions[{i}] has {_shape(read[i])}, but regions[0] has {_shape(read[0])}. "
                    "Every region needs a range for each sample and a loss for each action."
                )
            check_cells("regions", len(read) * len(read[0].loss), len(read[0].box) + 1)
        if not read:
            raise InputError("regions is empty, but it needs at least one (box, loss) pair.")
        vars(self).update(  # the class is frozen
            regions=tuple(read),
            regret=flag(regret, "regret"),
            actions=distinct_labels(actions, "actions", len(read[0].loss)),
            gains=gains,
        )

    @property
    def samples(self) -> int:
        return len(self.regions[0].box)

    def _span(self, budget: Budget) -> Fraction:
        corners = [(loss, p) for box, loss in self.regions for p in _some_corners(box)]
        table = [
            [loss[a][0] + sum(map(operator.mul, loss[a][1:], p)) for loss, p in corners]
            for a in budget.watch(range(len(self.actions)))
        ]
        return span_that_matters(table, budget)

    @property
    def _boxes(self) -> Sequence[Box]:
        return [region.box for region in self.regions]

    def _float_losses(self, plays: Floats, box: int, chances: Floats) -> Floats:
        affine = np.array(self.regions[box].loss, dtype=float)
        losses = affine[:, 0] + chances[:, :, 1] @ affine[:, 1:].T  # [point, action]
        if self.regret:
            losses -= losses.min(axis=1, keepdims=True)
        return losses @ plays.T

    def __repr__(self) -> str:
        parts = [
            display.count(len(self.actions), "action"),
            display.count(self.samples, "sample"),
            display.count(len(self.regions), "region"),
            *self._flags,
        ]
        return f"<RateProblem: {', '.join(parts)}>"


def read_range(given: object, where: str) -> Range:
    """Read ``(low, high)``, a range of rates."""
    ends = [rational(end, f"An end of {where}") for end in listed(given, where)]
    if len(ends) != 2 or not all(0 <= end <= 1 for end in ends):
        raise InputError(
            f"{where} is {show(given)}, but it must be a range (low, high) of rates within [0, 1]."
        )
    low, high = ends
    if low > high:
        raise InputError(f"{where} is {show(given)}, which is empty. Put the lower end first.")
    return low, high


def _region(given: object, where: str, sign: int) -> Region:
    parts = listed(given, where)
    if len(parts) != 2:
        raise InputError(f"{where} is {show(given)}, but it must be a pair (box, loss).")
    ranges = listed(parts[0], f"The box of {where}")
    if not ranges or not _is_list(ranges[0]):
        ranges = [ranges]
    if len(ranges) > _MOST_SAMPLES:
        raise InputError(f"{where} has {len(ranges):,} samples, and the limit is {_MOST_SAMPLES}.")
    box = tuple(read_range(ends, f"Range {i} of {where}") for i, ends in enumerate(ranges))
    rows = listed(parts[1], f"The loss of {where}")
    if not rows:
        raise InputError(f"The loss of {where} is empty, but it needs at least one action.")
    loss = [_affine(row, len(box), f"loss[{a}] of {where}") for a, row in enumerate(rows)]
    return Region(box, tuple(tuple(sign * term for term in row) for row in loss))


def _affine(given: object, samples: int, where: str) -> Affine:
    terms = listed(given, where) if _is_list(given) else [given, *[0] * samples]
    if len(terms) != samples + 1:
        raise InputError(
            f"{where} is {show(given)}, but it must be a number, or a list of {samples + 1}: "
            "a constant, and a slope for each rate."
        )
    return tuple(rational(term, where) for term in terms)


def _is_list(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str)


def _shape(region: Region) -> str:
    ranges, actions = len(region.box), len(region.loss)
    return f"{display.count(ranges, 'range')} and {display.count(actions, 'action')}"


def _some_corners(box: Box) -> Iterator[list[Fraction]]:
    """The lowest corner, the highest, and those with one rate high. They show every slope."""
    yield [low for low, _ in box]
    yield [high for _, high in box]
    for raised in range(len(box)):
        yield [high if i == raised else low for i, (low, high) in enumerate(box)]
