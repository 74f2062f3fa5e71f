"""Branch and bound on Bernstein coefficients: a proved upper bound for polynomials on a simplex.

A cell is a sub-simplex with its coefficients. It is closed once its largest coefficient is within
the slack of the best value seen at a vertex. Otherwise, if the polynomial rises from vertex i
towards vertex j throughout, i is folded onto j, which flattens ridges. Failing that, the cell is
halved along the edge on which the coefficients bend most at their peak. That rule has no proof of
termination, so callers cap the work.

Floats add a rounding bound to the result. Integers are rounded up after each split when there is
slack. With no slack they are exact, only their signs count, and the search proves that the
polynomials are at most 0.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Bools, Ints
from minimax.base.budget import MOST_WORK, Budget
from minimax.numerics.bernstein.simplex import bernstein
from minimax.numerics.bernstein.simplex.tree import Move, Point, Tree
from minimax.numerics.histograms import histograms, up

__all__ = ["HALF", "Bound", "Guide", "Move", "Slack", "Tree", "bound", "grouped"]

HALF = Fraction(1, 2)

# Floats between these sizes are far from both overflow and underflow: see `_rounding`.
_LARGEST = 2.0**900
_SMALLEST = 2.0**-900

# These numbers steer the search. None bears on whether a bound is true.
_FLOAT_BATCH = 2**19  # coefficients that are worked on at once: 4 MB
_INTEGER_BATCH = 2**16  # the same for integers of low degree, which are larger and slower
_MOST_WAITING = 512  # batches of narrow cells that may wait for a full one
_CELL_BYTES = 100  # of a cell's record in the tree, and later in the proof
_DEEPEST = 40  # splits for each vertex, with no slack. Exact proofs that succeed take far fewer.
_HURRY_FROM = 0.7 * MOST_WORK  # see `Slack`
_HURRY_EVERY = MOST_WORK / 80

# The work of a step, in seconds, fitted to random tables: see `Budget.spend`.
_MOVE_WORK = 2e-4  # for all the cells that make one move
_CELL_WORK = 4e-6
_FLOAT_WORK = 1e-8  # for each draw of a vertex in each coefficient, and a few more
_INTEGER_WORK = 3e-7


class Guide:
    """Lets a caller tag each cell, add to its coefficients, and overrule the choice of step."""

    def tags(self, pieces: int) -> Array:
        return np.zeros(pieces, dtype=np.int8)

    def lift(self, coefficients: Array, tags: Array, k: int) -> Array:
        """The coefficients that bound the function on each cell."""
        return coefficients

    def steps(self, coefficients: Array, tags: Array, k: int, proposed: list[Move]) -> list[Move]:
        """The step for each cell, given the search's own choice."""
        return proposed

    def child(self, tags: Array, i: int, j: int, t: Fraction | None) -> Array:
        """The tags once ``(1 - t) v_i + t v_j`` replaces vertex j or, without t, i folds onto j."""
        return tags


class Slack:
    """How far above the best known value a cell may be closed.

    Once a default call has done most of its work, that doubles at every further stretch of it. So
    the search ends with a wider bound, where otherwise it would be cut off with none.
    """

    def __init__(self, size: float, budget: Budget) -> None:
        self.size = size
        self._budget = budget
        self._since = max(budget.spent, _HURRY_FROM)  # the work at which the last stretch began

    def spend(self, work: float) -> None:
        """Count the work of a step of the search."""
        self._budget.spend(work)
        if self._budget.is_aiming and self._budget.spent > self._since + _HURRY_EVERY:
            self._since = self._budget.spent
            self.size *= 2


@dataclass(frozen=True)
class Bound:
    upper: Fraction | None  # proved, or None if the search gave up or met too high a value
    value: float | Fraction  # about the best value at a vertex, or the known one: only a hint
    peak: Point | None  # that vertex, if it beat the known value
    tree: Tree

    @property
    def proved(self) -> Fraction:
        """`upper`, for a search that was given no height or size at which to give up."""
        if self.upper is None:
            raise ArithmeticError("A branch and bound that had to finish has given up.")
        return self.upper


