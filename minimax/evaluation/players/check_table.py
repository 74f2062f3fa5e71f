"""The checker's reading of a player that is a table of states."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Histogram, orderings
from minimax.checking.basics import require
from minimax.checking.cells import plus
from minimax.core.proof import Play
from minimax.evaluation.worst_risk.proof import UNKNOWN, PlayerTable

Shares = list[tuple[Fraction, Play]]  # plays, each after the share of the orderings that lead to it


class Follower:
    """Follows a machine from state to state."""

    start = 0

    def __init__(self, machine: PlayerTable, events: int) -> None:
        states = machine.following.shape[0]
        require(states > 0, "PlayerTable", "it has no state")
        require(machine.following.shape == (states, events), "PlayerTable", "its moves do not fit")
        is_table = len(machine.numerators.shape) == 2 and machine.numerators.shape[0] == states
        require(is_table, "PlayerTable", "its plays do not fit its states")
        require(
            machine.denominators.shape == (states,), "PlayerTable", "its denominators do not fit"
        )
        self._machine = machine
        self._following: list[list[int]] = machine.following.array.tolist()
        self._denominators: list[int] = machine.denominators.array.tolist()
        self._plays: dict[int, Play] = {}

    def played(self) -> list[int]:
        """The states that have a play."""
        return [state for state, below in enumerate(self._denominators) if below]

    def play(self, state: int) -> Play:
        if state not in self._plays:
            below = self._denominators[state]
            require(below, "PlayerTable", "a state can be reached, but it has no play")
            row = self._machine.numerators.array[state].tolist()
            self._plays[state] = tuple(Fraction(above, below) for above in row)
        return self._plays[state]

    def extended(self, state: int, event: int) -> int:
        following = self._following[state][event]
        is_state = 0 <= following < len(self._following)
        require(is_state, "PlayerTable", "a move can be made, but it leads to no state")
        return following

    def by_histogram(self, sizes: range, budget: Budget) -> dict[Histogram, Shares]:
        """The plays after the samples of these sizes. Counts for which some ordering has no play
        are left out, and so fail where they are needed."""
        events = range(len(self._following[0]))
        groups: dict[Histogram, Shares] = defaultdict(list)
        ways = {(self.start, (0,) * len(events)): 1}  # the sequences with these counts, by state
        for size in budget.watch(range(sizes.stop)):
            following: dict[tuple[int, Histogram], int] = defaultdict(int)
            for (state, counts), count in budget.watch(ways.items()):
                if size in sizes and self._denominators[state]:
                    groups[counts].append((Fraction(count, orderings(counts)), self.play(state)))
                for event in events:
                    if size + 1 < sizes.stop and self._following[state][event] != UNKNOWN:
                        following[self.extended(state, event), plus(counts, event)] += count
            ways = following
        whole = budget.watch(groups.items())
        return {counts: shares for counts, shares in whole if sum(s for s, _ in shares) == 1}
