"""Newton's method on the prior: follows the maximum of the smooth Bayes risk as its size falls.

A least favourable prior has few atoms, and they lie on the peaks of the learner's risk. So the
atoms move, where the double oracle would need ever more fixed ones. A round has three parts:

1. Newton steps bring the prior to the smooth maximum.
2. A local search finds the learner's peaks. A new one at the level becomes an atom, and one a
   little below it a *guard*, which is an atom that cannot move. A peak above the level gets a guard
   in any case, since light atoms slide off their peaks, and the peaks then return.
3. If no peak is much too high, the size falls.

Nothing here is proved, so the numbers, which come from trials on random tables, only steer.
A start from the prior for n - 1 saves no steps, since most go to following the size down.
"""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from minimax.base.arrays import Floats, Ints
from minimax.base.budget import Budget
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.double_oracle import Weighted
from minimax.statistical.iid.newcomers import Newcomers
from minimax.statistical.iid.prior_step import Step
from minimax.statistical.iid.scores import Atoms, Scores
from minimax.statistical.iid.smoothing import Smoothing

# The size of the smoothing.
_FIRST_SIZE = 0.3  # of the scale
_FALL, _LATE_FALL = 5, 10  # it is divided by the second...
_LATE = 1e-5  # ...below this share of the scale, where the atoms have all but settled
_QUIET = 1e-3  # above this share of the scale, new peaks are too common to skip a search
_CENTRED = 2  # sizes: a prior whose atoms' risks are this near its Bayes risk is at the maximum...
_SMALL_GAIN = 0.3  # ...if also a step promises only this share of the size
_ON_PATH = 4  # sizes: with a larger gap, the size stays
_LOST, _RISE = 3, 30  # after so many rounds in a row far from the maximum, the size rises by this
_FAR = 1e4  # sizes: with such a gap, a prior that is not centred is far from the maximum
_STEPS_PER_ROUND = 8  # more would be wasted if a peak is missing

# The length of a step.
_HALVINGS = 14  # a step that must be shorter than this gains nothing
_SUFFICIENT = 0.01  # the share of its promise that a step must keep
_NOISE = 1e-15  # the rounding of the smooth Bayes risk
_CORRECTED = 3  # the longest tries, which also get a correction for the curvature of the ties
_KEPT = 0.2  # a mass that would keep less than this share of itself decays smoothly instead
_TO_BOUNDARY = 0.95  # of the way to 0 is the most that a play falls
_DAMPING_FACTOR = 4  # by which the damping rises after a short step, and falls after a whole one
_LEAST_DAMPING = 0.03  # of the root of size times scale: enough to stop atoms sliding along a ridge

# Risks, in shares of the scale below the level.
_AT_LEVEL = 0.003  # a peak this high gets an atom
_NEAR_LEVEL = 0.03  # a peak this high gets a guard, which is one unknown where an atom has k
_LIGHT = 0.02  # an atom this low becomes a guard
_WATCHED = 0.1  # a guard this high is a start for the local search
_IDLE = 0.5  # a guard this low is dropped
_SETTLED = 1  # sizes: no atom is taken for low unless it is also this far below the level

# Distances between points: see `_distances`.
_SAME_PEAK, _SAME_ATOM, _SAME_HILL = 0.02, 0.05, 0.4
_MERGE_ERROR = 10  # sizes, by which a merge may change the scores; one Newton step mends that
_INWARDS = 1e-3  # a new atom's mass off its face, at most, since the barrier needs some


