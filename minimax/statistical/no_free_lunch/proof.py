"""The proof for all binary labellings, whose strategies are rules and so need no tables."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.core.proof import Cells, Proof


@dataclass(frozen=True)
class MajorityVote(Proof):
    """The cells on which one point's share of the vote's risk lies below its tangent.

    The vertices are b (unless the game is realizable), a, and the mass of all other points.
    """

    method = "majority vote"
    cells: Cells


PROOFS: tuple[type[Proof], ...] = (MajorityVote,)
