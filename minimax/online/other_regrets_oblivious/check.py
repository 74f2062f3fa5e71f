"""Checks the plays against an oblivious adversary, over all sequences of outcomes.

The upper bound is the worst sequence for the learner, whose distribution of states is carried
forwards. The lower bound is the best reply to the adversary, by backward induction: the outcomes so
far tell all that can be known of the later ones, and the state all that matters of the past.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts, Ints
from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, require
from minimax.checking.machines import adversary_weights, increases_along, learner_weights
from minimax.checking.regrets import rules_of
from minimax.core.method import Checker
from minimax.core.regrets.notion import FORBIDDEN, UNLISTED
from minimax.online.other_regrets_oblivious.proof import SequencePlays
from minimax.online.questions import SeqQuestion


@dataclass
class _Node:
    """A sequence of outcomes."""

    length: int
    states: list[int]  # those that some decisions lead to, in rising order
    children: dict[int, int | None]  # for each allowed outcome; None in the last round


def check(question: SeqQuestion, proof: SequencePlays, budget: Budget) -> Bounds:
    applies = (
        question.regret is not None
        and question.adversary == "oblivious"
        and question.randomized
        and not (question.partial_feedback or question.realizable)
    )
    require(applies, "Claim", f"the method {proof.method!r} does not apply to this game")

    rules = rules_of(question.problem, question.notion, question.n, budget)
    increases = increases_along(rules, proof.successor, budget)
    successor = np.broadcast_to(proof.successor.array.astype(np.int64), increases.shape)
    nodes = _nodes(successor, question.n, proof.adversary.array.size, budget)
    decisions, outcomes = rules.shape
    fits = proof.adversary.shape == (len(nodes), outcomes)
    require(fits, "Adversary", "its plays have the wrong shape")
    rows = sum(len(node.states) for node in nodes)
    require(proof.learner.shape == (rows, decisions), "Learner", "its plays have the wrong shape")

    allowed = successor[[node.states[0] for node in nodes], 0] != FORBIDDEN
    adversary = adversary_weights(proof.adversary.array, allowed)
    lower = _best_reply(nodes, increases, successor, adversary, budget)
    upper = _worst_sequence(
        nodes, increases, successor, learner_weights(proof.learner.array), budget
    )
    return lower * rules.unit / question.n, upper * rules.unit / question.n


def _nodes(successor: Ints, n: int, most: int, budget: Budget) -> list[_Node]:
    """The nodes, breadth first. Past `most` of them, the plays have the wrong shape anyway."""
    nodes = [_Node(0, [0], {})]
    for node in budget.watch(nodes):
        if len(nodes) > most:
            break
        allowed = successor[node.states, 0] != FORBIDDEN
        is_known = (allowed == allowed[0]).all()
        require(is_known, "Claim", "the outcomes that are allowed depend on past decisions")
        for z in np.flatnonzero(allowed[0]).tolist():
            node.children[z] = None
            if node.length + 1 < n:
                states = np.unique(successor[node.states, :, z]).tolist()
                require(UNLISTED not in states, "States", "the table ends before the game does")
                node.children[z] = len(nodes)
                nodes.append(_Node(node.length + 1, states, {}))
    return nodes


def _worst_sequence(
    nodes: list[_Node], increases: Exacts, successor: Ints, learner: Exacts, budget: Budget
) -> Fraction:
    # For each node that is still to be visited: the regret so far, and the chance of each state.
    waiting = {0: (Fraction(0), {0: Fraction(1)})}
    plays, totals = iter(learner), []
    for h, node in enumerate(nodes):
        so_far, chance_of = waiting.pop(h)
        flows = []  # each state and decision, with its chance
        for state, weights in zip(budget.watch(node.states), plays):
            share = chance_of.get(state, Fraction(0)) / sum(weights)
            flows += [(state, d, share * w) for d, w in enumerate(weights) if share and w]
        if not node.children:
            totals.append(so_far)
        for z, child in node.children.items():
            regret, reached = so_far, dict[int, Fraction]()
            for state, d, flow in budget.watch(flows):
                regret += flow * increases[state, d, z]
                after = int(successor[state, d, z])
                reached[after] = reached.get(after, 0) + flow
            if child is None:
                totals.append(regret)
            else:
                waiting[child] = (regret, reached)
    return max(totals)


def _best_reply(
    nodes: list[_Node], increases: Exacts, successor: Ints, adversary: Exacts, budget: Budget
) -> Fraction:
    least: dict[tuple[int, int], Fraction] = {}  # the regret to come, by node and state

    def to_come(h: int, state: int, d: int) -> Fraction:
        total = Fraction(0)
        for z, child in nodes[h].children.items():
            later = 0 if child is None else least[child, int(successor[state, d, z])]
            total += adversary[h, z] * (increases[state, d, z] + later)
        return total / (sum(adversary[h]) or 1)

    for h in reversed(range(len(nodes))):
        for state in budget.watch(nodes[h].states):
            least[h, state] = min(to_come(h, state, d) for d in range(successor.shape[1]))
    return least[0, 0]


CHECKER = Checker(check, (SeqQuestion,), options=frozenset({"regret"}))
