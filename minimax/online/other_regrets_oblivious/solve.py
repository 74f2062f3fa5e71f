"""Solves the linear program of this folder's lesson, exactly.

The variable ``x[h, s, d]`` has the number ``row * decisions + d``, and all the v follow.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.base.limits import power
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.numerics.linear import exact_lp
from minimax.numerics.machines.machine import RegretMachine, machine_of
from minimax.online.other_regrets_oblivious.proof import SequencePlays
from minimax.online.other_regrets_oblivious.tree import ADVICE, MOVE_BYTES, Node, tree_of
from minimax.online.questions import SeqQuestion


def solve(question: SeqQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    notion, n = question.notion, question.n
    if notion.transitions is None:  # no outcome is ever forbidden, so the size is known
        budget.require(power(len(question.problem.outcomes), n), "sequences", MOVE_BYTES, ADVICE)
    machine = machine_of(question.problem, notion, n, budget)
    nodes = tree_of(machine.successor, n, budget)
    program = _Program(machine, nodes, budget)
    x, duals = exact_lp.optimum(program.exact, budget)

    decisions, outcomes = machine.loss.shape
    starts = budget.watch(range(0, program.first_v, decisions), ADVICE)
    learner = [_weights(x[start : start + decisions]) for start in starts]
    adversary = [[0] * outcomes for _ in nodes]
    for node, play, constraints in budget.watch(zip(nodes, adversary, program.bounds_of), ADVICE):
        for z, weight in zip(node.allowed, _weights([duals[i] for i in constraints])):
            play[z] = weight
    value = x[program.first_v] * machine.largest * machine.unit / n
    proof = SequencePlays(Integers(machine.successor), Integers(learner), Integers(adversary))
    yield Proved(value, value, proof)


def _weights(flows: Sequence[Fraction]) -> list[int]:
    """Whole numbers in this proportion. Where nothing flows, any play will do."""
    if not any(flows):
        return [1] * len(flows)
    common = math.lcm(*(flow.denominator for flow in flows))
    whole = [int(flow * common) for flow in flows]
    divisor = math.gcd(*whole)
    return [weight // divisor for weight in whole]


class _Program:
    """Increases are divided by the largest, since HiGHS proposes good bases for moderate ones."""

    def __init__(self, machine: RegretMachine, nodes: list[Node], budget: Budget) -> None:
        self._machine, self._nodes = machine, nodes
        self._decisions = range(len(machine.loss))
        self.first_v = sum(len(node.rows) for node in nodes) * len(self._decisions)
        size = self.first_v + len(nodes)
        free = frozenset(range(self.first_v, size))
        self.exact = exact_lp.ExactProgram(size, cost={self.first_v: 1}, free=free)
        self.bounds_of: list[
            list[int]
        ] = []  # for each node, the constraint of each allowed outcome

        self.exact.add(dict.fromkeys(self._decisions, 1), 1, equal=True)
        for h, node in enumerate(budget.watch(nodes, ADVICE)):
            self.bounds_of.append([self._add_outcome(h, z) for z in node.allowed])
            if not node.allowed:
                self.exact.add({self.first_v + h: 1}, 0, equal=True)

    def _add_outcome(self, h: int, z: int) -> int:
        """Add what follows from an outcome. Returns the number of its constraint on v."""
        node, width = self._nodes[h], len(self._decisions)
        regret: dict[int, Fraction | int] = {self.first_v + h: 1}
        flows: dict[int, dict[int, int]] = {}  # by the state that is reached
        for state, row in node.rows.items():
            for d in self._decisions:
                increase, after = self._machine.move(state, d, z)
                regret[row * width + d] = Fraction(-increase, self._machine.largest)
                flows.setdefault(after, {})[row * width + d] = -1
        if z in node.children:
            regret[self.first_v + node.children[z]] = -1
            for state, row in self._nodes[node.children[z]].rows.items():
                leaving = {row * width + d: 1 for d in self._decisions}
                self.exact.add(flows[state] | leaving, 0, equal=True)
        self.exact.add(regret, 0)
        return len(self.exact.rows) - 1


SOLVER = Solver(solve)
