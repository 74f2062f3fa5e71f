"""Plays a deterministic learner, which uses the order of its sample as a coin."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from minimax.base.budget import Limits
from minimax.base.numbers import Indices, histogram, orderings
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import Strategies, entry
from minimax.core.question import Question
from minimax.statistical.deterministic.proof import Assignment


def strategies(question: Question, proof: Assignment, limits: Limits) -> Strategies:
    """The proof's deterministic learner.

    The orderings of a histogram go to the actions in turn, as many to each as its share.
    """
    histories, table = Histories(question), question.table

    def learner(sample: Sequence[object]) -> object:
        outcomes = histories.learner(sample)
        shares = entry(proof.learner, histogram(outcomes, table.outcome_count))
        place = _position(outcomes, table.outcome_count)
        play = [Fraction(0)] * len(table.loss)
        for actions, _ in table.contexts:
            start = 0
            for action in actions:
                if start <= place < start + shares[action]:
                    play[action] = Fraction(1)
                start += shares[action]
        return histories.shaped(play)

    return Strategies(learner)


def _position(outcomes: Indices, width: int) -> int:
    """The place of a sequence among its own orderings, in lexicographic order."""
    left = list(histogram(outcomes, width))
    ways, place = orderings(left), 0
    for draws, outcome in zip(range(len(outcomes), 0, -1), outcomes):
        # Of the orderings of what is left, the part left[z] / draws starts with z.
        place += ways * sum(left[:outcome]) // draws
        ways = ways * left[outcome] // draws
        left[outcome] -= 1
    return place


PLAYER = Player(strategies)
