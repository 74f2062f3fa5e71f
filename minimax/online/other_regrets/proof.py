"""The proof for a notion of regret: its states, and both players' plays in each round and state."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.arrays import Integers
from minimax.core.proof import Proof


@dataclass(frozen=True)
class StatePlays(Proof):
    """A play is a row of whole weights. Rows go by round, and then by the states it can have."""

    method = "state plays"
    # [state, decision, outcome]: the next state, -1 if the outcome is forbidden, or -2 in the last
    # round. The start is state 0. The decision's axis has length 1 if nothing depends on it.
    successor: Integers
    learner: Integers  # [row, decision]
    # [row, reply, outcome]: one reply, or one to each decision of a deterministic learner
    adversary: Integers
    bits: int | None  # the check rounds outwards to so many binary places, or else is exact


PROOFS: tuple[type[Proof], ...] = (StatePlays,)
