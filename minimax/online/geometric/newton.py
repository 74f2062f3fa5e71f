"""The fixed point of T on one machine, by Newton's method.

With both players' plays held fixed, T is affine, with the matrix ``g P`` of the chances of the next
states. So a step solves ``(I - g P) change = T V - V``. If the states share one matrix, T is a
maximum of affine maps, and this is policy iteration, which converges. Otherwise it may wander, and
then plain steps ``V -> T V`` take over for a while, each of which shrinks the residual by g.

Nothing rests on the steps: the bounds come from the residual of the last V, as the lesson says.
"""

from __future__ import annotations

import contextlib
import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import fmpq
from scipy import sparse
from scipy.sparse import linalg

from minimax.base.arrays import Array, Exacts, Floats
from minimax.base.budget import Budget
from minimax.core.regrets.notion import UNLISTED
from minimax.numerics.integers import ratio
from minimax.numerics.machines.machine import RegretMachine
from minimax.numerics.machines.stages import MARKERS, FloatStages, Stage, exact_stage
from minimax.numerics.matrix_games.tableau import U
from minimax.numerics.rounding import simplest

_PATIENCE = 8  # Newton steps without a smaller residual, after which it is taken to wander
_NOISE = 2.0**-40  # thousands of roundings, which is the most that a pivot may overlook
_MOST_PLAIN_STEPS = 200  # in a row; a larger stop needs fewer to halve the residual
_DIRECT_STATES = 3000  # up to here a factorisation takes under a second, even if it fills in
_SOLVE_ACCURACY = 1e-8  # of an iterative solve; the next Newton step mends what it leaves
_MOST_ITERATIONS = 2000  # of such a solve, which needs about 10 / sqrt(stop)
_SPARE_BITS = 80  # kept below the residual in rationals, since a step gains at most 53
_MOST_EXACT_STEPS = 64  # in the search for a fraction, which finds up to about 400 digits
_MOVE_BYTES = 100  # the chance of a move, in the sparse matrix and in what it is built from
_ENTRY_WORK, _ITERATION_WORK = 5e-7, 3e-9  # seconds for each entry: to set up, and in one iteration


@dataclass(frozen=True)
class Estimate:
    """A V, the plays that solve its games, and their bounds. All are in the machine's units."""

    values: Array  # [state], whole multiples of `unit`
    unit: Fraction
    stage: Stage
    lower: Fraction
    upper: Fraction

    @property
    def width(self) -> Fraction:
        return self.upper - self.lower


