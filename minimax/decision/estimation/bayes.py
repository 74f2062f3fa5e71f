"""The Bayes risk of a prior, in floats and exactly, and a prior without needless atoms.

Under symmetry, an atom stands for all its rearrangements. The Bayes rule then commutes with
renaming, so each of `Space.groups` gets one estimate, and the atoms need not be rearranged.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Array, Exacts, Floats, Ints
from minimax.core.proof import Prior
from minimax.decision.estimation.space import Space
from minimax.numerics import histograms as hist
from minimax.numerics.integers import over_common
from minimax.numerics.rounding import shares

_MASS_BITS = 128  # joint chances are rounded down to so many binary places. The check keeps more.
_VALUE_BITS = 100  # and the Bayes risk to so many, in local units, to keep it short
_POINT_GRID = 2**44  # fine enough that moving an atom onto it costs about 1e-13
_WEIGHT_GRID = 2**52
_MASS_BYTES = 300  # a joint chance, and the sums and products that are made of it
_NEAR = 1e-3  # a coordinate this near to 0, or to another, may belong there


class Atoms(NamedTuple):
    """A prior in floats, in local terms."""

    weights: Floats  # [atom]
    points: Floats  # [atom, vertex]

    def without(self, dropped: int | Ints) -> Atoms:
        weights = np.delete(self.weights, dropped)
        return Atoms(weights / weights.sum(), np.delete(self.points, dropped, axis=0))

    def moved(self, atom: int, point: Floats) -> Atoms:
        points = self.points.copy()
        points[atom] = point
        return Atoms(self.weights, points)

    def merged(self, first: int, second: int) -> Atoms:
        """The prior in which two atoms become one, at their centre of mass."""
        pair = [first, second]
        weights = self.weights.copy()
        weights[first] = self.weights[pair].sum()
        centre = self.weights[pair] @ self.points[pair] / weights[first]
        return Atoms(weights, self.points).moved(first, centre).without(second)


def as_prior(space: Space, atoms: Atoms) -> Prior:
    """The atoms as a prior in fractions, in the user's terms."""
    weights = shares(atoms.weights, _WEIGHT_GRID).tolist()
    # Rounding each coordinate by itself keeps equal ones equal.
    points = np.rint(atoms.points * _POINT_GRID).astype(np.int64).tolist()
    prior = []
    for weight, point in zip(weights, points):
        if weight:
            local = [Fraction(x, sum(point)) for x in point]
            prior.append((Fraction(weight, _WEIGHT_GRID), space.range.distribution(local)))
    return tuple(sorted(prior, key=lambda atom: atom[1], reverse=True))


def float_risk(space: Space, atoms: Atoms) -> float:
    """The Bayes risk in local units. It proves nothing."""
    joint = space.chances(atoms.points).T * atoms.weights  # [counts, atom]
    truths = atoms.points[:, space.estimated]
    if space.power == 1:
        return float(_deviations(space, joint, truths).sum())
    totals = joint.sum(axis=1)
    possible = totals > 0
    explained = ((joint @ truths)[possible] ** 2).sum(axis=1) / totals[possible]
    return float(atoms.weights @ (truths**2).sum(axis=1) - explained.sum())


