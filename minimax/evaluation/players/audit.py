"""Testing a user's learner before its table is trusted.

The table stands for the learner only if each play is a function of its key. That fails if the
learner draws random numbers, keeps a state between calls, or wrongly declares that it ignores
order. So it is called again: later, out of order, and on reorderings. This is a test and no proof,
since it takes only a sample of a large table. The sample is seeded, so every run takes the same.
"""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.numbers import Histogram, Indices, orderings
from minimax.core import display
from minimax.core.proof import Key, Play
from minimax.evaluation.worst_risk.caller import Caller
from minimax.evaluation.worst_risk.keys import plus

# Sums of floats in another order differ by about 1e-16, and a real difference is far larger.
_TOLERANCE = Fraction(1, 10**9)
# At least so many repeated calls. A fair coin then goes unnoticed with a chance of 2^-64.
_LEAST_REPEATS = 64
# A table of up to this many keys is tested on each. That takes some hundredths of a second.
_SAMPLE = 128
_SHORTEST = 32  # the first keys of a larger table are always among those tested
_ONE_IN = 32  # of a very large table, one key in so many is tested
_TIES = 16  # keys that are tested as possible ties
_TIE_REPEATS = 16  # calls for each. One tie that is broken by a coin is missed once in 2^17 times.
_FEW_ORDERS = 24  # with at most so many, all are tried. Any history of four rounds has no more.
_SHUFFLES = 2  # random orders of any other history, besides its reverse
_PROBES = 32  # pairs of histories that are tried before the declaration is mentioned


def audit(
    caller: Caller, plays: Mapping[Indices, Play], history_of: Callable[[Indices], Indices]
) -> None:
    """Refuse a learner that departs from its table. `history_of` gives each key's history."""
    if getattr(caller.learner, "_is_ours", False) is True:
        return
    draw = random.Random(0)
    keys = _sample(list(plays), draw)
    # This comes first, so that a random learner is not blamed for a declaration.
    for key in retests(plays, caller.budget):
        _require_same_again(caller, history_of(key), plays[key])
    if not caller.keys.ignores_order:
        return
    orders = _Orders(caller, plays, draw)
    for key in keys:
        used = history_of(key)
        for order in orders.besides(key, used):
            other = caller(order)
            if differ(plays[key], other):
                raise InputError(
                    "The learner declares that it ignores order, but it plays "
                    f"{play_text(plays[key])} after the history {show(caller.history(used))} and "
                    f"{play_text(other)} after {show(caller.history(order))}. "
                    "Drop the declaration, and use a smaller n if the job is then too large."
                )


def retests(plays: Mapping[Key, Play], budget: Budget) -> list[Key]:
    """The keys at which to call a learner again, out of order and some of them many times."""
    repeated = repeats(plays) + _near_ties(plays, budget) * _TIE_REPEATS
    random.Random(0).shuffle(repeated)
    return repeated


def repeats(keys: Iterable[Key]) -> list[Key]:
    """A sample of the keys, which is repeated if it is small."""
    sample = _sample(list(keys), random.Random(0))
    return sample * math.ceil(_LEAST_REPEATS / max(1, len(sample)))


def seems_to_ignore_order(caller: Caller, lengths: range) -> bool:
    """Whether shuffling some random sequences of outcomes, of these lengths, changes no play."""
    draw = random.Random(0)
    for _ in range(_PROBES):
        events = draw.choices(range(caller.keys.size), k=draw.choice(lengths))
        if differ(caller(events), caller(draw.sample(events, len(events)))):
            return False
    return True


