"""One step of Newton's method on the smooth Bayes risk.

The unknowns d are relative changes of the prior, as in `derivatives`. Let J be the derivative of
the scores along them. The smooth learner q* moves by -W for a unit change of the scores. W has the
block ``diag(D) - D D' / sum D`` in each group, for D = q / slack:

    (J W J' + B) d = gradient - t masses,      masses · d = 0,

where B holds the curvature of the risk at each atom, and the multiplier t is the *level* of the
risk there. A learner has thousands of unknowns, but this system has only some tens or hundreds.
J W J' is a sum over groups, in which those near a tie count most. The others are only sampled.

As in a primal-dual method, the learner q in D is an estimate of its own, and the step moves it to
``q* - W J' d``. That is more precise than q*, which magnifies the rounding of scores near a tie.
"""

from __future__ import annotations

import numpy as np
from scipy import linalg

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.statistical.iid.derivatives import Derivatives
from minimax.statistical.iid.scores import Atoms
from minimax.statistical.iid.smoothing import Smoothing

_LEAST_PLAY = 1 / 20  # of q*, in D: an estimate that lags far behind would hide a coming tie
_STILLNESS = 3  # times an atom's barrier is added to its curvature, which holds light atoms still
_IN_FULL = 4  # groups for each unknown enter J W J' in full; four times as many saved no steps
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
        self.derivatives = Derivatives(self.scores, atoms)
        self._masses = self.derivatives.by_unknown(atoms.masses)
        size = len(self._masses)
        budget.require(atoms.chances.size + size**2, "entries in Newton's method", 32)
        budget.spend(_STEP_WORK + _PLAY_WORK * plays.size + _ENTRY_WORK * atoms.chances.size)

        own = self._atom_curvature(plays, level, damping)
        self._factorise(self._score_curvature(budget) + own)

        barrier = smoothing.on_weight * atoms.points + smoothing.on_mass * atoms.is_movable[:, None]
        barrier_slopes = self.derivatives.by_unknown(barrier)
        gradient = barrier_slopes - self._shortfalls(self.start.plays, level)
        self.change, self.plays, self.level = np.zeros(size), self.start.plays, level
        self._cancel(gradient)
        # A second pass, with exact products, mends the sampling and the rounding of the first.
        self._cancel(barrier_slopes - self._shortfalls(self.plays, self.level) - own @ self.change)
        self.gain = float(self.change @ gradient)

    def _cancel(self, slopes: Floats) -> None:
        """Add to the step the change that cancels these slopes."""
        change, rise = self._solve(slopes)
        self.change = self.change + change
        self.plays = self.plays - self._times_w(self.score_change(change))
        self.level += rise

    def score_change(self, change: Floats) -> Floats:
        """J' d: how the scores change, to first order."""
        return self.scores.of(self.derivatives.along(change))

    def correction(self, error: Floats) -> Floats:
        """The further change that best undoes an unforeseen change of the scores."""
        coefficients = self.scores.coefficients(self._times_w(error))
        change, _ = self._solve(-self.derivatives.slopes(coefficients))
        return change

    def _shortfalls(self, plays: Floats, level: float) -> Floats:
        """``[unknown]``: how far the slope of a learner's mean excess risk is below the level's."""
        slopes = self.derivatives.slopes(self.scores.coefficients(plays))
        base = self.derivatives.by_unknown(self.scores.base(self.atoms))
        return level * self._masses - slopes + base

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
        chances = _sampling_chances(influence, _IN_FULL * size)
        # A group is kept whenever the running total passes a whole number, so the sample is even.
        kept = np.flatnonzero(np.diff(np.floor(np.cumsum(chances)), prepend=0))
        total = np.zeros((size, size))
        for block in np.array_split(kept, 1 + len(kept) * slots * size // _BLOCK):
            budget.spend(len(block) * slots * size * (_ENTRY_WORK + _PRODUCT_WORK * size))
            matrix = self.scores.matrix[(groups * np.arange(slots)[:, None] + block).ravel()]
            budget.spend(_SPARSE_WORK * matrix.nnz * size)
            used = np.flatnonzero(np.bincount(matrix.indices))
            rows = (matrix[:, used] @ self.derivatives.at(used)).reshape(slots, len(block), size)
            rows -= np.einsum("sg,sgu->gu", self._shares[:, block], rows)
            rows *= np.sqrt(self._rates[:, block] / chances[block])[:, :, None]
            flat = rows.reshape(-1, size)
            total += flat.T @ flat
        return total

    def _atom_curvature(self, plays: Floats, level: float, damping: float) -> Floats:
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

        blocks = _diagonal(on_masses) - self.derivatives.hessians(self.scores.coefficients(plays))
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


def _sampling_chances(influence: Floats, in_full: int) -> Floats:
    """1 for the `in_full` groups of most influence, and for the others in proportion to it."""
    if in_full >= len(influence):
        return np.ones(len(influence))
    threshold = np.partition(influence, -in_full)[-in_full]
    return np.divide(influence, threshold, out=np.ones(len(influence)), where=influence < threshold)


def _made_positive(blocks: Floats, natural: Floats) -> Floats:
    """The blocks with negative eigenvalues flipped, as measured against a `natural` diagonal."""
    roots = np.sqrt(natural)
    units = roots[:, :, None] * roots[:, None]
    values, axes = np.linalg.eigh(blocks / units)
    return blocks - 2 * units * ((axes * np.minimum(values, 0)[:, None]) @ axes.swapaxes(1, 2))
