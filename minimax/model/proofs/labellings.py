"""Proofs for the class of all binary labellings, whose strategies are rules and not tables."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from minimax.model.claim import Claim
from minimax.model.errors import InputError, LimitError
from minimax.model.histories import Histories
from minimax.model.limits import PRIOR_ATOMS, power
from minimax.model.numbers import Distribution, histogram, point_mass
from minimax.model.proofs.base import Cells, Prior, Proof, Strategies, spread

HALF = Fraction(1, 2)


def _vote(outcomes: Sequence[int], width: int, tie: Fraction) -> list[Fraction]:
    """At each point, the label that was seen more often. A tie gives the first label the chance `tie`."""
    counts = histogram(outcomes, width)
    first = (Fraction(a > b) if a != b else tie for a, b in zip(counts[::2], counts[1::2]))
    return [p for chance in first for p in (chance, 1 - chance)]


@dataclass(frozen=True)
class MajorityVote(Proof):
    """The cells on which one point's share of the vote's risk lies below its tangent."""

    method = "majority vote"
    cells: Cells

    def strategies(self, claim: Claim) -> Strategies:
        histories, width = Histories(claim), len(claim.problem.outcomes)
        m = width // 2

        def prior() -> Prior:
            if power(2, m) > PRIOR_ATOMS:
                raise LimitError(
                    f"The prior has 2^{m} atoms, and at most {PRIOR_ATOMS:,} can be listed. It draws a "
                    "labelling uniformly, and makes the points equally likely."
                )
            pairs = [(Fraction(1, m), Fraction(0)), (Fraction(0), Fraction(1, m))]
            return tuple((HALF**m, sum(atom, ())) for atom in itertools.product(pairs, repeat=m))

        def learner(sample: Sequence[Any]) -> Any:
            return histories.shaped(_vote(histories.learner(sample), width, HALF))

        return Strategies(learner, prior=prior, ignores_order=True)


@dataclass(frozen=True)
class FreshPoints(Proof):
    """The adversary shows a new point in every round, and the learner guesses. There is nothing to store."""

    method = "fresh points"

    def strategies(self, claim: Claim) -> Strategies:
        histories, width, options = Histories(claim), len(claim.problem.outcomes), claim.options

        def learner(history: Sequence[Any]) -> Any:
            seen = histories.learner(history)
            if options.realizable and any(z ^ 1 in seen for z in seen):
                raise InputError("history is not realizable: it gives a point both labels.")
            tie = HALF if options.randomized else Fraction(1)
            return histories.shaped(_vote(seen if options.realizable else (), width, tie))

        def adversary(history: Sequence[Any], *decision: Any) -> Distribution:
            seen = [z for _, z in histories.adversary(history)]
            unseen = set(range(width // 2)) - {z // 2 for z in seen}
            if not unseen:
                return point_mass(seen[0], width)
            x = min(unseen)
            if decision:
                return point_mass(histories.actions(*decision)[x] ^ 1, width)
            return spread((HALF, HALF), (2 * x, 2 * x + 1), width)

        return Strategies(learner, adversary, ignores_order=True)