class CentralPath:
    """The state of the search. It starts from the peaks of the diffuse prior's learner.

    Attributes
    ----------
    plays : [slot, group]
    level
        The risk at the atoms that have weight.
    scale
        How far the value may lie above `least`, which is a lower bound on it.
    """

    def __init__(self, scores: Scores, peaks: Weighted[Atom], least: float, budget: Budget) -> None:
        self.scores, self.least, self.budget = scores, least, budget
        self.level, _ = peaks[0]
        self.scale = self.level - least
        self.size = _FIRST_SIZE * self.scale
        self._damping = 0.0
        self._is_centred = False
        self._rounds_far = 0

        high = [(risk, peak) for risk, peak in peaks if risk >= self.level - _IDLE * self.scale]
        _, pieces, points = self._distinct(high, _SAME_HILL)
        masses = self._inside(points)
        self.atoms = scores.atoms(pieces, masses / masses.sum())
        self.plays = self._smoothing().response(self.atoms).plays

    def _smoothing(self) -> Smoothing:
        return Smoothing(self.scores, self.atoms, self.size, self.scale)

    def centre(self) -> None:
        """Take Newton steps until the prior is at the smooth maximum, or a round has had enough."""
        for taken in range(1, _STEPS_PER_ROUND + 1):
            gain = self._step()
            gap = self.scores.risks(self.atoms, self.plays).max() - self.scores.bayes(self.atoms)
            # A gain that lingers comes from a slow slide along a ridge, which need not be finished.
            self._is_centred = gain < _SMALL_GAIN * taken * self.size and gap < _CENTRED * self.size
            if self._is_centred:
                return

    def descend(self, size: float) -> None:
        """Follow the path down to this size, with no search for peaks, as far as that works."""
        while self._is_centred and self.size > size:
            self._lower_size(size)
            self.centre()

    def _step(self) -> float:
        """Take one Newton step, and return the gain that it promised."""
        damping = self._damping + _LEAST_DAMPING * math.sqrt(self.size * self.scale)
        step = Step(self._smoothing(), self.atoms, self.plays, self.level, damping, self.budget)
        self.atoms, length = self._line_search(step)
        if length == 1:
            self._damping /= _DAMPING_FACTOR
        else:
            raised = _DAMPING_FACTOR * self._damping / math.sqrt(length)
            self._damping = min(self.scale, max(raised, self.size))

        # Each group takes a length of its own. With one for all, the steps would be near 1/10.
        change = step.plays - self.plays
        fall = (-change / self.plays).max(axis=0)
        self.plays = self.plays + change * _TO_BOUNDARY / np.maximum(fall, _TO_BOUNDARY)
        self.plays /= self.plays.sum(axis=0)
        self.level = step.level
        return step.gain

    def _line_search(self, step: Step) -> tuple[Atoms, float]:
        """The atoms after the longest part of the step that gains enough, and that part."""
        start, length = self.atoms, 1.0
        # Newton's model of an atom's risk holds for about one standard deviation of the sample.
        while self._furthest(self._masses_after(step, length * step.change)) > 1:
            length /= 2

        correction = None
        for halvings in range(_HALVINGS):
            enough = step.start.value + _SUFFICIENT * length * step.gain - _NOISE
            atoms = self.scores.moved(start, self._masses_after(step, length * step.change))
            reached = step.smoothing.response(atoms)
            if reached.value > enough:
                return atoms, length
            if correction is None:  # actions tie along curves, and a straight step leaves them
                foreseen = step.start.scores + length * step.score_change(step.change)
                correction = step.correction(reached.scores - foreseen) / length**2
            if halvings < _CORRECTED:
                bent = length * step.change + length**2 * correction
                atoms = self.scores.moved(start, self._masses_after(step, bent))
                if step.smoothing.response(atoms).value > enough:
                    return atoms, length
            length /= 2
        return start, length

    def _masses_after(self, step: Step, change: Floats) -> Floats:
        factors = 1 + step.derivatives.by_mass(change)
        decayed = _KEPT**2 / np.maximum(2 * _KEPT - factors, _KEPT)  # with the same slope at _KEPT
        masses = self.atoms.masses * np.where(factors > _KEPT, factors, decayed)
        return masses / masses.sum()

    def _furthest(self, masses: Floats) -> float:
        """The longest distance that an atom moves, if it gets these masses."""
        points = masses / masses.sum(axis=1, keepdims=True)
        return float(self._distances(points, self.atoms.points).max())

    def _distances(self, points: Floats, others: Floats) -> Floats:
        """Distances along the last axis. At 1, samples tell two points apart fairly well."""
        squares = ((np.sqrt(points) - np.sqrt(others)) ** 2).sum(axis=-1)
        return np.sqrt(self.scores.risk.degree * squares)

    def starts(self) -> list[Atom]:
        """The atoms from which the local search should climb."""
        is_high = self.scores.risks(self.atoms, self.plays) > self.level - _WATCHED * self.scale
        return [atom for _, atom in self.atoms.only(self.atoms.is_movable | is_high).weighted()]

    def advance(self, peaks: Weighted[Atom], goal: float) -> None:
        """Take in the learner's peaks. If they allow it, lower the size towards `goal`."""
        highest, _ = peaks[0]
        gap = highest - self.scores.bayes(self.atoms)
        risks = self.scores.risks(self.atoms, self.plays)
        self._prune(risks)
        known = len(self.atoms.pieces)
        self._admit(peaks, too_high=max(self.level, risks.max()) + self.size)
        is_far = not self._is_centred and gap > _FAR * self.size
        self._rounds_far = self._rounds_far + 1 if is_far else 0
        if self._rounds_far >= _LOST:
            self.size *= _RISE
        elif self._is_centred and gap < _ON_PATH * self.size:
            self._lower_size(goal)
            self.scale = min(self.scale, max(2 * (highest - self.least), self.size / _FIRST_SIZE))
            # Once no new peaks appear, every second search for them is saved.
            if len(self.atoms.pieces) == known and goal < self.size < _QUIET * self.scale:
                self.centre()
                if self._is_centred:
                    self._lower_size(goal)

    def _lower_size(self, goal: float) -> None:
        fall = _LATE_FALL if self.size < _LATE * self.scale else _FALL
        self.size = min(self.size / 2, max(self.size / fall, goal))

    def _prune(self, risks: Floats) -> None:
        """Turn light atoms into guards, merge atoms that have met, and drop idle guards."""
        atoms, depths = self.atoms, self.level - risks
        is_low = (depths > _SETTLED * self.size) & (risks < risks.max())
        is_movable = atoms.is_movable & ~(is_low & (depths > _LIGHT * self.scale))
        is_kept = is_movable | ~(is_low & (depths > _IDLE * self.scale))

        masses, weights, points = atoms.masses.copy(), atoms.weights, atoms.points
        # A merge changes the scores by the weight times the distance squared.
        radii = np.minimum(_SAME_ATOM, np.sqrt(_MERGE_ERROR * self.size / self.scale / weights))
        have_met = self._distances(points[:, None], points) < radii[:, None]
        have_met &= (atoms.pieces[:, None] == atoms.pieces) & is_movable[:, None] & is_movable
        np.fill_diagonal(have_met, False)
        for atom in np.argsort(weights):
            if len(others := np.flatnonzero(have_met[atom] & is_kept)):
                masses[others[0]] += masses[atom]
                is_kept[atom] = False
        self.atoms = self.scores.moved(replace(atoms, is_movable=is_movable), masses).only(is_kept)

    def _admit(self, peaks: Weighted[Atom], too_high: float) -> None:
        """Put an atom or a guard on each high peak with none, and a guard on any too high."""
        lowest = self.level - max(_NEAR_LEVEL * self.scale, self.size)
        high = [(risk, peak) for risk, peak in peaks if risk > lowest]
        atoms, new = self.atoms, Newcomers(self._smoothing(), self.atoms, self.level)
        pieces, points, is_movable = atoms.pieces, atoms.points, atoms.is_movable
        for risk, piece, point in zip(*self._distinct(high, _SAME_PEAK)):
            distances = np.where(pieces == piece, self._distances(points, point), np.inf)
            to_atom = distances[is_movable].min(initial=np.inf)
            is_at_level = risk > self.level - _AT_LEVEL * self.scale
            gets_atom = is_at_level and to_atom > _SAME_HILL
            gets_guard = risk > too_high or (not gets_atom and distances.min() > _SAME_HILL)
            if gets_atom:
                new.add(piece, self._inside(point), risk, is_movable=True)
            if gets_guard:  # beside a new atom, which has taken the weight, it starts light
                new.add(piece, point, risk if is_at_level and not gets_atom else None, False)
            if gets_atom or gets_guard:
                pieces, points = np.append(pieces, piece), np.vstack([points, point])
                is_movable = np.append(is_movable, gets_atom)
        self.atoms = new.joined()

    def _distinct(self, peaks: Weighted[Atom], radius: float) -> tuple[Floats, Ints, Floats]:
        """The risks, pieces and points of those peaks that have no higher one within `radius`."""
        risks = np.array([risk for risk, _ in peaks])
        pieces = np.array([peak.piece for _, peak in peaks], dtype=np.int64)
        points = np.reshape([peak.point for _, peak in peaks], (-1, self.scores.risk.k))
        is_near = (self._distances(points[:, None], points) < radius) & (pieces[:, None] == pieces)
        is_first = ~np.tril(is_near, -1).any(axis=1)
        return risks[is_first], pieces[is_first], points[is_first]

    def _inside(self, points: Floats) -> Floats:
        """The points with a little mass at every vertex, which the barrier needs."""
        risk = self.scores.risk
        spread = points + min(_INWARDS, math.sqrt(self.size / self.scale)) / (risk.degree * risk.k)
        return spread / spread.sum(axis=-1, keepdims=True)
