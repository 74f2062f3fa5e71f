"""Local search for the peaks of Bernstein polynomials. It finds good points and proves nothing.

So every number here only steers the search. They suit polynomials of size 1.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Floats, Ints
from minimax.base.budget import Budget
from minimax.numerics.histograms import count, probabilities, require_tables, up
from minimax.numerics.rounding import shares
from minimax.numerics.tables import UNLIMITED

Term = Callable[[Floats], Floats]  # from [point, vertex] to the gradient at each point

GRID = 2**28  # points are multiples of 1 / GRID, so that they are fractions of a modest length

_ROOM = 2**22  # entries in a table of chances: 32 MB
_FEWEST_SAMPLES = 40
_SAMPLES_PER_VERTEX = 200
_HOPEFUL_PIECES = 400  # only those with the highest coefficients are sampled
_SAME_PEAK = 4  # decimals to which two points must agree to be one peak

_STEPS = 25  # Newton's method needs few, except along a ridge, where any point will do
_TERM_STEPS = 6  # with a term each is dear, and the next round goes on from where this one ends
_LENGTHS = np.array([1, 0.4, 0.1, 0.02, 0.002])  # the shares of a step that are tried
_NOISE = 1e-13  # a gain this small is rounding
_TERM_NOISE = 1e-10  # the same with a term, which comes from a solver of its own
_ON_FACE = 1e-9  # a coordinate this small counts as 0
_RISING = 1e-14  # a slope that is more than rounding
_STIFFNESS = 1e-11  # keeps a step finite where the function is flat
_NUDGE = 1e-4  # a finite difference's step, as a share of its coordinate...
_NEAR_FACE = 1e-3  # ...plus this, so that it does not vanish on a face

# The work of a step, in seconds, fitted to random tables: see `Budget.spend`.
_STEP_WORK = 4e-4
_POINT_WORK = 3e-6  # for each vertex of each point
_CHANCE_WORK = 1e-8  # for the chance of one histogram at one point
_GATHER_WORK = 4e-9  # for one second difference of a piece
_PRODUCT_WORK = 2e-10  # for one term of a product of matrices


class Atom(NamedTuple):
    """A distribution, as barycentric coordinates in one of a game's pieces."""

    piece: int
    point: tuple[float, ...]


def on_grid(points: Floats) -> Floats:
    """Each row as a nearby distribution in multiples of 1 / GRID, which floats hold exactly."""
    return shares(points, GRID) / GRID


def scattered(k: int, size: int, random: np.random.Generator) -> Floats:
    """The vertices, and random points of which many lie on faces."""
    evenness = random.choice([0.4, 1.0, 3.0], size=(size, 1))  # the Dirichlet parameter
    points = random.gamma(evenness, size=(size, k)) + _ON_FACE
    lots = random.random((size, k))
    keep = lots < random.choice([0.35, 0.6, 1.0, 1.0], size=(size, 1))
    for _ in range(2):  # so that most points span at least an edge
        keep[np.arange(size), random.integers(k, size=size)] = True
    return np.unique(on_grid(np.vstack([np.eye(k), points * keep])), axis=0)


