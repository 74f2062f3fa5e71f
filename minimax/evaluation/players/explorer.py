"""The one class that calls a user's player. It turns the player into a table as states are met."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from minimax.base.arrays import Bools, Integers, Ints
from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.numbers import Indices
from minimax.core.histories import require_function
from minimax.core.labels import Label
from minimax.core.proof import Play
from minimax.core.stateful import Stateful
from minimax.core.traits import traits_of
from minimax.evaluation.players.plain import ByCounts, ByHistory
from minimax.evaluation.players.reading import Reader, Weights
from minimax.evaluation.players.table import UNKNOWN, PlayerTable
from minimax.evaluation.questions import PlayerQuestion
from minimax.numerics.integers import lengthened

ADVICE = "Use a smaller n, or fewer states"

_FAR = 200  # the logarithm of a growth that is past any memory, and still a float
_STATE_BYTES = 500  # a small state, its number and its origin
_ENTRY_BYTES = 60  # one of its moves, or one number of its play
# From so many states on, their growth is projected to the last round. A user's states may stop
# growing, as those of a window do, so they get longer to show it. That takes about a second.
_PROJECT_KNOWN = 2_000
_PROJECT_USERS = 50_000


class Explorer:
    """Numbers the states as they are found. The start is state 0.

    `update` and `play` are called once for each argument that can occur, and for no other.

    Attributes
    ----------
    labels
        The events, as the player sees them.
    is_plain
        Whether the player is a plain function, whose state is the history or its counts.
    states, plays
        The player's own state for each number, and the plays that have been asked for.
    """

    def __init__(self, question: PlayerQuestion, budget: Budget) -> None:
        self._function = question.player
        require_function(self._function, question.noun)
        question.require_same_sight()
        self.question, self.budget, self.noun = question, budget, question.noun
        self.traits, self.labels = traits_of(self._function), question.events.labels
        self._read = Reader(question)
        self._player: Stateful[Any]
        if isinstance(self._function, Stateful):
            self._player = self._function
        elif self.traits.ignores_order:
            self._player = ByCounts(self._function, self.labels)
        else:
            self._player = ByHistory(self._function)
        self.is_plain = self._player is not self._function

        self.states: list[Hashable] = [self._player.start]
        self.plays: dict[int, Weights] = {}
        self._numbers = {self._player.start: 0}
        self._origins = [(UNKNOWN, UNKNOWN)]  # the state and the event that first led to each
        self._following = np.full((1, len(self.labels)), UNKNOWN)  # with spare rows
        self._sizes: list[int] = []  # the number of states after each round

    def __len__(self) -> int:
        return len(self.states)

    @property
    def following(self) -> Ints:
        """``[state, event]``: the next state, or UNKNOWN."""
        return self._following[: len(self)]

    def events_to(self, state: int) -> Indices:
        """The first history that led to a state."""
        backwards = []
        while state:
            state, event = self._origins[state]
            backwards.append(event)
        return tuple(reversed(backwards))

    def history(self, events: Sequence[int]) -> tuple[Label, ...]:
        """Some events in the user's labels."""
        return tuple([self.labels[event] for event in events])

    def after(self, states: Ints, events: Ints) -> Ints:
        """The state that follows each of these, on the event beside it."""
        missing = self._following[states, events] == UNKNOWN
        if missing.any():
            moves = np.unique(states[missing] * len(self.labels) + events[missing])
            sources, causes = np.divmod(moves, len(self.labels))
            found = [self._number(*move) for move in zip(sources.tolist(), causes.tolist())]
            if len(self) > len(self._following):
                self._following = lengthened(self._following - UNKNOWN, 2 * len(self)) + UNKNOWN
            self._following[sources, causes] = found
        return self._following[states, events]

    def weights(self, state: int) -> Weights:
        """The play in a state, which goes into the table."""
        if state not in self.plays:
            self.plays[state] = self.call_play(self.states[state], state)
        return self.plays[state]

    def ask(self, states: Ints) -> None:
        """Put the plays of these states into the table."""
        for state in sorted(set(states.tolist()).difference(self.plays)):
            self.weights(state)

    def support(self, states: Ints) -> Bools:
        """``[state, entry]``: where the plays of these states are not 0."""
        distinct, places = np.unique(states, return_inverse=True)
        rows = [self.weights(state)[0] for state in distinct.tolist()]
        return np.array(rows, dtype=bool)[places]

    def table(self) -> PlayerTable:
        """The table so far. `audit.audited` tests it first."""
        size = len(next(iter(self.plays.values()))[0])
        none: Weights = ([0] * size, 0)
        plays = [self.plays.get(state, none) for state in self.budget.watch(range(len(self)))]
        return PlayerTable(
            following=Integers(self.following),
            numerators=Integers([numerators for numerators, _ in plays]),
            denominators=Integers([denominator for _, denominator in plays]),
        )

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
        is_known = self.traits.is_ours or self.is_plain
        has_limit = self.budget.limits.memory < math.inf  # lifting it overrules the estimate
        is_large = t > 1 and len(self) >= (_PROJECT_KNOWN if is_known else _PROJECT_USERS)
        if has_limit and is_large and not self._player._has_finite_states:
            if is_known and not self.traits.ignores_order:
                growth = (rounds - t) * math.log(len(self) / self._sizes[-2])
            else:
                degree = math.log(len(self) / self._sizes[t // 2 - 1]) / math.log(t / (t // 2))
                growth = degree * math.log(rounds / t)
        expected = len(self) * math.exp(min(growth, _FAR))
        each = _STATE_BYTES + _ENTRY_BYTES * (
            len(self.labels) + math.prod(self.question.play_shape)
        )
        self.budget.require(expected, f"states of the {self.noun}", each, ADVICE)

    def _number(self, state: int, event: int) -> int:
        following = self.call_update(state, event)
        number = self._numbers.setdefault(following, len(self.states))
        if number == len(self.states):
            self.states.append(following)
            self._origins.append((state, event))
        return number

    def call_update(self, state: int, event: int) -> Hashable:
        """The player's own next state, from a new call."""
        self.budget.check(advice=ADVICE)
        try:
            following = self._player.update(self.states[state], self.labels[event])
        except Exception as error:
            history = self.history((*self.events_to(state), event))
            error.add_note(f"update raised this at the end of the history {show(history)}.")
            raise
        try:
            hash(following)
        except TypeError:
            raise InputError(
                f"update({show(self.states[state])}, {show(self.labels[event])}) is "
                f"{show(following)}, but a state must be hashable. "
                "Use a tuple in place of a list, an array or a dict."
            ) from None
        return following

    def call_play(self, own: Hashable, state: int) -> Weights:
        """The play in the player's `own` state, which has the number `state`, from a new call."""
        return self._call(self._player.play, own, functools.partial(self.events_to, state))

    def call_after(self, events: Sequence[int]) -> Weights:
        """The play after a whole history, from a new call. It does not go into the table."""
        return self._call(self._function, self.history(events), lambda: events)

    def _call(
        self, function: Callable[[Any], object], given: object, events: Callable[[], Sequence[int]]
    ) -> Weights:
        """The checked answer. `events` gives the history, which only a message needs."""
        self.budget.check(advice=ADVICE)
        try:
            answer = function(given)
        except Exception as error:
            history = show(self.history(events()))
            error.add_note(f"The {self.noun} raised this after the history {history}.")
            raise
        try:
            return self._read(answer, "A play")
        except InputError:
            pass  # It fails again below, with a message that names the history.
        history = show(self.history(events()))
        return self._read(answer, f"The {self.noun}'s play after the history {history}")


def as_fractions(weights: Weights) -> Play:
    numerators, denominator = weights
    return tuple([Fraction(numerator, denominator) for numerator in numerators])
