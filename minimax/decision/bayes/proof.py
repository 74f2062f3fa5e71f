"""The proofs of a Bayes risk. The prior is part of the question."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from minimax.convex.sets.planes import BoundingBox, Minorant
from minimax.core.decisions.counts import Counts
from minimax.core.proof import Play, Proof


@dataclass(frozen=True)
class BayesRule(Proof):
    """A best response to the prior."""

    method = "bayes rule"
    plays: Mapping[Counts, Play]  # after the counts that can occur under the prior
    otherwise: Play  # after any others: the best play with no data


@dataclass(frozen=True)
class ConvexBayesRule(Proof):
    """A good response to the prior, and minorants that show how nearly it is the best."""

    method = "convex bayes rule"
    rule: BayesRule
    minorants: Mapping[Counts, Minorant]  # of the loss that the posterior expects
    comparators: tuple[tuple[Play, Minorant], ...]  # for each atom: a good point, and a minorant
    bounding_box: BoundingBox


PROOFS: tuple[type[Proof], ...] = (BayesRule, ConvexBayesRule)
