"""Plays and comparators in the user's words."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from minimax.core.columns import column_names
from minimax.core.convex import ConvexProblem
from minimax.core.labels import label_text
from minimax.core.problem import Problem
from minimax.core.proof import Play
from minimax.core.question import Question
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import action_names


class Names:
    """The names of one game's plays and comparators."""

    def __init__(self, question: Question) -> None:
        self._question, self._problem = question, question.problem
        problem = question.problem
        self.outcomes = column_names(problem.outcomes)
        self.is_pointwise = False  # whether a play has a distribution for each point
        self.implied: list[str] = []  # with two labels, the first one's entries, which say no more
        if isinstance(problem, ConvexProblem):
            self.actions = [f"w[{i}]" for i in range(problem.dimension)]
        elif isinstance(problem, Problem):
            self.actions = column_names(problem.decisions)
        elif problem.proper:
            self.actions = column_names(problem.names or problem.decisions)
        else:
            self.actions = action_names(problem)
            self.is_pointwise = not question.plays_labellings
            if self.is_pointwise and len(problem.labels) == 2:
                self.implied = self.actions[::2]

    @cached_property
    def comparators(self) -> list[str]:
        problem = self._problem
        if isinstance(problem, Problem):
            return column_names(problem.reference)
        if not isinstance(problem, SupervisedProblem):
            return []
        if problem.proper or problem.names:
            return column_names(problem.names or problem.decisions)
        # A hypothesis with no name goes by its labels, as in 0011 if each is one character.
        marks = column_names(problem.labels)
        if any(len(mark) > 1 for mark in marks):
            return list(map(label_text, problem.hypotheses))
        return ["".join(map(label_text, hypothesis)) for hypothesis in problem.hypotheses]

    def flat(self, play: Sequence[Any]) -> Play:
        """What a solution's learner returned, with an entry for each of the `actions`."""
        if self.is_pointwise:
            play = [chance for row in play for chance in row]
        return tuple(map(Fraction, play))

    def play(self, play: Sequence[Any]) -> dict[str, Fraction]:
        """What a learner returned, by name."""
        if self._question.plays_labellings and isinstance(self._problem, SupervisedProblem):
            chances: dict[str, Fraction] = {}
            for chance, labelling in play:
                name = label_text(labelling)
                chances[name] = chances.get(name, Fraction(0)) + chance
            return chances
        return dict(zip(self.actions, self.flat(play)))

    def possible(self, play: Sequence[object]) -> list[object]:
        """The decisions that a play may make. For a play of another form, one stands for all."""
        if isinstance(self._problem, ConvexProblem) or self.is_pointwise:
            return [self.likeliest(play)]
        return [decision for decision, chance in zip(self._problem.decisions, play) if chance]

    def likeliest(self, play: Sequence[Any]) -> Any:
        """A decision that this play makes most often."""
        if isinstance(self._problem, ConvexProblem):
            return play
        if isinstance(self._problem, SupervisedProblem) and not self._problem.proper:
            return tuple(self._problem.labels[row.index(max(row))] for row in play)
        return self._problem.decisions[play.index(max(play))]
