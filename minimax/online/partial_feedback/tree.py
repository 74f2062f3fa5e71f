"""The adversary's nodes, round by round, as arrays, and each player's exact best reply on them.

Only what can occur is listed. A history is coded by the position of the shorter one and its last
event, and a round's histories are in the order of their codes. An index k counts the actions of one
context, which for a plain table are all the decisions.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Bools, Exacts, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.numerics.induction import backward
from minimax.online.partial_feedback.hidden import Hidden
from minimax.online.partial_feedback.size import require_entries

_NO_CHILD = -1


@dataclass
class Round:
    """The learner's histories and the adversary's nodes before one round."""

    codes: Ints  # [history]: the shorter history times the number of events, plus the last event
    states: list[Indices]  # the distinct hidden states
    following: list[dict[int, Indices]]  # [state]: the next one, after each allowed outcome
    allowed: Bools  # [state, z]
    regret: Exacts  # [state, z, k]: loss[d, z] - m
    state: Ints  # [node]
    # [node]: an adaptive adversary's history. For an oblivious one, its parent times the number of
    # outcomes, plus the last outcome.
    past: Ints
    histories: Ints  # [node, :]: the learner's histories that are at the node
    children: Ints = field(init=False)  # [node, z, :]: nodes of the next round; none in the last


class AdversaryTree:
    """The adversary's nodes. For pseudo-regret each comparator has a root, with the others out.

    Attributes
    ----------
    n
        The number of `rounds`, which is less than the horizon if the game is always over sooner.
    """

    def __init__(self, hidden: Hidden, adaptive: bool, pseudo: bool, budget: Budget) -> None:
        self.hidden, self.table, self.adaptive, self.budget = hidden, hidden.table, adaptive, budget
        table = hidden.table
        self.choices = np.array([actions for actions, _ in table.contexts])  # [context, k]
        self.action = self.choices[list(table.outcome_context)]  # [z, k]
        outcomes = np.arange(table.outcome_count)[:, None]
        self._loss = np.array(table.loss, dtype=object)[self.action, outcomes]  # [z, k]
        self.event = np.array(table.events)[self.action, outcomes]  # [z, k]
        self.owner = np.array(table.event_owners)  # [event]: its action
        self.events = len(self.owner)

        states = hidden.roots(one_comparator=pseudo)
        past = np.zeros(len(states), dtype=np.int64)
        first = self._round(0, past[:1], states, np.arange(len(states)), past, past[:, None])
        self.rounds = [first]
        while len(self.rounds) < hidden.n and self.rounds[-1].allowed.any():
            self.rounds.append(self._grow(len(self.rounds), self.rounds[-1]))
        self.n = len(self.rounds)

    def _round(
        self, t: int, codes: Ints, states: list[Indices], state: Ints, past: Ints, histories: Ints
    ) -> Round:
        """Round t with these histories and nodes, as yet without children."""
        require_entries(len(state) * self.event.size, self.budget)
        regret = np.zeros((len(states), *self.event.shape), dtype=object)
        allowed = np.zeros(regret.shape[:2], dtype=bool)
        following: list[dict[int, Indices]] = [{} for _ in states]
        for s, gaps in enumerate(states):
            for z in self.budget.watch(range(len(self.event))):
                if step := self.hidden.step(gaps, z, t):
                    regret[s, z] = self._loss[z] - step.leader_loss
                    allowed[s, z], following[s][z] = True, step.gaps
        now = Round(codes, states, following, allowed, regret, state, past, histories)
        now.children = np.zeros((len(state), len(self.event), 0), dtype=np.int64)
        return now

    def _grow(self, t: int, before: Round) -> Round:
        """Round t, whose nodes become the children of the round before."""
        states = sorted({after for row in before.following for after in row.values()})
        number = {after: s for s, after in enumerate(states)}
        successor = np.zeros(before.allowed.shape, dtype=np.int64)  # [state, z]
        for s, row in enumerate(before.following):
            successor[s, list(row)] = [number[after] for after in row.values()]

        # A move is a node with an outcome that it allows. Positions weigh less than entries do.
        node, z = before.allowed[before.state].nonzero()
        after = successor[before.state[node], z]  # [move]
        require_entries(len(z) * before.histories[0].size * len(self.event[0]) // 4, self.budget)
        # [move, history, k]: the code of the history with one more event
        longer = before.histories[node, :, None] * self.events + self.event[z, None, :]
        codes, histories = np.unique(longer, return_inverse=True)
        histories = histories.reshape(len(z), -1)
        if self.adaptive:
            # A child is a history with a state, coded as one number so that equal ones merge.
            pairs = histories * len(states) + after[:, None]  # [move, k]
            distinct, children = np.unique(pairs, return_inverse=True)
            past, state = np.divmod(distinct, len(states))
            histories = past[:, None]
        else:
            children, past, state = np.arange(len(z)), node * len(self.event) + z, after
        children = children.reshape(len(z), -1)
        shape = (len(before.state), len(self.event), children.shape[1])
        before.children = np.full(shape, _NO_CHILD)
        before.children[node, z] = children
        return self._round(t, codes, states, state, past, histories)

    def last_steps(self, t: int) -> tuple[Ints, Ints]:
        """For each history of round t > 0: the shorter history, and the action that followed it."""
        shorter, event = np.divmod(self.rounds[t].codes, self.events)
        return shorter, self.owner[event]

    def worst_case(self, behaviour: list[Exacts], scale: int) -> Fraction:
        """The largest expected regret of the learner ``behaviour[t][history, d] / scale``."""
        # plans[t][history, d] is x times scale^(t + 1).
        plans = [behaviour[0]]
        for t, plays in self.budget.watch(enumerate(behaviour[1:], 1)):
            plans.append(plans[-1][self.last_steps(t)][:, None] * plays)

        def step(t: int, later: Exacts) -> Exacts:
            """v[node] times scale^n."""
            now = self.rounds[t]
            played = plans[t][now.histories].sum(axis=1) * scale ** (self.n - 1 - t)  # [node, d]
            at_once = (now.regret[now.state] * played[:, self.action]).sum(axis=2)  # [node, z]
            values = at_once + later[now.children].sum(axis=2)
            allowed = now.allowed[now.state]
            worst = values.max(axis=1, where=allowed, initial=values.min())
            return np.where(allowed.any(axis=1), worst, 0)

        roots = backward(self.n, np.zeros(0, dtype=object), step, self.budget)
        return Fraction(max(roots), scale**self.n)

    def best_reply(self, behaviour: list[Exacts], scale: int) -> Fraction:
        """The least expected regret against the adversary ``behaviour[t][node, z] / scale``.

        In the first round, these are the chances of the root and the outcome together. An outcome
        that is forbidden has no chance.
        """
        # plans[t][node, z] is the adversary's chance of the node and then z, times scale^(t + 1).
        plans = [behaviour[0]]
        for now, plays in self.budget.watch(zip(self.rounds, behaviour[1:])):
            reach = np.zeros(len(plays), dtype=object)
            np.add.at(reach, now.children, plans[-1][:, :, None])
            plans.append(reach[:, None] * plays)

        def step(t: int, later: Exacts) -> Exacts:
            """Each history's least regret to come, weighted by its chance, times scale^n."""
            now = self.rounds[t]
            weighted = now.regret[now.state] * plans[t][:, :, None]  # [node, z, k]
            by_context = [weighted[:, own].sum(axis=1) for _, own in self.table.contexts]
            expected = np.hstack(by_context) * scale ** (self.n - 1 - t)  # [node, d]
            costs = np.zeros((len(now.codes), len(self.table.loss)), dtype=object)  # [history, d]
            np.add.at(costs, now.histories, expected[:, None])
            if t < self.n - 1:
                np.add.at(costs, self.last_steps(t + 1), later)
            return costs[:, self.choices].min(axis=2).sum(axis=1)

        (root,) = backward(self.n, np.zeros(0, dtype=object), step, self.budget)
        return Fraction(root, scale**self.n)
