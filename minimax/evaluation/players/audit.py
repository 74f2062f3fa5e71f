"""Testing a user's player before its table is trusted.

The table stands for the player only if each play is a function of the state. That fails if the
player draws random numbers, keeps something between calls, or wrongly declares that it ignores
order. So it is called again: later, out of order, and on reorderings. Of a large table only a
sample is repeated, which is seeded, so every run takes the same.
"""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

import numpy as np

from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.numbers import Indices
from minimax.core import display
from minimax.core.proof import Key, Play
from minimax.evaluation.players.explorer import Explorer, as_fractions
from minimax.evaluation.players.reading import Weights
from minimax.evaluation.players.table import UNKNOWN, PlayerTable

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
_SHUFFLES = 2  # random orders of a long history, besides its reverse
_PROBES = 32  # pairs of histories that are tried before the declaration is mentioned


def audited(player: Explorer) -> PlayerTable:
    """The table of the states that have been met, once it has passed the tests."""
    if player.traits.is_ours:
        return player.table()
    plays = {state: as_fractions(play) for state, play in player.budget.watch(player.plays.items())}
    tests = [(state, UNKNOWN) for state in retests(plays, player.budget)]
    if not player.is_plain:
        moves = np.argwhere(player.following != UNKNOWN)
        tests += [tuple(moves[i].tolist()) for i in _repeats(range(len(moves)))]
    random.Random(0).shuffle(tests)
    for state, event in tests:
        if event == UNKNOWN:
            _retest_play(player, state)
        else:
            _retest_update(player, state, event)

    following = player.following.tolist()

    def can_occur(events: Indices) -> bool:
        state = 0
        for event in events:
            if (state := following[state][event]) == UNKNOWN:
                return False
        return state in plays

    # This comes last, so that a random player is not blamed for a declaration.
    _test_order(player, plays, player.events_to, can_occur)
    return player.table()


def audit_samples(
    player: Explorer,
    plays: Mapping[Key, Play],
    sample_of: Callable[[Key], Indices],
    can_occur: Callable[[Indices], bool],
) -> None:
    """Test a learner that was called on whole samples. `sample_of` gives the one for each key."""
    if player.traits.is_ours:
        return
    for key in retests(plays, player.budget):
        _require_same(player, sample_of(key), plays[key], player.call_after(sample_of(key)))
    _test_order(player, plays, sample_of, can_occur)


def _retest_play(player: Explorer, state: int) -> None:
    again = player.call_play(player.states[state], state)
    if again != player.plays[state]:
        _require_same(player, player.events_to(state), as_fractions(player.plays[state]), again)


def _require_same(player: Explorer, events: Indices, first: Play, again: Weights) -> None:
    second = as_fractions(again)
    if differ(first, second):
        raise InputError(
            f"After the history {show(player.history(events))}, the {player.noun} played "
            f"{play_text(first)} at one call and {play_text(second)} at another. It must be a "
            "function of the history alone. If it draws random numbers, return the probabilities "
            "(in a convex game, the mean point) in place of a draw. If it keeps a state between "
            "calls, compute that state from the history, and never change a state in place."
        )


def _retest_update(player: Explorer, state: int, event: int) -> None:
    number, again = int(player.following[state, event]), player.call_update(state, event)
    history = player.history((*player.events_to(state), event))
    if again not in {player.states[number]}:  # states merge only if their hashes agree too
        raise InputError(
            f"After the history {show(history)}, update gave the state "
            f"{show(player.states[number])} at one call and {show(again)} at another. It must "
            "depend on its arguments alone, change neither, and return states that compare by "
            "value."
        )
    if number not in player.plays:
        return
    _retest_play(player, number)  # so that a random play is named as such
    first, other = as_fractions(player.plays[number]), as_fractions(player.call_play(again, number))
    if differ(first, other):
        raise InputError(
            f"The {player.noun} plays {play_text(first)} after the history "
            f"{show(player.history(player.events_to(number)))} and {play_text(other)} after "
            f"{show(history)}, although their states are equal."
        )


