"""Learners for realizable data, which keep the hypotheses that have not erred: those *alive*."""

from __future__ import annotations

import abc
import itertools
from collections.abc import Sequence

from minimax.base.errors import InputError, show
from minimax.base.numbers import Indices
from minimax.core.histories import Events
from minimax.core.labels import Label
from minimax.core.stateful import Stateful
from minimax.core.supervised import SupervisedProblem
from minimax.core.traits import Traits
from minimax.evaluation.questions import UserLearner
from minimax.measures.dimensions import littlestone_dimension
from minimax.problems.names import takes_a_name


@takes_a_name
def halving(problem: SupervisedProblem) -> UserLearner:
    """Predict the label of most hypotheses still alive, and the first label on a tie.

    If it sees the labels, a mistake at least halves them, so on realizable data there are at most
    ``log2 |F|`` mistakes. Once none is alive, all labels tie. A call is linear in the class.

    Parameters
    ----------
    problem
        A class with an improper learner. If it has `feedback`, a hypothesis is alive while it
        agrees with every signal.

    Returns
    -------
    callable
        A deterministic learner, whose state is the set of hypotheses alive.

    Raises
    ------
    InputError
        For any other problem.
    LimitError
        If the class is too large to list.

    Examples
    --------
    >>> import minimax as mm
    >>> game = mm.problems.thresholds(7)
    >>> print(mm.worst_regret(game, mm.learners.halving(game), 10, realizable=True).total)
    3
    """
    has_feedback = improper_class(problem, "halving").feedback is not None
    return (_HalvingOnSignals if has_feedback else _Halving)(problem, "halving")


@takes_a_name
def standard_optimal(problem: SupervisedProblem) -> UserLearner:
    """Predict the label that leaves the hypotheses alive with the largest Littlestone dimension.

    This is Littlestone's standard optimal algorithm. A mistake lowers that dimension, so on
    realizable data it makes at most `littlestone_dimension` mistakes, which no deterministic
    learner beats. No hypothesis counts as the dimension -1, and the first label wins a tie. A new
    state costs a dimension for each point and label.

    Parameters
    ----------
    problem
        A class with an improper learner.

    Returns
    -------
    callable
        A deterministic learner, whose state is the set of hypotheses alive.

    Raises
    ------
    InputError, LimitError
        As in `halving`.

    Examples
    --------
    >>> import minimax as mm
    >>> game = mm.SupervisedProblem([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]])
    >>> print(mm.worst_regret(game, mm.learners.standard_optimal(game), 5, realizable=True).total)
    1
    """
    return _StandardOptimal(problem, "standard_optimal")


def improper_class(problem: object, learner: str) -> SupervisedProblem:
    """The problem, if a learner may predict any label at each of its points."""
    if not isinstance(problem, SupervisedProblem) or problem.proper:
        raise InputError(
            f"problem is {show(problem)}, but {learner} needs a SupervisedProblem with "
            "proper=False, since its predictions need not be those of one hypothesis."
        )
    return problem


def surely(labels: Sequence[int], problem: SupervisedProblem) -> object:
    """The play that predicts these labels, given by position, one at each point."""
    every = range(len(problem.labels))
    rows = {label: tuple(int(y == label) for y in every) for label in set(labels)}
    return tuple(rows[label] for label in labels)


class VersionSpace:
    """Sets of a class's hypotheses, as bit masks.

    Attributes
    ----------
    rows : [hypothesis][point]
        The position of its label.
    agreeing : [point][label]
        The set of the hypotheses that give that label there.
    """

    def __init__(self, problem: object, learner: str) -> None:
        self.problem = improper_class(problem, learner)
        self._events = Events(self.problem, False)
        position = {label: y for y, label in enumerate(self.problem.labels)}
        self.rows = [tuple(position[label] for label in f) for f in self.problem.hypotheses]
        self.everything = 2 ** len(self.rows) - 1
        self.agreeing = [
            [_mask([own == y for own in column]) for y in position.values()]
            for column in zip(*self.rows)
        ]

    def example(self, seen: Label) -> tuple[int, int]:
        """The positions of an example's point and label."""
        return divmod(self._events.position(seen, "history"), len(self.problem.labels))

    def members(self, alive: int) -> list[Indices]:
        """The rows of a set."""
        return list(itertools.compress(self.rows, map(int, reversed(f"{alive:b}"))))


def _mask(bits: list[bool]) -> int:
    return int("".join("01"[bit] for bit in reversed(bits)), 2)


class _ByScore(Stateful[int]):
    """At each point, it predicts the first label whose hypotheses have the highest score."""

    _traits = Traits(ignores_order=True, sees_signals=False, is_ours=True)
    _has_finite_states = True

    def __init__(self, problem: object, name: str) -> None:
        self.space = VersionSpace(problem, name)
        self.start = self.space.everything

    @abc.abstractmethod
    def score(self, alive: int) -> int:
        """The score of a set of hypotheses."""

    def update(self, state: int, seen: Label) -> int:
        point, label = self.space.example(seen)
        return state & self.space.agreeing[point][label]

    def play(self, state: int) -> object:
        labels = []
        for agreeing in self.space.agreeing:
            scores = [self.score(state & part) for part in agreeing]
            labels.append(scores.index(max(scores)))
        return surely(labels, self.space.problem)


class _Halving(_ByScore):
    def score(self, alive: int) -> int:
        return alive.bit_count()


class _HalvingOnSignals(_Halving):
    _traits = Traits(ignores_order=True, sees_signals=True, is_ours=True)

    def __init__(self, problem: SupervisedProblem, name: str) -> None:
        super().__init__(problem, name)
        self._events = Events(problem, True)
        self._kept = [0] * len(self._events)  # [event]: the hypotheses that agree with it
        labels = range(len(problem.labels))
        for point, agreeing in enumerate(self.space.agreeing):
            first = point * len(labels)  # of the point's actions, and of its outcomes
            for guess, label in itertools.product(labels, labels):
                self._kept[self._events.seen(first + guess, first + label)] |= agreeing[label]

    def update(self, state: int, seen: Label) -> int:
        return state & self._kept[self._events.position(seen, "history")]


class _StandardOptimal(_ByScore):
    def __init__(self, problem: object, name: str) -> None:
        super().__init__(problem, name)
        self._dimensions = {0: -1}

    def score(self, alive: int) -> int:
        if alive not in self._dimensions:
            self._dimensions[alive] = int(littlestone_dimension(self.space.members(alive)))
        return self._dimensions[alive]
