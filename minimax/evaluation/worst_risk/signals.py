"""The adversary's best response under partial feedback. Totals are in the table's units.

The learner's next key depends on its own decision a, through the event e(a, z) that it sees. So for
an adaptive adversary, with c for the counts of the outcomes,

    R(key, c) = max over z of  sum over a of q(key)[a] * (loss[a][z] + R(key + e(a, z), c + z)),

and R = -best(c) after n rounds. An oblivious adversary may not condition on the key, so it has no
such recursion, and all of its sequences are tried.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from typing import NamedTuple

from minimax.base.budget import Budget
from minimax.base.numbers import Histogram, Indices, histogram
from minimax.core.table import Table
from minimax.evaluation.players.tabulation import Tabulation
from minimax.evaluation.worst_risk.keys import plus
from minimax.evaluation.worst_risk.paths import Exact, WorstPath
from minimax.numerics.induction import backward

Node = tuple[Indices, Histogram]  # the learner's key, and the counts of the outcomes
Chances = dict[Indices, Exact]  # of each key

_NODE_BYTES = 300  # for each node and outcome: the node's tuples, its value and its reply


class WorstReplies(NamedTuple):
    regret: Exact
    replies: dict[Node, int]


def against_adaptive(game: Table, table: Tabulation, budget: Budget) -> WorstReplies:
    n, outcomes = len(table.layers), range(game.outcome_count)
    best = functools.cache(game.best)

    def branches(node: Node, z: int) -> list[tuple[Exact, Node]]:
        """Where an outcome leads, with the chance of each node."""
        key, counts = node
        more = plus(counts, z)
        return [
            (p, (table.keys.extended(key, table.events.seen(action, z)), more))
            for action, p in enumerate(table.plays[key])
            if p
        ]

    start = (table.keys.start, (0,) * game.outcome_count)
    layers, stored = [{start}], 1
    while len(layers) < n:
        following: set[Node] = set()
        for node in layers[-1]:
            budget.require(stored + len(following), "states", _NODE_BYTES * game.outcome_count)
            for z in budget.watch(outcomes):
                following.update(child for _, child in branches(node, z))
        layers.append(following)
        stored += len(following)

    replies = {}

    def step(t: int, later: dict[Node, Exact]) -> dict[Node, Exact]:
        now = {}
        for node in layers[t]:
            key, counts = node
            totals = []
            for z in budget.watch(outcomes):
                if t + 1 == n:
                    to_come = -best(plus(counts, z))
                else:
                    to_come = sum(p * later[child] for p, child in branches(node, z))
                totals.append(game.cost(table.plays[key], z) + to_come)
            replies[node] = max(outcomes, key=totals.__getitem__)
            now[node] = totals[replies[node]]
        return now

    nothing: dict[Node, Exact] = {}
    return WorstReplies(backward(n, nothing, step, budget)[start], replies)


def against_oblivious(game: Table, table: Tabulation, budget: Budget) -> WorstPath:
    """Every sequence in turn, depth first, with the chance of each key along the way."""
    n = len(table.layers)
    best = functools.cache(game.best)
    worst = None
    # Each entry has the outcomes so far, the learner's expected loss on them, and its chances.
    stack: list[tuple[Indices, Exact, Chances]] = [((), 0, {table.keys.start: 1})]
    while stack:
        past, loss, chances = stack.pop()
        moves = []  # (key, action, the chance of both)
        mean_play: list[Exact] = [0] * len(game.loss)
        for key, chance in budget.watch(chances.items()):
            for action, p in enumerate(table.plays[key]):
                if p:
                    joint = chance * p
                    moves.append((key, action, joint))
                    mean_play[action] += joint
        for z in budget.watch(range(game.outcome_count)):
            sequence, total = (*past, z), loss + game.cost(mean_play, z)
            if len(sequence) == n:
                regret = total - best(histogram(sequence, game.outcome_count))
                if worst is None or regret > worst.regret:
                    worst = WorstPath(regret, sequence)
                continue
            following: Chances = defaultdict(int)
            for key, action, joint in moves:
                following[table.keys.extended(key, table.events.seen(action, z))] += joint
            stack.append((sequence, total, following))
    assert worst is not None
    return worst
