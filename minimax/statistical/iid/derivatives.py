"""How a prior's chances of the histograms H change as its atoms move.

The *unknowns* are the relative changes d of each mass of a movable atom, and then of each guard's
weight. An atom of weight w at P adds ``w Pr(H)`` to the chance of H, which along d changes by

    w Pr(H) ( H · e + P · d ),      where e = d - P · d is the relative change of P.

The bracket is linear in H. So every sum over H comes from the atoms' moments, by one product with
their chances, and the matrix ``[unknown, H]`` of all the derivatives is never made.
"""

from __future__ import annotations

import numpy as np

from minimax.base.arrays import Floats, Ints
from minimax.statistical.iid.scores import Atoms, Scores


class Derivatives:
    """The derivatives of the chances, at one prior."""

    def __init__(self, scores: Scores, atoms: Atoms) -> None:
        self._atoms, self._movable = atoms, atoms.is_movable
        self._degree = scores.risk.degree
        self._faces = scores.risk.faces[atoms.pieces]  # [atom, vertex]: the outcome
        self._counts = scores.draws.float_counts  # [outcome, H]

    def by_mass(self, change: Floats) -> Floats:
        """``[atom, vertex]``: a change of the unknowns, as the relative change of each mass."""
        result = np.empty_like(self._atoms.masses)
        of_masses, of_guards = np.split(change, [result[self._movable].size])
        result[self._movable] = of_masses.reshape(-1, result.shape[1])
        result[~self._movable] = of_guards[:, None]
        return result

    def by_unknown(self, values: Floats) -> Floats:
        """``values[atom, vertex]`` in the order of the unknowns, with a guard's added up."""
        return np.concatenate([values[self._movable].ravel(), values[~self._movable].sum(axis=1)])

    def along(self, change: Floats) -> Floats:
        """``[H]``: how the chances change with the unknowns, to first order."""
        atoms, d = self._atoms, self.by_mass(change)
        mean = (atoms.points * d).sum(axis=1, keepdims=True)
        # The counts sum to N, so the bracket is H · (e + P · d / N).
        factors = np.zeros((len(d), len(self._counts)))
        brackets = atoms.weights[:, None] * (d - mean + mean / self._degree)
        np.put_along_axis(factors, self._faces, brackets, axis=1)
        return np.einsum("zh,zh->h", factors.T @ atoms.chances, self._counts)

    def slopes(self, values: Floats) -> Floats:
        """``[unknown]``: the gradient of the prior's mean of ``values[H]``."""
        atoms = self._atoms
        moments = np.take_along_axis(atoms.chances @ (self._counts * values).T, self._faces, axis=1)
        means = moments.sum(axis=1, keepdims=True) / self._degree
        slopes = moments - (self._degree - 1) * atoms.points * means
        return self.by_unknown(atoms.weights[:, None] * slopes)

    def hessians(self, values: Floats) -> Floats:
        """``[movable atom, vertex, vertex]``: the Hessian of its weight times its mean of `values`.

        Along e, the chance of H has the second derivative ``(H · e)^2 - H · e^2`` times itself.
        """
        atoms, faces = self._atoms, self._faces[self._movable]
        terms = atoms.chances[self._movable] * values  # [atom, H]
        # The sums of the terms times H_y H_z, for all outcomes y and z, and then on each face.
        by_outcome = np.stack([terms @ (self._counts * row).T for row in self._counts], axis=1)
        each = np.arange(len(faces))[:, None, None]
        pairs = by_outcome[each, faces[:, :, None], faces[:, None, :]]  # [atom, vertex, vertex]
        # The counts sum to N, so a row of pairs sums to N times the terms times one count.
        singles = pairs.sum(axis=2, keepdims=True) / self._degree
        identity = np.eye(faces.shape[1])
        along_e = pairs - identity * singles
        centring = identity - atoms.points[self._movable][:, None]  # from d to e
        weights = atoms.weights[self._movable, None, None]
        return weights * centring.swapaxes(1, 2) @ along_e @ centring

    def at(self, histograms: Ints) -> Floats:
        """``[H, unknown]``: the derivatives of a few of the chances."""
        atoms, movable = self._atoms, self._movable
        weighted = atoms.chances[:, histograms].T * atoms.weights
        counts = self._counts[:, histograms].T[:, self._faces[movable]]
        brackets = counts - (self._degree - 1) * atoms.points[movable]
        of_masses = brackets * weighted[:, movable, None]
        return np.hstack([of_masses.reshape(len(weighted), -1), weighted[:, ~movable]])
