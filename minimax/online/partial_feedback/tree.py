"""The adversary's nodes, round by round, as arrays, and each player's exact best reply on them.

A history is held as one number, whose digits are its events, and so is a sequence of outcomes.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.table import Table
from minimax.numerics.induction import backward
from minimax.online.full_information.gaps import advance
from minimax.online.partial_feedback.proof import OUT
from minimax.online.partial_feedback.size import require_entries

Positions = NDArray[np.int64]
Exact = NDArray[np.object_]  # Python integers or fractions, which cannot overflow


def first_gaps(comparators: int, pseudo: bool) -> list[Indices]:
    """The gaps at each root, in increasing order. That puts the last comparator first."""
    if not pseudo:
        return [(0,) * comparators]
    each = range(comparators)
    return [tuple(0 if f == chosen else OUT for f in each) for chosen in reversed(each)]


@dataclass
class Round:
    """The adversary's nodes before one round."""

    states: list[Indices]  # the distinct gaps
    regret: Exact  # [state, z, d]: loss[d, z] - m
    state: Positions  # [node]
    past: Positions  # [node]: an adaptive adversary's history, or an oblivious one's outcomes
    histories: Positions  # [node, :]: the learner's histories that are at the node
    children: Positions  # [node, z, :]: nodes of the next round; none in the last


class AdversaryTree:
    """It has one root or, for pseudo-regret, one for each comparator, with all the others out."""

    def __init__(
        self, table: Table, n: int, adaptive: bool, budget: Budget, pseudo: bool = False
    ) -> None:
        assert table.signals is not None
        self.table, self.n, self.adaptive, self.budget = table, n, adaptive, budget

        # Events are numbered decision by decision.
        signal_counts = [max(row) + 1 for row in table.signals]
        first_event = np.cumsum([0, *signal_counts[:-1]])
        self.events = sum(signal_counts)
        self.owner = np.repeat(np.arange(len(signal_counts)), signal_counts)  # [event]: decision
        self.event = np.array(table.signals).T + first_event  # [z, d]

        states = first_gaps(len(table.reference), pseudo)
        past = np.zeros(len(states), dtype=int)
        now, following = self._round(0, states, np.arange(len(states)), past, past[:, None])
        self.rounds = [now]
        for t in range(1, n):
            now, following = self._grow(t, now, following)
            self.rounds.append(now)

    def _round(
        self, t: int, states: list[Indices], state: Positions, past: Positions, histories: Positions
    ) -> tuple[Round, list[list[Indices]]]:
        """Round t with these nodes, and the gaps that follow each state and outcome."""
        outcomes, decisions = self.event.shape
        require_entries(len(state) * outcomes * decisions, self.budget)
        loss = np.array(self.table.loss, dtype=object).T  # [z, d]
        regret = np.empty((len(states), outcomes, decisions), dtype=object)
        following: list[list[Indices]] = [[] for _ in states]
        for s, gaps in enumerate(states):
            for z in self.budget.watch(range(outcomes)):
                step = advance(self.table, gaps, z, self.n - t - 1)
                assert step is not None  # only realizable games forbid an outcome
                leader_loss, after = step
                regret[s, z] = loss[z] - leader_loss
                following[s].append(after)
        no_children = np.zeros((len(state), outcomes, 0), dtype=int)
        return Round(states, regret, state, past, histories, no_children), following

    def _grow(
        self, t: int, before: Round, following: list[list[Indices]]
    ) -> tuple[Round, list[list[Indices]]]:
        """Round t, whose nodes become the children of the round before."""
        states = sorted({gaps for row in following for gaps in row})
        number = {gaps: s for s, gaps in enumerate(states)}
        successor = np.array([[number[gaps] for gaps in row] for row in following])  # [state, z]
        after = successor[before.state]  # [node, z]
        # longer[node, z, history, d] is the history with one more event.
        longer = before.histories[:, None, :, None] * self.events + self.event[None, :, None, :]
        if self.adaptive:
            # A child is a history with a state, coded as one number so that equal ones merge.
            codes = longer[:, :, 0] * len(states) + after[:, :, None]  # [node, z, d]
            distinct, children = np.unique(codes, return_inverse=True)
            past, state = np.divmod(distinct, len(states))
            histories = past[:, None]
        else:
            children = past = np.arange(after.size)
            state = after.ravel()
            histories = longer.reshape(after.size, -1)
        before.children = children.reshape(*after.shape, -1)
        return self._round(t, states, state, past, histories)

    def worst_case(self, behaviour: list[Exact], scale: int) -> Fraction:
        """The largest expected regret of the learner ``behaviour[t][history, d] / scale``."""
        # plans[t][history, d] is x times scale^(t + 1).
        plans = [behaviour[0]]
        for plays in self.budget.watch(behaviour[1:]):
            reach = plans[-1][:, self.owner].reshape(-1, 1)  # [history, 1]
            plans.append(reach * plays)

        def step(t: int, later: Exact) -> Exact:
            """v[node] times scale^n."""
            now = self.rounds[t]
            played = plans[t][now.histories].sum(axis=1) * scale ** (self.n - 1 - t)  # [node, d]
            at_once = (now.regret[now.state] * played[:, None]).sum(axis=2)  # [node, z]
            afterwards = later[now.children].sum(axis=2)
            return (at_once + afterwards).max(axis=1)

        roots = backward(self.n, np.zeros(0, dtype=object), step, self.budget)
        return Fraction(max(roots), scale**self.n)

    def best_reply(self, behaviour: list[Exact], scale: int) -> Fraction:
        """The least expected regret against the adversary ``behaviour[t][node, z] / scale``.

        In the first round, these are the chances of the root and the outcome together.
        """
        # plans[t][node, z] is the adversary's chance of the node and then z, times scale^(t + 1).
        plans = [behaviour[0]]
        for now, plays in self.budget.watch(zip(self.rounds, behaviour[1:])):
            reach = np.zeros(len(plays), dtype=object)
            np.add.at(reach, now.children, plans[-1][:, :, None])
            plans.append(reach[:, None] * plays)

        def step(t: int, later: Exact) -> Exact:
            """Each history's least regret to come, weighted by its chance, times scale^n."""
            now = self.rounds[t]
            expected = (now.regret[now.state] * plans[t][:, :, None]).sum(axis=1)  # [node, d]
            expected *= scale ** (self.n - 1 - t)
            costs = np.zeros((self.events**t, len(self.table.loss)), dtype=object)  # [history, d]
            np.add.at(costs, now.histories, expected[:, None])
            if t < self.n - 1:
                # A decision is followed by each of its own events.
                np.add.at(costs.T, self.owner, later.reshape(-1, self.events).T)
            return costs.min(axis=1)

        (root,) = backward(self.n, np.zeros(0, dtype=object), step, self.budget)
        return Fraction(root, scale**self.n)
