"""Weighs the atoms that join a prior on the central path.

Newton's method would only double a weight that is too small, at each of many steps. So a new atom
gets about the weight that brings the smooth learner's risk there down to the level.
"""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from minimax.base.arrays import Floats
from minimax.statistical.iid.scores import Atoms
from minimax.statistical.iid.smoothing import Smoothing, soft_minima

_LIGHTEST = 0.03  # of the scale: on the path, an atom this far below the level has the least weight
_HEAVIEST = 1000  # times the diffuse prior's weight, which is the most that a new atom gets...
_MOST = 0.3  # ...unless that is more than this share of the prior
_BISECTIONS = 5  # find a weight between those within a factor of 2
_RARE = 1e-4  # of the mean chance of a group: rarer ones are ignored


class Newcomers:
    """The atoms that join a prior in one round. Each is weighed beside those before it."""

    def __init__(self, smoothing: Smoothing, atoms: Atoms, level: float) -> None:
        self._smoothing, self._level = smoothing, level
        self._parts = [atoms]
        self._mixture = atoms.mixture

    def add(self, piece: int, point: Floats, risk: float | None, is_movable: bool) -> None:
        """Add an atom at which the learner has this `risk`. With none, it gets the least weight."""
        smoothing = self._smoothing
        new = smoothing.scores.atoms(np.array([piece]), point[None], is_movable)
        weight = smoothing.on_weight / (_LIGHTEST * smoothing.scale)
        if risk is not None:
            weight = self._weight_for(new.mixture, risk, weight)
        self._parts.append(replace(new, masses=weight * new.masses))
        self._mixture = self._mixture + weight * new.mixture

    def joined(self) -> Atoms:
        """The old atoms and the new, with their weights scaled to sum to 1."""
        parts = self._parts
        masses = np.vstack([part.masses for part in parts])
        return Atoms(
            np.concatenate([part.pieces for part in parts]),
            masses / masses.sum(),
            np.concatenate([part.is_movable for part in parts]),
            np.vstack([part.chances for part in parts]),
        )

    def _weight_for(self, chances: Floats, risk: float, least: float) -> float:
        """A weight at which the smooth learner's risk under `chances` is just below the level."""
        smoothing, scores = self._smoothing, self._smoothing.scores
        group_chances = scores.group_chances(chances)
        seen = np.flatnonzero(group_chances > _RARE / len(group_chances))
        added = scores.of(chances).take(seen, axis=1)
        before = (scores.of(self._mixture) + smoothing.diffuse).take(seen, axis=1)
        chances_before = scores.group_chances(self._mixture)[seen]

        def loss_at(weight: float) -> float:
            joint = chances_before + weight * group_chances[seen]
            barrier = smoothing.on_plays(joint, scores.shares[seen])
            _, plays, _ = soft_minima(before + weight * added, barrier)
            return float((plays * added).sum())

        allowed = loss_at(0) - (risk - self._level)
        most = max(least, min(_MOST, _HEAVIEST * smoothing.size / smoothing.scale))
        for _ in range(_BISECTIONS):
            middle = math.sqrt(least * most)
            if loss_at(middle) + smoothing.on_weight / middle > allowed:
                least = middle
            else:
                most = middle
        return least
