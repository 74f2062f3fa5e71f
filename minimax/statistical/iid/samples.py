"""The histograms that a sample can have.

In a realizable game all the draws lie on one hypothesis's face, which leaves few histograms: with
three thresholds and 100 draws, 301 of 176,851.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import gammaln

from minimax.base.arrays import Array, Bools, Floats, Ints
from minimax.base.budget import Budget
from minimax.core.table import Table
from minimax.numerics import histograms as hist


class Samples:
    """The histograms of n draws: all of them or, given ``faces[face, outcome]``, those on a face.

    Attributes
    ----------
    counts : [histogram, outcome]
    """

    def __init__(self, outcomes: int, n: int, budget: Budget, faces: Bools | None = None) -> None:
        self.outcomes, self.n, self.faces = outcomes, n, faces
        if faces is None:
            hist.require_tables(outcomes, n, budget)
            self.counts = hist.histograms(outcomes, n)
            return
        parts = [np.zeros((0, outcomes), dtype=np.int64)]
        for face in budget.watch(faces):
            hist.require_tables(int(face.sum()), n, budget)
            parts.append(self._embedded(np.flatnonzero(face)))
            # Faces overlap, so repeats are dropped whenever they may have doubled the list.
            if len(parts) * len(parts[-1]) > 2 * len(parts[0]):
                parts = [_distinct(parts)]
        self.counts = _distinct(parts)

    @classmethod
    def occurring(cls, table: Table, n: int, budget: Budget) -> Samples:
        """The histograms that have a positive chance under some distribution that is allowed."""
        faces = np.array(table.fits, dtype=bool) if table.fits else None
        return cls(table.outcome_count, n, budget, faces)

    def __len__(self) -> int:
        return len(self.counts)

    def position(self, counts: Ints) -> Ints:
        """Where each row of `counts` is in the list, which must hold it."""
        if self.faces is None:
            return hist.rank(counts)
        return np.searchsorted(self._keys, _as_keys(counts))

    def on_face(self, face: Sequence[int] | Ints) -> Ints:
        """The positions of the histograms of some outcomes alone, in those outcomes' own order."""
        if self.faces is None and len(face) == self.outcomes:
            return np.arange(len(self))
        return self.position(self._embedded(face))

    def chances(self, points: Floats) -> Floats:
        """``[point, histogram]``: the chance of each histogram under ``points[point, outcome]``."""
        if self.faces is None:
            return hist.probabilities(points, self.n)
        return hist.chances_of(points, self.counts, self._log_orderings)

    def may_follow(self) -> Bools:
        """``[h, z]``: whether the sample h can be followed by a draw of z."""
        if self.faces is None:
            return np.ones(self.counts.shape, dtype=bool)
        lies_on = ~((self.counts > 0) @ ~self.faces.T)  # [h, face]
        return lies_on @ self.faces

    def one_more_draw(self, values: Floats, budget: Budget) -> tuple[Samples, sparse.csr_array]:
        """The histograms H of n + 1 draws, and a matrix ``[H, (h, row)]``.

        Where H is h and one more draw z, it holds ``values[row, z]`` times the chance, given H,
        that z came last.
        """
        longer = Samples(self.outcomes, self.n + 1, budget, self.faces)
        rows, last = np.nonzero(longer.counts)
        shorter = longer.counts[rows]
        shorter[np.arange(len(rows)), last] -= 1
        columns = self.position(shorter) * self.outcomes + last
        shares = longer.counts[rows, last] / longer.n
        last_draws = sparse.csr_array((shares, (rows, columns)), (len(longer), self.counts.size))
        budget.check()
        each_sample = sparse.kron(sparse.eye_array(len(self)), sparse.csr_array(values.T), "csr")
        return longer, sparse.csr_array(last_draws @ each_sample)

    def _embedded(self, face: Sequence[int] | Ints) -> Ints:
        own = hist.histograms(len(face), self.n)
        counts = np.zeros((len(own), self.outcomes), dtype=np.int64)
        counts[:, face] = own
        return counts

    @cached_property
    def float_counts(self) -> Floats:
        """``[outcome, histogram]``"""
        return np.ascontiguousarray(self.counts.T, dtype=float)

    @cached_property
    def _keys(self) -> Array:
        return _as_keys(self.counts)

    @cached_property
    def _log_orderings(self) -> Floats:
        return gammaln(self.n + 1) - gammaln(self.counts + 1).sum(axis=1)


def _distinct(parts: list[Ints]) -> Ints:
    """The distinct rows of some arrays, in the order of their keys."""
    rows = np.vstack(parts)
    _, firsts = np.unique(_as_keys(rows), return_index=True)
    return rows[firsts]


def _as_keys(counts: Ints) -> Array:
    """Each row as one string of bytes, which NumPy can sort and search."""
    rows = np.ascontiguousarray(counts, dtype=">u4")
    return rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()


def most_samples(table: Table, n: int) -> int:
    """At least the number of histograms of n draws that can occur, without listing them."""
    everything = hist.count(table.outcome_count, n)
    if not table.fits:
        return everything
    return min(everything, sum(hist.count(sum(row), n) for row in table.fits))
