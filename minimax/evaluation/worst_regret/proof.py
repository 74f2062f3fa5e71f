"""The proof of the worst regret of a learner in a finite game."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.numbers import Distribution, Indices, Rows
from minimax.core.proof import Proof
from minimax.evaluation.players.table import PlayerTable
from minimax.online.stochastic.proof import Simplex

# The check of a `rounded` proof rounds to multiples of 1 / GRID. The solver leaves room for errors
# of 2^-54 units.
GRID = 2**200


@dataclass(frozen=True)
class Replies:
    """An adversary that reacts to the learner's decisions. It starts at position 0."""

    outcomes: Indices  # [position]
    # [position][action + stride * outcome]: the next position. It is negative once the game is
    # over, and after an action that the learner does not take there.
    following: Rows
    stride: int = 0  # above 0 if it also has replies after outcomes that it would not have played

    def after(self, position: int, action: int, outcome: int) -> int:
        return self.following[position][action + self.stride * outcome]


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
