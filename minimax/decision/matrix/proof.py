"""The proofs for a matrix game, and for a table's minimax risk."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.numbers import Distribution
from minimax.core.proof import Proof


@dataclass(frozen=True)
class Equilibrium(Proof):
    """The two strategies of a matrix game: a distribution on the rows, and one on the columns.

    A deterministic learner's is all on one row, and the adversary's is then a worst case for it.
    """

    method = "equilibrium"
    learner: Distribution
    adversary: Distribution


@dataclass(frozen=True)
class PlainRisk(Proof):
    """A rule that ignores its sample, and a distribution under which no decision does better."""

    method = "plain_risk"
    rule: Distribution  # over the decisions
    distribution: Distribution  # over the outcomes


PROOFS: tuple[type[Proof], ...] = (Equilibrium, PlainRisk)
