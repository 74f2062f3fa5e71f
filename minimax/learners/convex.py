"""Learners whose play is a point of a convex set."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.base.errors import InputError
from minimax.base.numbers import Histogram, Number, histogram
from minimax.core.convex import ConvexProblem
from minimax.core.families import family_of, point_of
from minimax.core.histories import Events, read_point
from minimax.core.labels import Label
from minimax.core.stateful import Stateful
from minimax.core.traits import Traits
from minimax.evaluation.questions import UserLearner
from minimax.learners.parameters import Rate, Schedule, as_float, nonnegative
from minimax.problems.names import takes_a_name

# The rounds played, if the step needs them, and the point.
Iterate = tuple[int, tuple[float, ...]]


@takes_a_name
def add_beta(problem: ConvexProblem, beta: Number) -> UserLearner:
    """Estimate the chance of each outcome by ``(count + beta) / (t + beta * symbols)``.

    A call costs the length t of the history.

    Parameters
    ----------
    problem
        A game whose decisions are distributions over the outcomes, such as `problems.log_loss`.
        Log loss and Brier's loss are recognised in any spelling, so for `problems.square_loss` the
        play is the chance of 1. In any other game, coordinate i is the chance of outcome i.
    beta
        At least 0. Laplace's rule has 1, and Krichevsky and Trofimov's has 1/2. With 0, the first
        play is uniform.

    Returns
    -------
    callable
        A learner whose state is the counts, and whose plays are exact fractions.

    Raises
    ------
    InputError
        If the game is of another kind, or `beta` is not a number of at least 0.

    Examples
    --------
    >>> import minimax as mm
    >>> laplace = mm.learners.add_beta(mm.problems.log_loss(3), 1)
    >>> print(*laplace([0, 0, 2]))
    1/2 1/6 1/3
    """
    extra = nonnegative(beta, "beta")
    if not _plays_chances(problem):
        raise InputError(
            "add_beta needs a game whose decisions are distributions over the outcomes, "
            "such as log_loss."
        )
    return _AddBeta(problem, extra)


class _AddBeta(Stateful[Histogram]):
    _traits = Traits(ignores_order=True, sees_signals=False, is_ours=True)

    def __init__(self, problem: ConvexProblem, beta: Fraction) -> None:
        self._events, self._beta = Events(problem, False), beta
        self._dimension, family = problem.dimension, family_of(problem._program)
        self._corners = tuple(range(problem.dimension)) if family is None else family.corners
        self.start = histogram((), len(self._events))

    def update(self, state: Histogram, seen: Label) -> Histogram:
        counts = list(state)
        counts[self._events.position(seen, "history")] += 1
        return tuple(counts)

    def state_after(self, history: Sequence[Label]) -> Histogram:
        counts = self._events.counts(history)
        return tuple(counts.get(z, 0) for z in range(len(self._events)))

    def play(self, state: Histogram) -> tuple[Fraction, ...]:
        weights = [count * self._beta.denominator + self._beta.numerator for count in state]
        if not any(weights):
            weights = [1] * len(state)
        total = sum(weights)
        chances = [Fraction(weight, total) for weight in weights]
        return point_of(chances, self._corners, self._dimension)


def _plays_chances(problem: object) -> bool:
    if not isinstance(problem, ConvexProblem):
        return False
    return problem.dimension == len(problem.outcomes) or family_of(problem._program) is not None


@takes_a_name
def gradient_descent(
    problem: ConvexProblem,
    step: Rate,
    start: Number | Sequence[Number] | None = None,
) -> UserLearner:
    """Projected online gradient descent, in floats.

    After each outcome the point moves against that loss's gradient, and then to the nearest point
    of the set. The state is the point. Different histories seldom lead to equal floats, so expect
    scoring to be exponential in n. Each new state costs one gradient and one projection.

    Parameters
    ----------
    problem
        A convex game.
    step
        A number of at least 0, or a function from the round t = 1, 2, ... to such a number.
    start
        The first point, which is projected onto the set. By default it is near the set's centre.

    Returns
    -------
    callable
        A learner whose plays are tuples of floats. It raises `InputError` if it reaches a point of
        infinite loss.

    Raises
    ------
    InputError
        If the game is not convex, `step` is out of range, or `start` is not a point.

    Examples
    --------
    >>> import minimax as mm
    >>> learner = mm.learners.gradient_descent(mm.problems.square_loss(), 0.25, start=0.5)
    >>> learner([1]), learner([1, 0])
    ((0.75,), (0.375,))
    """
    if not isinstance(problem, ConvexProblem):
        raise InputError("gradient_descent needs a ConvexProblem. For a finite game, use hedge.")
    return _GradientDescent(problem, Schedule(step, "step", _float_sized), start)


def _float_sized(value: object, name: str) -> Fraction:
    number = nonnegative(value, name)
    as_float(number, name)
    return number


class _GradientDescent(Stateful[Iterate]):
    _traits = Traits(sees_signals=False, is_ours=True)

    def __init__(self, problem: ConvexProblem, step: Schedule, start: object) -> None:
        from minimax.convex.sets.descent import Descent

        self._step, self._events = step, Events(problem, False)
        self._descent = Descent(problem._program, Budget())
        given = self._descent.centre if start is None else read_point(problem, start, "start")
        first = self._descent.project(np.array([as_float(x, "start") for x in given]))
        self.start = (0, tuple(first.tolist()))
        self._moves: dict[tuple[Iterate, int], Iterate] = {}  # kept, since a projection is slow

    def update(self, state: Iterate, seen: Label) -> Iterate:
        outcome = self._events.position(seen, "history")
        if (state, outcome) not in self._moves:
            clock, point = state
            moved = self._descent.step(np.array(point), outcome, self._step.in_floats(clock + 1))
            self._moves[state, outcome] = (clock + self._step.tick, tuple(moved.tolist()))
        return self._moves[state, outcome]

    def play(self, state: Iterate) -> tuple[float, ...]:
        _, point = state
        return point
