"""The proof for an online convex game.

An upper bound on a minimum is a point, and a lower bound is a sum of tangent planes.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.numbers import Distribution, Histogram
from minimax.core.proof import Play, Proof

# A tangent plane: the position of a function among the losses, inequalities and equalities, the
# point of tangency, and a share. The shares of one loss's planes sum to 1, and are multiplied by
# that loss's weight.
Plane = tuple[int, Play, Fraction]
Floor = tuple[Plane, ...]
# Planes of the constraints that bound each coordinate from above, and then each from below.
Walls = tuple[Floor, ...]


@dataclass(frozen=True)
class ConvexRecursion(Proof):
    """Both strategies, for each histogram of at most n outcomes."""

    method = "convex recursion"
    walls: Walls
    # The learner's point. After n outcomes it is the best point in hindsight.
    points: Mapping[Histogram, Play]
    # The adversary's distribution, and a floor under the loss that it expects of any point. After
    # n outcomes the distribution is their frequencies.
    floors: Mapping[Histogram, tuple[Distribution, Floor]]


PROOFS: tuple[type[Proof], ...] = (ConvexRecursion,)
