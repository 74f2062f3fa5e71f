"""The proof for estimation under square loss with no bound on the chances."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from minimax.core.proof import Proof


@dataclass(frozen=True)
class DirichletEstimator(Proof):
    """A symmetric Dirichlet prior, and its posterior mean."""

    method = "dirichlet estimator"
    strength: Fraction  # the sum of the prior's parameters, which is the count that the rule adds
    slack: Fraction  # what the lower bound gives up, so that a short prior can be listed


PROOFS: tuple[type[Proof], ...] = (DirichletEstimator,)
