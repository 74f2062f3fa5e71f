"""The chance of failure, as the double oracle plays it."""

from __future__ import annotations

from fractions import Fraction

import numpy as np

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.core.table import dot
from minimax.numerics.bernstein.simplex import bernstein, branch
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.bernstein.simplex.game import points_met
from minimax.numerics.double_oracle import ProvedBound, Weighted
from minimax.numerics.rounding import rounded
from minimax.statistical.iid.restricted_game import FloatCuts, Guarantee, SampleGame, mean_losses
from minimax.statistical.iid.risk import Coordinates, Risk
from minimax.statistical.iid.variables import Cut, Space
from minimax.statistical.pac.pieces import Partition, cut_up

_INSIDE = Fraction(1, 2**48)  # the step towards a piece's centre: far below what floats resolve
_ATOM_GRID = 2**60  # fine enough to keep that step, unless the piece is very thin
_FIRST_PIECES = 40  # whose vertices are the master's first cuts
_ROUNDING = Fraction(1, 2**53)  # the relative error of one operation in floats
_FEW_SAMPLES = 150  # up to here, a dense matrix for each piece is quicker than its sparse splits
_COEFFICIENT_BYTES = 32  # a float, which the searches hold about four times over


class Failures(SampleGame):
    """P ranges over the pieces of every target. An output costs 1 where it fails, and else 0."""

    def __init__(self, space: Space, threshold: Fraction, budget: Budget) -> None:
        self.risk = risk = Risk(space.table, space.n, space.comparators)
        self.threshold = threshold
        self._realizable = space.table.fits is not None
        self.partitions = [self._cut_up(target, budget) for target in range(len(risk.faces))]

        pieces = [piece for partition in self.partitions for piece in partition.pieces]
        sizes = [len(partition.pieces) for partition in self.partitions]
        self._targets = np.repeat(np.arange(len(sizes)), sizes)
        self._depth = max(piece.depth for piece in pieces)
        self._vertices = np.array([piece.vertices for piece in pieces])  # [piece, vertex, point]
        self._float_vertices = np.array([p.vertices.astype(float) for p in budget.watch(pieces)])
        self._fails = np.array([piece.fails for piece in pieces], dtype=float)  # [piece, output]
        self._samples = len(risk.rows[0])  # the histograms of one face
        budget.require(len(pieces) * self._samples, "polynomial coefficients", _COEFFICIENT_BYTES)

        # With no sample the chance is a constant, which is written as a polynomial of degree 1.
        super().__init__(space, len(pieces), risk.k, max(1, space.n), mean_losses(space), budget)
        self._transfers = None
        if self._samples <= _FEW_SAMPLES:
            self._transfers = self._dense_transfers()

    def _cut_up(self, target: int, budget: Budget) -> Partition:
        risks = self.risk.loss[:, self.risk.faces[target]]  # [output, vertex]
        if self._realizable:  # the risk itself counts, and no comparator displaces the target
            return cut_up(risks - self.threshold, risks[:0], budget)
        own = self.risk.base[target]
        leads = own - np.array(self.risk.table.reference, dtype=object)
        return cut_up(risks - own - self.threshold, leads, budget)

    def _dense_transfers(self) -> Array:
        """``[piece, coefficient, histogram]``: from a polynomial on the face to the piece."""
        whole = np.eye(self._samples) if self.space.n else np.ones((self.k, 1))
        self.budget.require(self.pieces, "pieces", 16 * whole.size)  # each float is held twice
        transfers: list[Array] = []
        for partition in self.partitions:
            transfers += partition.carry(whole, self.k, self.degree, self.budget)
        return np.array(transfers)

    def first_points(self) -> list[Atom]:
        pieces = np.random.default_rng(0).permutation(self.pieces)[:_FIRST_PIECES].tolist()
        corners = np.eye(self.k).tolist()
        return [Atom(piece, tuple(corner)) for piece in pieces for corner in corners]

    def float_cuts(self, pieces: Array, points: Array) -> FloatCuts:
        on_face = np.einsum("av,avp->ap", points, self._float_vertices[pieces])
        full = self.risk.float_distributions(self._targets[pieces], on_face)
        return FloatCuts(full, self._fails[pieces], np.zeros(len(points)))

    def exact_cut(self, piece: int, point: Coordinates) -> Cut:
        """The cut at a point nearby and strictly inside, with its costs from the definition."""
        inside = np.array([(1 - _INSIDE) * Fraction(x) + _INSIDE / self.k for x in point])
        exact = self.risk.distribution(self._targets[piece], inside @ self._vertices[piece])
        # Atoms that share a denominator keep the Bayes value's integers short.
        atom = rounded(exact, _ATOM_GRID)
        fails = self._failures(atom)
        if (fails < self._fails[piece]).any():  # rounding has left the piece
            atom, fails = exact, self._failures(exact)
        # The arena divides every cost by the table's largest entry.
        return Cut(atom, [self.space.table.largest * failed for failed in fails], 0)

    def _failures(self, point: Distribution) -> list[bool]:
        table = self.space.table
        allowed = self.threshold
        if not self._realizable:
            allowed += table.best(point)
        return [dot(point, row) > allowed for row in table.loss]

    def coefficients(self, learner: Array) -> Array:
        plays = learner[self.space.variable]  # [histogram, output]
        if self._transfers is None:
            return self._split_anew(plays)
        failure = np.empty((self.pieces, self._samples))  # the chance of failure after each sample
        for target, samples in enumerate(self.risk.rows):
            own = self._targets == target
            failure[own] = self._fails[own] @ plays[samples].T
        return np.einsum("pch,ph->cp", self._transfers, failure)

    def _split_anew(self, plays: Array) -> Array:
        """Carry each output's chance to each piece, and there add up those of the failing ones."""
        fails = iter(self._fails)
        columns = []
        for partition, samples in zip(self.partitions, self.risk.rows):
            for chances in partition.carry(plays[samples], self.k, self.degree, self.budget):
                columns.append(chances @ next(fails))
        return np.column_stack(columns)

    def upper(
        self, learner: Array, *, known_value: float, slack: float, give_up_above: float
    ) -> tuple[ProvedBound[Guarantee] | None, Weighted[Atom]]:
        exact = self.space.rounded(learner)
        floats = exact.astype(float)
        coefficients = self.coefficients(floats)
        found = branch.bound(
            coefficients,
            self.k,
            self.degree,
            self.budget,
            known_value=known_value,
            slack=slack,
            give_up_above=give_up_above,
        )
        if found.upper is None:
            return None, points_met(found)
        evidence = Guarantee(exact, found.tree)
        if not self._can_fail(floats):
            return ProvedBound(Fraction(0), evidence), points_met(found)
        return ProvedBound(found.upper + self._rounding_error(coefficients), evidence), points_met(
            found
        )

    def _can_fail(self, learner: Array) -> bool:
        """Whether it ever plays an output that fails. No rounded chance is near to underflow."""
        plays = learner[self.space.variable]
        played = np.array([plays[samples].any(axis=0) for samples in self.risk.rows])
        return bool((self._fails * played[self._targets]).any())

    def _rounding_error(self, coefficients: Array) -> Fraction:
        """A bound on how far any true coefficient lies above its float.

        A coefficient is ``sum_h transfer[h] sum_a fails[a] q[h, a]``, with A outputs and H
        histograms. No term is negative, so each rounding shrinks the result by a factor, at worst:

        - ``1 - split_error`` for each split, whether of the transfer or of q;
        - ``1 - u`` for turning q into floats, and for each of the A - 1 inner additions;
        - with a dense transfer, ``1 - u`` for the product and each of the H - 1 outer additions.

        With s the sum of those errors, the float is at least ``1 - s`` times the truth, and
        ``1 / (1 - s) <= 1 + 2 s`` as s is below 1/2 for any arrays that fit in memory.

        Underflow instead loses an absolute amount: at most UNDERFLOW from an entry in each split,
        and less than that from each product. Later splits take means, which do not enlarge it, and
        the last sum has H or A such entries, each times at most 1. The factor 2 covers the division
        by ``1 - s``.
        """
        terms = self._fails.shape[1] + self._samples
        relative = self._depth * bernstein.split_error(self.degree) + terms * _ROUNDING
        underflow = terms * (self._depth + 1) * Fraction(bernstein.UNDERFLOW)
        return 2 * (relative * Fraction(coefficients.max()) + underflow)
