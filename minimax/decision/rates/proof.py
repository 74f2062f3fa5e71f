"""The proof for rates in a union of boxes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from minimax.core.decisions.counts import Runs
from minimax.core.proof import Proof


@dataclass(frozen=True)
class Atom:
    weight: Fraction
    region: int
    rates: tuple[Fraction, ...]


@dataclass(frozen=True)
class Cover:
    """The cells that bound the risk on one piece.

    `steps` is a tree in preorder: the axis along which a cell is halved, with the lower half first,
    or None for a leaf. A leaf is bounded by its largest coefficient or, if its position is a key of
    `tangents`, by the tangent plane at that point, in the leaf's own coordinates from 0 to 1.
    """

    steps: tuple[int | None, ...]
    tangents: Mapping[int, tuple[Fraction, ...]]


@dataclass(frozen=True)
class RateRisk(Proof):
    """The rule's worst risk, and the prior's Bayes risk. For a user's rule, one worst atom."""

    method = "rate_risk"
    rule: Runs
    prior: tuple[Atom, ...]
    covers: tuple[Cover, ...]  # region by region and, for regret, action by action
    exact: bool  # whether the check must do without rounding


PROOFS: tuple[type[Proof], ...] = (RateRisk,)
