"""Proofs for convex games. An upper bound on a minimum is a point, and a lower bound is a sum of tangent planes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from minimax.model.claim import Claim
from minimax.model.histories import Histories
from minimax.model.numbers import Distribution, Histogram, histogram
from minimax.model.proofs.base import Cells, Play, Prior, Proof, Strategies, entry
from minimax.model.proofs.tabulated import Worst

# A tangent plane: the position of a function among the losses, inequalities and equalities, the point of
# tangency, and a weight. The weights of one loss's planes sum to 1, and are multiplied by that loss's own.
Plane = tuple[int, Play, Fraction]
Floor = tuple[Plane, ...]
Walls = tuple[Floor, ...]  # planes of the constraints that bound each coordinate from above, and then from below


def _learner(claim: Claim, points: Mapping[Histogram, Play]) -> Any:
    histories, k = Histories(claim), len(claim.problem.outcomes)
    return lambda history: entry(points, histogram(histories.learner(history), k))


@dataclass(frozen=True)
class ConvexRecursion(Proof):
    """For each histogram of fewer than n outcomes: the learner's point, and the adversary's distribution with a
    floor under its expected loss. For n outcomes: the best point in hindsight, and a floor under its loss."""

    method = "convex recursion"
    walls: Walls
    points: Mapping[Histogram, Play]
    floors: Mapping[Histogram, tuple[Distribution, Floor]]

    def strategies(self, claim: Claim) -> Strategies:
        histories, k = Histories(claim), len(claim.problem.outcomes)

        def adversary(history: Sequence[Any], *decision: Any) -> Distribution:
            return entry(self.floors, histogram((z for _, z in histories.adversary(history)), k))[0]

        return Strategies(_learner(claim, self.points), adversary, ignores_order=True)


@dataclass(frozen=True)
class Ceiling:
    """What bounds a learner's excess risk: cells, and a floor under the least risk at each of their vertices.

    If `by_variance`, the least risk is bounded by `Program.variances` and no floor is needed.
    """

    cells: Cells
    by_variance: bool
    floors: Mapping[Distribution, Floor]


@dataclass(frozen=True)
class ConvexSample(Proof):
    """A point for each histogram, with a floor under its posterior risk, and a good point for each of the atoms."""

    method = "convex sample"
    walls: Walls
    points: Mapping[Histogram, Play]
    ceiling: Ceiling
    prior: Prior
    comparators: tuple[Play, ...]
    floors: Mapping[Histogram, Floor]

    def strategies(self, claim: Claim) -> Strategies:
        return Strategies(_learner(claim, self.points), prior=lambda: self.prior, ignores_order=True)


@dataclass(frozen=True)
class ScoredConvex(Worst):
    """`comparator` is a good point for the witness. Against a sequence, `ceiling` has only floors: one for the
    frequencies of each histogram of n outcomes."""

    method = "scored convex"
    walls: Walls
    comparator: Play
    ceiling: Ceiling
