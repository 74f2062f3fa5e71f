"""The proof of the worst case of a user's learner."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from minimax.base.arrays import Integers
from minimax.base.numbers import Distribution, Indices
from minimax.core.proof import Proof
from minimax.online.partial_feedback.proof import Tabulated
from minimax.online.stochastic.proof import Simplex
from minimax.statistical.iid.proof import Cover

UNKNOWN = -1  # in place of the next state, where the move is never made


@dataclass(frozen=True)
class PlayerTable:
    """A player with a state, as a table. The start is state 0."""

    following: Integers  # [state, event]: the next state, or UNKNOWN
    numerators: Integers  # [state, entry of the play]
    denominators: Integers  # [state]: 0 where no play is needed


@dataclass(frozen=True)
class Recorded(Tabulated):
    """A user's learner: its `plays` by history or, if it has a state, its `machine`."""

    machine: PlayerTable | None = None


@dataclass(frozen=True)
class Worst(Proof):
    """A user's learner, with the `sequence` or the `distribution` that is worst for it."""

    learner: Recorded
    sequence: Indices | None
    distribution: Distribution | None


@dataclass(frozen=True)
class Scored(Worst):
    """For a finite game. A part that the question has no use for is empty.

    An adaptive adversary under partial feedback has `replies` in place of a sequence: an outcome
    for each key of the learner and histogram of outcomes, which is the first if none is listed.
    A worst distribution comes with `covers` for a sample, and with `simplices` online.
    """

    method = "scored"
    replies: Mapping[tuple[Indices, Indices], int]
    covers: tuple[Cover, ...]
    simplices: tuple[Simplex, ...]


PROOFS: tuple[type[Proof], ...] = (Scored,)
