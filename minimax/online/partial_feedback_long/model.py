"""A game with a hidden state, round by round, as arrays.

In a round the adversary makes a *move*. That is an outcome, except in the first round of
pseudo-regret, where it is a comparator together with an outcome. So every game starts in one state.
"""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from minimax.base.arrays import Exacts, Floats, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.reduction import Symmetry
from minimax.core.table import Table, moved
from minimax.numerics.symmetry import Matcher

# Each image of a node is a column of a linear program. This is the group of four arms.
_LARGEST_GROUP = 24
_BYTES_PER_COST = 60  # a Python integer, its place in an array, and a float
_BYTES_PER_ROUND = 20_000  # the arrays and the solutions of a round, even if they are tiny


@dataclass(frozen=True)
class Stage:
    """One round."""

    states: list[Indices]  # gaps behind the leader, or a comparator's position alone
    outcome: Ints  # [move]
    event: Ints  # [move, d]
    cost: Exacts  # [state, move, d], in the table's units
    next: Ints  # [state, move]: a state of the next round
    following: list[Indices]  # the next round's states
    largest: int  # the table's largest entry, which is the unit of all floats

    @cached_property
    def float_cost(self) -> Floats:
        return (self.cost / self.largest).astype(float)


class Group:
    """Symmetries of a table that are closed under products. The first is the identity."""

    def __init__(self, table: Table, budget: Budget) -> None:
        sizes = len(table.loss), len(table.reference), table.outcome_count
        self.members = [Symmetry(*(tuple(range(size)) for size in sizes))]
        generators: list[Symmetry] = []
        for generator in Matcher(table, budget).generators():
            larger = self._generated([*generators, generator])
            if len(larger) <= _LARGEST_GROUP:
                generators.append(generator)
                self.members = larger

        number = {member: g for g, member in enumerate(self.members)}
        # product[h, g] is h followed by g.
        self.product = np.array([[number[h.then(g)] for g in self.members] for h in self.members])

    def __len__(self) -> int:
        return len(self.members)

    def _generated(self, generators: list[Symmetry]) -> list[Symmetry]:
        """All products of the generators, or more than `_LARGEST_GROUP` of them."""
        found = self.members[:1]
        for member in found:
            for generator in generators:
                if (product := member.then(generator)) not in found:
                    found.append(product)
            if len(found) > _LARGEST_GROUP:
                break
        return found


