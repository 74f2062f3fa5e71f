"""A learner's chance of failure over all distributions, and a proved bound on it.

Each output's chance is a polynomial, which is carried down the tree of cells. On any cell, the sum
over the outputs that fail somewhere in it bounds the chance of failure. A cell on which that is low
enough needs no more cutting. A piece on which it is not goes on to `branch.bound`.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Bools, Exacts, Floats
from minimax.base.budget import MOST_WORK, Budget
from minimax.base.numbers import Distribution
from minimax.core.proof import Cells, Step
from minimax.core.table import dot
from minimax.numerics.bernstein.simplex import bernstein, branch
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.bernstein.simplex.game import points_met
from minimax.numerics.double_oracle import Weighted
from minimax.numerics.histograms import count
from minimax.numerics.rounding import rounded
from minimax.statistical.iid.proof import Cover
from minimax.statistical.iid.risk import Coordinates, Risk
from minimax.statistical.pac.pieces import ADVICE, Cell, Cutter

_INSIDE = Fraction(1, 2**48)  # the step towards a piece's centre: far below what floats resolve
_ATOM_GRID = 2**60  # fine enough to keep that step, unless the piece is very thin
_ROUNDING = Fraction(1, 2**53)  # the relative error of one operation in floats
_CHECKERS_STEP = Fraction(1, 2**100)  # to which the check of an agnostic proof rounds chances up
_COEFFICIENT_BYTES = 32  # a float, which the searches hold about four times over

# These numbers steer the search. None bears on whether a bound is true.
_NEW_PIECES = 100  # that one walk may make known, and fewer if they overfill a batch
_AT_ONCE = 2**18  # coefficients in a batch of cells
_SEARCH_WORK = 0.15  # seconds for a walk of the local search, past which its slack grows
_FINEST_SLACK = 2.0**-10  # of those walks. One that is this sharp hides no peak that matters.
# The work of a step, in seconds, fitted to random tables: see `Budget.spend`.
_BATCH_WORK = 1.5e-4
_CELL_WORK = 6e-6
_ENTRY_WORK = 1e-8  # for each draw of a vertex in each coefficient, and a few more


class FailureBound(NamedTuple):
    """A proved bound on a learner's chance of failure, with its cells as a proof holds them."""

    value: Fraction
    covers: tuple[Cover, ...]
    pieces: tuple[Cells, ...]
    met: Weighted[Atom]  # the points that are worse than the known value, the worst first


class _Walk(NamedTuple):
    """What a walk down the trees of cells found."""

    opened: set[Cell]  # the cells that it split
    high: dict[Cell, Floats]  # the coefficients of the pieces that may be above the known value
    top: float  # the largest coefficient of the other final cells
    best: float  # the highest corner of a piece, or the known value
    slack: float  # the one with which it ended


