"""The proofs for log loss and Brier's loss. The strategies are formulas, so there is no table."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.numbers import Indices
from minimax.core.proof import Proof


@dataclass(frozen=True)
class MaximumLikelihood(Proof):
    """Both players use the normalised maximum likelihood."""

    method = "normalised maximum likelihood"
    corners: Indices  # each outcome's coordinate; the dimension itself stands for 1 less their sum


@dataclass(frozen=True)
class Shrinkage(Proof):
    """Both players use the frequencies so far, shrunk towards the uniform distribution."""

    method = "shrinkage"
    corners: Indices  # as in `MaximumLikelihood`


PROOFS: tuple[type[Proof], ...] = (MaximumLikelihood, Shrinkage)
