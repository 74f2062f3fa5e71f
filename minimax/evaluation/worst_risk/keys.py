"""The keys of a learner's table: sequences of events or, if order is ignored, their histograms."""

from __future__ import annotations

import itertools
from dataclasses import dataclass

from minimax.base.numbers import Histogram, Indices, histogram

# Sequences are tried one by one and not stored. Counting this many bytes for each makes the default
# memory limit refuse at once what would take hours.
SEQUENCE_BYTES = 100


def plus(counts: Histogram, event: int, change: int = 1) -> Histogram:
    changed = list(counts)
    changed[event] += change
    return tuple(changed)


@dataclass(frozen=True)
class Keys:
    ignores_order: bool
    size: int  # the number of events

    @property
    def start(self) -> Indices:
        """The key of the empty history."""
        if self.ignores_order:
            return (0,) * self.size
        return ()

    def extended(self, key: Indices, event: int) -> Indices:
        if self.ignores_order:
            return plus(key, event)
        return (*key, event)

    def counts(self, key: Indices) -> Histogram:
        if self.ignores_order:
            return key
        return histogram(key, self.size)

    def sequence(self, key: Indices) -> Indices:
        """A history that has this key."""
        if self.ignores_order:
            runs = ([event] * count for event, count in enumerate(key))
            return tuple(itertools.chain.from_iterable(runs))
        return key


@dataclass(frozen=True)
class StateKeys(Keys):
    """For a learner with a state. A key is that state's number, followed by the counts."""

    following: list[list[int]]  # [state][event]
    origins: dict[Indices, tuple[Indices, int]]  # a key and an event that lead to each later key

    @property
    def start(self) -> Indices:
        return (0,) * (1 + self.size)

    def extended(self, key: Indices, event: int) -> Indices:
        return (self.following[key[0]][event], *plus(key[1:], event))

    def counts(self, key: Indices) -> Histogram:
        return key[1:]

    def sequence(self, key: Indices) -> Indices:
        backwards = []
        while key in self.origins:
            key, event = self.origins[key]
            backwards.append(event)
        return tuple(reversed(backwards))
