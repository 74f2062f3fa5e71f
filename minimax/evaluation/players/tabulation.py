"""A user's learner as a table: its play after every history that can occur."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.base.errors import LimitError
from minimax.base.limits import power
from minimax.base.numbers import Histogram, Indices, orderings
from minimax.core.convex import ConvexProblem
from minimax.core.histories import Events
from minimax.core.proof import Play
from minimax.core.stateful import Stateful
from minimax.evaluation.players.audit import audit, seems_to_ignore_order
from minimax.evaluation.players.explorer import ADVICE, Explorer
from minimax.evaluation.questions import ScoringQuestion
from minimax.evaluation.worst_risk.caller import Caller
from minimax.evaluation.worst_risk.keys import Keys, StateKeys, plus
from minimax.evaluation.worst_risk.proof import PlayerTable, Recorded
from minimax.numerics import histograms as hist
from minimax.numerics.integers import over_common

# Bytes for one history: its key and its value in the search, and a fraction for each event.
_HISTORY_BYTES = 1000
_EVENT_BYTES = 200
_LONGEST_PROBE = 1000  # rounds. Longer histories could make a refusal slow.


@dataclass(frozen=True)
class Tabulation:
    keys: Keys
    events: Events
    plays: dict[Indices, Play]
    layers: list[list[Indices]]  # online, the keys of each round; for a sample, one layer
    machine: PlayerTable | None = None  # with `StateKeys`
    ways: dict[Indices, int] = field(default_factory=dict)  # and the sequences that have each key

    def share(self, key: Indices) -> Fraction | int:
        """The share of the orderings of its counts that lead to a key."""
        if self.keys.ignores_order:
            return 1
        return Fraction(self.ways.get(key, 1), orderings(self.keys.counts(key)))

    @property
    def learner(self) -> Recorded:
        """The form that a proof holds."""
        if self.machine is None:
            return Recorded(self.keys.ignores_order, self.plays)
        # `plays` has the last word, since a convex game moves its points into the set.
        above, below = self.machine.numerators.exact(), self.machine.denominators.exact()
        for state, play in {key[0]: play for key, play in self.plays.items()}.items():
            above[state], below[state] = over_common(play)
        machine = replace(self.machine, numerators=Integers(above), denominators=Integers(below))
        return Recorded(False, {}, machine)


def tabulate(question: ScoringQuestion, budget: Budget) -> Tabulation:
    """Call the learner after every history that can occur, and test the table that it gives."""
    has_state = isinstance(question.learner, Stateful) and not question.learner.ignores_order
    # A finite online game with such a learner is left to `evaluation.worst_regret`.
    if has_state and (question.takes_sample or isinstance(question.problem, ConvexProblem)):
        return _by_state(question, budget)
    caller = Caller(question, budget)
    _require_room(question, caller)
    if question.online:
        return _online(question.n, caller)
    return _batch(question, caller)


def _by_state(question: ScoringQuestion, budget: Budget) -> Tabulation:
    """With full information. Histories are merged if their states and their counts are equal."""
    learner, events = Explorer.of_learner(question, budget), Events(question.problem, False)
    size, last = len(events), question.n - question.online  # the longest history has `last` items
    each = _HISTORY_BYTES + _EVENT_BYTES * size
    budget.require(hist.count(size + 1, last), "histograms", each)
    start = (0,) * (1 + size)
    layers, ways = [[start]], {start: 1}
    origins: dict[Indices, tuple[Indices, int]] = {}
    for t in range(last):
        budget.check(t / last, ADVICE)
        longer = [
            (key, z, plus(key[1:], z)) for key in budget.watch(layers[t]) for z in range(size)
        ]
        moves = [move for move in budget.watch(longer) if _can_occur(question, move[2])]
        states, outcomes = np.array([(key[0], z) for key, z, _ in moves]).T
        layers.append([])
        for (key, z, counts), state in zip(moves, learner.after(states, outcomes).tolist()):
            following = (state, *counts)
            if following not in ways:
                layers[-1].append(following)
                ways[following], origins[following] = 0, (key, z)
            ways[following] += ways[key]
        learner.end_round(last)
        budget.require(len(ways) + len(layers[-1]) * (last - t - 1), "states", each, ADVICE)
    if not question.online:
        layers = layers[-1:]
    plays = {key: learner.play(key[0]) for layer in layers for key in budget.watch(layer)}
    machine = learner.machine()
    keys = StateKeys(False, size, machine.following.array.tolist(), origins)
    return Tabulation(keys, events, plays, layers, machine, ways)


def _online(n: int, caller: Caller) -> Tabulation:
    """Round by round. A decision that the learner never makes leads nowhere."""
    keys, events = caller.keys, caller.events
    plays: dict[Indices, Play] = {}
    # Under partial feedback only some orders of a key's events can occur, so one of them is kept.
    paths: dict[Indices, Indices] = {keys.start: ()}

    def history_of(key: Indices) -> Indices:
        return paths[key] if events.partial else keys.sequence(key)

    layers = [[keys.start]]
    for t in range(n):
        caller.budget.check(t / n, "Use a smaller n")
        following: dict[Indices, None] = {}  # an ordered set
        for key in layers[t]:
            history = history_of(key)
            plays[key] = caller(history)
            if t + 1 == n:
                continue
            for event in _possible_events(events, plays[key]):
                longer = keys.extended(key, event)
                following[longer] = None
                if events.partial and longer not in paths:
                    paths[longer] = (*history, event) if keys.ignores_order else longer
        layers.append(list(following))
    audit(caller, plays, history_of)
    return Tabulation(keys, events, plays, layers[:n])


def _possible_events(events: Events, play: Play) -> Iterable[int]:
    if not events.partial:
        return range(len(events))
    return [event for action, p in enumerate(play) if p for event in events.of_action(action)]


def _batch(question: ScoringQuestion, caller: Caller) -> Tabulation:
    """On the samples that some allowed distribution can produce."""
    keys = caller.keys
    every: Iterable[Indices]
    if keys.ignores_order:
        every = (
            tuple(counts.tolist())
            for counts in hist.build(keys.size, question.n, budget=caller.budget)
        )
    else:
        every = itertools.product(range(keys.size), repeat=question.n)
    plays = {}
    for key in caller.budget.watch(every):
        if _can_occur(question, keys.counts(key)):
            plays[key] = caller(keys.sequence(key))
    audit(caller, plays, keys.sequence)
    return Tabulation(keys, caller.events, plays, [list(plays)])


def _can_occur(question: ScoringQuestion, counts: Histogram) -> bool:
    if question.distributions:
        seen = [z for z, count in enumerate(counts) if count]
        return any(all(point[z] for z in seen) for point in question.distributions)
    return not question.realizable or question.table.allows(counts)


def _require_room(question: ScoringQuestion, caller: Caller) -> None:
    size, budget = caller.keys.size, caller.budget
    each = _HISTORY_BYTES + _EVENT_BYTES * size
    if question.online:
        lengths = range(question.n)
        histograms = hist.count(size + 1, question.n - 1)
        sequences = 2 * power(size, question.n - 1)  # the shorter ones at most double the count
        if size == 1:  # few keys, but long ones, at 8 bytes for each event
            sequences = question.n + 4 * question.n**2 // each
    else:
        lengths = range(question.n, question.n + 1)
        histograms = hist.count(size, question.n)
        sequences = power(size, question.n)
    if caller.keys.ignores_order:
        budget.require(histograms, "histories", each)
        return
    try:
        budget.require(sequences, "histories", each)
    except LimitError:
        would_fit = histograms * each <= budget.limits.memory
        if not (would_fit and _may_be_probed(question)):
            raise
    else:
        return
    # The job is refused in any case. What is left to find is the advice.
    advice = "Use a smaller n"
    if seems_to_ignore_order(caller, lengths):
        advice = (
            "The learner played alike on the reorderings that were tried. If it never depends on "
            "order, declare that with mm.learners.ignores_order. Otherwise use a smaller n"
        )
    budget.require(sequences, "histories", each, advice)


def _may_be_probed(question: ScoringQuestion) -> bool:
    """Whether the learner owes a play after every sequence of events, and they are short."""
    restricted = question.partial_feedback or question.realizable or question.distributions
    return not restricted and question.n <= _LONGEST_PROBE
