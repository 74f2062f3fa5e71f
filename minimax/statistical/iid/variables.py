"""The symmetric learners of a sample: one variable for each orbit of (histogram, action)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy import sparse

from minimax.base.arrays import Array, Exacts, Floats, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Histogram
from minimax.core.proof import Play, Prior
from minimax.core.question import Question
from minimax.core.reduction import Reduction
from minimax.core.table import Table, dot
from minimax.numerics import histograms as hist
from minimax.numerics.double_oracle import ProvedBound
from minimax.numerics.integers import over_common
from minimax.numerics.linear.exact_lp import ExactProgram
from minimax.numerics.reduction import merged, with_symmetries
from minimax.numerics.rounding import shares
from minimax.numerics.symmetry import firsts, orbits
from minimax.statistical.iid.samples import Samples, most_samples

_ADVICE = "Use a smaller n or fewer outcomes"
_FLOAT_BITS = 50  # a learner in floats is rounded to this many binary places, of the 53 that it has
_BLOCK = 256  # histograms whose long integers are multiplied between two looks at the budget
# The work, in seconds, of a product of long integers, and of each bit of it: see `Budget.spend`.
_PRODUCT_WORK, _BIT_WORK = 1e-7, 2e-10


class Cut(NamedTuple):
    """A distribution, under which the learner's expected cost less `base` must be at most V."""

    point: Distribution
    costs: Sequence[Fraction | int]  # of each action, in the table's units
    base: Fraction | int

    @classmethod
    def of_excess_risk(cls, table: Table, point: Distribution) -> Cut:
        """The cut in which an action costs its risk, and the base is a comparator's least risk."""
        return cls(point, [dot(point, row) for row in table.loss], table.best(point))


def _bytes_per_histogram(k: int, actions: int, n: int) -> int:
    """What the search and the cells need for each coefficient."""
    cuts = 4000 * actions  # some tens of them, at about 60 bytes for each entry
    neighbours = 40 * k * k  # a table of positions, and the arrays from which it is made
    splits = 30 * k * (n + 1)  # sparse matrices with up to n + 1 entries in a row
    return cuts + neighbours + splits


def _size(table: Table, n: int) -> tuple[int, int]:
    """How many coefficients can occur, at most, and the bytes for each."""
    return most_samples(table, n + 1), _bytes_per_histogram(len(table.face(0)), len(table.loss), n)


def has_room(table: Table, n: int, budget: Budget) -> bool:
    """Whether the search and its cells fit in memory."""
    return math.prod(_size(table, n)) <= budget.limits.memory


def require_cells(table: Table, n: int, budget: Budget) -> None:
    """Refuse a game whose search and cells cannot fit in memory, on the samples that can occur."""
    count, each = _size(table, n)
    budget.require(count, f"histograms of {table.outcome_count} outcomes", each, _ADVICE)


def require_room(k: int, actions: int, n: int, budget: Budget) -> None:
    """Refuse a game whose search and cells cannot fit in memory, on all samples of k outcomes."""
    each = _bytes_per_histogram(k, actions, n)
    budget.require(hist.count(k, n + 1), f"histograms of {k} outcomes", each, _ADVICE)


def reduced_table(
    question: Question, budget: Budget, *, occurring: bool = False
) -> tuple[Table, Reduction]:
    """The question's table with equal rows and columns merged, and its symmetries."""
    full = question.table_within(budget)
    reduction = merged_evenly(full, budget)
    table = full.reduced(reduction)
    require_cells(table if occurring else replace(table, fits=None), question.n, budget)
    reduction = with_symmetries(full, reduction, budget)
    return table, reduction


def merged_evenly(full: Table, budget: Budget) -> Reduction:
    """Equal rows and columns merged, as far as that leaves every face the same size."""
    reduction = merged(full, budget)
    fits = full.reduced(reduction).fits
    if fits and len({sum(row) for row in fits}) > 1:
        # The faces are searched together, so each must keep as many outcomes as the others.
        reduction = replace(reduction, classes=tuple(range(full.outcome_count)))
    return reduction


