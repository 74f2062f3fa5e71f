"""The worst fixed sequence, where the next node depends on the learner's decision."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.errors import InputError
from minimax.base.numbers import Indices
from minimax.core.table import Weight
from minimax.evaluation.worst_regret.graph import NOWHERE, Graph, Layer, batches
from minimax.evaluation.worst_regret.plays import Plays

Chances = dict[int, Weight]  # of each node of a layer

_NODE_WORK = 1e-6  # seconds for one node on one outcome, in floats


def roundings(graph: Graph) -> int:
    """The most roundings that one increase meets in `worst_sequence`.

    In each round they are a sum over the nodes and their actions, and at most five single steps.
    """
    actions = len(graph.regret.loss)
    return sum(len(layer.learner) * (actions + 1) + 5 for layer in graph.layers)


class _Round:
    """A layer as lists, which are quicker than arrays for one node at a time."""

    def __init__(self, graph: Graph, layer: Layer, plays: Plays, budget: Budget) -> None:
        self.chances = plays.chances[layer.learner].tolist()  # [node][action]
        self.allowed = list(map(tuple, graph.regret.allowed(layer.regret).tolist()))
        self.following = layer.following.transpose(0, 2, 1).tolist()  # [node][outcome][action]
        self.costs: list[list[Weight]] = []  # [node][outcome]: the expected increase
        for part in batches(len(layer.learner), layer.following[0].size, plays.exact, budget):
            increases = plays.like(graph.increases(layer.regret[part]))
            chances = plays.chances[layer.learner[part], :, None]
            self.costs += (chances * increases).sum(axis=1).tolist()

    def outcomes(self, reach: Chances) -> list[int]:
        """The outcomes that the adversary may choose at these nodes."""
        allowed, *others = {self.allowed[node] for node in reach}
        if others:
            raise InputError(
                "Which outcomes this regret forbids depends on the learner's earlier decisions, "
                "which an oblivious adversary does not see. Use an adaptive adversary."
            )
        return [z for z, is_allowed in enumerate(allowed) if is_allowed]

    def after(self, reach: Chances, outcome: int) -> Chances:
        following: Chances = defaultdict(int)
        for node, chance in reach.items():
            for p, child in zip(self.chances[node], self.following[node][outcome]):
                if child != NOWHERE:
                    following[child] += chance * p
        return following


def worst_sequence(
    graph: Graph, plays: Plays, greedy: bool, budget: Budget
) -> tuple[Fraction, Indices]:
    """The total regret in the regret's units, and the sequence.

    All are tried, depth first. A `greedy` search tries one, with the worst outcome for each round.
    """
    rounds = [_Round(graph, layer, plays, budget) for layer in graph.layers]
    regret, sequence = max(_sequences(rounds, greedy, budget), key=lambda found: found[0])
    return Fraction(regret), sequence


def _sequences(
    rounds: list[_Round], greedy: bool, budget: Budget
) -> Iterator[tuple[Weight, Indices]]:
    """Each whole sequence that is tried, after its expected regret."""
    # Each entry has the outcomes so far, the expected regret on them, and the nodes' chances.
    stack: list[tuple[Indices, Weight, Chances]] = [((), 0, {0: 1})]
    while stack:
        past, so_far, reach = stack.pop()
        now = rounds[len(past)]
        outcomes = now.outcomes(reach)
        if not outcomes:
            yield so_far, past
        costs = {z: sum(p * now.costs[node][z] for node, p in reach.items()) for z in outcomes}
        if greedy and outcomes:
            outcomes = [max(outcomes, key=costs.__getitem__)]
        for z in outcomes:
            budget.spend(len(reach) * _NODE_WORK)
            regret = so_far + costs[z]
            if len(past) + 1 == len(rounds):
                yield regret, (*past, z)
            else:
                stack.append(((*past, z), regret, now.after(reach, z)))
