"""The sequences of outcomes, each with the states that some decisions lead to."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from minimax.base.arrays import Ints
from minimax.base.budget import Budget
from minimax.base.errors import InputError
from minimax.core.regrets.notion import FORBIDDEN

ADVICE = "Use a smaller n, or an adaptive adversary"
MOVE_BYTES = 1000  # the two entries of a move in the linear program, with all their copies


@dataclass
class Node:
    rounds: int  # the length of its sequence
    rows: dict[int, int]  # for each of its states, the row of the learner's play
    allowed: list[int]
    children: dict[int, int] = field(
        default_factory=dict
    )  # for each outcome, but in the last round


def tree_of(successor: Ints, n: int, budget: Budget) -> list[Node]:
    """The nodes of fewer than n outcomes, breadth first."""
    nodes = [_node(successor, 0, [0], 0)]
    rows = 1
    for node in budget.watch(nodes, ADVICE):
        if node.rounds == n - 1:
            break
        for z in node.allowed:
            states = np.unique(successor[list(node.rows), :, z]).tolist()
            node.children[z] = len(nodes)
            nodes.append(_node(successor, node.rounds + 1, states, rows))
            rows += len(states)
        budget.require(rows * successor[0].size, "moves", MOVE_BYTES, ADVICE)
    return nodes


def _node(successor: Ints, rounds: int, states: list[int], first_row: int) -> Node:
    allowed = successor[states, 0] != FORBIDDEN
    if (allowed != allowed[0]).any():
        raise InputError(
            "This regret forbids outcomes according to past decisions, which an oblivious "
            "adversary does not see. Use an adaptive adversary."
        )
    rows = {state: row for row, state in enumerate(states, first_row)}
    return Node(rounds, rows, np.flatnonzero(allowed[0]).tolist())
