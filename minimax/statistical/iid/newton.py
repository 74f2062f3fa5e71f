"""From ten digits to thirty and more, by Newton's method on the conditions for a saddle point.

The unknowns are the learner's mixed probabilities, the atoms' weights, the value and the atoms.
The conditions are:

1. Each atom is stationary on its face, with the risk there at the value.
2. The actions that are mixed at one sample have equal Bayes scores.
3. Every distribution sums to 1.

Residuals are computed in long decimals. The Jacobian is in floats, and is inverted by least squares
because optima are seldom unique. Nothing here is proved: the caller proves the result. So the
constants, which were found by trial, decide only how often it succeeds.
"""

from __future__ import annotations

import decimal
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Exacts, Floats, Ints
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.double_oracle import Weighted
from minimax.statistical.iid.restricted_game import Faces, SampleStage
from minimax.statistical.iid.slopes import slopes

# Pairs (zero, radius): a float up to `zero` is taken for 0, and atoms within `radius` for one.
_GUESSES = ((1e-7, 1e-3), (1e-5, 1e-2), (1e-9, 2e-4), (1e-3, 3e-2))
_SPARE_DIGITS = 25  # carried beyond those that are asked for, against cancellation
_TIGHTENINGS = 6  # how often conditions may be added for one guess
_FIRST_STEPS = 20  # Newton steps that are allowed, beside one for every two digits
_RANK = 1e-10  # a singular value below this part of the largest is a direction of equal optima
_QUICK = 10**5  # least squares on fewer entries takes milliseconds, and need not be watched
_SVD_WORK = 1e-9  # seconds for each entry of the Jacobian, times its rank: see `Budget.spend`
_PEAKS = 20  # how many of the learner's highest peaks are looked at for a new atom
_SAME_PEAK = 1e-4  # a peak this close to an atom is that atom
_NUDGE = 1e-30  # Im f(x + i nudge) / nudge is the derivative, with no cancellation
_MOST_BITS = 1000  # there are k^n samples, and the count of their orderings must fit in a float


@dataclass(frozen=True)
class Saddle:
    learner: Exacts  # [variable]
    weights: list[Fraction]
    atoms: list[tuple[int, list[Fraction]]]  # a piece, and a point of it
    value: Fraction


class _Cluster(NamedTuple):
    weight: float
    piece: int
    centre: Floats


def saddles(game: Faces, stage: SampleStage, digits: int) -> Iterator[Saddle]:
    """Candidates that are good to `digits`, from a few guesses at which quantities are truly 0.

    The float learner often presses against conditions that carry no weight. Those join the system:
    slopes that point out of a face, and further peaks, as atoms of weight 0.
    """
    if game.space.n * np.log2(game.k) > _MOST_BITS:
        return
    for zero, radius in _GUESSES:
        with decimal.localcontext(decimal.Context(prec=digits + _SPARE_DIGITS)):
            system = _System(game, stage, zero, radius)
            found = system.solve(digits)
            for _ in range(_TIGHTENINGS):
                if found is None or not system.tighten(digits):
                    break
                found = system.solve(digits)
        if found is not None:
            yield found


def _clusters(prior: Weighted[Atom], radius: float) -> list[_Cluster]:
    """The prior's atoms, heaviest first, merged where they are close."""
    clusters: list[_Cluster] = []
    for weight, (piece, coordinates) in sorted(prior, reverse=True):
        point = np.array(coordinates)
        for i, cluster in enumerate(clusters):
            if cluster.piece == piece and np.abs(cluster.centre - point).max() < radius:
                total = cluster.weight + weight
                centre = (cluster.weight * cluster.centre + weight * point) / total
                clusters[i] = _Cluster(total, piece, centre)
                break
        else:
            clusters.append(_Cluster(weight, piece, point))
    return clusters


def _decimals(floats: Floats, zero: float) -> Exacts:
    """The floats as decimals, with those up to `zero` made 0."""
    kept = np.where(floats > zero, floats, 0.0)
    return np.array([Decimal(x) for x in kept.tolist()])


