"""The proof for a game that stops at random."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from minimax.base.arrays import Integers
from minimax.core.proof import Proof


@dataclass(frozen=True)
class Side:
    """One player's game and strategy."""

    # [state, decision, outcome]: the next state, -1 if the outcome is forbidden, or -2 if that
    # state is not listed. The decision's axis has length 1 if nothing depends on it.
    successor: Integers
    values: Integers  # [state], in multiples of `unit`
    unit: Fraction
    plays: Integers  # [state, decision or outcome], as whole weights


@dataclass(frozen=True)
class FixedPoint(Proof):
    method = "fixed point"
    gap: (
        Fraction | None
    )  # beyond it a rival is forgiven by the learner, and dropped by the adversary
    sorted: bool  # whether a state's gaps are in rising order, and its plays are for that order
    learner: Side
    adversary: Side


PROOFS: tuple[type[Proof], ...] = (FixedPoint,)
