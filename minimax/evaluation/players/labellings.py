"""Reading a play as a distribution over whole labellings, which a chance of failure needs."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from minimax.base.errors import InputError, show
from minimax.base.numbers import distribution
from minimax.core.histories import Histories, is_vector
from minimax.core.labels import Positions
from minimax.core.proof import Play
from minimax.core.stateful import Mixture
from minimax.core.supervised import SupervisedProblem


class Labellings:
    """Reads a learner's answers as the chance of each labelling that it may output."""

    def __init__(self, problem: SupervisedProblem, histories: Histories) -> None:
        self._problem, self._histories = problem, histories
        self._position = Positions(problem._outputs, "labellings that the learner may output")

    def __call__(self, answer: Any, where: str) -> Play:
        if isinstance(answer, Mixture):
            answer = answer.pairs()
        if not _are_pairs(answer):
            play = self._histories.flat(answer, where)
            if self._problem.proper:
                return play
            answer = self._joined(play, f"{where} is {show(answer)}")
        chances = distribution([chance for chance, _ in answer], len(answer), where)
        totals = [Fraction(0)] * len(self._problem._outputs)
        for chance, (_, labelling) in zip(chances, answer):
            totals[self._position(tuple(labelling), where)] += chance
        return tuple(totals)

    def _joined(self, play: Play, what: str) -> Sequence[tuple[object, object]]:
        """The labellings with these chances at each point, if only one distribution has them."""
        labels = self._problem.labels
        choices = [
            [(p, label) for p, label in zip(play[start : start + len(labels)], labels) if p]
            for start in range(0, len(play), len(labels))
        ]
        if sum(len(own) > 1 for own in choices) > 1:
            raise InputError(
                f"{what}, which is random at several points. The chance of failure depends on how "
                "those labels go together, so return (chance, labelling) pairs."
            )
        return [
            (math.prod(p for p, _ in chosen), [label for _, label in chosen])
            for chosen in itertools.product(*choices)
        ]


def _are_pairs(answer: object) -> bool:
    """Whether each item is a chance with a labelling, and not a row of chances."""
    if not isinstance(answer, tuple | list) or not answer:
        return False
    return all(isinstance(x, tuple | list) and len(x) == 2 and is_vector(x[1]) for x in answer)
