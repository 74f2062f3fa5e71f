"""A player with a state, turned into a table as its states are met.

This is the one place where `update` and `play` are called. Each is called once for each argument
that can occur, and `Explorer.audit` then calls a sample again, since the table stands for the
player only if both are functions.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from minimax.base.arrays import Array, Integers
from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.core.histories import Histories
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.proof import Play
from minimax.core.stateful import Stateful
from minimax.evaluation.players.audit import differ, play_text, repeats, retests
from minimax.evaluation.players.plain import ByHistory, as_stateful
from minimax.evaluation.players.reading import Weights, quick_distribution
from minimax.evaluation.questions import ScoringQuestion
from minimax.evaluation.worst_risk.caller import require_same_sight
from minimax.evaluation.worst_risk.proof import UNKNOWN, PlayerTable
from minimax.numerics.integers import lengthened, over_common

Reader = Callable[[object, str], Play]  # checks an answer, which the text names

ADVICE = "Use a smaller n, or fewer states"
_FAR = 200  # the logarithm of a growth that is past any memory, and still a float
_STATE_BYTES = 500  # a small state, its number and its origin
_ENTRY_BYTES = 60  # one of its moves, or one number of its play
# From so many states on, their growth is projected to the last round. A user's states may stop
# growing, as those of a window do, so they get longer to show it. That takes about a second.
_PROJECT_KNOWN = 2_000
_PROJECT_USERS = 50_000


class Explorer:
    """Numbers the states as they are found. The start is state 0."""

    def __init__(
        self,
        player: Stateful[Any],
        labels: Sequence[Label],
        read: Reader,
        budget: Budget,
        *,
        noun: str = "learner",
        chances: int | None = None,
    ) -> None:
        """`labels` has the events. `chances` is the length of a play, if that is a distribution."""
        self._player, self._labels, self._read = player, labels, read
        self._budget, self._noun, self._chances = budget, noun, chances
        self._states: list[Hashable] = [player.start]
        self._numbers = {player.start: 0}
        self._origins = [(UNKNOWN, UNKNOWN)]  # the state and the event that first led to each
        self._following = np.full((1, len(labels)), UNKNOWN)  # [state, event], with spare rows
        self._plays: dict[int, Weights] = {}
        self._sizes: list[int] = []  # the number of states after each round

    @classmethod
    def of_learner(cls, question: ScoringQuestion, budget: Budget) -> Explorer:
        assert question.learner is not None
        require_same_sight(question)
        histories, problem = Histories(question), question.problem
        labels = histories.events.labels
        chances = len(problem.decisions) if isinstance(problem, Problem) else None
        player = as_stateful(question.learner, labels, "learner")
        return cls(player, labels, histories.flat, budget, chances=chances)

    def __len__(self) -> int:
        return len(self._states)

    def history(self, state: int) -> tuple[Label, ...]:
        """The first history that led to a state."""
        backwards = []
        while state:
            state, event = self._origins[state]
            backwards.append(self._labels[event])
        return tuple(reversed(backwards))

    def after(self, states: Array, events: Array) -> Array:
        """The state that follows each of these, on the event beside it."""
        missing = self._following[states, events] == UNKNOWN
        if missing.any():
            moves = np.unique(states[missing] * len(self._labels) + events[missing])
            sources, causes = np.divmod(moves, len(self._labels))
            found = [self._number(*move) for move in zip(sources.tolist(), causes.tolist())]
            if len(self) > len(self._following):
                self._following = lengthened(self._following - UNKNOWN, 2 * len(self)) + UNKNOWN
            self._following[sources, causes] = found
        return self._following[states, events]

    def weights(self, state: int) -> Weights:
        if state not in self._plays:
            self._plays[state] = self._play(self._states[state], state)
        return self._plays[state]

    def ask(self, states: Array) -> None:
        """Put the plays of these states into the table."""
        for state in sorted(set(states.tolist()).difference(self._plays)):
            self.weights(state)

    def play(self, state: int) -> Play:
        return _fractions(self.weights(state))

    def support(self, states: Array) -> Array:
        """``[state, entry]``: where the plays of these states are not 0."""
        distinct, places = np.unique(states, return_inverse=True)
        rows = [self.weights(state)[0] for state in distinct.tolist()]
        return np.array(rows, dtype=bool)[places]

    def begin(self) -> None:
        """Start a pass over the rounds."""
        self._sizes = []

    def end_round(self, rounds: int) -> None:
        """Refuse early if the states, growing as they have, would not fit after so many rounds.

        Their number is taken to grow as a power of the round, which errs on the low side. Only
        where the state is known to depend on the order of the history does it grow by a factor.
        """
        self._sizes.append(len(self))
        t, growth = len(self._sizes), 0.0  # the logarithm of the factor that is still to come
        is_known = self._player._is_ours or isinstance(self._player, ByHistory)
        has_limit = self._budget.limits.memory < math.inf  # lifting it overrules the estimate
        if has_limit and t > 1 and len(self) >= (_PROJECT_KNOWN if is_known else _PROJECT_USERS):
            if is_known and not self._player.ignores_order:
                growth = (rounds - t) * math.log(len(self) / self._sizes[-2])
            else:
                degree = math.log(len(self) / self._sizes[t // 2 - 1]) / math.log(t / (t // 2))
                growth = degree * math.log(rounds / t)
        expected = len(self) * math.exp(min(growth, _FAR))
        each = _STATE_BYTES + _ENTRY_BYTES * (len(self._labels) + (self._chances or 0))
        self._budget.require(expected, f"states of the {self._noun}", each, ADVICE)

    def machine(self) -> PlayerTable:
        """The table so far, once it has passed the audit."""
        self.audit()
        size = len(next(iter(self._plays.values()))[0])
        none: Weights = ([0] * size, 0)
        plays = [self._plays.get(state, none) for state in self._budget.watch(range(len(self)))]
        return PlayerTable(
            following=Integers(self._following[: len(self)]),
            numerators=Integers([numerators for numerators, _ in plays]),
            denominators=Integers([denominator for _, denominator in plays]),
        )

    def audit(self) -> None:
        """Call `play` and `update` again: later, out of order, and some of them many times."""
        if self._player._is_ours:
            return
        plays = {state: self.play(state) for state in self._budget.watch(self._plays)}
        moves = np.argwhere(self._following != UNKNOWN)
        tests = [(state, UNKNOWN) for state in retests(plays, self._budget)]
        tests += [tuple(moves[i].tolist()) for i in repeats(range(len(moves)))]
        random.Random(0).shuffle(tests)
        for state, event in tests:
            if event == UNKNOWN:
                self._retest_play(state, plays[state])
            else:
                self._retest_update(state, event, plays)
        if self._player.ignores_order:
            for state, event in self._budget.watch(tests):
                if event != UNKNOWN:
                    self._retest_order(state, event, plays)

    def _retest_order(self, state: int, event: int, plays: dict[int, Play]) -> None:
        """Nothing here rests on the declaration, but a false one is a mistake that should show."""

        def after(first: int, second: int) -> int:
            between = self._following[state, first]
            return UNKNOWN if between == UNKNOWN else int(self._following[between, second])

        for other in range(len(self._labels)):
            one, two = after(event, other), after(other, event)
            if one in plays and two in plays and differ(plays[one], plays[two]):
                raise InputError(
                    f"The {self._noun} declares that it ignores order, but after the history "
                    f"{show(self.history(state))} the order of {show(self._labels[event])} and "
                    f"{show(self._labels[other])} changes its play. Drop the declaration."
                )

    def _retest_play(self, state: int, first: Play) -> None:
        second = _fractions(self._play(self._states[state], state))
        if differ(first, second):
            raise InputError(
                f"After the history {show(self.history(state))}, the {self._noun} played "
                f"{play_text(first)} at one call and {play_text(second)} at another. "
                "Return probabilities in place of a draw, keep nothing between calls, and do not "
                "change a state in place."
            )

    def _retest_update(self, state: int, event: int, plays: dict[int, Play]) -> None:
        number, again = int(self._following[state, event]), self._update(state, event)
        history = (*self.history(state), self._labels[event])
        if self._numbers.get(again) != number:
            raise InputError(
                f"After the history {show(history)}, update gave the state "
                f"{show(self._states[number])} at one call and {show(again)} at another. It must "
                "depend on its arguments alone, change neither, and return states that compare by "
                "value."
            )
        if number not in plays:
            return
        self._retest_play(number, plays[number])  # so that a random play is named as such
        other = _fractions(self._play(again, number))
        if differ(plays[number], other):
            why = "are equal"
            if isinstance(self._player, ByHistory):
                why = "are the same history, or it declares that it ignores order"
            raise InputError(
                f"The {self._noun} plays {play_text(plays[number])} after the history "
                f"{show(self.history(number))} and {play_text(other)} after {show(history)}, "
                f"although their states {why}."
            )

    def _number(self, state: int, event: int) -> int:
        following = self._update(state, event)
        number = self._numbers.setdefault(following, len(self._states))
        if number == len(self._states):
            self._states.append(following)
            self._origins.append((state, event))
        return number

    def _update(self, state: int, event: int) -> Hashable:
        self._budget.check(advice=ADVICE)
        try:
            following = self._player.update(self._states[state], self._labels[event])
        except Exception as error:
            history = (*self.history(state), self._labels[event])
            error.add_note(f"update raised this at the end of the history {show(history)}.")
            raise
        try:
            hash(following)
        except TypeError:
            raise InputError(
                f"update({show(self._states[state])}, {show(self._labels[event])}) is "
                f"{show(following)}, but a state must be hashable. "
                "Use a tuple in place of a list, an array or a dict."
            ) from None
        return following

    def _play(self, own: Hashable, state: int) -> Weights:
        """The play in the player's `own` state, which has the number `state`."""
        self._budget.check(advice=ADVICE)
        try:
            answer = self._player.play(own)
        except Exception as error:
            history = show(self.history(state))
            error.add_note(f"The {self._noun} raised this after the history {history}.")
            raise
        if weights := quick_distribution(answer, self._chances):
            return weights
        try:
            return over_common(self._read(answer, "A play"))
        except InputError:  # it fails again, with a message that names the history
            where = f"The {self._noun}'s play after the history {show(self.history(state))}"
            return over_common(self._read(answer, where))


def _fractions(weights: Weights) -> Play:
    numerators, denominator = weights
    return tuple([Fraction(numerator, denominator) for numerator in numerators])
