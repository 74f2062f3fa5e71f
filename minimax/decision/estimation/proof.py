"""The proofs for an estimation problem."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from minimax.core.algebraic import Algebraic
from minimax.core.decisions.counts import Runs
from minimax.core.proof import Cells, Prior, Proof


@dataclass(frozen=True)
class Estimator(Proof):
    """A rule, with cells that bound its risk, and a prior.

    For a user's rule the prior is one point, at which that rule does badly.
    """

    method = "estimator"
    rule: Runs
    cells: Cells
    prior: Prior  # each atom has the chances of all symbols
    # The rule commutes with renaming the symbols, the cells cover only the distributions that are
    # in falling order, and each atom's weight is shared among its rearrangements.
    symmetric: bool
    exact: bool  # the bounds leave no room for rounding, so the check must not round


@dataclass(frozen=True)
class DirichletEstimator(Proof):
    """A symmetric Dirichlet prior, and its posterior mean."""

    method = "dirichlet estimator"
    strength: Fraction  # the sum of the prior's parameters, which is the count that the rule adds
    slack: Fraction  # what the lower bound gives up, so that a short prior can be listed
    algebraic: Algebraic | None = None  # the value itself, if it was asked for exactly


PROOFS: tuple[type[Proof], ...] = (Estimator, DirichletEstimator)
