"""The proof of the worst case of a user's learner in a convex game."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.numbers import Distribution, Indices
from minimax.convex.iid.proof import UpperBound
from minimax.convex.sets.planes import BoundingBox
from minimax.core.proof import Play, Proof
from minimax.evaluation.players.table import Recorded


@dataclass(frozen=True)
class ScoredConvex(Proof):
    """The learner, with the `sequence` or the `distribution` that is worst for it.

    `comparator` is a good point for the witness, and `ceiling` proves the upper bound.

    Against a sequence, `ceiling` has only floors: one for the frequencies of each histogram of n
    outcomes.
    """

    method = "scored convex"
    learner: Recorded
    sequence: Indices | None
    distribution: Distribution | None
    walls: BoundingBox
    comparator: Play
    ceiling: UpperBound


PROOFS: tuple[type[Proof], ...] = (ScoredConvex,)
