"""Plays the majority vote, and lists the prior against it."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from fractions import Fraction

from minimax.base.budget import Limits
from minimax.base.errors import LimitError
from minimax.base.limits import PRIOR_ATOMS, power
from minimax.base.numbers import histogram
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import Prior, Strategies
from minimax.core.question import Question
from minimax.statistical.no_free_lunch.proof import MajorityVote

HALF = Fraction(1, 2)


def vote(outcomes: Sequence[int], width: int, tie: Fraction) -> list[Fraction]:
    """At each point, the label that was seen more often. A tie gives the first the chance `tie`."""
    counts = histogram(outcomes, width)
    play = []
    for first, second in zip(counts[::2], counts[1::2]):
        chance = tie if first == second else Fraction(first > second)
        play += [chance, 1 - chance]
    return play


def strategies(question: Question, proof: MajorityVote, limits: Limits) -> Strategies:
    histories, width = Histories(question), len(question.problem.outcomes)

    def learner(sample: Sequence[object]) -> object:
        return histories.shaped(vote(histories.learner(sample), width, HALF))

    return Strategies(learner, prior=lambda: _uniform_prior(width // 2), ignores_order=True)


def _uniform_prior(m: int) -> Prior:
    """The prior in which every labelling is equally likely, and under each so is every point."""
    if power(2, m) > PRIOR_ATOMS:
        raise LimitError(
            f"The prior has 2^{m} atoms, and at most {PRIOR_ATOMS:,} can be listed. It draws a "
            "labelling uniformly, and makes the points equally likely."
        )
    mass, nothing, weight = Fraction(1, m), Fraction(0), HALF**m
    labellings = itertools.product([(mass, nothing), (nothing, mass)], repeat=m)
    return tuple((weight, tuple(itertools.chain(*pairs))) for pairs in labellings)


PLAYER = Player(strategies)
