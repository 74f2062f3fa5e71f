"""Proofs for learners that see an i.i.d. sample."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from minimax.model.claim import Claim
from minimax.model.histories import Histories
from minimax.model.numbers import Distribution, Histogram, histogram
from minimax.model.proofs.base import Cells, Play, Prior, Proof, Strategies, entry, full_prior, spread
from minimax.model.table import Indices, Reduction


@dataclass(frozen=True)
class Cover:
    """The cells that bound the risk against one comparator, on the distributions that are allowed with it."""

    comparator: int
    cells: Cells


@dataclass(frozen=True)
class Sample(Proof):
    """A learner on the histograms of a reduced table, and a prior that stands for all of its images.

    `covers` has one comparator of each orbit. It is empty when P is confined to a list.
    """

    method = "sample"
    reduction: Reduction
    learner: Mapping[Histogram, Play]
    prior: Prior
    covers: tuple[Cover, ...]

    def strategies(self, claim: Claim) -> Strategies:
        histories, reduction = Histories(claim), self.reduction

        def learner(sample: Sequence[Any]) -> Any:
            counts = histogram((reduction.classes[z] for z in histories.learner(sample)), len(reduction.outcomes))
            return histories.shaped(spread(entry(self.learner, counts), reduction.actions, len(claim.table.loss)))

        return Strategies(learner, prior=functools.partial(full_prior, self.prior, reduction), ignores_order=True)


@dataclass(frozen=True)
class Pac(Sample):
    """As `Sample`, for the chance of failure. Each of `covers` cuts a target's distributions into pieces, by
    splits alone, and `pieces` has the cells of each piece in turn."""

    method = "pac"
    pieces: tuple[Cells, ...]


@dataclass(frozen=True)
class Assignment(Proof):
    """A deterministic learner: how many orderings of each histogram go to each action.

    `refutations` has, for every such learner in lexicographic order, the position in `distributions` of one
    that is bad for it.
    """

    method = "assignment"
    learner: Mapping[Histogram, Indices]
    covers: tuple[Cover, ...]
    distributions: tuple[Distribution, ...]
    refutations: Indices

    def strategies(self, claim: Claim) -> Strategies:
        histories, table = Histories(claim), claim.table

        def learner(sample: Sequence[Any]) -> Any:
            outcomes = histories.learner(sample)
            shares, play = (entry(self.learner, histogram(outcomes, table.width)), [Fraction(0)] * len(table.loss))
            for actions, _ in table.contexts:
                place = _position(outcomes, table.width)
                for a in actions:
                    play[a] = Fraction(0 <= place < shares[a])
                    place -= shares[a]
            return histories.shaped(play)

        return Strategies(learner)


def orderings(counts: Sequence[int]) -> int:
    return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))


def _position(outcomes: Indices, width: int) -> int:
    """The place of a sequence among its own orderings, in lexicographic order."""
    counts, place = list(histogram(outcomes, width)), 0
    for z in outcomes:
        place += orderings(counts) * sum(counts[:z]) // sum(counts)
        counts[z] -= 1
    return place
