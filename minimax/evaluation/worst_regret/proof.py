"""The proof of the worst regret of a learner with a state."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.numbers import Distribution, Indices, Rows
from minimax.core.proof import Proof
from minimax.evaluation.worst_risk.proof import PlayerTable
from minimax.online.stochastic.proof import Simplex


@dataclass(frozen=True)
class Replies:
    """An adversary that reacts to the learner's decisions. It starts at position 0."""

    outcomes: Indices  # [position]
    # [position][action]: the next position. It is negative once the game is over, and after an
    # action that the learner does not take there.
    following: Rows


@dataclass(frozen=True)
class ScoredStates(Proof):
    """The learner, with the one of `sequence`, `replies` and `distribution` that is worst for it.

    A sequence is shorter than n if no outcome is allowed after it. A distribution comes with
    `simplices`. If the bounds are `rounded`, they leave the check room to round as well.
    """

    method = "scored states"
    learner: PlayerTable
    rounded: bool
    sequence: Indices | None = None
    replies: Replies | None = None
    distribution: Distribution | None = None
    simplices: tuple[Simplex, ...] = ()
    # Whether, under full information, the learner's events are pairs of a decision and an outcome.
    sees_decisions: bool = False


PROOFS: tuple[type[Proof], ...] = (ScoredStates,)
