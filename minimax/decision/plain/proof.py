"""The proof of a plain table's minimax risk."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.numbers import Distribution
from minimax.core.proof import Proof


@dataclass(frozen=True)
class PlainRisk(Proof):
    """A rule that ignores its sample, and a distribution under which no decision does better."""

    method = "plain_risk"
    rule: Distribution  # over the decisions
    distribution: Distribution  # over the outcomes


PROOFS: tuple[type[Proof], ...] = (PlainRisk,)
