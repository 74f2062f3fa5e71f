"""The proof that V^iid is one coordinate of a root of polynomial equations."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.numbers import Distribution, Histogram, Indices
from minimax.core.algebraic import Algebraic
from minimax.core.proof import Cells, Play, Prior, Proof
from minimax.core.reduction import Reduction

# Each step (i, j, x) eliminates the unknown x from two earlier polynomials, and so adds one.
Steps = tuple[tuple[int, int, int], ...]


@dataclass(frozen=True)
class Removals:
    """What leaves the table, in this order. Each field means what it does in `iid.proof`."""

    actions: Mapping[int, Distribution]
    comparators: Mapping[int, Distribution]
    substitutes: Mapping[int, Distribution]
    reduction: Reduction  # it needs no symmetries


@dataclass(frozen=True)
class Saddle:
    """A value, a prior and a learner, in fractions that are close to the true ones.

    Its *entries* are numbered: the value, the weights, each atom, and then each play, in the
    lexicographic order of the histograms. An entry that is neither an unknown nor a rest is exact.
    """

    value: Fraction  # as a share of the table's largest entry
    prior: Prior
    comparators: Indices  # one for each atom
    learner: Mapping[Histogram, Play]
    unknowns: Indices  # the entries that the equations determine, of which the value is the first
    rests: Indices  # for each distribution, the entry that is 1 less the others


@dataclass(frozen=True)
class NumberField:
    """Each unknown as a polynomial, constant first, in one algebraic number."""

    generator: Algebraic
    unknowns: tuple[tuple[Fraction, ...], ...]


@dataclass(frozen=True)
class Elimination:
    """As many conditions as unknowns, which isolate a root, and what resultants make of them."""

    equations: Indices  # positions among the conditions
    surplus: Mapping[int, Steps]  # a further condition, and the steps that show it to be 0
    value: Steps  # they end in the value's polynomial


@dataclass(frozen=True)
class Root(Proof):
    """A saddle point that is given in exactly one of two ways, and the value that it has."""

    method = "algebraic"
    removals: Removals  # the other fields speak of the table that they leave
    saddle: Saddle
    bits: int  # the unknowns are known to so many binary places
    field: NumberField | None
    elimination: Elimination | None
    covers: tuple[Cells, ...]  # for each comparator
    algebraic: Algebraic | None = None  # without it, only the narrow interval is claimed


PROOFS = (Root,)