class Newton:
    """`tail` is what an unlisted state is worth, in the machine's units."""

    def __init__(
        self, machine: RegretMachine, stop: Fraction, tail: Fraction, budget: Budget
    ) -> None:
        budget.require(machine.successor.size, "moves", _MOVE_BYTES)
        self._machine, self._stop, self._tail, self._budget = machine, stop, tail, budget
        self._states = np.arange(len(machine.successor))
        self._goes_on = float(1 - stop)
        self._games = FloatStages(machine, budget)
        # What UNLISTED and FORBIDDEN are worth to the round before, in the units of the floats.
        top, bottom = (tail * (1 - stop) / machine.largest).as_integer_ratio()
        self._markers = ratio(np.array([top, 0], dtype=object), bottom)

    def in_floats(self, width: Fraction) -> Estimate:
        """An estimate of about this width, or as near as floats come."""
        enough = float(min(width * self._stop / self._machine.largest, Fraction(1))) / 4
        best, least = self._first_guess(), math.inf
        while True:
            values, residual = self._newton_steps(best, enough)
            if residual >= least:
                return self._float_estimate(best)
            best, least = values, residual
            if residual <= max(enough, self._noise(best)):
                return self._float_estimate(best)
            for _ in range(min(math.ceil(1 / self._stop), _MOST_PLAIN_STEPS)):
                best = self._float_stage(best).values

    def _first_guess(self) -> Floats:
        """The value if both players always make the plays that suit a single round at the start.

        From V = 0, the adversary would find it worth mixing only next to the states in which it
        mixes already, so each Newton step would move that front by one state.
        """
        machine, zeros = self._machine, np.zeros(len(self._states))
        opening = self._games.solve(self._states[:1], np.zeros(len(zeros) + MARKERS))
        learner = np.broadcast_to(opening.learner, (len(zeros), len(machine.loss)))
        adversary = opening.adversary * machine.allowed(self._states)
        q, p = _chances(opening.learner)[0], _chances(adversary)
        extra = ratio(machine.extra, machine.largest)  # [state, decision or 1, outcome]
        if not machine.shared:
            extra = np.einsum("sdz,d->sz", extra, q)[:, None]
        increases = (p * (q @ ratio(machine.loss, machine.largest) + extra[:, 0])).sum(axis=1)
        return self._change(Stage(zeros, learner, adversary), increases)

    def _newton_steps(self, values: Floats, enough: float) -> tuple[Floats, float]:
        """The V with the least residual on the way, and that residual."""
        best, least, misses = values, math.inf, 0
        while misses < _PATIENCE:
            stage = self._float_stage(values)
            residuals = stage.values - values
            size = float(np.abs(residuals).max())
            is_stuck = least / 2 <= size <= self._noise(values)
            misses += 1
            if size < least:
                best, least, misses = values, size, 0
            if size <= enough or is_stuck:
                break
            values = values + self._change(stage, residuals)
        return best, least

    def _noise(self, values: Floats) -> float:
        """The residual below which rounding, or pivots that floats did not see, may be to blame."""
        return _NOISE * (1 + float(np.abs(values).max()))

    def _float_stage(self, values: Floats) -> Stage:
        later = np.concatenate([self._goes_on * values, self._markers])
        return self._games.solve(self._states, later)

    def _float_estimate(self, values: Floats) -> Estimate:
        """Round V to whole multiples of a power of 2, and bound its residuals.

        The stage's own bounds hold for the floats in `later`. Each of those is within three
        roundings of the true number, apart from underflow, and a residual has one more. The margin
        is twice that, for the largest value and for the tail.
        """
        _, exponent = math.frexp(1 + float(np.abs(values).max()))
        step = 2.0 ** (exponent - 52)
        whole = np.rint(values / step)
        values = whole * step
        stage = self._float_stage(values)
        residuals = stage.values - values
        largest = 1 + max(float(np.abs(array).max()) for array in (values, stage.values))
        margin = Fraction(8 * U * largest)
        if (self._machine.successor == UNLISTED).any():
            margin += 8 * Fraction(U) * abs(self._tail) * (1 - self._stop) / self._machine.largest
        above = Fraction(max(0.0, residuals.max())) + Fraction(stage.above) + margin
        below = Fraction(max(0.0, -residuals.min())) + Fraction(stage.below) + margin
        first, size = Fraction(values[0]), self._machine.largest
        lower, upper = first - below / self._stop, first + above / self._stop
        return Estimate(
            whole.astype(np.int64), Fraction(step) * size, stage, lower * size, upper * size
        )

    def in_rationals(self, rough: Estimate, width: Fraction) -> Estimate:
        """Newton steps with exact residuals. For a width of 0, nearby fractions are tried too."""
        best = rough
        values = rough.values.astype(object) * _rational(rough.unit)
        misses = steps = 0
        while best.width > width and misses < _PATIENCE and (width or steps < _MOST_EXACT_STEPS):
            found = self._exact_estimate(values)
            steps += 1
            misses += 1
            if found.width < best.width / 2:
                best, misses = found, 0
            if found.width <= width:
                return found
            if not width and steps.bit_count() == 1:  # after 1, 2, 4, ... steps
                guess = self._exact_estimate(self._simplest_near(values, found.width))
                if not guess.width:
                    return guess
            values = self._exact_step(values, found.stage)
        return best

    def _exact_estimate(self, values: Exacts) -> Estimate:
        later = np.array([*values, _rational(self._tail), fmpq(0)]) * _rational(1 - self._stop)
        stage = exact_stage(self._machine, self._states, later, self._budget)
        residuals = stage.values - values
        above, below = _fraction(max(residuals.max(), 0)), _fraction(max(-residuals.min(), 0))
        common = 1
        for value in self._budget.watch(values):
            common = math.lcm(common, int(value.q))
        whole = np.array([int(value * common) for value in self._budget.watch(values)], object)
        first = _fraction(values[0])
        lower, upper = first - below / self._stop, first + above / self._stop
        return Estimate(whole, Fraction(1, common), stage, lower, upper)

    def _exact_step(self, values: Exacts, stage: Stage) -> Exacts:
        """V, kept short, after a Newton step that floats find for residuals scaled to 1."""
        residuals = stage.values - values
        size = np.abs(residuals).max()
        change = self._change(stage, np.array([float(r / size) for r in residuals]))
        grid = fmpq(2) ** (size.p.bit_length() - size.q.bit_length() - _SPARE_BITS)
        moved = values + np.array([_rational(Fraction(step)) for step in change]) * size
        return np.array([(value / grid).floor() * grid for value in moved])

    def _simplest_near(self, values: Exacts, distance: Fraction) -> Exacts:
        exact = map(_fraction, self._budget.watch(values))
        return np.array([_rational(simplest(v - distance, v + distance)) for v in exact])

    def _change(self, stage: Stage, residuals: Floats) -> Floats:
        """Newton's step or, if the solver breaks down, the plain one."""
        size = np.abs(residuals).max()
        if not size:
            return residuals
        matrix = self._system(stage)
        self._budget.spend(matrix.nnz * _ENTRY_WORK)
        change = None
        if len(residuals) <= _DIRECT_STATES:
            with contextlib.suppress(RuntimeError):  # a matrix that floats take for singular
                change = linalg.splu(matrix.tocsc()).solve(residuals)
        else:
            with np.errstate(all="ignore"):
                scaled, _ = linalg.bicgstab(
                    matrix,
                    residuals / size,
                    rtol=_SOLVE_ACCURACY,
                    maxiter=_MOST_ITERATIONS,
                    callback=lambda _: self._budget.spend(matrix.nnz * _ITERATION_WORK),
                )
            change = scaled * size
        # The true step is at most 1 / stop times the residual. NaN fails this test too.
        if change is None or not np.abs(change).max() * float(self._stop) <= 2 * size:
            return residuals
        return np.asarray(change)

    def _system(self, stage: Stage) -> sparse.csr_array:
        """``I - g P``."""
        successor, count = self._machine.successor, len(self._states)
        chance = _chances(stage.adversary)[:, None]  # [state, decision, outcome]
        if not self._machine.shared:
            chance = chance * _chances(stage.learner)[:, :, None]
        moves = np.nonzero((chance > 0) & (successor >= 0))
        entries = (self._goes_on * chance[moves], (moves[0], successor[moves]))
        return sparse.eye_array(count, format="csr") - sparse.csr_array(entries, (count, count))


def _chances(weights: Array) -> Floats:
    return np.asarray(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1), dtype=float)


def _rational(value: Fraction) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def _fraction(value: fmpq | int) -> Fraction:
    return Fraction(int(value.numerator), int(value.denominator))
