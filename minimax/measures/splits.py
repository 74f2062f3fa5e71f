"""Sets of hypotheses as bit masks, so that splitting one by a point's label takes one ``&``."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from minimax.base.budget import Budget
from minimax.core.labels import Label

ADVICE = "Use a smaller class"

Value = TypeVar("Value", bound=Hashable)


class Split(NamedTuple):
    """A question that one point asks of the hypotheses, with those that give each answer."""

    point: Label
    parts: dict[Label, int]
    threshold: Fraction | None = None  # if the answers are -1 for below it, and 1 for above


def by_label(
    points: Sequence[Label],
    rows: Iterable[tuple[Label, ...]],
    labels: Sequence[Label],
    budget: Budget,
) -> tuple[int, list[Split]]:
    """The set of all distinct rows, and how each point splits it among the labels that occur."""
    distinct = list(dict.fromkeys(rows))
    masks = len(points) * min(len(labels), len(distinct))
    budget.require(masks, "sets of hypotheses", len(distinct) // 8 + 1, ADVICE)
    place = {y: i for i, y in enumerate(labels)}
    splits = []
    for point, column in budget.watch(zip(points, zip(*distinct)), ADVICE):
        parts = rows_by_value(column)
        splits.append(Split(point, {y: parts[y] for y in sorted(parts, key=place.__getitem__)}))
    return 2 ** len(distinct) - 1, splits


def by_margin(
    points: Sequence[Label], rows: Iterable[tuple[Fraction, ...]], alpha: Fraction, budget: Budget
) -> tuple[int, list[Split]]:
    """The set of all distinct rows, and its splits into ``g <= t`` and ``g >= t + alpha``.

    It is enough to try the values t of each column. Of those with one upper part, the largest is
    best.
    """
    distinct = list(dict.fromkeys(rows))
    everything = 2 ** len(distinct) - 1
    splits: list[Split] = []
    for point, column in zip(points, zip(*distinct)):
        budget.require(len(splits) + len(set(column)), "splits", 500 + len(distinct) / 2, ADVICE)
        parts = rows_by_value(column)
        values = sorted(parts)
        below, above, lowest_above = 0, everything, 0
        best: dict[int, Split] = {}  # by the upper part
        for t in budget.watch(values, ADVICE):
            below |= parts[t]
            while above and values[lowest_above] < t + alpha:
                above ^= parts[values[lowest_above]]
                lowest_above += 1
            if above:
                best[lowest_above] = Split(point, {-1: below, 1: above}, t + alpha / 2)
        splits += best.values()
    return everything, splits


def rows_by_value(column: Sequence[Value]) -> dict[Value, int]:
    """For each value in a column, the set of the rows that have it."""
    # Setting a bit of an int would copy it, so the masks are built as bytes.
    bits: dict[Value, bytearray] = defaultdict(lambda: bytearray(len(column) // 8 + 1))
    for f, value in enumerate(column):
        bits[value][f // 8] |= 1 << (f % 8)
    return {value: int.from_bytes(mask, "little") for value, mask in bits.items()}
