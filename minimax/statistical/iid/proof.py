"""Proofs for learners that see an i.i.d. sample."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from minimax.base.arrays import Integers
from minimax.base.numbers import Distribution, Histogram, Indices
from minimax.core.proof import Cells, Play, Prior, Proof
from minimax.core.reduction import Reduction


@dataclass(frozen=True)
class Squares:
    """A polynomial that is nowhere negative on a face: the mean, over a group of permutations, of

    scale × sum over blocks b of  P^monomials[b] |factors[b]' P|².
    """

    degree: int
    monomials: tuple[Histogram, ...]
    factors: Integers  # [block, vertex, column]
    scale: Fraction
    symmetries: tuple[Indices, ...]  # permutations of the face's vertices, which generate the group


@dataclass(frozen=True)
class Cover:
    """The cells that bound the risk against one comparator, under every P that it allows."""

    comparator: int
    cells: Cells
    squares: Squares | None = None  # added to the risk before it is bounded


@dataclass(frozen=True)
class Sample(Proof):
    """The learner's worst risk is the upper bound, and the prior's Bayes risk is the lower."""

    method = "sample"
    reduction: Reduction  # the other fields speak of the table that it leaves
    learner: Mapping[Histogram, Play]  # a realizable game's may lack those that cannot occur
    prior: Prior  # each atom stands for all of its images under the symmetries
    covers: tuple[Cover, ...]  # one comparator of each orbit; none if P is confined to a list


@dataclass(frozen=True)
class Substituted(Proof):
    """A proof for the game without some rows and outcomes, and what stands in for each of those.

    The rows go first. Each mixture is over the rows or outcomes that are kept, in their order.
    """

    method = "substituted_sample"
    substitutes: Mapping[int, Distribution]  # for each interior outcome
    rest: Sample  # it speaks of the table that is left
    # For each dominated row, a mixture that is nowhere larger.
    actions: Mapping[int, Distribution] = field(default_factory=dict)
    comparators: Mapping[int, Distribution] = field(default_factory=dict)


PROOFS: tuple[type[Proof], ...] = (Sample, Substituted)
