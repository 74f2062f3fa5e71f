"""States and plays in the user's words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from minimax.core import display
from minimax.core.columns import column_names
from minimax.core.convex import ConvexProblem
from minimax.core.labels import label_text
from minimax.core.problem import Problem
from minimax.core.proof import State
from minimax.core.question import Question
from minimax.core.supervised import SupervisedProblem

_SHORTEST_RUN = 3  # fewer states than this are clearer when they are listed


class Names:
    """The names of one game's plays and comparators."""

    def __init__(self, question: Question) -> None:
        self._question, self._problem = question, question.problem
        self.outcomes = column_names(question.problem.outcomes)
        if isinstance(self._problem, ConvexProblem):
            self._actions = [f"w[{i}]" for i in range(self._problem.dimension)]
        elif self._point_by_point:
            assert isinstance(self._problem, SupervisedProblem)
            pairs = self._problem.outcomes
            self._actions = [f"{label_text(x)} -> {label_text(y)}" for x, y in pairs]
        else:
            self._actions = column_names(self._problem.decisions)

    @property
    def _point_by_point(self) -> bool:
        return isinstance(self._problem, SupervisedProblem) and not self._problem.proper

    @property
    def comparators(self) -> list[str]:
        if isinstance(self._problem, Problem):
            return column_names(self._problem.reference)
        assert isinstance(self._problem, SupervisedProblem)
        if self._problem.proper:
            return column_names(self._problem.decisions)
        return [label_text(hypothesis) for hypothesis in self._problem.hypotheses]

    def play(self, play: Sequence[Any]) -> dict[str, Fraction]:
        """What a learner returned, by name."""
        if self._question.plays_labellings and isinstance(self._problem, SupervisedProblem):
            chances: dict[str, Fraction] = {}
            for chance, labelling in play:
                name = label_text(labelling)
                chances[name] = chances.get(name, Fraction(0)) + chance
            return chances
        if self._point_by_point:
            play = [chance for row in play for chance in row]
        return dict(zip(self._actions, map(Fraction, play)))

    def possible(self, play: Sequence[Any]) -> list[Any]:
        """The decisions that a distribution over whole decisions may make."""
        assert not isinstance(self._problem, ConvexProblem)
        return [decision for decision, chance in zip(self._problem.decisions, play) if chance]

    def likeliest(self, play: Sequence[Any]) -> Any:
        """A decision that this play makes most often."""
        if isinstance(self._problem, ConvexProblem):
            return play
        if isinstance(self._problem, SupervisedProblem) and not self._problem.proper:
            return tuple(self._problem.labels[row.index(max(row))] for row in play)
        return self._problem.decisions[play.index(max(play))]


def states_text(states: Sequence[State]) -> str:
    """Several states as one text, with a run of neighbours as a range.

    >>> states_text([{"dry": 4 - wet, "wet": wet} for wet in (0, 1, 2, 4)])
    'dry=4..2, wet=0..2 | dry=0, wet=4'
    """
    texts, start = [], 0
    while start < len(states):
        end = _end_of_run(states, start)
        texts.append(_range_text(states[start], states[end]))
        start = end + 1
    return " | ".join(texts)


def _end_of_run(states: Sequence[State], start: int) -> int:
    """The last of the states that follow `start` by one and the same step."""
    end = start
    while end + 1 < len(states):
        step = _step(states[end], states[end + 1])
        if step is None or step != _step(states[start], states[start + 1]):
            break
        end += 1
    return end if end - start + 1 >= _SHORTEST_RUN else start


def _step(before: State, after: State) -> list[Fraction | int] | None:
    """The change from one state to the next, if no number changes by anything but 1."""
    if not isinstance(before, Mapping) or not isinstance(after, Mapping):
        return None
    changes: list[Fraction | int] = []
    for old, new in zip(before.values(), after.values()):
        if old == new:
            changes.append(0)
        elif old is None or new is None or abs(new - old) != 1:
            return None
        else:
            changes.append(new - old)
    return changes


def _range_text(first: State, last: State) -> str:
    if not isinstance(first, Mapping) or not isinstance(last, Mapping):
        return str(first)
    parts = []
    for name, number in first.items():
        text = number_text(number)
        if last[name] != number:
            text += ".." + number_text(last[name])
        parts.append(f"{name}={text}")
    return ", ".join(parts)


def number_text(number: Fraction | int | None) -> str:
    if number is None:
        return "out"
    return str(number) if isinstance(number, int) else display.short(number)
