"""The proofs of a Rademacher complexity on samples and distributions."""

from __future__ import annotations

from dataclasses import dataclass

from minimax.base.numbers import Distribution, Histogram
from minimax.core.proof import Cells, Proof


@dataclass(frozen=True)
class GivenData(Proof):
    """The question has the sample or the distribution, so the check needs nothing more."""

    method = "rademacher of given data"


@dataclass(frozen=True)
class WorstSample(Proof):
    method = "rademacher sample"
    counts: Histogram  # of each point


@dataclass(frozen=True)
class WorstDistribution(Proof):
    method = "rademacher distribution"
    distribution: Distribution  # over the points
    cells: Cells  # on the simplex of the merged columns


PROOFS: tuple[type[Proof], ...] = (GivenData, WorstSample, WorstDistribution)
