"""The proof of the worst case of a user's learner in a convex game."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.convex.iid.proof import UpperBound
from minimax.convex.sets.planes import BoundingBox
from minimax.core.proof import Play, Proof
from minimax.evaluation.worst_risk.proof import Worst


@dataclass(frozen=True)
class ScoredConvex(Worst):
    """`comparator` is a good point for the witness, and `ceiling` proves the upper bound.

    Against a sequence, `ceiling` has only floors: one for the frequencies of each histogram of n
    outcomes.
    """

    method = "scored convex"
    walls: BoundingBox
    comparator: Play
    ceiling: UpperBound


PROOFS: tuple[type[Proof], ...] = (ScoredConvex,)
