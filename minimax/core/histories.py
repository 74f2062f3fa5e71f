"""Translation between what users say, in labels, and the positions that strategies work with."""

from __future__ import annotations

import contextlib
import inspect
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from minimax.base.errors import InputError, show
from minimax.base.frames import is_labelled
from minimax.base.numbers import Indices, distribution, listed, rational
from minimax.core.convex import ConvexProblem
from minimax.core.labels import Label, Positions, aligned, by_label
from minimax.core.problem import Problem
from minimax.core.proof import Play
from minimax.core.question import AnyProblem, Question, finite
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import ELSEWHERE, Finite, events_shown, is_split

# A round as an adversary sees it: the user's decision, and the position of the outcome. The
# decision is None where only the outcomes were given.
Round = tuple[Any, int]


class Events:
    """What a learner can see in a round: an outcome, or a decision with its signal.

    Events are numbered: outcomes by position, and pairs as they first appear, row by row.
    """

    def __init__(self, problem: AnyProblem, partial_feedback: bool) -> None:
        self.partial = partial_feedback
        self.labels: Sequence[Label] = problem.outcomes
        noun = "outcomes"
        if partial_feedback and isinstance(problem, Finite):
            numbers: dict[Label, int] = {}
            self._seen = [  # [action][outcome]
                [ELSEWHERE if e is None else numbers.setdefault(e, len(numbers)) for e in row]
                for row in events_shown(problem)
            ]
            self.labels = tuple(numbers)
            noun = "(decision, signal) pairs"
        self.position = Positions(self.labels, noun)

    def __len__(self) -> int:
        return len(self.labels)

    def seen(self, action: int, outcome: int) -> int:
        """The event that the learner sees."""
        if self.partial:
            return self._seen[action][outcome]
        return outcome

    def of_action(self, action: int) -> range:
        """The events that can follow an action."""
        if self.partial:
            return self._of_action[action]
        return range(len(self))

    @cached_property
    def _of_action(self) -> list[range]:
        return [range(min(set(row) - {ELSEWHERE}), max(row) + 1) for row in self._seen]

    @cached_property
    def owners(self) -> list[int]:
        """Under partial feedback, the action that each event follows."""
        return [action for action, events in enumerate(self._of_action) for _ in events]

    def read(self, history: object) -> Indices:
        """The events of a history, in order."""
        return tuple(self.position(event, "history") for event in listed(history, "history"))

    def counts(self, history: object) -> dict[int, int]:
        """The count of each event that occurs. On a long history it is far quicker than `read`."""
        items = listed(history, "history")
        try:
            tally = Counter(items)
        except TypeError:  # a list, which stands for a tuple
            return Counter(self.read(items))
        return {self.position(item, "history"): count for item, count in tally.items()}