class Climber:
    """Projected Newton from many starts at once.

    `term`, if given, is added to every polynomial. It is homogeneous of degree 1, so its value at
    a point is the product of the point and its gradient.
    """

    def __init__(
        self, k: int, degree: int, term: Term | None = None, budget: Budget = UNLIMITED
    ) -> None:
        self.k = k
        self.degree = degree
        self.term = term
        self.budget = budget
        size = count(k, degree)
        samples = max(_FEWEST_SAMPLES, min(_SAMPLES_PER_VERTEX * k, _ROOM // size))
        budget.require(size, "polynomial coefficients", 8 * (samples + k))  # a chance at each
        require_tables(k, degree, budget)
        if degree > 1:
            budget.require(count(k, degree - 2) * k * k, "second differences", 16)
            require_tables(k, degree - 2, budget)
            once = up(k, degree - 2, budget=budget)
            self._twice = up(k, degree - 1, budget=budget)[once]  # [h, i, j]: h + e_i + e_j

        self._samples = scattered(k, samples, np.random.default_rng(0))
        self._basis = np.empty((len(self._samples), size))  # [sample, histogram]
        for batch in self._batches(len(self._samples), 1):
            self._basis[batch] = probabilities(self._samples[batch], degree)
        self._offsets = self._added(self._samples)
        self._random = np.random.default_rng(1)

    def _batches(self, points: int, copies: int) -> Iterator[slice]:
        """Slices of so few points that this many copies of their chances fit in the room."""
        step = max(1, _ROOM // (copies * count(self.k, self.degree)))
        for start in range(0, points, step):
            self.budget.spend(_CHANCE_WORK * min(step, points - start) * count(self.k, self.degree))
            yield slice(start, start + step)

    def _added(self, points: Floats) -> Floats:
        """The term's value at ``points[..., vertex]``."""
        if self.term is None:
            return np.zeros(points.shape[:-1])
        gradients = self.term(points.reshape(-1, self.k)).reshape(points.shape)
        return (gradients * points).sum(axis=-1)

    def values(self, coefficients: Floats, pieces: Ints, points: Floats) -> Floats:
        """The value at each point, in its own piece."""
        result = self._added(points)
        for batch in self._batches(len(points), 1):
            chances = probabilities(points[batch], self.degree)
            result[batch] += np.einsum("sc,cs->s", chances, coefficients[:, pieces[batch]])
        return result

    def peaks(
        self, coefficients: Floats, starts: list[Atom], fresh: int = 24
    ) -> list[tuple[float, Atom]]:
        """Distinct local maxima, best first, reached from `starts` and from some sample points."""
        sampled_pieces, sampled_points = self._promising(coefficients, fresh)
        pieces = np.array([atom.piece for atom in starts] + sampled_pieces.tolist())
        given = np.reshape([atom.point for atom in starts], (-1, self.k))
        points = on_grid(self.climb(coefficients, pieces, np.vstack([given, sampled_points])))
        values = self.values(coefficients, pieces, points)

        found: dict[tuple[int, bytes], tuple[float, Atom]] = {}
        coarse = points.round(_SAME_PEAK)
        for s in np.argsort(-values, kind="stable").tolist():
            key = int(pieces[s]), coarse[s].tobytes()
            if key not in found:
                found[key] = float(values[s]), Atom(int(pieces[s]), tuple(points[s].tolist()))
        return list(found.values())

    def _promising(self, coefficients: Floats, fresh: int) -> tuple[Ints, Floats]:
        """The pieces and points of the best samples, and of as many more from the best quarter."""
        hopeful = np.argsort(-coefficients.max(axis=0), kind="stable")[:_HOPEFUL_PIECES]
        sampled = self._basis @ coefficients[:, hopeful] + self._offsets[:, None]
        self.budget.spend(sampled.size * (_PRODUCT_WORK * len(coefficients) + 2 * _CHANCE_WORK))
        fresh = min(fresh, sampled.size)
        quarter = max(fresh, sampled.size // 4)
        good = np.argpartition(-sampled.ravel(), quarter - 1)[:quarter]
        best = good[np.argpartition(-sampled.ravel()[good], fresh - 1)[:fresh]]
        lucky = self._random.choice(good, fresh, replace=False)
        chosen = np.unique(np.concatenate([best, lucky]))
        samples, columns = np.divmod(chosen, len(hopeful))
        return hopeful[columns], self._samples[samples]

    def climb(self, coefficients: Floats, pieces: Ints, points: Floats) -> Floats:
        """A local maximum from each of ``points[start, vertex]``, in its own piece."""
        if self.k == 1:
            return points
        if self.degree == 1:  # a linear function is highest at a vertex
            return np.eye(self.k)[coefficients[:, pieces].argmax(axis=0)]
        points = points.copy()
        noise = _TERM_NOISE if self.term else _NOISE
        for batch in self._batches(len(points), len(_LENGTHS)):
            active = np.arange(len(points))[batch]
            for _ in range(_TERM_STEPS if self.term else _STEPS):
                points[active], gains = self._step(coefficients, pieces[active], points[active])
                active = active[gains > noise]
                if not len(active):
                    break
        return points

    def _step(self, coefficients: Floats, pieces: Ints, points: Floats) -> tuple[Floats, Floats]:
        """The best point along each Newton step, and what it gains."""
        values, slopes, bends = self._derivatives(coefficients, pieces, points)
        steps = newton_steps(points, slopes, bends, self.degree)
        # [start, length, vertex]
        trials = np.maximum(points[:, None] + _LENGTHS[:, None] * steps[:, None], 0)
        trials /= trials.sum(axis=2, keepdims=True)
        chances = probabilities(trials.reshape(-1, self.k), self.degree)
        chances = chances.reshape(len(points), len(_LENGTHS), -1)
        reached = np.einsum("slc,cs->sl", chances, coefficients[:, pieces]) + self._added(trials)

        self.budget.spend(_STEP_WORK + _POINT_WORK * points.size + _CHANCE_WORK * chances.size)

        gains = reached.max(axis=1) - values
        best = trials[np.arange(len(points)), reached.argmax(axis=1)]
        return np.where(gains[:, None] > 0, best, points), gains

    def _derivatives(
        self, coefficients: Floats, pieces: Ints, points: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """The values, the slopes towards each vertex over N, and the Hessians over N (N - 1)."""
        k, degree = self.k, self.degree
        chances = probabilities(points, degree - 2)
        bends = np.empty((len(points), k, k))
        distinct = set(pieces.tolist())
        for piece in distinct:
            own = pieces == piece
            shifted = coefficients[:, piece][self._twice].reshape(-1, k * k)
            bends[own] = (chances[own] @ shifted).reshape(-1, k, k)
        gathered = len(distinct) * _GATHER_WORK + len(points) * _PRODUCT_WORK
        self.budget.spend(gathered * self._twice.size)
        # By Euler's identity, each order of derivative gives the one below.
        gradients = np.einsum("sij,sj->si", bends, points)
        values = np.einsum("si,si->s", gradients, points)
        slopes = gradients - values[:, None]
        if self.term is None:
            return values, slopes, bends

        gradients = self.term(points)
        added = (gradients * points).sum(axis=1)
        nudges = _NUDGE * (points + _NEAR_FACE)
        for i in self.budget.watch(range(k)):  # the term's Hessian, by finite differences
            nudged = points + nudges * (np.arange(k) == i)
            change = self.term(nudged / nudged.sum(axis=1, keepdims=True)) - gradients
            half = change / nudges[:, [i]] / (2 * degree * (degree - 1))
            bends[:, i] += half
            bends[:, :, i] += half
        return values + added, slopes + (gradients - added[:, None]) / degree, bends


def newton_steps(points: Floats, slopes: Floats, bends: Floats, degree: int) -> Floats:
    """A step within each point's face, as if every curvature were downwards."""
    free = (points > _ON_FACE) | (slopes > _RISING)  # the coordinates that may change
    for _ in range(2):  # a second time without those that the first step would make negative
        # The projection on moves that keep the sum, and change only the free coordinates.
        means = free[:, None, :] / free.sum(axis=1)[:, None, None]
        within = free[:, :, None] * (np.eye(points.shape[1]) - means)
        curvatures, axes = np.linalg.eigh(within @ bends @ within)
        along = np.einsum("sji,sj->si", axes, np.einsum("sij,sj->si", within, slopes))
        # Adding the largest slope keeps the step along each axis below 1.
        damping = np.abs(along).max(axis=1, keepdims=True)
        stiffness = (degree - 1) * np.abs(curvatures) + damping + _STIFFNESS
        steps = np.einsum("sij,sj->si", axes, along / stiffness) * free
        blocked = (points <= _ON_FACE) & (steps < 0)
        if not blocked.any():
            break
        free &= ~blocked
    return np.where(free, steps, -points)
