"""One step of Newton's method on the smooth Bayes risk.

The unknowns are the relative changes d of each mass of a movable atom, and of each guard's weight.
Let J be the derivative of the scores along them. The smooth learner q* moves by -W for a unit
change of the scores. W has the block ``diag(D) - D D' / sum D`` in each group, for D = q / slack:

    (J W J' + B) d = gradient - t masses,      masses · d = 0,

where B holds the curvature of the risk at each atom, and the multiplier t is the *level* of the
risk there. A learner has thousands of unknowns, but this system has only some tens or hundreds.

As in a primal-dual method, the learner q in D is an estimate of its own, and the step moves it to
``q* - W J' d``. That is more precise than q*, which magnifies the rounding of scores near a tie.
"""

from __future__ import annotations

import numpy as np
from scipy import linalg

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.statistical.iid.scores import Atoms
from minimax.statistical.iid.smoothing import Smoothing

_LEAST_PLAY = 1 / 20  # of q*, in D: an estimate that lags far behind would hide a coming tie
_STILLNESS = 3  # times an atom's barrier is added to its curvature, which holds light atoms still
_NEGLIGIBLE = 1e-2  # a group is left out of J W J' if all such add only this share of the size
_RIDGES = (1e-15, 1e-12, 1e-8)  # added to a unit diagonal in turn, if rounding spoils the factor
_BLOCK = 2**18  # entries of J that are made at once, which then stay in the processor's cache

# The work, in seconds, fitted to random tables: see `Budget.spend`.
_STEP_WORK, _PLAY_WORK, _ENTRY_WORK, _PRODUCT_WORK = 1.5e-3, 2e-7, 8e-9, 3e-11
_SPARSE_WORK = 6e-10  # for each entry of the map to the scores, and each unknown