class Histories:
    """Reads the histories of one game, and gives plays the shape that users see."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.problem = question.problem
        self.events = Events(question.problem, question.partial_feedback)
        self._outcome = Positions(question.problem.outcomes, "outcomes")

    def learner(self, history: object) -> Indices:
        """The events of a learner's history."""
        events = self.events.read(history)
        self._check_length(len(events))
        return events

    def adversary(self, history: object) -> list[Round]:
        """An adversary's history: ``(decision, outcome)`` pairs or, without signals, outcomes.

        An outcome may itself be a pair, so a history can have both readings. It is then read as
        pairs if each first part is a decision of the game.
        """
        items = listed(history, "history")
        self._check_length(len(items))
        if self.events.partial:
            return self._as_pairs(items)
        try:
            plain: list[Round] = [(None, z) for z in self.events.read(items)]
        except InputError:
            return self._as_pairs(items)  # whose error names the mistake, if there is one
        with contextlib.suppress(InputError):
            pairs = self._as_pairs(items)
            for decision, _ in pairs:
                self._check_decision(decision)
            return pairs
        return plain

    def moves(self, history: object) -> list[tuple[int, int]]:
        """Under partial feedback, the positions of the action and the outcome in each round.

        An improper learner's decision is here the point that it was shown, with its prediction.
        """
        rounds = self.adversary(history)
        if not is_split(self.problem):
            return [(self._decision(decision, "The decision"), z) for decision, z in rounds]
        moves = [(self._outcome(d, "The (point, prediction)"), z) for d, z in rounds]
        if any(self.events.seen(action, z) == ELSEWHERE for action, z in moves):
            raise InputError("history has a prediction and an outcome at different points.")
        return moves

    def _as_pairs(self, items: list[Any]) -> list[Round]:
        for item in items:
            if not isinstance(item, tuple | list) or len(item) != 2:
                raise InputError(self._not_a_history(items, item))
        try:
            if isinstance(self.problem, Problem):  # elsewhere, no strategy reads a past decision
                for decision, _ in items:
                    self._check_decision(decision)
            return [(decision, self._outcome(outcome, "history")) for decision, outcome in items]
        except InputError as error:
            raise InputError(f"{error} {self._what_an_adversary_sees}") from None

    def _not_a_history(self, items: list[object], item: object) -> str:
        if self.events.partial:
            return f"history has {show(item)}, which is no pair. {self._what_an_adversary_sees}"
        return f"history is {show(items)}. {self._what_an_adversary_sees}"

    @property
    def _what_an_adversary_sees(self) -> str:
        if self.events.partial:
            return "Under partial feedback, an adversary sees (decision, outcome) pairs."
        return (
            "An adversary sees either (decision, outcome) pairs or only outcomes, "
            f"which are {show(self.problem.outcomes)}."
        )

    def _check_decision(self, decision: object) -> None:
        if isinstance(self.problem, ConvexProblem):
            read_point(self.problem, decision, "The decision")
        else:
            self.actions(decision)

    def actions(self, decision: object) -> list[int]:
        """The action that a decision takes in each context."""
        if not is_split(self.problem):
            return [self._decision(decision, "The decision")]
        labelling = _for_each(self.problem.points, decision, "The decision", "give a label to")
        # Here the actions are the pairs (point, label), in the order of the outcomes.
        return [self._outcome(pair, "The decision") for pair in zip(self.problem.points, labelling)]

    def shaped(self, play: Sequence[object]) -> Any:
        """Probabilities over the actions, in the form that a learner returns."""
        if not isinstance(self.problem, SupervisedProblem):
            return tuple(play)
        if self.question.plays_labellings:
            return tuple((p, labelling) for p, labelling in zip(play, self.problem._outputs) if p)
        if self.problem.proper:
            return tuple(play)
        size = len(self.problem.labels)
        return tuple(tuple(play[start : start + size]) for start in range(0, len(play), size))

    def flat(self, play: object, where: str) -> Play:
        """What a user's learner returned, checked: probabilities over the actions, or a point."""
        if isinstance(self.problem, ConvexProblem):
            return read_point(self.problem, play, where)
        if not is_split(self.problem):
            return _chances(play, self._decision_labels, "decisions", where)
        points, labels = self.problem.points, self.problem.labels
        table = aligned(play, where, points, labels)
        rows = _for_each(points, table, where, "hold a distribution for")
        return tuple(p for row in rows for p in _chances(row, labels, "labels", where))

    @cached_property
    def _decision_labels(self) -> tuple[Label, ...]:
        return finite(self.problem).decisions

    @cached_property
    def _decision(self) -> Positions:
        return Positions(self._decision_labels, "decisions")

    def _check_length(self, length: int) -> None:
        n = self.question.n
        if self.question.takes_sample and length != n:
            raise InputError(
                f"The sample has {length} examples, but this learner takes exactly n = {n}."
            )
        if not self.question.takes_sample and length >= n:
            raise InputError(
                f"history has {length} rounds, but the game ends after n = {n}. Give fewer."
            )


def _for_each(points: Sequence[Label], given: Any, where: str, duty: str) -> list[object]:
    items = by_label(given, points, "points", where)
    # `by_label` fills in a 0 for what a Series leaves out, but here that would be a guess.
    size = len(given) if is_labelled(given) else len(items)
    if size != len(points):
        raise InputError(f"{where} is {show(given)}, but it must {duty} each point.")
    return items


def _chances(given: object, labels: Sequence[Label], noun: str, where: str) -> Play:
    return distribution(by_label(given, labels, noun, where), len(labels), where)


def is_vector(value: object) -> bool:
    """Whether a value has entries. Text and an array of no dimensions each stand for one number."""
    if isinstance(value, str) or getattr(value, "ndim", None) == 0:
        return False
    return hasattr(value, "__len__")


def read_point(problem: ConvexProblem, given: object, where: str) -> Play:
    """A point of a convex game. On a line, one number will do."""
    if is_labelled(given):
        coordinates = _labelled_coordinates(problem, given, where)
    elif is_vector(given):
        coordinates = listed(given, where)
    else:
        coordinates = [given]
    if len(coordinates) != problem.dimension:
        raise InputError(
            f"{where} is {show(given)}, but a point has {problem.dimension} coordinates."
        )
    # CVXPY gives a scalar's value as an array of no dimensions, and ``x[()]`` is its number.
    return tuple(rational(x[()] if isinstance(x, np.ndarray) else x, where) for x in coordinates)


def _labelled_coordinates(problem: ConvexProblem, series: Any, where: str) -> list[object]:
    """A Series as coordinates. Its labels order them only if they are positions or outcomes."""
    for labels in (range(problem.dimension), problem.outcomes):
        if set(series.index) == set(labels):
            return by_label(series, labels, "coordinates", where)
    return listed(series.to_numpy(), where)


def require_function(
    given: object, name: str = "learner", argument: str = "the history", count: int = 1
) -> None:
    """Refuse what cannot take `count` arguments, before a call fails with a `TypeError`."""
    rule = f"{name} is {show(given)}, but it must be a function of {argument} alone"
    if not callable(given):
        raise InputError(f"{rule}.")
    try:
        inspect.signature(given, follow_wrapped=False).bind(*[None] * count)
    except TypeError as error:
        raise InputError(f"{rule} ({error}).") from None
    except ValueError:
        pass  # compiled functions need not tell their signature
