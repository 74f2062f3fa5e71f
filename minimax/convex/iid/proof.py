"""The proofs for a convex game with i.i.d. data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.numbers import Distribution, Histogram
from minimax.convex.sets.planes import BoundingBox, Minorant
from minimax.core.algebraic import Algebraic
from minimax.core.proof import Cells, Play, Prior, Proof


@dataclass(frozen=True)
class UpperBound:
    """What bounds a learner's excess risk from above, over all distributions."""

    cells: Cells  # a partition of the simplex; empty if the distributions are listed
    by_variance: bool  # the losses are squared distances, so the least risk needs no planes
    floors: Mapping[Distribution, Minorant]  # under the least risk, at each vertex or listed point


@dataclass(frozen=True)
class ConvexSample(Proof):
    """A learner with an upper bound on its risk, and a prior with minorants of the best loss."""

    method = "convex sample"
    walls: BoundingBox
    points: Mapping[Histogram, Play]  # the learner
    ceiling: UpperBound
    prior: Prior
    comparators: tuple[Play, ...]  # a good point for each atom of the prior
    floors: Mapping[Histogram, Minorant]  # under the loss that the posterior expects after a sample


@dataclass(frozen=True)
class DirichletRule(Proof):
    """For Brier's loss and the square loss: a symmetric Dirichlet prior, and its posterior mean."""

    method = "dirichlet rule"
    strength: Fraction  # the sum of the prior's k parameters, which is the count that the rule adds
    algebraic: Algebraic | None = None  # the value itself, if it was asked for exactly


PROOFS: tuple[type[Proof], ...] = (ConvexSample, DirichletRule)