def _sample(keys: list[Key], draw: random.Random) -> list[Key]:
    """Keys in the table's order: the first ones, which make the clearest messages, and others."""
    size = max(_SAMPLE, len(keys) // _ONE_IN)
    if len(keys) <= size:
        return keys
    others = sorted(draw.sample(range(_SHORTEST, len(keys)), size - _SHORTEST))
    return keys[:_SHORTEST] + [keys[i] for i in others]


def _near_ties(plays: Mapping[Key, Play], budget: Budget) -> list[Key]:
    """The first keys with a sure play that differs from the play at the key before or after.

    A learner that breaks ties by a draw is random at only a few keys, which a sample would miss or
    try only once. They lie where it changes from one sure decision to another.
    """
    found: dict[Key, None] = {}  # an ordered set
    for pair in budget.watch(itertools.pairwise(plays)):
        if plays[pair[0]] != plays[pair[1]]:
            sure = [key for key in pair if all(p.denominator == 1 for p in plays[key])]
            found.update(dict.fromkeys(sure))
        if len(found) >= _TIES:
            break
    return list(found)


def _require_same_again(caller: Caller, events: Indices, first: Play) -> None:
    second = caller(events)
    if differ(first, second):
        raise InputError(
            f"After the history {show(caller.history(events))}, the learner played "
            f"{play_text(first)} at one call and {play_text(second)} at another. "
            "It must be a function of the history "
            "alone. If it draws random numbers, return the probabilities (in a convex game, the "
            "mean point) in place of a draw. If it keeps a state between calls, compute that "
            "state from the history."
        )


def differ(first: Play, second: Play) -> bool:
    if first == second:
        return False
    # The rounding of a point's coordinates grows with their size. No probability is above 1.
    allowed = _TOLERANCE * max([Fraction(1), *(abs(x) for x in first)])
    return any(abs(a - b) > allowed for a, b in zip(first, second))


def play_text(play: Play) -> str:
    """A play with enough digits to show a difference of `_TOLERANCE`."""
    entries = [str(x) if len(show(x)) < 8 else display.decimal(x, 12) for x in play]
    return f"({', '.join(entries)})"


class _Orders:
    """Other orders of the same events.

    Under partial feedback, only those in which the learner could have made each decision: it owes
    no answer after any other history.
    """

    def __init__(self, caller: Caller, plays: Mapping[Indices, Play], draw: random.Random) -> None:
        self.events, self.budget = caller.events, caller.budget
        self.plays, self.draw = plays, draw

    def besides(self, counts: Histogram, used: Indices) -> list[Indices]:
        if max(counts) == len(used):
            return []  # one event, repeated
        if len(used) <= _FEW_ORDERS and orderings(counts) <= _FEW_ORDERS:
            orders = self._all(counts)
        else:
            orders = [self._random(counts, used) for _ in range(_SHUFFLES)]
            orders.append(self._reversed(counts, used))
        return [order for order in dict.fromkeys(orders) if order != used]

    def _can_end(self, counts: Histogram) -> list[int]:
        """The events that can come last in a history with these counts."""
        present = [event for event, count in enumerate(counts) if count]
        if not self.events.partial:
            return present
        return [event for event in present if self._can_follow(plus(counts, event, -1), event)]

    def _can_follow(self, counts: Histogram, event: int) -> bool:
        return counts in self.plays and self.plays[counts][self.events.owners[event]] > 0

    def _all(self, counts: Histogram) -> list[Indices]:
        endings: list[tuple[Histogram, Indices]] = [(counts, ())]  # what is left, and the tail
        for _ in range(sum(counts)):
            endings = [
                (plus(left, event, -1), (event, *tail))
                for left, tail in endings
                for event in self._can_end(left)
            ]
        return [tail for _, tail in endings]

    def _random(self, counts: Histogram, used: Indices) -> Indices:
        if self.events.partial:
            return self._from_the_end(counts, self.draw.choice)
        return tuple(self.draw.sample(used, len(used)))

    def _reversed(self, counts: Histogram, used: Indices) -> Indices:
        """The reverse. Under partial feedback, the nearest to it that can occur."""
        if self.events.partial:
            return self._from_the_end(counts, lambda events: min(events, key=used.index))
        return used[::-1]

    def _from_the_end(self, counts: Histogram, choose: Callable[[list[int]], int]) -> Indices:
        """Every key of the table was reached from a shorter one, so this walk is never stuck."""
        backwards = []
        while any(counts):
            self.budget.check(advice="Use a smaller n")
            backwards.append(choose(self._can_end(counts)))
            counts = plus(counts, backwards[-1], -1)
        return tuple(reversed(backwards))
