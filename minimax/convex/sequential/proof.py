"""The proof for an online convex game.

An upper bound on a minimum is a point, and a lower bound is a sum of tangent planes.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from minimax.base.numbers import Distribution, Histogram
from minimax.convex.sets.planes import BoundingBox, Minorant
from minimax.core.proof import Play, Proof


@dataclass(frozen=True)
class ConvexRecursion(Proof):
    """Both strategies, for each histogram of at most n outcomes."""

    method = "convex recursion"
    walls: BoundingBox
    # The learner's point. After n outcomes it is the best point in hindsight.
    points: Mapping[Histogram, Play]
    # The adversary's distribution, and a minorant of the loss that it expects of any point.
    # After n outcomes the distribution is their frequencies.
    floors: Mapping[Histogram, tuple[Distribution, Minorant]]


PROOFS: tuple[type[Proof], ...] = (ConvexRecursion,)
