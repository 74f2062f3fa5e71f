"""The proof of the regret that an adversary forces."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.numbers import Rows
from minimax.core.proof import Proof
from minimax.evaluation.players.table import PlayerTable


@dataclass(frozen=True)
class Forced(Proof):
    """The adversary, whose events are the outcomes, and the learner's best response to it."""

    method = "forced"
    adversary: PlayerTable
    responses: Rows  # [state][context]: an action; empty for a state that has no play


PROOFS: tuple[type[Proof], ...] = (Forced,)