class Space:
    """A learner is a vector x with an entry for each variable, and ``q = x[variable]``.

    A *group* is an orbit of (histogram, context). The chances of a context's actions sum to 1, so
    the variables of a group, each times its `repeats`, sum to 1.

    Attributes
    ----------
    samples, counts : Samples, [histogram, outcome]
        All histograms or, with `occurring`, only those that can occur.
    variable : [histogram, action]
    size
        The number of variables.
    group, repeats : [variable]
        Its group, and how many actions at one histogram and context share it.
    totals : [group, variable]
        The sparse matrix for which a learner has ``totals @ x == 1``.
    comparators
        One of each orbit.
    """

    def __init__(
        self, table: Table, reduction: Reduction, n: int, budget: Budget, *, occurring: bool = False
    ) -> None:
        self.table, self.reduction, self.n = table, reduction, n
        if occurring:
            self.samples = Samples.occurring(table, n, budget)
        else:
            self.samples = Samples(table.outcome_count, n, budget)
        self.counts = self.samples.counts
        self.variable, group_of = self._orbits(budget)
        flat = self.variable.ravel()
        self.size = int(flat.max()) + 1
        self.group = group_of[:, table.action_context].ravel()[firsts(flat)]
        self.repeats = np.bincount(flat) // np.bincount(group_of.ravel())[self.group]
        variables = np.arange(self.size)
        self.totals = sparse.csr_array((self.repeats.astype(float), (self.group, variables)))

        images = [symmetry.comparators for symmetry in reduction.symmetries]
        self.comparators: list[int] = firsts(orbits(len(table.reference), images)).tolist()

        # The variables sorted by group, and where each group starts among them.
        self._order = np.argsort(self.group, kind="stable")
        self._starts = np.flatnonzero(np.diff(self.group[self._order], prepend=-1))
        # [variable, (histogram, action)]: 1 where the pair lies in the orbit.
        self._sum = sparse.csr_array((np.ones(flat.size), (flat, np.arange(flat.size))))

    def _orbits(self, budget: Budget) -> tuple[Ints, Ints]:
        """The number of the orbit of each [histogram, action], and of each [histogram, context]."""
        samples, actions = len(self.counts), len(self.table.loss)
        context_of = np.array(self.table.action_context)
        leaders = np.array([members[0] for members, _ in self.table.contexts])
        contexts = len(leaders)
        action_moves, context_moves = [], []
        for symmetry in budget.watch(self.reduction.symmetries):
            sample_image = self.samples.position(self.counts[:, np.argsort(symmetry.outcomes)])
            sample_image = sample_image[:, None]
            action_image = np.array(symmetry.actions)
            context_image = context_of[action_image[leaders]]
            action_moves.append((sample_image * actions + action_image).ravel())
            context_moves.append((sample_image * contexts + context_image).ravel())
        return (
            orbits(samples * actions, action_moves).reshape(samples, actions),
            orbits(samples * contexts, context_moves).reshape(samples, contexts),
        )

    def members(self) -> list[list[int]]:
        """The variables of each group."""
        return [part.tolist() for part in np.split(self._order, self._starts[1:])]

    def slots(self) -> Ints:
        """``[slot, group]``: the variables of each group, of which a small group repeats some."""
        sizes = np.bincount(self.group)
        places: Ints = np.remainder.outer(np.arange(sizes.max()), sizes)
        return self._order[self._starts + places]

    def coefficient_matrix(self, loss: Floats, budget: Budget) -> tuple[Samples, sparse.csr_array]:
        """The histograms H of n + 1 draws, and what each variable adds to c[H] under this loss."""
        draws, by_pair = self.samples.one_more_draw(loss, budget)
        return draws, sparse.csr_array(by_pair @ self._sum.T)

    def collect(self, scores: Array) -> Array:
        """``[variable, ...]``: the sums of ``scores[histogram, action, ...]`` over each orbit."""
        flat = scores.reshape(self.variable.size, *scores.shape[2:])
        if scores.dtype != object:
            return self._sum @ flat
        # SciPy cannot multiply Python's numbers, so the matrix's rows are read directly.
        return np.add.reduceat(flat[self._sum.indices], self._sum.indptr[:-1], axis=0)

    def least(self, costs: Floats) -> float:
        """The least value of ``costs · x`` over learners x, in floats."""
        return float(self.minima(costs / self.repeats).sum())

    def minima(self, values: Array) -> Array:
        """``[group]``: the least of ``values[variable]`` in each."""
        return np.minimum.reduceat(values[self._order], self._starts)

    def lower_bound(
        self, weights: Sequence[Fraction], cuts: Sequence[Cut], budget: Budget
    ) -> ProvedBound[Prior]:
        """The exact Bayes value, over the table's largest entry, of weights that sum to 1.

        Each weight is spread over its cut's images under the symmetries.
        """
        cuts = [cut for weight, cut in zip(weights, cuts) if weight]
        weights = [weight for weight in weights if weight]
        costs, denominator = self.exact_costs(cuts, weights, budget)
        multiple = math.lcm(*self.repeats.tolist())  # keeps costs / repeats whole
        least = self.minima(costs * (multiple // self.repeats.astype(object))).sum()
        base = sum(weight * cut.base for weight, cut in zip(weights, cuts))
        value = Fraction(least, multiple * denominator) - base
        prior = tuple((weight, tuple(cut.point)) for weight, cut in zip(weights, cuts))
        return ProvedBound(value / self.table.largest, prior)

    def exact_costs(
        self, cuts: Sequence[Cut], weights: Sequence[Fraction], budget: Budget
    ) -> tuple[Exacts, int]:
        """What each variable adds to a mixture's expected cost, as integers over a denominator."""
        points, factors = [], []
        for weight, cut in budget.watch(zip(weights, cuts)):
            numerators, denominator = over_common(cut.point)
            share = weight / denominator**self.n  # the chances below are whole numbers
            points.append(numerators)
            factors += [share * cost for cost in cut.costs]
        whole, common = over_common(factors)
        rows = np.array(whole, dtype=object).reshape(len(points), -1)  # [cut, action]
        # The sums are held three times over: here, by orbit, and scaled.
        budget.require(3 * self.variable.size, "exact scores", 40 + common.bit_length() / 8)

        total = np.zeros(self.variable.shape, dtype=object)
        for numerators, row in zip(points, rows):
            support = np.flatnonzero(numerators)
            chances = hist.exact_probabilities([numerators[z] for z in support], self.n, budget)
            possible = self.samples.on_face(support)
            each = (len(row) + len(support)) * (_PRODUCT_WORK + _BIT_WORK * common.bit_length())
            for start in range(0, len(possible), _BLOCK):
                block = slice(start, start + _BLOCK)
                budget.spend(each * len(possible[block]))
                total[possible[block]] += chances[block, None] * row
        return self.collect(total), common

    def program(self, cuts: Sequence[Cut], budget: Budget) -> ExactProgram:
        """The exact game against finitely many cuts, which are its first rows.

        Its last variable is the value, over the table's largest entry.
        """
        value, largest = self.size, self.table.largest
        program = ExactProgram(self.size + 1, {value: 1}, frozenset({value}))
        for cut in cuts:
            costs, denominator = self.exact_costs([cut], [Fraction(1, largest)], budget)
            # value - costs · x >= -base
            row = {v: Fraction(-cost, denominator) for v, cost in budget.watch(enumerate(costs))}
            program.add({**row, value: 1}, -Fraction(cut.base) / largest)
        for members in self.members():
            program.add({v: int(self.repeats[v]) for v in members}, 1, equal=True)
        return program

    def rounded(self, learner: Array, bits: int = _FLOAT_BITS) -> Exacts:
        """An exact learner with short fractions, near one in floats or in long fractions."""
        # Lay the groups out as the rows of one table, padded with zeros.
        groups = self.group[self._order]
        places = np.arange(self.size) - self._starts[groups]
        masses = np.zeros((len(self._starts), places.max() + 1), dtype=learner.dtype)
        masses[groups, places] = (learner * self.repeats)[self._order]

        scale = 2**bits
        counts = np.empty(self.size, dtype=object)
        counts[self._order] = shares(masses, scale)[groups, places]
        pairs = zip(counts.tolist(), self.repeats.tolist())
        return np.array([Fraction(count, scale * repeats) for count, repeats in pairs])

    def plays(self, table: Exacts, budget: Budget) -> dict[Histogram, Play]:
        """An exact ``table[histogram, action]`` as a proof holds it."""
        rows = budget.watch(zip(self.counts.tolist(), table.tolist()))
        return {tuple(counts): tuple(play) for counts, play in rows}
