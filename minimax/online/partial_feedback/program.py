"""The sequence-form linear program, with one variable and one row for each orbit of symmetries."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minimax.base.arrays import Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.reduction import Symmetry
from minimax.core.table import moved
from minimax.numerics.linear.exact_lp import MODERATE, ExactProgram, Number
from minimax.numerics.symmetry import Matcher, firsts, orbits
from minimax.online.partial_feedback.tree import AdversaryTree, Round

Plan = NDArray[np.float64 | np.object_]  # in floats or in fractions

_NO_ROW = -1


class Reduced:
    """The program of a tree. The members of an orbit share their column, or their row.

    ``plan[t][history, d]`` is the column of x, and ``value[t][node]`` that of v.
    ``row[t][node, z]`` is the row of that inequality, or `_NO_ROW` if it is not needed.
    The program's value is the total regret in multiples of `unit`, in the table's units.
    """

    def __init__(self, tree: AdversaryTree) -> None:
        self.tree, self.budget = tree, tree.budget
        self.unit = 1 if tree.table.largest <= MODERATE else tree.table.largest
        self.plan: list[Ints] = []
        self.value: list[Ints] = []
        self.row: list[Ints] = []
        self._pair_orbits: list[Ints] = []  # [t][node, z]
        self._first_histories: list[Ints] = []  # [t]: one history of each orbit
        self._first_nodes: list[Ints] = []  # [t]: one node of each orbit

        size = self._number_orbits(_symmetries(tree))
        self.root = int(self.value[0][0])
        free = frozenset(np.concatenate(self.value).tolist())
        self.program = ExactProgram(size, {self.root: 1}, free)
        for t in range(tree.n):
            self._add_flow(t)
            self._add_outcomes(t)

    def _number_orbits(self, symmetries: list[Symmetry]) -> int:
        """Give each orbit its column, and return the number of columns."""
        tree, size = self.tree, 0
        outcomes, decisions = tree.table.outcome_count, len(tree.table.loss)
        images = [_Images(tree, symmetry) for symmetry in symmetries]
        for t, now in enumerate(tree.rounds):
            histories, nodes, moves, pairs = [], [], [], []
            for image in self.budget.watch(images):
                image.enter(now, is_first=t == 0)
                histories.append(image.histories)
                nodes.append(image.nodes)
                moves.append(_joined(image.histories, image.symmetry.actions))
                pairs.append(_joined(image.nodes, image.symmetry.outcomes))

            history_count, node_count = len(now.codes), len(now.state)
            plan = size + self._orbits(history_count * decisions, moves).reshape(-1, decisions)
            node_orbits = self._orbits(node_count, nodes)
            self._first_nodes.append(firsts(node_orbits))
            # The roots share one v, which is then the largest of theirs.
            value = plan.max() + 1 + node_orbits * (t > 0)
            size = int(value.max()) + 1
            self.plan.append(plan)
            self.value.append(value)
            self._pair_orbits.append(
                self._orbits(node_count * outcomes, pairs).reshape(-1, outcomes)
            )
            self._first_histories.append(firsts(self._orbits(history_count, histories)))
        return size

    def _orbits(self, size: int, permutations: list[Ints]) -> Ints:
        self.budget.check()
        return orbits(size, permutations)

    def _add_flow(self, t: int) -> None:
        """The equations that make x a plan: ``sum_d x[h, d]`` is the x of h's last step, or 1."""
        histories = self._first_histories[t]
        last_steps = self.plan[t - 1][self.tree.last_steps(t)][histories].tolist() if t else [None]
        plays = np.sort(self.plan[t][histories][:, self.tree.choices])  # [history, context, k]
        for by_context, last_step in self.budget.watch(zip(plays.tolist(), last_steps)):
            for columns in dict.fromkeys(map(tuple, by_context)):  # contexts may share an orbit
                if last_step is None:
                    self.program.add(_counted(columns), 1, equal=True)
                else:
                    self.program.add({**_counted(columns), last_step: -1}, 0, equal=True)

    def _add_outcomes(self, t: int) -> None:
        """The inequalities that bound v[node] from below, one for each outcome."""
        now, pair_orbits = self.tree.rounds[t], self._pair_orbits[t]
        is_last = t == self.tree.n - 1
        regrets: list[Sequence[Sequence[Number]]] = []  # [state][z][k]
        useful: list[Sequence[int]] = []  # [state]: outcomes
        contexts, actions = self.tree.table.outcome_context, self.tree.action.tolist()
        for regret, following in zip(now.regret.tolist(), now.following):
            allowed = list(following)
            useful.append(
                _undominated(allowed, regret, contexts, self.budget) if is_last else allowed
            )
            regrets.append([self._in_units(row) for row in self.budget.watch(regret)])

        rows = [_NO_ROW] * (pair_orbits.max() + 1)  # by orbit
        for node in self.budget.watch(self._first_nodes[t].tolist()):
            state, own_column = int(now.state[node]), int(self.value[t][node])
            orbit_of = pair_orbits[node].tolist()  # [z]
            # For each decision, how often each column occurs among x[h, d] for h at this node.
            played = [_counted(columns) for columns in self.plan[t][now.histories[node]].T.tolist()]
            if not useful[state]:  # the game is over
                self.program.add({own_column: 1}, 0, equal=True)
            for z in useful[state]:
                if rows[orbit_of[z]] != _NO_ROW:
                    continue
                self.budget.check()
                entries: dict[int, Number] = {own_column: 1}
                for regret, action in zip(regrets[state][z], actions[z]):
                    if regret:
                        for column, count in played[action].items():
                            entries[column] = entries.get(column, 0) - regret * count
                if not is_last:
                    for column in self.value[t + 1][now.children[node, z]].tolist():
                        entries[column] = entries.get(column, 0) - 1
                rows[orbit_of[z]] = len(self.program.rows)
                self.program.add(entries, 0)
        self.row.append(np.array(rows)[pair_orbits])

    def _in_units(self, regrets: list[int]) -> Sequence[Number]:
        if self.unit == 1:
            return regrets  # integers are far quicker than fractions
        return [Fraction(regret, self.unit) for regret in regrets]

    def plans(self, x: ArrayLike, duals: ArrayLike) -> tuple[list[Plan], list[Plan]]:
        """The learner's plan ``[t][history, d]`` and the adversary's ``[t][node, z]``."""
        x, duals = np.asarray(x), np.asarray(duals)
        # A row stands for all the pairs (node, z) of its orbit, which share its dual equally.
        rows = np.concatenate(self.row).ravel()
        members = np.bincount(rows[rows != _NO_ROW], minlength=len(duals)).clip(1)
        flows = duals / members.astype(duals.dtype)
        flows = np.append(flows, 0)  # what the position `_NO_ROW` finds
        return [x[plan] for plan in self.plan], [flows[row] for row in self.row]


