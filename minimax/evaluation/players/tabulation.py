"""A learner's plays by the counts of the outcomes, for a sample or a convex game.

A *node* is a key of the learner's table together with the counts. Histories with one node have the
same future, and under any distribution the same chance.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Exacts, Integers
from minimax.base.budget import Budget
from minimax.base.numbers import Histogram, Indices, histogram, orderings
from minimax.core.labels import Label
from minimax.core.proof import Play
from minimax.evaluation.players.audit import audit_samples, audited
from minimax.evaluation.players.explorer import ADVICE, Explorer, as_fractions
from minimax.evaluation.players.size import history_bytes, require_room
from minimax.evaluation.players.table import PlayerTable, Recorded
from minimax.evaluation.questions import PlayerQuestion
from minimax.numerics import histograms as hist
from minimax.numerics.integers import over_common
from minimax.statistical.iid.samples import Samples


class Node(NamedTuple):
    key: Indices  # a machine's state alone, or else the sample or its counts
    counts: Histogram

    def after(self, state: int, outcome: int) -> Node:
        """The node of a machine that is in this state after one more outcome."""
        counts = list(self.counts)
        counts[outcome] += 1
        return Node((state,), tuple(counts))


@dataclass(frozen=True)
class Tabulation:
    plays: dict[Indices, Play]  # by key
    # Each node with the number of histories that lead to it, or None if all of its counts do.
    # Online there is a layer for each round, and a sample has one.
    layers: list[dict[Node, int | None]]
    history: Callable[[Indices], tuple[Label, ...]]  # one that has this key
    machine: PlayerTable | None = None
    by_counts: bool = False

    def shares(self) -> Iterable[tuple[Node, Fraction | int]]:
        """Each node, with the share of the orderings of its counts that lead to it."""
        for layer in self.layers:
            for node, ways in layer.items():
                yield node, 1 if ways is None else Fraction(ways, orderings(node.counts))

    def mean_plays(self, samples: Samples, budget: Budget) -> Exacts:
        """``[histogram, action]``: the mean over a sample's orderings, or 0 if it cannot occur."""
        totals: dict[Histogram, Play] = {}
        for (key, counts), share in budget.watch(self.shares()):
            part = self.plays[key] if share == 1 else tuple(share * p for p in self.plays[key])
            if counts in totals:
                part = tuple(old + new for old, new in zip(totals[counts], part))
            totals[counts] = part
        actions = len(next(iter(totals.values())))
        means = np.zeros((len(samples), actions), dtype=object)
        places = samples.position(np.array(list(totals)))
        for place, mean in budget.watch(zip(places, totals.values())):
            means[place] = mean
        return means

    @property
    def learner(self) -> Recorded:
        """The form that a proof holds."""
        if self.machine is None:
            return Recorded(self.by_counts, self.plays)
        # `plays` has the last word, since a convex game moves its points into the set.
        above, below = self.machine.numerators.exact(), self.machine.denominators.exact()
        for (state,), play in self.plays.items():
            above[state], below[state] = over_common(play)
        machine = replace(self.machine, numerators=Integers(above), denominators=Integers(below))
        return Recorded(False, {}, machine)


def tabulate(question: PlayerQuestion, budget: Budget) -> Tabulation:
    """Call the learner after every history that can occur, and test the table that it gives."""
    learner = Explorer(question, budget)
    if question.takes_sample and (learner.is_plain or learner.traits.ignores_order):
        return _by_sample(question, learner)
    return _by_state(question, learner)


def _by_state(question: PlayerQuestion, learner: Explorer) -> Tabulation:
    """Follow the states round by round, and merge the histories that have one node."""
    budget, outcomes = learner.budget, range(len(learner.labels))
    last, each = question.lengths[-1], history_bytes(len(outcomes))
    require_room(learner)
    budget.require(hist.count(len(outcomes) + 1, last), "histograms", each)
    layers = [{Node((0,), (0,) * len(outcomes)): 1}]
    stored = 1
    for t in range(last):
        budget.check(t / last, ADVICE)
        moves = [(node, z) for node in budget.watch(layers[t]) for z in outcomes]
        if question.realizable or question.distributions:
            moves = [
                (node, z) for node, z in moves if _can_occur(question, node.after(0, z).counts)
            ]
        states, seen = np.array([(node.key[0], z) for node, z in moves]).T
        ways: dict[Node, int] = {}
        for (node, z), state in budget.watch(zip(moves, learner.after(states, seen).tolist())):
            following = node.after(state, z)
            ways[following] = ways.get(following, 0) + layers[t][node]
        layers.append(ways)
        stored += len(ways)
        learner.end_round(last)
        budget.require(stored + len(ways) * (last - t - 1), "states", each, ADVICE)

    layers = layers[question.lengths[0] :]
    keys = dict.fromkeys(node.key for layer in layers for node in layer)
    plays = {key: as_fractions(learner.weights(key[0])) for key in budget.watch(keys)}

    def history(key: Indices) -> tuple[Label, ...]:
        return learner.history(learner.events_to(key[0]))

    return Tabulation(plays, [dict(layer) for layer in layers], history, audited(learner))


def _by_sample(question: PlayerQuestion, learner: Explorer) -> Tabulation:
    """Call the learner on whole samples, which spares the states of all the shorter ones."""
    size, n, budget = len(learner.labels), question.n, learner.budget
    by_counts = learner.traits.ignores_order

    def sample_of(key: Indices) -> Indices:
        if not by_counts:
            return key
        return tuple(itertools.chain.from_iterable([z] * count for z, count in enumerate(key)))

    require_room(learner)
    keys: Iterable[Indices] = itertools.product(range(size), repeat=n)
    if by_counts and question.realizable:
        keys = map(tuple, Samples.occurring(question.table, n, budget).counts.tolist())
    elif by_counts:
        keys = (tuple(counts.tolist()) for counts in hist.build(size, n, budget=budget))
    plays: dict[Indices, Play] = {}
    nodes: dict[Node, int | None] = {}
    for key in budget.watch(keys):
        counts = key if by_counts else histogram(key, size)
        if _can_occur(question, counts):
            plays[key] = as_fractions(learner.call_after(sample_of(key)))
            nodes[Node(key, counts)] = None if by_counts else 1
    audit_samples(learner, plays, sample_of, lambda zs: _can_occur(question, histogram(zs, size)))
    return Tabulation(plays, [nodes], lambda key: learner.history(sample_of(key)), None, by_counts)


def _can_occur(question: PlayerQuestion, counts: Histogram) -> bool:
    """Whether some allowed distribution can give these counts."""
    if question.distributions:
        seen = [z for z, count in enumerate(counts) if count]
        return any(all(point[z] for z in seen) for point in question.distributions)
    return not question.realizable or question.table.allows(counts)
