"""The proof for finitely many parameters."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.numbers import Distribution
from minimax.core.decisions.counts import Runs
from minimax.core.proof import Proof


@dataclass(frozen=True)
class FiniteRisk(Proof):
    """A rule, and a weight for each parameter. For a user's rule, all is on a worst one."""

    method = "finite_risk"
    rule: Runs
    prior: Distribution


PROOFS: tuple[type[Proof], ...] = (FiniteRisk,)