class Step:
    """The step from these atoms, plays and level. `damping` is a curvature that shortens it.

    Attributes
    ----------
    start : Response
    change : [unknown]
        d, for the movable atoms first.
    plays, level
        Their values after the whole step.
    gain
        The rise of the smooth Bayes risk along d, to first order.
    """

    def __init__(
        self,
        smoothing: Smoothing,
        atoms: Atoms,
        plays: Floats,
        level: float,
        damping: float,
        budget: Budget,
    ) -> None:
        self.smoothing, self.scores, self.atoms = smoothing, smoothing.scores, atoms
        self.start = smoothing.response(atoms)
        self._rates = np.maximum(plays, _LEAST_PLAY * self.start.plays) / self.start.slacks  # D
        self._shares = self._rates / self._rates.sum(axis=0)
        self._masses = self._by_unknown(atoms.masses)
        size = len(self._masses)
        budget.require(size * (len(self.scores.draws) + size), "entries in Newton's method", 32)
        budget.spend(
            _STEP_WORK + _PLAY_WORK * plays.size + _ENTRY_WORK * size * atoms.chances[0].size
        )

        deviations = self._deviations()
        self._derivatives = self._chance_derivatives(deviations)
        own = self._atom_curvature(deviations, plays, level, damping)
        self._factorise(self._score_curvature(budget) + own)

        # The second pass mends the rounding of the first, and makes up for the groups left out.
        self.change, self.plays, self.level = np.zeros(size), self.start.plays, level
        barrier = smoothing.on_weight * atoms.points + smoothing.on_mass * atoms.is_movable[:, None]
        barrier_slopes = self._by_unknown(barrier)
        gradient = barrier_slopes - self._shortfalls(self.plays, level)
        for _ in range(2):
            residual = barrier_slopes - self._shortfalls(self.plays, self.level) - own @ self.change
            change, rise = self._solve(residual)
            self.change = self.change + change
            self.plays = self.plays - self._times_w(self.score_change(change))
            self.level += rise
        self.gain = float(self.change @ gradient)

    def score_change(self, change: Floats) -> Floats:
        """J' d: how the scores change, to first order."""
        return self.scores.of(change @ self._derivatives)

    def correction(self, error: Floats) -> Floats:
        """The further change that best undoes an unforeseen change of the scores."""
        change, _ = self._solve(-self._derivatives @ self.scores.coefficients(self._times_w(error)))
        return change

    def by_mass(self, change: Floats) -> Floats:
        """``[atom, vertex]``: a change of the unknowns, as the relative change of each mass."""
        movable, result = self.atoms.is_movable, np.empty_like(self.atoms.masses)
        of_masses, of_guards = np.split(change, [result[movable].size])
        result[movable] = of_masses.reshape(result[movable].shape)
        result[~movable] = of_guards[:, None]
        return result

    def _by_unknown(self, values: Floats) -> Floats:
        """``values[atom, vertex]`` in the order of the unknowns, with a guard's added up."""
        movable = self.atoms.is_movable
        return np.concatenate([values[movable].ravel(), values[~movable].sum(axis=1)])

    def _deviations(self) -> Floats:
        """``[movable atom, vertex, H]``: each count in H, less its mean under the atom."""
        atoms, risk = self.atoms, self.scores.risk
        counts = self.scores.draws.counts.T.astype(float)
        on_faces = counts[risk.faces[atoms.pieces[atoms.is_movable]]]
        on_faces -= risk.degree * atoms.points[atoms.is_movable][:, :, None]
        return on_faces

    def _chance_derivatives(self, deviations: Floats) -> Floats:
        """``[unknown, H]``: the derivative of the prior's chance of H."""
        atoms, movable = self.atoms, self.atoms.is_movable
        weighted = atoms.weights[:, None] * atoms.chances
        result = np.empty((len(self._masses), weighted.shape[1]))
        of_masses, of_guards = np.split(result, [movable.sum() * self.scores.risk.k])
        of_masses = of_masses.reshape(deviations.shape)
        np.add(deviations, atoms.points[movable][:, :, None], out=of_masses)
        of_masses *= weighted[movable][:, None]
        of_guards[:] = weighted[~movable]
        return result

    def _shortfalls(self, plays: Floats, level: float) -> Floats:
        """``[unknown]``: how far the slope of a learner's mean excess risk is below the level's."""
        slopes = self._derivatives @ self.scores.coefficients(plays)
        return level * self._masses - slopes + self._by_unknown(self.scores.base(self.atoms))

    def _times_w(self, change: Floats) -> Floats:
        """How much each play falls when the scores change by this."""
        # The largest D can be 10^12 times the others, so its change is made exactly 0 first.
        change = change - np.take_along_axis(change, self._rates.argmax(axis=0)[None], axis=0)
        return self._rates * (change - (self._shares * change).sum(axis=0))

    def _score_curvature(self, budget: Budget) -> Floats:
        """J W J', from centred rows so that its largest terms do not cancel."""
        slots, groups = self._rates.shape
        size = len(self._masses)
        influence = self.smoothing.group_chances**2 * (self._rates * (1 - self._shares)).sum(axis=0)
        kept = np.flatnonzero(influence > _NEGLIGIBLE * self.smoothing.size / groups)
        derivatives = np.ascontiguousarray(self._derivatives.T)
        total = np.zeros((size, size))
        for block in np.array_split(kept, 1 + len(kept) * slots * size // _BLOCK):
            budget.spend(len(block) * slots * size * (_ENTRY_WORK + _PRODUCT_WORK * size))
            matrix = self.scores.matrix[(groups * np.arange(slots)[:, None] + block).ravel()]
            budget.spend(_SPARSE_WORK * matrix.nnz * size)
            rows = (matrix @ derivatives).reshape(slots, len(block), size)
            rows -= np.einsum("sg,sgu->gu", self._shares[:, block], rows)
            rows *= np.sqrt(self._rates[:, block, None])
            flat = rows.reshape(-1, size)
            total += flat.T @ flat
        return total

    def _atom_curvature(
        self, deviations: Floats, plays: Floats, level: float, damping: float
    ) -> Floats:
        """B, which has a block for each movable atom and an entry for each guard."""
        smoothing, movable = self.smoothing, self.atoms.is_movable
        weights, points = self.atoms.weights[movable], self.atoms.points[movable]
        k, degree = self.scores.risk.k, self.scores.risk.degree

        # At the maximum, a barrier's curvature equals its unknown's shortfall. Just after the size
        # has fallen, the shortfall is the larger, and it keeps the step from passing 0.
        shortfalls, of_guards = np.split(self._shortfalls(plays, level), [points.size])
        shortfalls = shortfalls.reshape(points.shape)
        on_weight = np.maximum(smoothing.on_weight, shortfalls.sum(axis=1) - k * smoothing.on_mass)
        on_masses = np.maximum(smoothing.on_mass, shortfalls - on_weight[:, None] * points)

        terms = self.atoms.chances[movable] * self.scores.coefficients(plays) * weights[:, None]
        blocks = _diagonal(on_masses) - _hessians(terms, deviations, points, degree)
        blocks = _made_positive(blocks, on_masses + smoothing.scale * weights[:, None] * points)
        outer = points[:, :, None] * points[:, None]
        stiffness = degree * (_STILLNESS * smoothing.on_weight + damping * weights)
        blocks += stiffness[:, None, None] * (_diagonal(points) - outer)
        blocks += on_weight[:, None, None] * outer

        result = np.diag(
            np.append(np.zeros(points.size), np.maximum(smoothing.on_weight, of_guards))
        )
        places = np.arange(points.size).reshape(points.shape)
        result[places[:, :, None], places[:, None]] = blocks
        return result

    def _factorise(self, matrix: Floats) -> None:
        self._scaling = 1 / np.sqrt(matrix.diagonal())
        scaled = matrix * self._scaling * self._scaling[:, None]
        for ridge in _RIDGES:
            factor, failure = linalg.lapack.dpotrf(scaled + ridge * np.eye(len(scaled)))
            if not failure:
                self._factor = factor
                self._of_masses = self._inverse(self._masses)
                return
        raise np.linalg.LinAlgError("Newton's system is not positive definite in floats.")

    def _inverse(self, vector: Floats) -> Floats:
        solution, _ = linalg.lapack.dpotrs(self._factor, self._scaling * vector)
        return self._scaling * solution

    def _solve(self, slopes: Floats) -> tuple[Floats, float]:
        """The change that cancels these slopes and keeps the total weight, and the level's rise."""
        free = self._inverse(slopes)
        rise = float(self._masses @ free / (self._masses @ self._of_masses))
        return free - rise * self._of_masses, rise


def _diagonal(entries: Floats) -> Floats:
    """A diagonal matrix for each row."""
    return entries[:, :, None] * np.eye(entries.shape[1])


def _hessians(terms: Floats, deviations: Floats, points: Floats, degree: int) -> Floats:
    """The Hessian of each atom's ``sum_H terms[H]``, where a term is in proportion to H's chance.

    If P_i grows by the share e_i, where P · e = 0, the chance of H has the second derivative
    ``(H · e)^2 - H · e^2`` times itself. The unknowns d give ``e = d - P · d``.
    """
    weighted = deviations * terms[:, None]
    counts = weighted.sum(axis=2) + degree * points * terms.sum(axis=1, keepdims=True)
    centring = np.eye(points.shape[1]) - points[:, None]
    squares = weighted @ deviations.swapaxes(1, 2)
    return squares - centring.swapaxes(1, 2) @ _diagonal(counts) @ centring


def _made_positive(blocks: Floats, natural: Floats) -> Floats:
    """The blocks with negative eigenvalues flipped, as measured against a `natural` diagonal."""
    roots = np.sqrt(natural)
    units = roots[:, :, None] * roots[:, None]
    values, axes = np.linalg.eigh(blocks / units)
    return blocks - 2 * units * ((axes * np.minimum(values, 0)[:, None]) @ axes.swapaxes(1, 2))
