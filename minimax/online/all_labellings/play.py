"""The learner guesses at new points, and the adversary shows them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from minimax.base.budget import Limits
from minimax.base.errors import InputError
from minimax.base.numbers import Distribution, point_mass
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import History, Strategies, spread
from minimax.online.all_labellings.proof import FreshPoints
from minimax.online.all_labellings.solve import regret_to_come
from minimax.online.full_information.gaps import follow, in_user_units, outcomes_so_far
from minimax.online.questions import SeqQuestion

_FAIR = (Fraction(1, 2), Fraction(1, 2))


def strategies(question: SeqQuestion, proof: FreshPoints, limits: Limits) -> Strategies:
    players = _Players(question)
    return Strategies(
        learner=players.learner,
        adversary=players.adversary if question.randomized else players.reply,
        ignores_order=True,
        value=players.value,
        gaps=players.gaps,
    )


class _Players:
    """Point x with label y is the outcome at position ``2 x + y``, and likewise the action."""

    def __init__(self, question: SeqQuestion) -> None:
        self.question = question
        self.histories = Histories(question)
        self.width = len(question.problem.outcomes)
        self.points = self.width // 2

    def learner(self, history: History) -> object:
        labels = self._labels(self.histories.learner(history))
        guess = _FAIR if self.question.randomized else point_mass(0, 2)
        play: list[Fraction] = []
        for x in range(self.points):
            if self.question.realizable and x in labels:
                play += point_mass(labels[x], 2)
            else:
                play += guess
        return self.histories.shaped(play)

    def adversary(self, history: History) -> Distribution:
        seen = [z for _, z in self.histories.adversary(history)]
        x = self._new_point(seen)
        if x is None:
            return point_mass(seen[0], self.width)
        return spread(_FAIR, (2 * x, 2 * x + 1), self.width)

    def reply(self, history: History, decision: object) -> Distribution:
        """The label that a deterministic learner did not guess."""
        seen = [z for _, z in self.histories.adversary(history)]
        x = self._new_point(seen)
        if x is None:
            return point_mass(seen[0], self.width)
        guess = self.histories.actions(decision)[x] % 2
        return point_mass(2 * x + 1 - guess, self.width)

    def value(self, history: History) -> tuple[Fraction, Fraction]:
        seen = outcomes_so_far(self.histories, history)
        unseen_points = self.points - len(self._labels(seen))
        value = regret_to_come(self.question, self.question.n - len(seen), unseen_points)
        return value, value

    def gaps(self, history: History) -> tuple[Fraction | None, ...]:
        """A gap for each labelling. A class that is too large to list is a `LimitError`."""
        seen = outcomes_so_far(self.histories, history)
        table = self.question.table
        return in_user_units(table, follow(table, seen, self.question.n).gaps)

    def _labels(self, seen: Sequence[int]) -> dict[int, int]:
        """The last label of each point that was seen."""
        labels = dict(divmod(z, 2) for z in seen)
        if self.question.realizable and len(labels) < len(set(seen)):
            raise InputError("history is not realizable: it gives a point both labels.")
        return labels

    def _new_point(self, seen: Sequence[int]) -> int | None:
        unseen = set(range(self.points)) - {z // 2 for z in seen}
        return min(unseen, default=None)


PLAYER = Player(strategies)
