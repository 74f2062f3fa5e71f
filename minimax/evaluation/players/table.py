"""A user's player, as a proof holds it."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.arrays import Integers
from minimax.online.partial_feedback.proof import Tabulated

UNKNOWN = -1  # in place of the next state, where the move is never made


@dataclass(frozen=True)
class PlayerTable:
    """A player with a state. The start is state 0."""

    following: Integers  # [state, event]: the next state, or UNKNOWN
    numerators: Integers  # [state, entry of the play]
    denominators: Integers  # [state]: 0 where no play is needed


@dataclass(frozen=True)
class Recorded(Tabulated):
    """A user's learner: its `machine` or, for a function of a whole sample, its `plays`."""

    machine: PlayerTable | None = None