class Failure:
    """A learner is ``plays[histogram, output]``. An atom lies in one of the `known` pieces."""

    def __init__(self, risk: Risk, threshold: Fraction, budget: Budget) -> None:
        """`risk` has the targets, with their faces and the rows of the samples on each."""
        self.risk, self.table, self.threshold, self.budget = risk, risk.table, threshold, budget
        self.k = risk.k
        self.degree = max(1, risk.n)  # with no sample, a constant is written as a linear function
        self._cutters = [self._cutter(target) for target in range(len(risk.comparators))]
        self._marks = functools.cache(self._marked)

        self._new_pieces = min(_NEW_PIECES, 2 + _AT_ONCE // (len(risk.rows[0]) * len(risk.loss)))
        self.known: list[Cell] = []
        self._numbers: dict[Cell, int] = {}  # the place of each piece in that list
        self._holders: set[Cell] = set()  # the mixed cells in which a known piece lies
        self._search_slack = _FINEST_SLACK  # with which the last walk of each kind ended
        self._proof_slack = 1.0

    def _cutter(self, target: int) -> Cutter:
        risks = self.risk.loss[:, self.risk.faces[target]]  # [output, vertex]
        if self.table.fits:  # the risk itself counts, and no comparator displaces the target
            return Cutter(target, (risks - self.threshold).tolist(), [], self.budget)
        own = self.risk.base[target]
        leads = own - np.array(self.table.reference, dtype=object)
        return Cutter(target, (risks - own - self.threshold).tolist(), leads.tolist(), self.budget)

    def _number(self, piece: Cell) -> int:
        """The number of a piece, which becomes known if it was not."""
        if piece not in self._numbers:
            self._numbers[piece] = len(self.known)
            self.known.append(piece)
            holder = piece.parent
            while holder and holder not in self._holders:
                self._holders.add(holder)
                holder = holder.parent
        return self._numbers[piece]

    def _marked(self, outputs: int) -> Floats:
        return np.array([outputs >> a & 1 for a in range(len(self.table.loss))], dtype=float)

    def failing(self, cells: Sequence[Cell]) -> Floats:
        """``[cell, output]``: 1 where the output fails somewhere in the cell."""
        return np.array([self._marks(cell.failing) for cell in cells])

    def inside(self, piece: int, point: Coordinates) -> tuple[Distribution, list[bool]]:
        """A distribution near a point and strictly inside its piece, and the outputs that fail."""
        cell = self.known[piece]
        shares = [(1 - _INSIDE) * Fraction(x) + _INSIDE / self.k for x in point]
        factors = [share / sum(vertex.weights) for share, vertex in zip(shares, cell.vertices)]
        columns = zip(*(vertex.weights for vertex in cell.vertices))
        exact = self.risk.distribution(cell.target, [dot(factors, column) for column in columns])
        # Atoms that share a denominator keep the Bayes value's integers short.
        atom = rounded(exact, _ATOM_GRID)
        fails = self.failures(atom)
        if (fails < self._marks(cell.failing)).any():  # rounding has left the piece
            return exact, self.failures(exact)
        return atom, fails

    def failures(self, point: Distribution) -> list[bool]:
        """Whether each output fails under a distribution, by the definition."""
        base = 0 if self.table.fits else self.table.best(point)
        return [dot(point, row) - base > self.threshold for row in self.table.loss]

    def coefficients(self, plays: Floats) -> Floats:
        """``[coefficient, piece]`` for the local search: the highest pieces, which become known.

        The other known pieces get 0. The walk prunes as much as it must to be quick.
        """
        walk = self._walk(plays, -1.0, max(_FINEST_SLACK, self._search_slack / 2), _SEARCH_WORK)
        self._search_slack = walk.slack
        for piece in sorted(walk.high, key=lambda cell: -walk.high[cell].max())[: self._new_pieces]:
            self._number(piece)
        nothing = np.zeros(count(self.k, self.degree))
        return np.array([walk.high.get(piece, nothing) for piece in self.known]).T

    def _walk(self, plays: Floats, known_value: float, width: float, allowed: float) -> _Walk:
        """Split the mixed cells that are more than the slack above every piece's corners.

        The slack starts at `width`. Past the `allowed` work away from the known pieces, it doubles
        at every quarter of that.
        A cell that holds a known piece has no slack, so that a peak that was found is not lost.
        """
        slack = branch.Slack(width, self.budget)
        corners = bernstein.corners(self.k, self.degree)
        entry_work = _ENTRY_WORK * (2 + self.degree / self.k)
        best, top = known_value, 0.0
        if self.known:  # until then, nothing may be pruned
            best = max(best, 0.0)
        opened: set[Cell] = set()
        high: dict[Cell, Floats] = {}
        stack = []  # the cells that wait, each with [coefficient, output]
        for cutter, samples in zip(self._cutters, self.risk.rows):
            if not cutter.root.is_outdone:
                root = plays[samples] if self.risk.n else plays[samples].repeat(self.k, axis=0)
                stack.append((cutter.root, root))
        room = 1 + _AT_ONCE // stack[0][1].size
        work, limit = 0.0, allowed
        while stack:
            cells = [cell for cell, _ in stack[-room:]]
            block = np.array([values for _, values in stack[-room:]])
            del stack[-room:]
            step = _BATCH_WORK + _CELL_WORK * len(cells) + entry_work * block.size
            slack.spend(step)
            work += step * sum(cell.parent not in self._holders for cell in cells) / len(cells)
            if work > limit and best >= 0:
                limit = work + allowed / 4
                slack.size = min(1.0, 2 * slack.size)

            chances = (block @ self.failing(cells)[:, :, None])[:, :, 0]  # [cell, coefficient]
            is_piece = np.array([not cell.mixed for cell in cells])
            best = chances[is_piece][:, corners].max(initial=best)
            highest = chances.max(axis=1)
            is_high = is_piece & (highest > known_value)
            slacks = [0 if cell in self._holders else slack.size for cell in cells]
            is_open = ~is_piece & (highest - slacks > best)
            top = highest[~is_open & ~is_high].max(initial=top)
            high.update(zip(itertools.compress(cells, is_high), chances[is_high]))
            size = len(high) * chances.shape[1]
            self.budget.require(size, "polynomial coefficients", _COEFFICIENT_BYTES, ADVICE)
            parents = list(itertools.compress(cells, is_open))
            opened.update(parents)
            stack += self._children(parents, block[is_open])
        return _Walk(opened, high, top, best, slack.size)

    def _children(self, parents: list[Cell], block: Floats) -> Iterable[tuple[Cell, Floats]]:
        """The children that are not outdone, each with its ``[coefficient, output]``."""
        places, children, splits = [], [], []
        for place, parent in enumerate(parents):
            for child, split in self._cutters[parent.target].children(parent):
                if not child.is_outdone:
                    places.append(place)
                    children.append(child)
                    splits.append(split)
        if not children:
            return []
        parts = bernstein.split_each(block[places], self.k, self.degree, splits, self.budget)
        return zip(children, parts)

    def bound(
        self, plays: Exacts, *, known_value: float, slack: float, give_up_above: float
    ) -> FailureBound:
        """Bound the chance of failure, to within `slack` of its maximum or of `known_value`.

        The bound is wider if a point above `give_up_above` turns up first, or if a default call
        has too little work left.
        """
        floats, played = plays.astype(float), plays != 0
        # The slack is halved from what earlier walks reached, since a missed peak that is found
        # early saves the finer tries.
        steps = [slack]
        while 2 * max(steps[0], _FINEST_SLACK) <= min(self._search_slack / 2, self._proof_slack):
            steps.insert(0, 2 * max(steps[0], _FINEST_SLACK))
        if give_up_above == math.inf:  # any bound will do, so the first missed peak ends the tries
            give_up_above = known_value + slack
        bounds = []
        for tries_left, step in zip(range(len(steps), 0, -1), steps):
            self._proof_slack = step
            # Each try takes more than the last, so one that passes its share shows that all would.
            before, allowed = self.budget.spent, math.inf
            if self.budget.is_aiming:
                allowed = max(1.0, MOST_WORK - before) / tries_left
            bounds.append(self._bound(floats, played, known_value, step, allowed))
            met = bounds[-1].met
            if (met and met[0][0] > give_up_above) or self.budget.spent - before > allowed:
                break
        return min(bounds, key=lambda bound: bound.value)._replace(met=met)

    def _bound(
        self, plays: Floats, played: Bools, known_value: float, width: float, allowed: float
    ) -> FailureBound:
        opened, high, top, best, slack = self._walk(plays, known_value, width, allowed)
        upper, trees, met = Fraction(top), {}, []
        if high:
            pieces, block = list(high), np.array(list(high.values())).T
            found = branch.bound(
                block, self.k, self.degree, self.budget, known_value=best, slack=slack
            )
            upper = max(upper, found.proved)
            trees = dict(zip(pieces, found.tree.cells(self.budget)))
            top = max(top, block.max())
            met = self._met(
                pieces, block[bernstein.corners(self.k, self.degree)], found, known_value
            )

        covers, leaves = [], []
        depth, can_fail = 0, False
        for comparator, cutter, samples in zip(
            self.risk.comparators, self._cutters, self.risk.rows
        ):
            steps: list[Step] = []
            failing = 0
            for cell, splits in _preorder(cutter.root, opened):
                steps.append(cell.children[0][1] if cell in opened else None)
                if cell not in opened:
                    leaves.append(() if cell.is_outdone else trees.get(cell, (None,)))
                    failing |= 0 if cell.is_outdone else cell.failing
                    depth = max(depth, splits)
            covers.append(Cover(comparator, tuple(steps)))
            can_fail |= bool((played[samples] @ self._marks(failing)).any())
        upper = min(upper + self._rounding_error(top, depth), Fraction(can_fail))
        return FailureBound(upper, tuple(covers), tuple(leaves), met)

    def _met(
        self, pieces: list[Cell], heights: Floats, found: branch.Bound, known_value: float
    ) -> Weighted[Atom]:
        """The worst points of some pieces, from ``heights[vertex, piece]`` and from a search."""
        met = points_met(found)
        for piece in np.argsort(-heights.max(axis=0), kind="stable")[: self._new_pieces].tolist():
            vertex = heights[:, piece].argmax()
            if heights[vertex, piece] > known_value:
                corner = tuple(np.eye(self.k)[vertex].tolist())
                met.append((float(heights[vertex, piece]), Atom(piece, corner)))
        return [(value, Atom(self._number(pieces[piece]), point)) for value, (piece, point) in met]

    def _rounding_error(self, largest: float, depth: int) -> Fraction:
        """How far the check's coefficient can lie above a float of at most `largest`.

        A coefficient is a sum over A outputs, of chances that have been split at most `depth`
        times. No term is negative, so each rounding shrinks the result by a factor, at worst:

        - ``1 - split_error`` for each split;
        - ``1 - u`` for turning the plays into floats, and for each of the A - 1 additions.

        With s the sum of those errors, the float is at least ``1 - s`` times the truth, and
        ``1 / (1 - s) <= 1 + 2 s`` as s is below 1/2 for any arrays that fit in memory.

        Underflow instead takes an absolute amount from a chance: at most UNDERFLOW in each split,
        and less in becoming a float. The check of an agnostic proof adds at most its own step as
        often. Later splits take means, which enlarge neither. The factor 2 covers the division by
        ``1 - s``.
        """
        outputs = len(self.table.loss)
        relative = depth * bernstein.split_error(self.degree) + outputs * _ROUNDING
        step = bernstein.UNDERFLOW + (0 if self.table.fits else _CHECKERS_STEP)
        return 2 * (relative * Fraction(largest) + outputs * (depth + 1) * step)


def _preorder(root: Cell, opened: set[Cell]) -> Iterator[tuple[Cell, int]]:
    """The cells that a walk came to, each with the number of splits that made it."""
    stack = [(root, 0)]
    while stack:
        cell, depth = stack.pop()
        yield cell, depth
        if cell in opened:
            stack += [(child, depth + 1) for child, _ in reversed(cell.children)]
