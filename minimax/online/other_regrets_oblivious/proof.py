"""The proof for a notion of regret against an oblivious adversary."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.arrays import Integers
from minimax.core.proof import Proof


@dataclass(frozen=True)
class SequencePlays(Proof):
    """A play is a row of whole weights. Nodes go by length, and then in the order of outcomes."""

    method = "sequence plays"
    successor: Integers  # [state, decision, outcome], as in `StatePlays`
    learner: Integers  # [row, decision]: by node, and then by the states that the node can have
    adversary: Integers  # [node, outcome]


PROOFS: tuple[type[Proof], ...] = (SequencePlays,)