def proved_risk(space: Space, prior: Prior, exact: bool = False) -> Fraction:
    """The Bayes risk or, unless it must be `exact`, a short fraction just below it.

    Every loss is at least 0, so rounding the joint chances down can only lower the result.
    """
    budget = space.budget
    copies = len(space.estimated) ** 2 if space.power == 1 else 1  # as `_posteriors` makes them
    budget.require(len(prior) * space.size, "joint chances", _MASS_BYTES + 16 * copies)
    columns = []
    for weight, distribution in budget.watch(prior):
        numerators, common = over_common(distribution)
        masses = hist.exact_probabilities(numerators, space.n, budget) * weight.numerator
        below = weight.denominator * common**space.n
        if exact:
            columns.append(masses * Fraction(1, below))
        else:
            columns.append((masses << _MASS_BITS) // below)
    joint = np.column_stack(columns)  # [counts, atom]

    numerators, common = over_common([p[z] for _, p in prior for z in space.estimated])
    truths = np.array(numerators, dtype=object).reshape(len(prior), -1)
    if space.power == 1:
        total = Fraction(_deviations(space, joint, truths).sum())
    else:
        total = _variances(space, joint, truths, exact)
    total /= common**space.power
    if exact:
        return total
    local = total / space.unit / 2**_MASS_BITS
    return Fraction(math.floor(local * 2**_VALUE_BITS), 2**_VALUE_BITS) * space.unit


def _variances(space: Space, joint: Exacts, truths: Exacts, exact: bool) -> Fraction:
    """The sum, over counts, of their chance times the posterior variance."""
    assert not space.symmetric
    lengths = (truths**2).sum(axis=1)
    total = Fraction(0)
    for masses in space.budget.watch(joint):
        if mass := masses.sum():
            spread = Fraction(masses @ lengths * mass - ((masses @ truths) ** 2).sum(), mass)
            total += spread if exact else math.floor(spread)
    return total


def medians(space: Space, joint: Floats, truths: Floats) -> Floats:
    """Each group's posterior median, for ``joint[counts, atom]`` and ``truths[atom, estimate]``."""
    return _medians(*_posteriors(space, joint, truths))


def _deviations(space: Space, joint: Array, truths: Array) -> Array:
    """Each group's least absolute loss, weighted by its chance."""
    masses, values = _posteriors(space, joint, truths)
    best = _medians(masses, values)
    space.budget.check()
    return (masses * np.abs(values - best[:, None])).sum(axis=1)


def _posteriors(space: Space, joint: Array, truths: Array) -> tuple[Array, Array]:
    """The mass that each group has on each value of a chance, and those values in rising order."""
    own = np.eye(len(space.estimated), dtype=joint.dtype)
    masses = space.by_group(joint[:, None, :, None] * own[None, :, None, :])  # [group, atom, i]
    space.budget.check()
    order = np.argsort(truths.ravel(), kind="stable")
    return masses.reshape(len(masses), -1)[:, order], truths.ravel()[order]


def _medians(masses: Array, values: Array) -> Array:
    running = np.cumsum(masses, axis=1)
    return values[(2 * running >= running[:, -1:]).argmax(axis=1)]


def shortened(space: Space, atoms: Atoms, floor: float) -> Atoms:
    """Merge, drop and tidy atoms for as long as the Bayes risk stays at least `floor`.

    A search leaves several atoms around each point of the true prior, and some dust. In the result
    no atom can be dropped, or merged with its nearest neighbour.
    """
    atoms = Atoms(atoms.weights, space.ordered(atoms.points))
    # One change can make room for another that was refused, though it seldom does.
    while (simpler := _one_pass(space, atoms, floor)) is not atoms:
        atoms = simpler
    return atoms


def _one_pass(space: Space, atoms: Atoms, floor: float) -> Atoms:
    """The prior after each simplification has been tried once."""
    refused: set[bytes] = set()
    while True:
        for name, simpler in _simplifications(space, atoms, refused):
            space.budget.check()
            if float_risk(space, simpler) >= floor:
                atoms = simpler
                break
            refused.add(name)
        else:
            return atoms


def _simplifications(
    space: Space, atoms: Atoms, refused: set[bytes]
) -> Iterator[tuple[bytes, Atoms]]:
    """Simpler priors that are not yet `refused`, each with a name, and the least harmful first."""
    weights, points = atoms
    if len(weights) == 1:
        return
    distances = ((points[:, None] - points) ** 2).sum(axis=2)
    np.fill_diagonal(distances, np.inf)
    nearest = distances.argmin(axis=1)
    # A merger takes this much from the prior's variance.
    harms = distances.min(axis=1) / (1 / weights + 1 / weights[nearest])
    for atom in np.argsort(harms).tolist():
        first, second = sorted((atom, nearest[atom]))
        if (name := points[[first, second]].tobytes()) not in refused:
            yield name, atoms.merged(first, second)
    for atom, point in enumerate(points):
        if (name := b"tidy" + point.tobytes()) not in refused:
            tidy = _tidied(point, space.symmetric)
            if np.abs(tidy - point).max() > 1 / _POINT_GRID:
                yield name, atoms.moved(atom, tidy)
    for atom in np.argsort(weights).tolist():
        if (name := b"drop" + points[atom].tobytes()) not in refused:
            yield name, atoms.without(atom)


def _tidied(point: Floats, symmetric: bool) -> Floats:
    """The point on the faces that it is near. Under symmetry, near ties become ties too.

    An atom that only nearly has a tie stands for two that are nearly the same.
    """
    point = np.where(point < _NEAR, 0, point)
    if symmetric:
        ties = np.cumsum(-np.diff(point, prepend=point[0]) > _NEAR)
        point = (np.bincount(ties, point) / np.bincount(ties))[ties]
    return point / point.sum()
