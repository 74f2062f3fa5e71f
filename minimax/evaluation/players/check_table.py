"""The checker's reading of a player's table."""

from __future__ import annotations

import functools
from collections import defaultdict
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Histogram, histogram, orderings
from minimax.checking.basics import check_play, dot, require
from minimax.checking.game import Game
from minimax.checking.histograms import plus
from minimax.core.proof import Play
from minimax.evaluation.players.table import UNKNOWN, PlayerTable, Recorded

Shares = list[tuple[Fraction, Play]]  # plays, each after the share of the orderings that lead to it


class Follower:
    """Follows a machine from state to state."""

    start = 0

    def __init__(self, machine: PlayerTable, events: int) -> None:
        states = machine.following.shape[0]
        require(states > 0, "Machine", "it has no state")
        require(machine.following.shape == (states, events), "Machine", "its moves do not fit")
        is_table = len(machine.numerators.shape) == 2 and machine.numerators.shape[0] == states
        require(is_table, "Machine", "its plays do not fit its states")
        require(machine.denominators.shape == (states,), "Machine", "its denominators do not fit")
        self._following: list[list[int]] = machine.following.array.tolist()
        self._numerators: list[list[int]] = machine.numerators.array.tolist()
        self.denominators: list[int] = machine.denominators.array.tolist()
        self.play = functools.cache(self._play)

    def check_plays(self, game: Game, budget: Budget) -> None:
        """Check in integers that each play is a distribution over the actions of each context."""
        require(
            len(self._numerators[0]) == len(game.loss), "Learner", "a play has the wrong length"
        )
        for weights, below in budget.watch(zip(self._numerators, self.denominators)):
            for actions, _ in game.contexts if below else ():
                own = [weights[a] for a in actions]
                is_distribution = sum(own) == below and min(own) >= 0
                require(is_distribution, "Learner", "a play is not a distribution")

    def weights(self, state: int) -> tuple[list[int], int]:
        """The play in a state, as numerators and their denominator."""
        require(self.denominators[state], "Machine", "a state can be reached, but it has no play")
        return self._numerators[state], self.denominators[state]

    def _play(self, state: int) -> Play:
        numerators, below = self.weights(state)
        return tuple([Fraction(above, below) for above in numerators])

    def extended(self, state: int, event: int) -> int:
        following = self._following[state][event]
        is_state = 0 <= following < len(self._following)
        require(is_state, "Machine", "a move can be made, but it leads to no state")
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
                if size in sizes and self.denominators[state]:
                    groups[counts].append((Fraction(count, orderings(counts)), self.play(state)))
                for event in events:
                    if size + 1 < sizes.stop and self._following[state][event] != UNKNOWN:
                        following[self.extended(state, event), plus(counts, event)] += count
            ways = following
        whole = budget.watch(groups.items())
        return {counts: shares for counts, shares in whole if sum(s for s, _ in shares) == 1}


def by_histogram(
    learner: Recorded, width: int, sizes: range, budget: Budget
) -> dict[Histogram, Shares]:
    """For each histogram of these sizes, the plays after its equally likely orderings."""
    groups: dict[Histogram, Shares] = defaultdict(list)
    if learner.machine is not None:
        groups = Follower(learner.machine, width).by_histogram(sizes, budget)
    elif learner.ignores_order:
        for key, play in budget.watch(learner.plays.items()):
            require(len(key) == width, "Learner", "a key does not count each outcome")
            require(min(key) >= 0, "Learner", "a key has a negative count")
            groups[key].append((Fraction(1), play))
    else:
        for key, play in budget.watch(learner.plays.items()):
            are_outcomes = all(0 <= z < width for z in key)
            require(are_outcomes, "Learner", "a key is not a sequence of outcomes")
            counts = histogram(key, width)
            groups[counts].append((Fraction(1, orderings(counts)), play))
        for counts, group in budget.watch(groups.items()):
            is_whole = len(group) == orderings(counts)
            require(is_whole, "Learner", "an ordering of a sample is missing")
    # Without this guard, a false n would be found only after its histograms had been listed. One
    # sample that is needed and missing fails where it is looked up.
    present = {sum(counts) for counts in groups}
    require(present.issuperset(sizes), "Learner", "it has no play for samples of some size")
    return {counts: group for counts, group in groups.items() if sum(counts) in sizes}


def mean_plays(learner: Recorded, game: Game, n: int, budget: Budget) -> dict[Histogram, Play]:
    """The mean play over the samples of size n that have each histogram."""
    means = {}
    groups = by_histogram(learner, game.outcome_count, range(n, n + 1), budget)
    for counts, group in groups.items():
        shares, plays = zip(*group)
        for play in budget.watch(plays):
            check_play(game, play)
        means[counts] = tuple(Fraction(dot(shares, column)) for column in zip(*plays))
    return means
