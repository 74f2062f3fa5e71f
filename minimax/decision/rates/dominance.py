"""Keeps huge actions that nobody needs from setting the scale of the floats.

An action is *dominated* if another, its *heir*, loses no more at any rates and less at some. The
solver gives it its heir's losses, which changes no Bayes risk and no regret. A rule for that game
then hands the action's chance to the heir, and has the same risk in the true one.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.core.decisions.base import Box
from minimax.core.decisions.counts import Runs
from minimax.core.decisions.rates import Region

Heirs = dict[int, int]  # for each action that is replaced, the one that takes its place


def heirs_of(regions: Sequence[Region], played: Collection[int], budget: Budget) -> Heirs:
    """The heirs of the dominated actions that are dearer than all the others, and not `played`."""

    def highest(action: int) -> Fraction:
        return max(_highest(loss[action], box) for box, loss in regions)

    def at_centres(action: int) -> Fraction:
        total = Fraction(0)
        for box, loss in regions:
            constant, *slopes = loss[action]
            total += constant + sum(slope * sum(ends) / 2 for slope, ends in zip(slopes, box))
        return total

    def is_no_worse(heir: int, action: int) -> bool:
        return all(
            _highest([a - b for a, b in zip(loss[heir], loss[action])], box) <= 0
            for box, loss in regions
        )

    actions = range(len(regions[0].loss))
    heirs = {}
    for action in sorted(budget.watch(actions), key=highest, reverse=True):
        # Of the actions that are no worse, the best at the centres is not itself dominated.
        heir = min((a for a in budget.watch(actions) if is_no_worse(a, action)), key=at_centres)
        if action in played or at_centres(heir) == at_centres(action):
            break
        heirs[action] = heir
    return heirs


def _highest(row: Sequence[Fraction], box: Box) -> Fraction:
    """The largest value of an affine function on a box."""
    return row[0] + sum(max(slope * low, slope * high) for slope, (low, high) in zip(row[1:], box))


def replaced(regions: Sequence[Region], heirs: Heirs) -> list[Region]:
    """The regions in which each of these actions has its heir's losses."""
    return [
        Region(box, tuple(loss[heirs.get(action, action)] for action in range(len(loss))))
        for box, loss in regions
    ]


def handed_on(rule: Runs, heirs: Heirs) -> Runs:
    """The rule that takes each heir wherever this one takes the action that it replaces."""
    runs = []
    for length, play in rule:
        chances = list(play)
        for action, heir in heirs.items():
            chances[heir] += chances[action]
            chances[action] = Fraction(0)
        runs.append((length, tuple(chances)))
    return tuple(runs)