class _System:
    """The conditions, and the current values of the unknowns in decimals.

    Attributes
    ----------
    x : [variable]
        The learner. Only its entries at `mixed` are unknowns.
    pieces, weights : [atom]
        Only the weights at `live` are unknowns, and the others stay 0.
    points, faces, level : [atom, vertex]
        The atoms, which of their coordinates are unknowns, and which slopes must equal the value.
    groups : [group, mixed variable]
        1 where the variable is in the group, for the groups that mix.
    ties : [condition, mixed variable]
        The score of a variable, less that of the first in its group.
    """

    def __init__(self, game: Faces, stage: SampleStage, zero: float, radius: float) -> None:
        self.game = game
        prior = game.tidied(stage.prior)
        self.starts = [atom for _, atom in prior]
        self.value = Decimal(float(stage.lower.value))
        self._read_learner(stage.learner, zero)

        atoms = [cluster for cluster in _clusters(prior, radius) if cluster.weight > zero]
        self.pieces = [atom.piece for atom in atoms]
        self.weights = np.array([Decimal(atom.weight) for atom in atoms])
        self.points = np.array([_decimals(atom.centre, zero) for atom in atoms])
        self.live = np.flatnonzero(self.weights)
        self.faces = self.points != 0
        self.level = self.faces.copy()

    def _read_learner(self, learner: Floats, zero: float) -> None:
        space = self.game.space
        used = learner > zero
        used_in_group = np.bincount(space.group, used)[space.group]
        self.x = _decimals(learner, zero)
        for variable in np.flatnonzero(used & (used_in_group == 1)):
            self.x[variable] = 1 / Decimal(int(space.repeats[variable]))

        self.mixed = np.flatnonzero(used & (used_in_group > 1))
        self.repeats = space.repeats[self.mixed]
        # The Jacobian is about this square, and least squares works on copies of it.
        self.game.budget.require(len(self.mixed) ** 2, "entries in Newton's method", 80)
        mixing, firsts, group_of = np.unique(
            space.group[self.mixed], return_index=True, return_inverse=True
        )
        self.groups = (group_of == np.arange(len(mixing))[:, None]).astype(int)
        identity = np.eye(len(self.mixed), dtype=int)
        ties = identity - identity[firsts[group_of]]
        self.ties = ties[ties.any(axis=1)]

    def solve(self, digits: int) -> Saddle | None:
        """Newton's method, until every residual is below 10^-digits. ``None`` if it strays."""
        for steps in range(_FIRST_STEPS + digits // 2):
            residual = self._residual()
            size = np.abs(residual).max()
            if size < Decimal(10) ** -digits:
                return self._saddle()
            if size > Decimal(10) ** min(0, _FIRST_STEPS - steps):
                return None  # it diverges, or gains less than a digit with each step
            # The residual is scaled to size 1, as it may be far below the range of floats.
            try:
                step = self._newton_step((residual / size).astype(float))
            except np.linalg.LinAlgError:  # the Jacobian has overflowed
                return None
            self._subtract(np.array([Decimal(entry) * size for entry in step]))
        return None

    def _newton_step(self, residual: Floats) -> Floats:
        jacobian = self._jacobian()
        self.game.budget.spend(_SVD_WORK * jacobian.size * min(jacobian.shape))

        def least_squares() -> Floats:
            return np.linalg.lstsq(jacobian, residual, _RANK)[0].astype(float)

        if jacobian.size <= _QUICK:
            return least_squares()
        return self.game.budget.wait_for(least_squares)

    def _subtract(self, step: Exacts) -> None:
        ends = np.cumsum([len(self.mixed), len(self.live), 1])
        learner, weights, (value,), points = np.split(step, ends)
        self.x[self.mixed] -= learner
        self.weights[self.live] -= weights
        self.value -= value
        self.points[self.faces] -= points

    def _saddle(self) -> Saddle:
        points = [[Fraction(x) for x in point] for point in self.points]
        return Saddle(
            learner=np.array([Fraction(x) for x in self.x]),
            weights=[Fraction(weight) for weight in self.weights],
            atoms=list(zip(self.pieces, points)),
            value=Fraction(self.value),
        )

    def tighten(self, digits: int) -> bool:
        """Add conditions that the solution breaks. False if there are none to add."""
        too_high = self.value + Decimal(10) ** (2 - digits)  # well above the residuals
        return self._level_rising_slopes(too_high) or self._add_a_peak(too_high)

    def _level_rising_slopes(self, too_high: Decimal) -> bool:
        before = self.level.sum()
        for level, piece, point in zip(self.level, self.pieces, self.points):
            level |= slopes(self.game, piece, point).of(self.x) > too_high
        return bool(self.level.sum() > before)

    def _add_a_peak(self, too_high: Decimal) -> bool:
        peaks = self.game.worst_points(self.x.astype(float), self.starts)
        for _, (piece, coordinates) in peaks[:_PEAKS]:
            point = np.array([Decimal(x) for x in coordinates])
            risk = point @ slopes(self.game, piece, point).of(self.x)
            close = np.abs(self.points - point).max(axis=1) < _SAME_PEAK
            known = close & (np.array(self.pieces) == piece)
            if risk > too_high and not known.any():
                self.pieces.append(piece)
                self.weights = np.array([*self.weights, Decimal(0)])
                self.points = np.vstack([self.points, point])
                self.faces = np.vstack([self.faces, point != 0])
                self.level = np.vstack([self.level, point != 0])
                return True
        return False

    def _residual(self) -> Exacts:
        """By how much each condition fails, in the order of the module's list."""
        stationary = []
        scores = np.zeros(len(self.mixed), dtype=object)
        for weight, piece, point, level in zip(self.weights, self.pieces, self.points, self.level):
            here = slopes(self.game, piece, point)
            stationary.append(here.of(self.x)[level] - self.value)
            scores = scores + weight * (point @ here.rows[:, self.mixed])
        # A variable's score counts each of the actions that share it.
        repeats = self.repeats.astype(object)
        ties = self._sparse_product(self.ties, scores / repeats)
        plays = self._sparse_product(self.groups, self.x[self.mixed] * repeats)
        totals = np.concatenate([plays, [self.weights.sum()], self.points.sum(axis=1)])
        return np.concatenate([*stationary, ties, totals - 1])

    @staticmethod
    def _sparse_product(matrix: Ints, decimals: Exacts) -> Exacts:
        """``matrix @ decimals``, without a long multiplication for each 0."""
        rows, columns = np.nonzero(matrix)
        result = np.full(len(matrix), Decimal(0))
        np.add.at(result, rows, matrix[rows, columns].astype(object) * decimals[columns])
        return result

    def _jacobian(self) -> Floats:
        """``[condition, unknown]``: the derivatives of the residuals, in floats."""
        x, weights = self.x.astype(float), self.weights.astype(float)
        # The columns are the mixed variables, the live weights, the value and the coordinates.
        first_weight = len(self.mixed)
        value_column = first_weight + len(self.live)
        columns = value_column + 1 + int(self.faces.sum())
        weight_column = {atom: first_weight + i for i, atom in enumerate(self.live.tolist())}

        stationary = []
        scores = np.zeros((len(self.mixed), columns))
        point_totals = np.zeros((len(self.points), columns))
        column = value_column + 1
        for atom, point in enumerate(self.points.astype(float)):
            piece, level = self.pieces[atom], self.level[atom]
            rows = slopes(self.game, piece, point).rows[:, self.mixed]
            block = np.zeros((level.sum(), columns))
            block[:, :first_weight] = rows[level]
            block[:, value_column] = -1
            if atom in weight_column:
                scores[:, weight_column[atom]] = point @ rows
            for vertex in np.flatnonzero(self.faces[atom]):
                nudged = point.astype(complex)
                nudged[vertex] += _NUDGE * 1j
                there = slopes(self.game, piece, nudged)
                block[:, column] = there.of(x)[level].imag / _NUDGE
                score_change = (nudged @ there.rows[:, self.mixed]).imag / _NUDGE
                scores[:, column] = weights[atom] * score_change
                point_totals[atom, column] = 1
                column += 1
            stationary.append(block)

        ties = self.ties @ (scores / self.repeats[:, None])
        play_totals = np.zeros((len(self.groups), columns))
        play_totals[:, :first_weight] = self.groups * self.repeats
        weight_total = np.zeros(columns)
        weight_total[first_weight:value_column] = 1
        return np.vstack([*stationary, ties, play_totals, weight_total, point_totals])
