"""Makes the strategies that a search has found short and readable, at next to no cost.

A search leaves specks of weight and of chance, atoms that agree to many digits, and atoms that are
all but equal to their images under a symmetry. Each remedy is tried, and kept if it costs little.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from minimax.base.arrays import Floats
from minimax.statistical.iid.scores import Atoms, Scores

# The strengths that are tried, boldest first.
_SPECKS = [0.25, 0.05, *(10.0**-digits for digits in range(2, 14))]  # what is smaller is dropped
_RADII = [10.0**-digits for digits in range(2, 7)]  # coordinates this near count as equal


def tidied_plays(scores: Scores, plays: Floats, atoms: Atoms, allowance: float) -> Floats:
    """Plays without specks, whose highest risk at the atoms is higher by at most `allowance`."""
    most = scores.risks(atoms, plays).max() + allowance
    for speck in _SPECKS:
        tried = np.where(plays >= np.minimum(speck, plays.max(axis=0)), plays, 0)
        tried /= tried.sum(axis=0)
        if scores.risks(atoms, tried).max() <= most:
            return tried
    return plays


def tidied(scores: Scores, atoms: Atoms, allowance: float) -> Atoms:
    """A simpler prior, whose Bayes risk in floats is lower by at most `allowance`."""
    least = scores.bayes(atoms) - allowance

    def boldest(
        remedy: Callable[[Atoms, float], Floats], strengths: list[float], start: Atoms
    ) -> Atoms:
        for strength in strengths:
            masses = remedy(start, strength)
            if (masses == start.masses).all():
                break
            kept = masses.any(axis=1)
            tried = scores.atoms(start.pieces[kept], masses[kept] / masses.sum())
            if scores.bayes(tried) >= least:
                return tried
        return start

    atoms = boldest(_without_specks, _SPECKS[2:], atoms)  # a prior keeps its shape
    atoms = boldest(_merged, _RADII, atoms)
    if scores.space.reduction.symmetries:
        atoms = boldest(_merged_with_images, _RADII, atoms)
        atoms = boldest(_evened, _RADII, atoms)
    return atoms


def _without_specks(atoms: Atoms, speck: float) -> Floats:
    return np.where(atoms.masses >= min(speck, atoms.masses.max()), atoms.masses, 0)


def _merged(atoms: Atoms, radius: float) -> Floats:
    """The masses once each atom has joined the first one that is near it."""
    return _gathered(atoms, atoms.masses, radius)


def _merged_with_images(atoms: Atoms, radius: float) -> Floats:
    """The masses once each atom has joined the first one that is near some permutation of it."""
    order = np.argsort(atoms.masses, axis=1, kind="stable")
    gathered = _gathered(atoms, np.take_along_axis(atoms.masses, order, axis=1), radius)
    return np.take_along_axis(gathered, np.argsort(order, axis=1), axis=1)


def _gathered(atoms: Atoms, masses: Floats, radius: float) -> Floats:
    points = masses / atoms.weights[:, None]
    is_near = np.abs(points[:, None] - points).max(axis=2) < radius
    is_near &= atoms.pieces[:, None] == atoms.pieces
    result = np.zeros_like(masses)
    np.add.at(result, is_near.argmax(axis=1), masses)
    return result


def _evened(atoms: Atoms, radius: float) -> Floats:
    """The masses once the nearly equal coordinates of each atom have been given their mean."""
    points = atoms.points
    is_near = np.abs(points[:, :, None] - points[:, None]) < radius
    is_near &= (points[:, :, None] > 0) == (points[:, None] > 0)
    return (is_near * atoms.masses[:, None]).sum(axis=2) / is_near.sum(axis=2)
