"""A player of an online game as a table, so that the script has only to follow it.

A table has a row for each state: what is known there, and the state that follows each event. An
*event* is what the player sees of a round, whose *move* is the learner's action with the outcome.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from minimax.base.budget import Budget
from minimax.page.embedding import MOST_NUMBERS, MOST_STATES, Json, too_large

Move = tuple[int, int]  # the positions of an action and of an outcome
Moves = tuple[Move, ...]
Row = tuple[Hashable, tuple[int, ...]]  # what is known in a state, and the next states

NOWHERE = 0  # in place of the next state. The states are numbered from 1.


@dataclass(frozen=True)
class Memory:
    """What a player keeps of the moves. Histories of one length with equal states act alike."""

    start: Hashable
    # The state after a move in round t, counted from 0. It is None if the move is forbidden.
    after: Callable[[Any, Move, int], Hashable | None]
    is_history: bool = False  # then no round has fewer states than the last


@dataclass(frozen=True)
class Sight:
    """``events[action][outcome]`` numbers what a player sees. It is negative for no move."""

    events: Sequence[Sequence[int]]

    @property
    def count(self) -> int:
        return 1 + max(map(max, self.events))

    def moves(self, actions: Iterable[int], outcomes: Sequence[int]) -> dict[int, Move]:
        """One move for each event that these actions and outcomes can give."""
        every = ((self.events[a][z], (a, z)) for a in actions for z in outcomes)
        return {event: move for event, move in every if event >= 0}

    def history(self) -> Memory:
        """The memory of a player that forgets nothing."""
        return Memory((), lambda seen, move, t: (*seen, self.events[move[0]][move[1]]), True)


# From a state and some moves that lead there: what is known, and a move for each event that can
# follow. It gives None if the game cannot go on from there.
Visit = Callable[[Any, Moves], tuple[Hashable, Mapping[int, Move]] | None]


@dataclass(frozen=True)
class Explorer:
    """Follows a game of n rounds, in which a state costs as much as `width` numbers."""

    n: int
    width: int
    budget: Budget

    def require(self, states: int, sight: Sight) -> None:
        most = min(MOST_STATES, MOST_NUMBERS // (sight.count + self.width))
        if states > most:
            raise too_large(f"up to {most:,} states of each player in this game")

    def table(
        self,
        sight: Sight,
        memory: Memory,
        visit: Visit,
        order: Callable[[Any], float] | None = None,
    ) -> Json:
        """A player as a table of states.

        A state is visited by a history whose last state but one comes first in `order`.
        """
        layer: dict[Hashable, Moves] = {memory.start: ()}
        layers: list[dict[Hashable, tuple[Hashable, dict[int, Hashable]]]] = []
        states = 0
        for t in range(self.n):
            foreseen = len(layer) * (self.n - t if memory.is_history else 1)
            self.require(states + foreseen, sight)
            states += len(layer)
            layers.append({})
            following: dict[Hashable, Moves] = {}
            for state in self.budget.watch(sorted(layer, key=order) if order else layer):
                if (found := visit(state, layer[state])) is None:
                    continue
                known, moves = found
                targets = {}
                for event, move in moves.items() if t + 1 < self.n else ():
                    if (target := memory.after(state, move, t)) is not None:
                        targets[event] = target
                        following.setdefault(target, (*layer[state], move))
                layers[t][state] = known, targets
            layer = following

        # From the last round back, states with equal rows become one.
        numbers: dict[Row, int] = {}
        later: dict[Hashable, int] = {}
        for rows in reversed(layers):
            now = {}
            for state, (known, targets) in rows.items():
                nexts = tuple(later.get(targets.get(e), NOWHERE) for e in range(sight.count))
                now[state] = numbers.setdefault((known, nexts), len(numbers) + 1)
            later = now
        return as_table(sight, later.get(memory.start, NOWHERE), list(numbers))


def as_table(sight: Sight, start: int, rows: Sequence[Row]) -> Json:
    """The form that the script reads. ``rows[0]`` is state 1."""
    return {
        "events": sight.events,
        "start": start,
        "known": [None, *(known for known, _ in rows)],
        "next": [None, *(nexts for _, nexts in rows)],
    }