def bound(
    coefficients: Array,
    k: int,
    degree: int,
    budget: Budget,
    *,
    known_value: float,
    slack: float,
    give_up_above: float = math.inf,
    most_cells: float = math.inf,
    guide: Guide | None = None,
) -> Bound:
    """Bound every column of `coefficients`, to within `slack` of their maximum or `known_value`.

    The search gives up once a vertex passes `give_up_above`, or there are more than `most_cells`.
    For coefficients that are integers, `known_value` and `slack` are integers too. Floats are taken
    at their exact values, so the error of making them is the caller's to add.

    A default call that is running out of work gets a bound with more slack than it asked for.
    """
    floats = coefficients.dtype != object
    if floats and not (np.abs(coefficients) <= _LARGEST).all():
        raise FloatingPointError("A coefficient is too large for floats, or is not a number.")
    search = _Search(coefficients, k, degree, budget, known_value, slack, guide or Guide())
    while search.is_open and search.best <= give_up_above and search.tree.count <= most_cells:
        budget.check()
        budget.require(search.tree.count, "cells", _CELL_BYTES, "Use a larger tol or a smaller n")
        search.advance()
        if not slack and search.depth > _DEEPEST * k:
            break  # along a ridge it would go on for ever, with ever longer integers

    upper = None
    if not search.is_open and search.best <= give_up_above:
        upper = Fraction(search.top)
        if floats:
            upper += _rounding(float(np.abs(coefficients).max()), degree, search.depth)
    peak = None
    if search.peak is not None:
        peak = search.tree.vertex(*search.peak)
    return Bound(upper, search.best, peak, search.tree)


def _rounding(size: float, degree: int, depth: int) -> Fraction:
    """The most that floats of at most `size` can be off after `depth` splits, and any folds.

    A split takes means and a fold takes maxima, so neither enlarges an error that it is given.
    A split adds at most ``e M + UNDERFLOW``, where e is `split_error` and M the size of what it
    splits. Any depth that fits in memory has ``depth * e < 1/2``, so M stays below twice `size`,
    and nothing overflows. Once `size` is taken to be at least 2^-900, the allowance of one more
    split is above 2^-950, which covers `UNDERFLOW` at every depth.
    """
    if size == 0:  # means and maxima of zeros are exact
        return Fraction(0)
    return 2 * (depth + 1) * bernstein.split_error(degree) * Fraction(max(size, _SMALLEST))


class _Batch(NamedTuple):
    """Cells with the same number of vertices."""

    block: Array  # [coefficient, cell]
    cells: Ints  # their numbers in the tree
    depths: Ints  # the splits that led to each
    tags: Array  # the guide's

    def only(self, chosen: Bools | list[int]) -> _Batch:
        return _Batch(
            self.block[:, chosen], self.cells[chosen], self.depths[chosen], self.tags[chosen]
        )


