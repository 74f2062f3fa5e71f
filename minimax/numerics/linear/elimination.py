"""Exact solutions of sparse linear systems, by Gaussian elimination.

To keep the rows sparse, the shortest row is eliminated first, on the column that the fewest other
rows hold. Once even the shortest row is long, the rest goes to FLINT as one dense matrix.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable

from flint import fmpq, fmpq_mat, fmpz

from minimax.base.budget import Budget

Vector = dict[int, fmpq]  # by position; a missing entry is 0

ZERO = fmpq(0)
ADVICE = "Use a smaller game or a larger tol"

# A row is long if it has more entries than this number, plus this share of the rows that are
# left. Around there, a step in Python costs as much as it saves FLINT.
_SHORT_ROW = 8
_DENSE_SHARE = 1 / 25
_BYTES_PER_ENTRY = 400  # for each entry of a dense matrix, with FLINT's working copies
_WORD = 64  # bits
# FLINT's pace in the terms of `_dense_seconds`, at the slow end of what random matrices take.
_SECONDS_PER_PRODUCT = 5e-9
# The work for each entry of a system, in seconds, with that of the pivot which asks for it. The
# second part grows with the length of the solution, a little more slowly than its square.
_ENTRY_WORK = 8e-6
_WORD_WORK = 5e-8


class Singular(ArithmeticError):
    """A system is not square, or has no single solution."""


def solve(rows: list[Vector], right: list[fmpq], budget: Budget) -> Vector:
    """The x with ``rows[i] · x = right[i]``. If there is not just one, it raises `Singular`.

    `rows` is used up, and must hold no zeros.
    """
    entries = sum(map(len, rows))
    system = _System(rows, list(right), budget)
    if len(system.holders) != len(rows):
        raise Singular
    bits = 0
    while system.left:
        i = system.shortest()
        if not rows[i]:
            raise Singular
        is_long = len(rows[i]) > _SHORT_ROW + _DENSE_SHARE * len(system.left)
        if is_long:
            bits = system.solution_bits()
            # Nothing can interrupt FLINT, so it gets a matrix only if it should finish in time.
            if _dense_seconds(len(system.left), bits) < budget.seconds_left:
                break
        system.eliminate(i)
    solution = system.solve_dense(bits)
    if solution is None:
        raise Singular
    for i, column, pivot in budget.watch(reversed(system.pivots), ADVICE):
        known = sum((value * solution[c] for c, value in rows[i].items()), ZERO)
        solution[column] = (system.right[i] - known) / pivot
    # The work is counted from the result, so it is the same whichever way that was found.
    words = max((x.height_bits() for x in solution.values()), default=0) / _WORD
    budget.spend(entries * (_ENTRY_WORK + _WORD_WORK * words**1.5))
    return solution


def _dense_seconds(size: int, bits: int) -> float:
    """An estimate of FLINT's time for `size` unknowns, if the determinant has so many bits.

    It inverts the matrix modulo a prime, and then finds the solution one machine word at a time,
    each by a product of the matrix with a vector. Last, it puts each unknown in lowest terms.
    """
    words = bits / _WORD
    words_per_entry = 1 + words / size
    products = size**3 + words * size**2 * words_per_entry + size * words**2
    return _SECONDS_PER_PRODUCT * products


class _System:
    """A system in the course of elimination."""

    def __init__(self, rows: list[Vector], right: list[fmpq], budget: Budget) -> None:
        self.rows, self.right, self.budget = rows, right, budget
        self.left = set(range(len(rows)))  # the rows that are not yet eliminated
        self.pivots: list[tuple[int, int, fmpq]] = []  # row, column and entry, in order
        self.holders: dict[int, set[int]] = {}  # for each column, the rows in `left` that hold it
        for i, row in enumerate(rows):
            for column in row:
                self.holders.setdefault(column, set()).add(i)
        self._queue = [(len(row), i) for i, row in enumerate(rows)]
        heapq.heapify(self._queue)

    def shortest(self) -> int:
        while True:
            length, i = heapq.heappop(self._queue)
            # A row is queued again whenever it changes, so some items are out of date.
            if i in self.left and length == len(self.rows[i]):
                return i

    def eliminate(self, i: int) -> None:
        """Use row i to clear one column from all the other rows."""
        row, holders = self.rows[i], self.holders
        self.left.remove(i)
        for column in row:
            holders[column].remove(i)
        column = min(row, key=lambda c: len(holders[c]))
        pivot = row.pop(column)
        self.pivots.append((i, column, pivot))
        self.budget.check(advice=ADVICE)
        others: Iterable[int] = holders.pop(column)
        if len(row) > _SHORT_ROW:
            others = self.budget.watch(others, ADVICE)  # then even one step can take long
        for other in others:
            target = self.rows[other]
            factor = target.pop(column) / pivot
            self.right[other] -= factor * self.right[i]
            for c, value in row.items():
                if updated := target.get(c, ZERO) - factor * value:
                    target[c] = updated
                    holders[c].add(other)
                else:
                    del target[c]
                    holders[c].remove(other)
            heapq.heappush(self._queue, (len(target), other))

    def solution_bits(self) -> int:
        """About the length of a determinant, once each row is scaled to whole numbers."""
        bits = 0
        for i in self.budget.watch(self.left, ADVICE):
            entries = [*self.rows[i].values(), self.right[i]]
            common = fmpz(1)
            for entry in entries:
                common = common.lcm(entry.q)
            largest = max(map(abs, entries)) * common
            bits += largest.p.bit_length() + len(entries).bit_length()
        return bits

    def solve_dense(self, bits: int) -> Vector | None:
        """The unknowns of the rows that are left, given their `solution_bits`."""
        size = len(self.left)
        if not size:
            return {}
        # Each unknown is a ratio of two determinants, which FLINT holds a few times over.
        each = _BYTES_PER_ENTRY + bits / size
        self.budget.require(size**2, "exact matrix entries", each, ADVICE)
        place = {column: j for j, column in enumerate(self.holders)}
        matrix = fmpq_mat(size, size)
        for r, i in enumerate(self.budget.watch(self.left, ADVICE)):
            for column, value in self.rows[i].items():
                matrix[r, place[column]] = value
        right = fmpq_mat(size, 1, [self.right[i] for i in self.left])
        try:
            return dict(zip(place, matrix.solve(right).entries()))
        except ZeroDivisionError:  # how FLINT says that the matrix is singular
            return None
