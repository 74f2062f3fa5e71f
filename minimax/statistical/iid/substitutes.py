"""Removes the interior outcomes: those whose column is a mixture of others, plus a constant.

A learner that sees such an outcome draws a *substitute* from that mixture. Its sample then comes
from a distribution P' on the kept outcomes, and every decision has the same excess risk under P'
as under P. So the learner does no worse than in the smaller game, and nature may still choose any
distribution of the smaller game: the two values are equal.

This needs a learner that may draw, and that is free to be chosen, and every P' must be allowed. So
it holds only for V^iid of a randomised learner, with no restriction on P.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Indices, Rows
from minimax.core.proof import spread
from minimax.core.table import Table
from minimax.numerics.integers import ratio
from minimax.statistical.iid.dominance import Mixture, mixture_of

Substitutes = Mapping[int, Distribution]  # for an outcome that is removed, over those that are kept

_CLEAR_LEAD = 1e-9  # more than rounding, among products of size 1
_MOST_ENTRIES = 10**7  # distinct outcomes squared times rows: past this, nothing is sought


def without_interior(table: Table, budget: Budget) -> tuple[Table, Substitutes]:
    """The table on the outcomes that are kept, and a substitute for each of the others."""
    profiles = _profiles(table, budget)
    mixtures = _mixtures(list(dict.fromkeys(profiles)), budget)
    if not mixtures:
        return table, {}
    kept = [z for z, profile in enumerate(profiles) if profile not in mixtures]
    place = {profiles[z]: i for i, z in enumerate(kept)}
    substitutes = {}
    for z, profile in budget.watch(enumerate(profiles)):
        if mixture := mixtures.get(profile):
            places = [place[corner] for corner in mixture]
            substitutes[z] = spread(list(mixture.values()), places, len(kept))

    def cut(rows: Rows) -> Rows:
        return tuple(tuple(row[z] for z in kept) for row in budget.watch(rows))

    (contexts,) = cut((table.outcome_context,))
    smaller = replace(
        table, loss=cut(table.loss), reference=cut(table.reference), outcome_context=contexts
    )
    return smaller, substitutes


def _profiles(table: Table, budget: Budget) -> list[Indices]:
    """Each outcome's column, less what the first action of each context loses on it."""
    rows = []
    first_decision = [0] * table.outcome_count
    for actions, _ in table.contexts:
        first = table.loss[actions[0]]
        first_decision = [a + b for a, b in zip(first_decision, first)]
        rows += [tuple(map(int.__sub__, table.loss[a], first)) for a in budget.watch(actions)]
    rows += [tuple(map(int.__sub__, row, first_decision)) for row in budget.watch(table.reference)]
    return list(zip(*dict.fromkeys(rows)))


def _mixtures(points: list[Indices], budget: Budget) -> dict[Indices, Mixture]:
    """For each of some distinct points that is no corner of their hull, its weight on corners."""
    if len(points) <= 2 or len(points) ** 2 * len(points[0]) > _MOST_ENTRIES:
        return {}
    corners, doubtful = _plain_corners(points)
    # Outer points come first, so that few are kept which a later one shows to be interior.
    for point in doubtful:
        if _mean_of(point, corners, budget) is None:
            corners.append(point)
    for point in [point for point in doubtful if point in corners]:
        others = [corner for corner in corners if corner != point]
        if _mean_of(point, others, budget) is not None:
            corners = others
    found = {point: _mean_of(point, corners, budget) for point in doubtful if point not in corners}
    return {point: mixture for point, mixture in found.items() if mixture is not None}


def _plain_corners(points: list[Indices]) -> tuple[list[Indices], list[Indices]]:
    """The points that floats show to be corners, and the others from the outside in.

    A mistake here only keeps an outcome that could have gone.
    """
    exact = np.array(points, dtype=object)
    floats = ratio(exact, max(1, np.abs(exact).max()))
    # In the coordinates of their principal axes, scaled alike, the points are well spread.
    axes, lengths, _ = np.linalg.svd(floats - floats.mean(axis=0), full_matrices=False)
    spread_out = axes[:, lengths > _CLEAR_LEAD * lengths[0]]
    products = spread_out @ spread_out.T  # [direction, point]
    leads = products >= products.max(axis=1, keepdims=True) - _CLEAR_LEAD
    is_corner = leads[leads.sum(axis=1) == 1].any(axis=0)  # alone the furthest in some direction
    outside_in = np.argsort(-products.diagonal(), kind="stable")
    corners = [point for point, sure in zip(points, is_corner) if sure]
    return corners, [points[i] for i in outside_in if not is_corner[i]]


def _mean_of(point: Indices, corners: Sequence[Indices], budget: Budget) -> Mixture | None:
    """Exact weights of corners whose mean is the point, if there are any."""
    return mixture_of(corners, point, budget, equal=True) if corners else None