def _symmetries(tree: AdversaryTree) -> list[Symmetry]:
    """Generators of the game's symmetries. Under a budget they must keep the losses unshifted."""
    table, hidden = tree.table, tree.hidden
    if hidden.limit is not None:
        losses = np.array(table.reference, dtype=object) * hidden.parts + hidden.shifts
        table = replace(table, reference=tuple(map(tuple, losses.tolist())))
    return Matcher(table, tree.budget).generators()


class _Images:
    """Where one symmetry takes the `histories` and the `nodes` of the current round."""

    def __init__(self, tree: AdversaryTree, symmetry: Symmetry) -> None:
        self.symmetry, self.adaptive = symmetry, tree.adaptive
        actions, outcomes = np.array(symmetry.actions), np.array(symmetry.outcomes)
        self.events = np.empty(tree.events, dtype=np.int64)
        self.events[tree.event] = np.array(tree.table.events)[
            actions[tree.action], outcomes[:, None]
        ]
        self.histories = self.nodes = np.zeros(1, dtype=np.int64)

    def enter(self, now: Round, is_first: bool) -> None:
        """Go on to this round."""
        if not is_first:
            self.histories = _lengthened(now.codes, self.histories, self.events)
        if self.adaptive:
            number = {gaps: s for s, gaps in enumerate(now.states)}
            order = self.symmetry.comparators
            states = np.array([number[moved(gaps, order)] for gaps in now.states])
            codes = now.past * len(states) + now.state  # the tree lists its nodes in this order
            images = self.histories[now.past] * len(states) + states[now.state]
            self.nodes = codes.searchsorted(images)
        elif not is_first:
            self.nodes = _lengthened(now.past, self.nodes, np.array(self.symmetry.outcomes))


def _lengthened(codes: Ints, shorter: Ints, last: Ints) -> Ints:
    """The permutation of coded sequences, from those of the shorter ones and of the last items."""
    before, item = np.divmod(codes, len(last))
    return codes.searchsorted(shorter[before] * len(last) + last[item])


def _counted(columns: Sequence[int]) -> dict[int, int]:
    """How often each column occurs. Most lists are short and without repeats."""
    counts = dict.fromkeys(columns, 1)
    if len(counts) == len(columns):
        return counts
    return Counter(columns)


def _joined(first: Ints, second: Ints | Sequence[int]) -> Ints:
    """The permutation of pairs that two permutations make. (i, j) is ``i * len(second) + j``."""
    return (first[:, None] * len(second) + second).ravel()


def _undominated(
    outcomes: list[int], regrets: list[list[int]], contexts: Indices, budget: Budget
) -> list[int]:
    """The outcomes worth playing in the last round, when signals no longer matter.

    Of outcomes with equal regrets in one context, the first is kept.
    """

    def beats(y: int, z: int) -> bool:
        if contexts[y] != contexts[z]:
            return False
        if regrets[y] == regrets[z]:
            return y < z
        return all(theirs >= ours for theirs, ours in zip(regrets[y], regrets[z]))

    return [z for z in budget.watch(outcomes) if not any(beats(y, z) for y in outcomes)]