class _Search:
    def __init__(
        self,
        coefficients: Array,
        k: int,
        degree: int,
        budget: Budget,
        known_value: float,
        slack: float,
        guide: Guide,
    ) -> None:
        self.degree = degree
        self.budget = budget
        self.slack = Slack(slack, budget)
        self.guide = guide
        self.floats = coefficients.dtype != object
        # A fold raises a coefficient by at most `degree` times the leeway, and a cell has fewer
        # than k folds. So together they use less than an eighth of the slack.
        if self.floats:
            self.leeway = slack / (8 * degree * k)
            self.room = _FLOAT_BATCH
        else:
            self.leeway = slack // (8 * degree * k)
            self.room = _INTEGER_BATCH // (1 + degree // 8)

        pieces = coefficients.shape[1]
        self.tree = Tree(pieces, k)
        self.best = known_value  # the highest value at a vertex
        self.peak: tuple[int, int, int] | None = None  # that vertex, as `Tree.vertex` takes it
        self.top = -math.inf  # the highest coefficient of a closed cell
        self.depth = 0  # the most splits that led to any cell
        # The open cells, by their number of vertices.
        self._stacks: dict[int, list[_Batch]] = {width: [] for width in range(1, k + 1)}
        depths = np.zeros(pieces, dtype=np.int64)
        self._push(k, _Batch(coefficients, np.arange(pieces), depths, guide.tags(pieces)))

    @property
    def is_open(self) -> bool:
        return any(self._stacks.values())

    def advance(self) -> None:
        """Fold or split each cell of one batch."""
        k, batch = self._pop()
        proposed = _propose(batch.block, k, self.degree, self.leeway, self.budget)
        for move, chosen in grouped(self.guide.steps(batch.block, batch.tags, k, proposed)):
            i, j, t = move
            part = batch.only(chosen)
            each = (_FLOAT_WORK if self.floats else _INTEGER_WORK) * (4 + self.degree / k)
            self.slack.spend(_MOVE_WORK + _CELL_WORK * len(part.cells) + each * part.block.size)
            children = self.tree.record(move, part.cells)
            if t is None:
                folded = bernstein.fold(part.block, k, self.degree, i, j)
                tags = self.guide.child(part.tags, i, j, None)
                self._push(k - 1, _Batch(folded, children[0], part.depths, tags))
            else:
                self._push(k, self._side(part, k, i, j, t, children[0]))
                self._push(k, self._side(part, k, j, i, 1 - t, children[1]))

    def _side(self, parents: _Batch, k: int, i: int, j: int, t: Fraction, cells: Ints) -> _Batch:
        block = bernstein.split(parents.block, k, self.degree, i, j, t, self.budget)
        if self.slack.size and not self.floats:
            block = -(-block // t.denominator**self.degree)  # back to the old scale, rounding up
        return _Batch(block, cells, parents.depths + 1, self.guide.child(parents.tags, i, j, t))

    def _push(self, k: int, batch: _Batch) -> None:
        """Note the values at new cells' vertices, close the low cells, and keep the rest."""
        lifted = self.guide.lift(batch.block, batch.tags, k)
        at_vertices = lifted[bernstein.corners(k, self.degree)]  # [vertex, cell]
        if (value := at_vertices.max()) > self.best:
            vertex, place = divmod(int(at_vertices.argmax()), len(batch.cells))
            self.best = value
            self.peak = int(batch.cells[place]), vertex, k
        self.depth = max(self.depth, int(batch.depths.max()))

        highest = lifted.max(axis=0)
        closed = highest <= self.best + self.slack.size  # false of anything that is not a number
        if closed.any():
            self.top = max(self.top, highest[closed].max())
        if not closed.all():
            self._stacks[k].append(batch.only(~closed))

    def _pop(self) -> tuple[int, _Batch]:
        """A batch of the newest cells, since going depth first bounds the memory.

        The widest cells go first, and narrower ones wait until they fill a batch.
        """
        waiting = [k for k, stack in self._stacks.items() if stack]
        k = next(filter(self._fills_a_batch, waiting), waiting[-1])
        stack = self._stacks[k]
        taken = []
        size = 0
        while stack and size < self.room:
            taken.append(stack.pop())
            size += taken[-1].block.size
        blocks, cells, depths, tags = zip(*taken)
        return k, _Batch(
            np.hstack(blocks), np.concatenate(cells), np.concatenate(depths), np.concatenate(tags)
        )

    def _fills_a_batch(self, k: int) -> bool:
        stack = self._stacks[k]
        return len(stack) > _MOST_WAITING or sum(batch.block.size for batch in stack) >= self.room


def _propose(block: Array, k: int, degree: int, leeway: float, budget: Budget) -> list[Move]:
    """For each cell a fold if there is one, or else a split. Edge (i, j) has the code k i + j."""
    folds = _folds(block, k, degree, leeway, budget)
    edges = k * k + folds  # so a fold's code is above any split's
    edges[folds < 0] = _most_bent(block[:, folds < 0], k, degree, budget)
    codes = edges.tolist()
    moves: dict[int, Move] = {}
    for code in set(codes):
        is_fold, edge = divmod(code, k * k)
        i, j = divmod(edge, k)
        moves[code] = i, j, None if is_fold else HALF
    return [moves[code] for code in codes]


def _most_bent(block: Array, k: int, degree: int, budget: Budget) -> Ints:
    """For each cell, the edge along which its largest coefficient stands out most."""
    i, j = np.triu_indices(k, 1)
    each = np.arange(block.shape[1])[:, None]
    peaks = block.argmax(axis=0)
    beside = bernstein.neighbours(k, degree, budget=budget)[peaks]  # [cell, i, j]
    top = block[peaks[:, None], each]
    second_differences = (top - block[beside[:, i, j], each]) + (top - block[beside[:, j, i], each])
    # A coefficient exceeds the polynomial by about these, each weighted by its pairs of draws.
    draws = histograms(k, degree)[peaks]
    pairs = draws[:, i] * draws[:, j]  # [cell, edge]
    bends = np.where(pairs > 0, pairs * second_differences, -1)
    return (k * i + j)[bends.argmax(axis=1)]


def _folds(block: Array, k: int, degree: int, leeway: float, budget: Budget) -> Ints:
    """For each cell, an edge (i, j) where moving a draw to j never loses over `leeway`, or -1."""
    following = up(k, degree - 1)
    # The slopes at the vertices rule out most edges cheaply.
    possible = np.repeat(~np.eye(k, dtype=bool)[:, :, None], block.shape[1], axis=2)  # [i, j, cell]
    for row in following[bernstein.corners(k, degree - 1)]:
        slopes = block[row]
        possible &= slopes[:, None] <= (slopes + leeway)[None]

    result = np.full(block.shape[1], -1)
    for edge in budget.watch(np.flatnonzero(possible.any(axis=2))):
        i, j = divmod(edge, k)
        cells = np.flatnonzero(possible[i, j] & (result < 0))
        if len(cells):
            part = block[:, cells]
            losses = (part[following[:, i]] - part[following[:, j]]).max(axis=0)
            result[cells[losses <= leeway]] = edge
    return result


def grouped(moves: list[Move]) -> list[tuple[Move, list[int]]]:
    """Each move with the cells that make it."""
    groups: dict[tuple[object, ...], tuple[Move, list[int]]] = {}
    for cell, move in enumerate(moves):
        key = move[:2] if move[2] is HALF else move  # hashing a Fraction is slow
        if key not in groups:
            groups[key] = move, []
        groups[key][1].append(cell)
    return list(groups.values())