def _test_order(
    player: Explorer,
    plays: Mapping[Key, Play],
    events_of: Callable[[Key], Indices],
    can_occur: Callable[[Indices], bool],
) -> None:
    """Try every history of the lengths at which that is cheap, and some reorderings of longer ones.

    The player owes no answer after a history that cannot occur, so it is not asked about one.
    """
    if not player.traits.ignores_order:
        return
    lengths, events = player.question.lengths_tested(), range(len(player.labels))
    for length in lengths:
        first: dict[Indices, tuple[Indices, Weights]] = {}  # by the sorted history
        for order in filter(can_occur, itertools.product(events, repeat=length)):
            play = player.call_after(order)
            used, expected = first.setdefault(tuple(sorted(order)), (order, play))
            if play != expected:
                _require_alike(player, used, as_fractions(expected), order, as_fractions(play))

    draw = random.Random(0)
    for key in _sample(list(plays)):
        used = events_of(key)
        if len(used) in lengths:
            continue
        orders = [used[::-1], *(tuple(draw.sample(used, len(used))) for _ in range(_SHUFFLES))]
        for order in filter(can_occur, orders):
            _require_alike(player, used, plays[key], order, as_fractions(player.call_after(order)))


def _require_alike(
    player: Explorer, used: Indices, play: Play, order: Indices, other: Play
) -> None:
    if differ(play, other):
        raise InputError(
            f"The {player.noun} declares that it ignores order, but it plays {play_text(play)} "
            f"after the history {show(player.history(used))} and {play_text(other)} after "
            f"{show(player.history(order))}. "
            "Drop the declaration, and use a smaller n if the job is then too large."
        )


def seems_to_ignore_order(player: Explorer, lengths: range) -> bool:
    """Whether shuffling some random sequences of outcomes, of these lengths, changes no play."""
    draw = random.Random(0)
    for _ in range(_PROBES):
        events = draw.choices(range(len(player.labels)), k=draw.choice(lengths))
        orders = events, draw.sample(events, len(events))
        if differ(*(as_fractions(player.call_after(order)) for order in orders)):
            return False
    return True


def retests(plays: Mapping[Key, Play], budget: Budget) -> list[Key]:
    """The keys at which to call a player again, out of order and some of them many times."""
    repeated = _repeats(plays) + _near_ties(plays, budget) * _TIE_REPEATS
    random.Random(0).shuffle(repeated)
    return repeated


def _repeats(keys: Iterable[Key]) -> list[Key]:
    """A sample of the keys, which is repeated if it is small."""
    sample = _sample(list(keys))
    return sample * math.ceil(_LEAST_REPEATS / max(1, len(sample)))


def _sample(keys: list[Key]) -> list[Key]:
    """Keys in the table's order: the first ones, which make the clearest messages, and others."""
    size = max(_SAMPLE, len(keys) // _ONE_IN)
    if len(keys) <= size:
        return keys
    others = sorted(random.Random(0).sample(range(_SHORTEST, len(keys)), size - _SHORTEST))
    return keys[:_SHORTEST] + [keys[i] for i in others]


def _near_ties(plays: Mapping[Key, Play], budget: Budget) -> list[Key]:
    """The first keys with a sure play that differs from the play at the key before or after.

    A player that breaks ties by a draw is random at only a few keys, which a sample would miss or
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


def differ(first: Play, second: Play) -> bool:
    """Whether two plays are further apart than the rounding of floats explains."""
    if first == second:
        return False
    # The rounding of a point's coordinates grows with their size. No probability is above 1.
    allowed = _TOLERANCE * max([Fraction(1), *(abs(x) for x in first)])
    return any(abs(a - b) > allowed for a, b in zip(first, second))


def play_text(play: Play) -> str:
    """A play with enough digits to show a difference of `_TOLERANCE`."""
    entries = [str(x) if len(show(x)) < 8 else display.decimal(x, 12) for x in play]
    return f"({', '.join(entries)})"
