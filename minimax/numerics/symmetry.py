"""Generators of the symmetry group of a table, found without listing the group.

The table is a matrix of colours. Colour refinement splits rows and columns into classes that no
symmetry can mix. Fixing one row after another gives a chain of stabilisers, and one first-match
search for each new orbit gives generators of each. Every permutation is checked against the matrix,
so the hashing in the refinement and the cap on the search can lose a symmetry but never invent one.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Ints
from minimax.base.budget import Budget
from minimax.core.proof import orbit
from minimax.core.reduction import Symmetry
from minimax.core.table import TABLE_ADVICE, Table, numbered

# The search only saves work later, so its own work is capped.
_MOST_WORK = 5 * 10**7  # matrix cells that it may visit: about a second
_CALL_WORK = 2000  # NumPy's overhead in one step of refinement, counted in cells
_MOST_COMPARATORS = 512  # `blocks` takes time cubic in their number
_MOST_TWINS = 64  # the outcomes among which equal ones are sought: each pair is one more generator
_CELL_BYTES = 40  # the matrix, its hashes, and three temporary arrays of a refinement

_COMPARATOR, _ACTION, _SIGNAL = range(3)  # the kinds of row


class _Colouring(NamedTuple):
    rows: Ints
    columns: Ints


class _Match(NamedTuple):
    """A symmetry of the matrix: where each row and each column goes."""

    rows: Ints
    columns: Ints


def orbits(size: int, permutations: Iterable[Sequence[int] | Ints]) -> Ints:
    """For each of `size` items, the number of its orbit. Orbits are in order of their first items.

    >>> orbits(5, [(3, 1, 2, 0, 4), (0, 1, 4, 3, 2)]).tolist()
    [0, 1, 2, 0, 2]
    """
    images = list(permutations)
    if not images or not size:
        return np.arange(size)
    # SciPy takes longer to load than most games with full information take to solve.
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    # The orbits are the components of the graph that joins each item to its images.
    targets = np.stack(images, axis=1).ravel()
    starts = np.arange(size + 1) * len(images)
    graph = csr_array((np.ones(len(targets)), targets, starts), shape=(size, size))
    _, component = connected_components(graph, directed=False)
    rank = firsts(component).argsort().argsort()  # SciPy promises no order
    return rank[component]


def firsts(orbit_of: Ints) -> Ints:
    """The first item of each orbit."""
    return np.unique(orbit_of, return_index=True)[1]


def _mix(values: Ints) -> Ints:
    """A hash of each entry, modulo 2^64. Any large odd multipliers would do."""
    values = (values ^ (values >> 29)) * 0x2545F4914F6CDD1D + 0x1B873593
    return (values ^ (values >> 32)) * 0x369DEA0F31A53F85


def _rows(table: Table) -> Iterator[tuple[int, list[Hashable]]]:
    """The kind and the cells of each row of the matrix whose symmetries are the table's.

    A signal is a row that marks its outcomes. An extra column for each action ties the two.
    """

    def ties(owner: int | None) -> list[Hashable]:
        if not table.signals:
            return []
        return ["own" if action == owner else "other" for action in range(len(table.loss))]

    fits = table.fits or [[1] * table.outcome_count] * len(table.reference)
    for losses, fitted in zip(table.reference, fits):
        yield _COMPARATOR, [*zip(losses, fitted), *ties(None)]
    for action, (losses, own) in enumerate(zip(table.loss, table.action_context)):
        cells = [cell if c == own else None for cell, c in zip(losses, table.outcome_context)]
        yield _ACTION, [*cells, *ties(action)]
    for action, signals in enumerate(table.signals or ()):
        for signal in set(signals):
            marks = ["seen" if other == signal else None for other in signals]
            yield _SIGNAL, [*marks, *ties(action)]


class Matcher:
    """Finds the symmetries of a table."""

    def __init__(self, table: Table, budget: Budget | None = None) -> None:
        self.budget = budget or Budget()
        self.comparators = len(table.reference)
        self.actions = len(table.loss)
        self.outcomes = table.outcome_count

        height = self.comparators + self.actions
        width = self.outcomes
        if table.signals:
            height += sum(len(set(signals)) for signals in table.signals)
            width += self.actions
        self.budget.require(height * width, "cells to search", _CELL_BYTES, TABLE_ADVICE)

        self.matrix = np.empty((height, width), dtype=np.int64)
        kinds = np.empty(height, dtype=np.int64)
        colours: dict[Hashable, int] = {}
        for row, (kind, cells) in enumerate(self.budget.watch(_rows(table), TABLE_ADVICE)):
            kinds[row] = kind
            self.matrix[row] = numbered(cells, colours)
        self._hashed = _mix(self.matrix + 1)
        self._work = 0
        is_tie = np.arange(width) >= table.outcome_count
        self._root = self._refine(_Colouring(kinds, is_tie.astype(np.int64)))

    def generators(self) -> list[Symmetry]:
        """Symmetries whose products are all the others, unless the search reaches its cap."""
        # Fix one row after another, until the colours tell all rows apart.
        chain = []
        colouring = self._root
        while (row := _ambiguous(colouring)) is not None and self._work < _MOST_WORK:
            fixed = self._fix(colouring, [row])
            chain.append((row, colouring, fixed))
            colouring = fixed

        found: list[_Match] = []
        row_maps: list[list[int]] = []

        def images(row: int) -> list[int]:
            return [row_map[row] for row_map in row_maps]

        # Free them again, last first. Each needs a way to every row that it cannot reach yet.
        for row, free, fixed in reversed(chain):
            reached = {row}  # what has been found so far keeps this row in place
            for other in np.flatnonzero(free.rows == free.rows[row]).tolist():
                if other in reached or self._work > _MOST_WORK:
                    continue
                if match := self._match(fixed, self._fix(free, [other])):
                    found.append(match)
                    row_maps.append(match.rows.tolist())
                    reached = set(orbit(row, images, most=len(self.matrix)))
        return [self._symmetry(match) for match in found + self._twins()]

    def blocks(self) -> tuple[list[list[int]], list[Symmetry]]:
        """Groups of comparators in which every exchange is a symmetry, and those of neighbours."""
        if self.comparators > _MOST_COMPARATORS:
            return [[f] for f in range(self.comparators)], []
        rows = self._hashed[: self.comparators]
        products = [(rows @ row).tolist() for row in self.budget.watch(rows, TABLE_ADVICE)]

        def look_alike(f: int, g: int) -> bool:
            """Two rows that can be exchanged have the same product with every other row."""
            exchanged = products[f].copy()
            exchanged[f], exchanged[g] = exchanged[g], exchanged[f]
            return bool(exchanged == products[g])

        blocks: list[list[int]] = []
        swaps = []
        for g in self.budget.watch(range(self.comparators), TABLE_ADVICE):
            for block in blocks:
                if look_alike(block[-1], g) and (swap := self._swap(block[-1], g)):
                    block.append(g)
                    swaps.append(swap)
                    break
            else:
                blocks.append([g])
        return blocks, swaps

    @cached_property
    def _comparators_fixed(self) -> _Colouring:
        return self._fix(self._root, range(self.comparators))

    def _swap(self, f: int, g: int) -> Symmetry | None:
        """A symmetry that exchanges two comparators and keeps the others."""
        order = list(range(self.comparators))
        order[f], order[g] = g, f
        match = self._match(self._comparators_fixed, self._fix(self._root, order))
        return self._symmetry(match) if match else None

    def _twins(self) -> list[_Match]:
        """Exchanges of equal columns, which move no row."""
        height, width = self.matrix.shape
        last_with: dict[bytes, int] = {}
        found = []
        for z in range(min(self.outcomes, _MOST_TWINS)):
            cells = self.matrix[:, z].tobytes()
            if cells in last_with:
                twin = last_with[cells]
                columns = np.arange(width)
                columns[z], columns[twin] = twin, z
                found.append(_Match(np.arange(height), columns))
            last_with[cells] = z
        return found

    def _symmetry(self, match: _Match) -> Symmetry:
        action_rows = match.rows[self.comparators : self.comparators + self.actions]
        return Symmetry(
            actions=tuple((action_rows - self.comparators).tolist()),
            comparators=tuple(match.rows[: self.comparators].tolist()),
            outcomes=tuple(match.columns[: self.outcomes].tolist()),
        )

    def _refine(self, colouring: _Colouring) -> _Colouring:
        """Colour each line by its cells and the lines that cross it, until no class splits."""
        rows, columns = colouring
        classes = 0
        while True:
            self.budget.check(advice=TABLE_ADVICE)
            self._work += self.matrix.size + _CALL_WORK
            # A sum of hashes does not depend on the order of the cells.
            columns = _mix(columns) + _mix(self._hashed + rows[:, None]).sum(axis=0)
            rows = _mix(rows) + _mix(self._hashed + columns).sum(axis=1)
            before = classes
            classes = len(set(rows.tolist()))
            if classes <= before:
                return _Colouring(rows, columns)

    def _fix(self, colouring: _Colouring, rows: Sequence[int]) -> _Colouring:
        """Give each of `rows` a colour of its own, and refine."""
        colours = colouring.rows.copy()
        colours[list(rows)] += np.arange(1, len(rows) + 1)
        return self._refine(_Colouring(colours, colouring.columns))

    def _match(self, left: _Colouring, right: _Colouring) -> _Match | None:
        """The first symmetry that takes one colouring to the other."""
        rows = _pairing(left.rows, right.rows)
        if rows is None:
            return None
        columns = _pairing(left.columns, right.columns)
        if columns is None:
            return None
        if (self.matrix[rows][:, columns] == self.matrix).all():
            return _Match(rows, columns)

        # The colours leave a choice, so try each image of one row.
        row = _ambiguous(left)
        if row is None:
            return None
        deeper = self._fix(left, [row])
        for other in np.flatnonzero(right.rows == left.rows[row]).tolist():
            if self._work >= _MOST_WORK:
                break
            if match := self._match(deeper, self._fix(right, [other])):
                return match
        return None


def _pairing(ours: Ints, theirs: Ints) -> Ints | None:
    """A permutation that takes each of our lines to one of theirs with the same colour."""
    source = np.argsort(ours, kind="stable")
    target = np.argsort(theirs, kind="stable")
    if (ours[source] != theirs[target]).any():
        return None
    return target[np.argsort(source)]


def _ambiguous(colouring: _Colouring) -> int | None:
    """The first row that shares its colour."""
    colours = colouring.rows.tolist()
    last = {colour: row for row, colour in enumerate(colours)}
    return next((row for row, colour in enumerate(colours) if last[colour] != row), None)
