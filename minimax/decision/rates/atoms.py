"""A prior with no needless atoms.

The double oracle approaches each atom of the least favourable prior from several sides, so its
prior has clusters. Their members are merged, and then every atom is left out on trial. Each change
is kept if the best weights for the new atoms still give a high enough Bayes risk.
"""

from __future__ import annotations

import itertools
import math
from fractions import Fraction

import numpy as np

from minimax.decision.rates.master import Master
from minimax.decision.rates.model import Model, Point
from minimax.decision.rates.restricted_game import UNIT, Prior
from minimax.numerics.bernstein.simplex.ascent import GRID
from minimax.numerics.double_oracle import ProvedBound
from minimax.numerics.rounding import rounded

Weights = dict[Point, float]

# Atoms are tried as one if they are within so many standard deviations of a sample's mean.
_RADII = (0.5, 0.1, 0.02, 0.004)
_MARGIN = 0.1  # the share of the room below the Bayes risk that is left for rounding


def without_needless(
    master: Master, lower: ProvedBound[Prior], least: Fraction
) -> ProvedBound[Prior]:
    """A prior whose proved Bayes risk is still at least `least`."""
    model, room = master.model, float(lower.value - least)
    enough = float(least) + _MARGIN * room
    prior = {point: float(w) for w, point in zip(*lower.evidence) if w}

    def attempt(points: list[Point]) -> bool:
        nonlocal prior
        solved = master.solve(points, 0, _MARGIN * room, hopeless=enough)
        if solved is None or solved.bayes < enough:
            return False
        prior = {point: w for point, w in zip(points, solved.weights.tolist()) if w > 0}
        return True

    for radius in _RADII:
        clusters = _clusters(model, prior, radius)
        if len(clusters) == len(prior) or attempt([_mean(cluster) for cluster in clusters]):
            break
    for pair in sorted(itertools.combinations(prior, 2), key=lambda pair: _apart(model, *pair)):
        if set(pair) <= prior.keys() and _apart(model, *pair) <= _RADII[0]:
            others = [point for point in prior if point not in pair]
            attempt([*others, _mean({point: prior[point] for point in pair})])
    # An atom that is needed stays needed when others leave, so one pass is enough.
    for doubted in sorted(prior, key=prior.__getitem__):
        if doubted in prior and len(prior) > 1:
            attempt([point for point in prior if point != doubted])

    fewer = Prior(rounded(prior.values(), UNIT), list(prior))
    value = model.lower(*fewer)
    return ProvedBound(value, fewer) if value >= least else lower


def _apart(model: Model, first: Point, second: Point) -> float:
    """The distance in standard deviations: the arcsine of a sample's root mean has 1 / (2 √n)."""
    if model.pieces[first.piece].region != model.pieces[second.piece].region:
        return math.inf
    rates = np.array([model.rates(first), model.rates(second)], dtype=float)
    angles = np.arcsin(np.sqrt(rates))
    return float(np.linalg.norm(2 * np.sqrt(model.shape) * (angles[0] - angles[1])))


def _clusters(model: Model, prior: Weights, radius: float) -> list[Weights]:
    """Each atom joins the first heavier one that is within `radius`."""
    clusters: dict[Point, Weights] = {}
    for point in model.budget.watch(sorted(prior, key=prior.__getitem__, reverse=True)):
        centre = next((known for known in clusters if _apart(model, known, point) <= radius), point)
        clusters.setdefault(centre, {})[point] = prior[point]
    return list(clusters.values())


def _mean(cluster: Weights) -> Point:
    places = np.array([point.place for point in cluster], dtype=float)
    centre = np.average(places, axis=0, weights=list(cluster.values()))
    return Point(next(iter(cluster)).piece, tuple(Fraction(round(t * GRID), GRID) for t in centre))