class Model:
    """All n rounds. The state is the vector of `gaps`, or else a comparator that never changes."""

    def __init__(self, table: Table, n: int, gaps: bool, budget: Budget) -> None:
        self.table, self.n, self.gaps, self.budget = table, n, gaps, budget
        budget.require(n, "rounds", _BYTES_PER_ROUND)

        self.owner = np.array(table.event_owners)  # [event]: decision
        self.events = len(self.owner)
        self.event = np.array(table.events).T  # [z, d]
        self._loss = np.array(table.loss, dtype=object).T  # [z, d]
        self.stages = self._gap_stages() if gaps else self._comparator_stages()

    def _comparator_stages(self) -> list[Stage]:
        table = self.table
        count, width = len(table.reference), table.outcome_count
        self.budget.require(count * self._loss.size, "costs", _BYTES_PER_COST)
        states: list[Indices] = [(f,) for f in range(count)]
        cost = self._loss - np.array(table.reference, dtype=object)[:, :, None]  # [f, z, d]
        stays = np.repeat(np.arange(count)[:, None], width, axis=1)
        later = Stage(states, np.arange(width), self.event, cost, stays, states, table.largest)

        outcome = np.tile(np.arange(width), count)
        first = Stage(
            states=[()],
            outcome=outcome,
            event=self.event[outcome],
            cost=cost.reshape(1, count * width, -1),
            next=stays.reshape(1, -1),
            following=states,
            largest=table.largest,
        )
        return [first] + [later] * (self.n - 1)

    def _gap_stages(self) -> list[Stage]:
        table = self.table
        reference = np.array(table.reference, dtype=object).T  # [z, f]
        outcome = np.arange(table.outcome_count)
        states: list[Indices] = [(0,) * len(table.reference)]
        stages, costs = [], 0
        for left in reversed(range(self.n)):
            costs += len(states) * (self._loss.size + reference.size)
            self.budget.require(costs, "costs", _BYTES_PER_COST + table.largest.bit_length() // 4)
            leader_losses, afters = [], []
            for gaps in self.budget.watch(states):
                totals = reference + np.array(gaps, dtype=object)  # [z, f]
                leader_loss = totals.min(axis=1, keepdims=True)
                # A comparator that is this far behind cannot get ahead, so more changes nothing.
                out_of_reach = np.array(left * table.max_gap_step, dtype=object)
                afters.append(
                    list(map(tuple, np.minimum(totals - leader_loss, out_of_reach).tolist()))
                )
                leader_losses.append(leader_loss)

            following = sorted(set(itertools.chain(*afters)))
            number = {gaps: s for s, gaps in enumerate(following)}
            next_ = np.array([[number[gaps] for gaps in row] for row in self.budget.watch(afters)])
            cost = self._loss - np.array(leader_losses)
            stages.append(Stage(states, outcome, self.event, cost, next_, following, table.largest))
            states = following
        return stages

    @cached_property
    def group(self) -> Group:
        return Group(self.table, self.budget)

    @cached_property
    def event_images(self) -> Ints:
        """[g, event]: where a symmetry takes an event."""
        images = np.empty((len(self.group), self.events), dtype=int)
        for image, member in zip(images, self.group.members):
            image[self.event] = self.event[np.ix_(member.outcomes, member.actions)]
        return images

    def state_images(self, states: list[Indices]) -> Ints:
        """[g, state]: where a symmetry takes each state of a round."""
        if len(states) == 1:
            return np.zeros((len(self.group), 1), dtype=int)
        permutations = [member.comparators for member in self.group.members]
        if not self.gaps:
            return np.array(permutations)
        number = {gaps: s for s, gaps in enumerate(states)}
        watched = self.budget.watch(permutations)
        return np.array([[number[moved(gaps, order)] for gaps in states] for order in watched])

    def with_images(self, vectors: Floats, states: list[Indices]) -> Floats:
        """Vectors [j, state] with all their images. That of j under g is in row ``j |G| + g``."""
        sources = self.state_images(states).argsort(axis=1)
        return vectors[:, sources].reshape(-1, len(states))

    def lean(self, states: list[Indices]) -> Floats:
        """A number for each state, such that beliefs with a like mean tend to be alike."""
        if not self.gaps:
            return np.arange(len(states), dtype=float) ** 2
        gaps = (np.array(states, dtype=object) / self.table.largest).astype(float)
        weights = np.arange(gaps.shape[1]) ** 2.0
        return (gaps @ (weights - weights.mean())).astype(float)

    def convexity_cuts(self, states: list[Indices]) -> Ints:
        """Triples (s, a, b) of a round's states, where s lies midway between a and b or next to a.

        Any triple gives a true cut: see `cut_prices`. These few imply most of the others.
        """
        if not self.gaps:
            return np.zeros((0, 3), dtype=int)
        number = {gaps: s for s, gaps in enumerate(states)}
        farthest = max(map(max, states))

        def shifted(gaps: Indices, step: Indices, sign: int) -> int | None:
            totals = [gap + sign * change for gap, change in zip(gaps, step)]
            leader_loss = min(totals)
            return number.get(tuple(min(total - leader_loss, farthest) for total in totals))

        triples = set()
        for s, gaps in enumerate(states):
            for step in self.budget.watch(self._steps):
                ahead, behind = shifted(gaps, step, 1), shifted(gaps, step, -1)
                near = [a for a in (ahead, behind) if a is not None and a != s]
                triples |= {(s, a, a) for a in near}
                if len(near) == 2:
                    triples.add((s, min(near), max(near)))
        return np.array(sorted(triples), dtype=int).reshape(-1, 3)

    @cached_property
    def _steps(self) -> list[Indices]:
        """How the gaps change when one outcome takes the place of another, up to the sign."""
        steps = set()
        columns = sorted(set(zip(*self.table.reference)))
        for ours, theirs in self.budget.watch(itertools.combinations(columns, 2)):
            step = [a - b for a, b in zip(ours, theirs)]
            steps.add(tuple(change - step[0] for change in step))
        # A step that is twice another adds nothing.
        return sorted(steps - {tuple(2 * change for change in step) for step in steps})


def cut_prices(triples: Ints, states: list[Indices]) -> Exacts:
    """The v of the bounds ``α(a) + α(b) - 2 α(s) >= v``, in the table's units."""
    gaps = np.array(states, dtype=object)
    s, a, b = triples.T
    return (2 * gaps[s] - gaps[a] - gaps[b]).min(axis=1)
