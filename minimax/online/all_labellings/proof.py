"""The proof of V^seq for the class of all binary labellings."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.core.proof import Proof


@dataclass(frozen=True)
class FreshPoints(Proof):
    """The adversary shows new points, and the learner guesses. There is nothing to store."""

    method = "fresh points"


PROOFS: tuple[type[Proof], ...] = (FreshPoints,)
