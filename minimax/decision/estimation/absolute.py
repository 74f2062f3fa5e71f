"""The double oracle's restricted game for absolute loss.

Fix a sign s for each term. Then ``sum_{h, i} Pr_P(h) s[h, i] (a[h, i] - P_i)`` is linear in the
rule a and a polynomial in P, and the risk is the largest of these *pieces*. So the master is a
linear program with a row for each piece and point, and the search for peaks meets no kinks. An
atom's ``piece`` is its signs, as the binary digits of a whole number.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from minimax.base.arrays import Exacts, Floats
from minimax.decision.estimation import bayes, upper_bounds
from minimax.decision.estimation.restricted_game import Estimates, as_atoms
from minimax.decision.estimation.space import Space
from minimax.numerics.bernstein.simplex import bernstein
from minimax.numerics.bernstein.simplex.ascent import Atom, on_grid, scattered
from minimax.numerics.bernstein.simplex.branch import Bound
from minimax.numerics.double_oracle import Weighted
from minimax.numerics.linear.highs import FloatProgram
from minimax.numerics.linear.pool import Pool

# These numbers steer the search. None bears on whether a bound is true.
_PATIENCE = 2  # solves after which an unused row leaves
_SCALE = 1e3  # of the program's rows and objective, since its tolerances are absolute
_RARE = 1e-10  # the program cannot see the estimate of counts that never have a larger chance
_SAMPLES = 3000  # random points among which the search for peaks starts...
_PER_GROUP = 3  # ...from the best this many for each estimate
_PASSES = 2  # a peak that leaves its piece climbs again in the piece that it has reached
_SAME_PEAK = 5  # decimals to which two points must agree to be one peak
_BLOCK = 2**21  # entries of an array [point, counts, estimate] that are made at once


class AbsoluteLoss(Estimates):
    def __init__(self, space: Space) -> None:
        upper_bounds.require_terms(space, 400)  # the program is dense, and about as large
        super().__init__(space)
        self.cuts_per_round = self.starts_per_round = 2 * space.group_count
        self._random = np.random.default_rng(0)
        self._basis, _ = space.range.restrict(np.eye(space.size), space.n, self.budget)
        self._pool: Pool[Atom] = Pool(_PATIENCE)

        # The variables are each group's estimate less 1/2, and the worst risk.
        groups = space.group_count
        self._program = FloatProgram(self.budget, simplex_scale_strategy=0)
        self._program.add_columns(np.append(np.zeros(groups), _SCALE), free=True)
        self._program.limit_columns(groups, 0.5)
        # No counts have a chance above their basis polynomial's largest coefficient.
        likeliest = self._basis.max(axis=0)[:, None].repeat(len(space.estimated), axis=1)
        self._rare = space.by_group(likeliest) < _RARE

    def first_points(self) -> list[Atom]:
        """The peaks of the rule that is minimax under square loss, squeezed into the range."""
        space = self.space
        strength = math.sqrt(space.n) + 1 / 2
        guess = (space.counts[:, space.estimated] + strength / self.k) / (space.n + strength)
        if space.range.cuts:
            grid = np.linspace([1, 0], [0, 1], 2 * space.size)
            posterior = np.exp(self.log_likelihoods(grid))
            guess = posterior @ grid[:, 1:] / posterior.sum(axis=1, keepdims=True)
        corners = np.eye(self.k)
        ends = [Atom(_piece(s), tuple(p)) for s, p in zip(self._signs(guess, corners), corners)]
        return ends + [atom for _, atom in self.worst_points(guess, [])]

    def add(self, atoms: list[Atom]) -> None:
        space = self.space
        fresh = self._pool.fresh(atoms)
        for block in self._blocks(len(fresh)):
            points = np.array([atom.point for atom in fresh[block]])
            signs = np.array([self._signs_of(atom.piece) for atom in fresh[block]])
            slopes = space.chances(points)[:, :, None] * signs  # [atom, counts, estimate]
            limits = np.einsum("ahi,ai->a", slopes, points[:, space.estimated] - 0.5)
            rows = space.by_group(slopes.transpose(1, 2, 0)).T
            rows[:, self._rare] = 0
            entries = np.column_stack([rows, -np.ones(len(rows))])
            self._program.add_rows(_SCALE * entries, upper=_SCALE * limits)
        self._pool.add(fresh)

    def master(self, gap: float) -> tuple[Floats, Weighted[Atom], float] | None:
        solution = self._program.solve()
        if solution is None:
            return None
        x, duals = solution
        prior = self._pool.weighted(-duals)
        self._program.delete_rows(self._pool.retire(duals < 0))

        estimates = x[:-1] + 0.5
        if self._rare.any():
            weights, points = as_atoms(prior)
            joint = np.exp(self.log_likelihoods(points)) * weights
            best = bayes.medians(self.space, joint, points[:, self.space.estimated])
            estimates[self._rare] = best[self._rare]
        return estimates[self.space.groups], prior, float(x[-1])

    def coefficients(self, learner: Floats, signs: Floats) -> Floats:
        """A column for each of ``signs[piece, counts, estimate]``."""
        truths = np.eye(self.k)[:, self.space.estimated]  # [vertex, estimate]
        losses = np.einsum("phi,hvi->hvp", signs, learner[:, None] - truths)
        parts = np.tensordot(self._basis, losses, axes=1)
        return bernstein.times_linear(parts, self.k, self.space.n) / self.degree

    def worst_points(self, learner: Floats, starts: list[Atom]) -> Weighted[Atom]:
        given = np.reshape([atom.point for atom in starts], (-1, self.k))
        points = np.vstack([given, self._promising(learner)])
        found: dict[tuple[int, bytes], tuple[float, Atom]] = {}
        climbed: set[int] = set()
        for _ in range(_PASSES):
            points = self._one_for_each_piece(learner, self.space.ordered(points), climbed)
            for block in self._blocks(len(points)):
                signs = self._signs(learner, points[block])
                coefficients = self.coefficients(learner, signs)
                own = np.arange(len(signs))
                points[block] = on_grid(self.climber.climb(coefficients, own, points[block]))
                values = self.climber.values(coefficients, own, points[block])
                for value, piece, point in zip(values.tolist(), map(_piece, signs), points[block]):
                    key = piece, point.round(_SAME_PEAK).tobytes()
                    found[key] = value, Atom(piece, tuple(point.tolist()))
        return sorted(found.values(), reverse=True)

    def bound(
        self, table: Exacts, known_value: Fraction, slack: Fraction, give_up_above: Fraction | None
    ) -> Bound:
        space = self.space
        found = upper_bounds.absolute_bound(
            space, table, known_value=known_value, slack=slack, give_up_above=give_up_above
        )
        if found.peak is None:
            return found
        distribution = space.covered.distribution(found.peak[1])
        signs = np.where(table > np.array(distribution)[space.estimated], 1, -1)
        return replace(found, peak=(_piece(signs), space.range.point(distribution)))

    def _promising(self, learner: Floats) -> Floats:
        """Starts for the search. For a coin, the middle of each gap between two estimates."""
        if self.k == 2:
            kinks = np.unique(np.append(np.clip(learner, 0, 1), [0, 1]))
            rates = np.append((kinks[:-1] + kinks[1:]) / 2, [0, 1])
            return np.column_stack([1 - rates, rates])
        points = self.space.ordered(scattered(self.k, _SAMPLES, self._random))
        points = self._one_for_each_piece(learner, points, set())
        return points[: _PER_GROUP * self.space.group_count]

    def _one_for_each_piece(self, learner: Floats, points: Floats, seen: set[int]) -> Floats:
        """The highest point on each face in each piece that is not `seen`, the highest first."""
        risks = np.empty(len(points))
        pieces: list[int] = []
        for block in self._blocks(len(points)):
            errors = learner - points[block][:, None, self.space.estimated]
            risks[block] = np.einsum("ph,phi->p", self.space.chances(points[block]), abs(errors))
            above = np.hstack([errors.reshape(len(errors), -1), points[block]])
            pieces += map(_piece, above)
        chosen = []
        for place in np.argsort(-risks).tolist():
            if pieces[place] not in seen:
                seen.add(pieces[place])
                chosen.append(place)
        return points[chosen]

    def _signs(self, learner: Floats, points: Floats) -> Floats:
        """``[point, counts, estimate]``: the piece that is the risk at each point."""
        return np.where(learner > points[:, None, self.space.estimated], 1.0, -1.0)

    def _signs_of(self, piece: int) -> Floats:
        groups = self.space.groups
        digits = np.frombuffer(piece.to_bytes(groups.size // 8 + 1, "little"), dtype=np.uint8)
        above = np.unpackbits(digits, count=groups.size, bitorder="little")
        return 2.0 * above.reshape(groups.shape) - 1

    def _blocks(self, points: int) -> Iterator[slice]:
        step = 1 + _BLOCK // (self.space.size * self.k)
        return self.budget.watch(slice(start, start + step) for start in range(0, points, step))


def _piece(signs: Floats) -> int:
    return int.from_bytes(np.packbits(signs > 0, bitorder="little").tobytes(), "little")
