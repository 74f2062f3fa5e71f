"""The sample game as the double oracle plays it. Values are divided by the table's largest entry.

`SampleGame` is the master, which every game over a `Space` shares. A subclass says where P ranges
and what an action costs: `Faces` and `Points` do so for V^iid.
"""

from __future__ import annotations

import abc
import contextlib
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from minimax.base.arrays import Exacts, Floats, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.core.proof import Prior
from minimax.numerics.bernstein.simplex import bernstein
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.bernstein.simplex.branch import Bound
from minimax.numerics.bernstein.simplex.game import SimplexGame, points_met
from minimax.numerics.bernstein.simplex.tree import Tree
from minimax.numerics.double_oracle import ProvedBound, Stage, Upper, Weighted
from minimax.numerics.integers import ratio
from minimax.numerics.linear import exact_lp
from minimax.numerics.linear.highs import FloatProgram
from minimax.numerics.linear.pool import Pool
from minimax.numerics.rounding import rounded, shares
from minimax.statistical.iid.method_choice import is_too_late, prefers_squares
from minimax.statistical.iid.peaks import Peaks
from minimax.statistical.iid.proof import Cover
from minimax.statistical.iid.risk import Coordinates, Risk, risk_at
from minimax.statistical.iid.scores import Atoms, Scores
from minimax.statistical.iid.squares import maximum_by_squares
from minimax.statistical.iid.tidy import tidied
from minimax.statistical.iid.variables import Cut, Space

_SCALE = 1e3  # HiGHS's tolerances are absolute, so scaling the cuts up gains digits
_NEGLIGIBLE = 1e-15  # scaled up, a smaller entry is below the 1e-12 that HiGHS keeps
_MOST_CAUTION = 0.1  # the largest weight of the average risk in the objective
_IDLE = 6  # solves for which a cut may be slack before it is dropped
_FEW_ENTRIES = 20_000  # a master with fewer is quick as it is, and keeps all of its cuts
_ENTRY_BYTES = 60  # an entry of a cut, in our arrays and in HiGHS's copies
_WEIGHTS = 2**52  # a prior's weights are rounded to multiples of 1 over this, as fine as floats
_ENTRY_WORK = 5e-8  # seconds to make an entry of a cut: see `Budget.spend`
_MOST_EXACT = 10**5  # entries of a master that is solved exactly if floats fail: a few seconds
_TIDY_SHARE = 1 / 4  # of the slack of the upper bound may be lost in making the prior simple
_SPARE_BITS = 10  # an atom is rounded to so many bits below that allowance


class Guarantee(NamedTuple):
    """The evidence for an upper bound."""

    learner: Exacts  # [variable]
    # What bounds its risk: a search, or that as a proof holds it. A list of P needs no covers.
    covers: Tree | tuple[Cover, ...]


class Bracket(NamedTuple):
    """A proved interval for the value."""

    lower: ProvedBound[Prior]
    upper: ProvedBound[Guarantee]

    @property
    def width(self) -> Fraction:
        return self.upper.value - self.lower.value

    def within(self, other: Bracket | None) -> Bracket:
        """The better of each end."""
        if other is None:
            return self
        lower = max(self.lower, other.lower, key=lambda bound: bound.value)
        upper = min(self.upper, other.upper, key=lambda bound: bound.value)
        return Bracket(lower, upper)


SampleStage = Stage[Atom, Floats, Prior, Guarantee]


class FloatCuts(NamedTuple):
    """Many `Cut`s in floats."""

    points: Floats  # [atom, outcome]
    costs: Floats  # [atom, action]
    bases: Floats  # [atom]


class SampleGame(SimplexGame[Floats, Prior, Upper]):
    """The master is a linear program over the `Space`, with one cut for each distribution.

        minimise t   subject to   totals @ x = 1,   cut · x - base <= t for every cut,   x >= 0

    The duals of the cuts are the prior. The optimal learners are many, and a vertex among them is
    reckless away from the cuts. So a little of the `average` cost ``[histogram, action]`` is added
    to the objective, less as the gap closes.
    """

    def __init__(
        self, space: Space, pieces: int, k: int, degree: int, average: Floats, budget: Budget
    ) -> None:
        super().__init__(pieces, k, degree, budget)
        self.space = space
        self._average = space.collect(average / len(average))
        self._pool = Pool[Atom](_IDLE)  # a row has the cost of each variable, and then the base
        self._groups = space.totals.shape[0]  # the program's first rows; the cuts follow

    @cached_property
    def _program(self) -> FloatProgram:
        size = self.space.size
        program = FloatProgram(self.budget, presolve="off")
        program.add_columns(np.zeros(size + 1), free=np.arange(size + 1) == size)
        program.add_rows(sparse.hstack([self.space.totals, np.zeros((self._groups, 1))]), 1, 1)
        return program

    @abc.abstractmethod
    def float_cuts(self, pieces: Ints, points: Floats) -> FloatCuts:
        """The cuts at ``points[atom, vertex]``, over the table's largest entry."""

    @abc.abstractmethod
    def exact_cut(self, piece: int, point: Coordinates) -> Cut:
        """The cut at one point, in the table's units."""

    @abc.abstractmethod
    def coefficients(self, learner: Floats) -> Floats:
        """The learner's payoff, as a column of Bernstein coefficients for each piece."""

    def worst_points(self, learner: Floats, starts: list[Atom]) -> Weighted[Atom]:
        return self.climber.peaks(self.coefficients(learner), starts)

    def add(self, atoms: list[Atom]) -> None:
        atoms = self._pool.fresh(atoms)
        if not atoms:
            return
        entries = (len(self._pool) + len(atoms)) * self.space.size
        self.budget.require(entries, "entries in cuts", _ENTRY_BYTES)
        self.budget.spend(_ENTRY_WORK * len(atoms) * self.space.variable.size)
        cuts = self.float_cuts(*as_arrays(atoms))
        chances = self.space.samples.chances(cuts.points)  # [atom, histogram]
        scores = chances.T[:, None] * cuts.costs.T  # [histogram, action, atom]
        rows = self.space.collect(scores).T  # [atom, variable]
        self._pool.add(atoms, np.column_stack([rows, cuts.bases]))

        scaled = np.where(np.abs(rows) > _NEGLIGIBLE, _SCALE * rows, 0)
        minus_t = -np.ones(len(atoms))
        self._program.add_rows(np.column_stack([scaled, minus_t]), upper=_SCALE * cuts.bases)

    def master(self, gap: float) -> tuple[Floats, Weighted[Atom], float] | None:
        solved = self._solve_in_floats(min(_MOST_CAUTION, gap))
        if solved is None:
            if len(self._pool) * self.space.size > _MOST_EXACT:
                return None
            x, duals, _ = self.exact_game([self.exact_cut(*atom) for atom in self._pool.keys])
            learner, weights = x.astype(float), np.array(duals, dtype=float)
        else:
            learner, weights = solved
        prior = self._pool.weighted(weights)
        mixed = weights @ self._pool.rows
        bayes = self.space.least(mixed[:-1]) - mixed[-1]
        if solved is not None:
            self._retire_idle_cuts()
        return learner, prior, bayes

    def _solve_in_floats(self, caution: float) -> tuple[Floats, Floats] | None:
        """A learner and the weight of each cut, or ``None`` if HiGHS fails on every objective."""
        cautious = np.append(_SCALE * caution * self._average, 1)
        plain = np.append(np.zeros(self.space.size), 1)
        # A large objective gains digits, but in a degenerate game it can blow up the duals.
        for objective in (_SCALE * cautious, cautious, plain):
            self._program.set_cost(objective)
            solution = self._program.solve()
            if solution is None:
                continue
            x, duals = solution
            learner, weights = np.maximum(x[:-1], 0), np.maximum(-duals[self._groups :], 0)
            totals = self.space.totals @ learner
            # HiGHS can call a solution optimal although it has lost a whole distribution.
            if totals.all() and weights.any():
                return learner / totals[self.space.group], weights / weights.sum()
        return None

    def _retire_idle_cuts(self) -> None:
        _, slack_rows = self._program.basis()
        tight = np.logical_not(slack_rows[self._groups :])
        crowded = len(self._pool) * self.space.size >= _FEW_ENTRIES
        dropped = self._pool.retire(tight, drop=crowded)
        self._program.delete_rows(self._groups + dropped)

    def exact_game(self, cuts: Sequence[Cut]) -> tuple[Exacts, list[Fraction], Fraction]:
        """The best learner against these cuts alone, the weight of each, and the value."""
        (*learner, value), duals = exact_lp.optimum(
            self.space.program(cuts, self.budget), self.budget
        )
        return np.array(learner, dtype=object), duals[: len(cuts)], value

    def lower(self, prior: Weighted[Atom]) -> ProvedBound[Prior]:
        weights = rounded([weight for weight, _ in prior], _WEIGHTS)
        cuts = [self.exact_cut(*atom) for _, atom in prior]
        return self.space.lower_bound(weights, cuts, self.budget)


def as_arrays(atoms: Sequence[tuple[int, Coordinates]]) -> tuple[Ints, Floats]:
    """The atoms' pieces, and their points as ``[atom, vertex]`` in floats."""
    pieces = np.array([piece for piece, _ in atoms])
    return pieces, np.array([point for _, point in atoms], dtype=float)


def mean_losses(space: Space) -> Floats:
    """``[histogram, action]``: the posterior risk under the uniform prior over P."""
    loss = ratio(np.array(space.table.loss, dtype=object), space.table.largest)
    posterior_mean = (space.counts + 1) / (space.n + space.table.outcome_count)
    return posterior_mean @ loss.T


class Faces(SampleGame[Guarantee]):
    """P ranges over the whole simplex or, in a realizable game, over each hypothesis's face.

    A proof of an upper bound raises `TooManyCells` if it needs more than `work` coefficients.
    """

    def __init__(self, space: Space, budget: Budget) -> None:
        self.risk = risk = Risk.of(space)
        self.work = self._briefly = math.inf
        self.seeds: list[Atom] = []  # points that an earlier search has found
        self.allowance = 1 / _WEIGHTS  # the Bayes risk that may be lost in making a prior simple
        pieces = len(risk.comparators)
        super().__init__(space, pieces, risk.k, risk.degree, mean_losses(space), budget)

    @cached_property
    def scores(self) -> Scores:
        return Scores(self.space, self.risk, self.budget)

    @cached_property
    def _peaks(self) -> Peaks:
        return Peaks(self.risk.float_base, self.degree, self.budget)

    @contextlib.contextmanager
    def allowing(self, work: float) -> Iterator[None]:
        """Hold each proof to this much work, as well as to its usual limit."""
        self._briefly = work
        try:
            yield
        finally:
            self._briefly = math.inf

    def first_points(self) -> list[Atom]:
        return self.seeds + super().first_points()

    def worst_points(self, learner: Floats, starts: list[Atom]) -> Weighted[Atom]:
        if self.space.table.fits or self.degree == 1:
            return super().worst_points(learner, starts)
        losses = learner[self.space.variable] @ self.risk.float_loss
        expected_loss = bernstein.times_linear(losses, self.k, self.space.n) / self.degree
        return self._peaks.of(expected_loss, starts)

    def float_atoms(self, prior: Weighted[Atom]) -> Atoms:
        pieces, points = as_arrays([atom for _, atom in prior])
        return self.scores.atoms(pieces, np.array([[weight] for weight, _ in prior]) * points)

    def tidied(self, prior: Weighted[Atom]) -> Weighted[Atom]:
        """A simple prior that is as good, within the `allowance`. Its points sum exactly to 1."""
        atoms = tidied(self.scores, self.float_atoms(prior), self.allowance)
        grid = min(_WEIGHTS, 2 ** (_SPARE_BITS + math.ceil(-math.log2(self.allowance))))
        points = shares(atoms.points, grid) / grid
        simple = map(Atom, atoms.pieces.tolist(), map(tuple, points.tolist()))
        return list(zip(atoms.weights.tolist(), simple))

    def lower(self, prior: Weighted[Atom]) -> ProvedBound[Prior]:
        return super().lower(self.tidied(prior))

    def float_cuts(self, pieces: Ints, points: Floats) -> FloatCuts:
        full = self.risk.float_distributions(pieces, points)
        bases = (points * self.risk.float_base[pieces]).sum(axis=1)
        return FloatCuts(full, full @ self.risk.float_loss.T, bases)

    def exact_cut(self, piece: int, point: Coordinates) -> Cut:
        return Cut.of_excess_risk(self.space.table, self.risk.distribution(piece, point))

    def coefficients(self, learner: Floats) -> Floats:
        return self.risk.floats(learner[self.space.variable])

    def upper(
        self, learner: Floats, *, known_value: float, slack: float, give_up_above: float
    ) -> tuple[ProvedBound[Guarantee] | None, Weighted[Atom]]:
        self.allowance = _TIDY_SHARE * min(slack, 1)
        exact = self.space.rounded(learner)
        if self._briefly == math.inf and prefers_squares(self.k, self.space.n, slack):
            bound, (height, peak) = self._upper_by_squares(exact, slack)
            # Squares may leave a gap. If they were slow too, cells would not close it in time.
            if bound.value <= max(known_value, height) + 2 * slack or is_too_late(self.budget):
                return bound, [(height, peak)] if height > known_value else []
        proved, found = self.exact_upper(
            exact, known_value=known_value, slack=slack, give_up_above=give_up_above
        )
        return proved, points_met(found)

    def _upper_by_squares(
        self, learner: Exacts, slack: float
    ) -> tuple[ProvedBound[Guarantee], tuple[float, Atom]]:
        """A bound that may have more slack than was asked for, and the worst point that it met."""
        polynomials = self.risk.exact(learner[self.space.variable], self.budget)
        unit = Fraction(self.space.table.largest)
        peak, height, upper, squares = maximum_by_squares(
            polynomials, unit, Fraction(slack), self.budget
        )
        covers = tuple(Cover(f, (None,), own) for f, own in zip(self.risk.comparators, squares))
        worst = Atom(peak[0], tuple(map(float, peak[1])))
        return ProvedBound(upper, Guarantee(learner, covers)), (float(height), worst)

    def exact_upper(
        self,
        learner: Exacts,
        *,
        known_value: float | Fraction,
        slack: float | Fraction,
        give_up_above: float | Fraction,
    ) -> tuple[ProvedBound[Guarantee] | None, Bound]:
        """The `upper` bound for a learner that is exact already, with the search that gave it."""
        polynomials = self.risk.exact(learner[self.space.variable], self.budget)
        found = polynomials.bound(
            self.budget,
            known_value=known_value,
            slack=slack,
            give_up_above=give_up_above,
            work=min(self.work, self._briefly),
        )
        if found.upper is None:
            return None, found
        return ProvedBound(found.upper, Guarantee(learner, found.tree)), found


class Points(SampleGame[Guarantee]):
    """P is one of a list. Each is a piece with a single vertex."""

    def __init__(self, space: Space, distributions: Sequence[Distribution], budget: Budget) -> None:
        table = space.table
        self.cuts = [Cut.of_excess_risk(table, point) for point in budget.watch(distributions)]
        budget.require(len(distributions) * len(space.counts), "chances", _ENTRY_BYTES)
        costs = [[cost / table.largest for cost in cut.costs] for cut in budget.watch(self.cuts)]
        self._floats = FloatCuts(
            points=np.array(distributions, dtype=float),
            costs=np.array(costs, dtype=float),
            bases=np.array([cut.base / table.largest for cut in self.cuts], dtype=float),
        )
        self._chances = space.samples.chances(self._floats.points)  # [distribution, histogram]
        average = self._chances.T @ self._floats.costs * len(space.counts) / len(distributions)
        super().__init__(space, len(distributions), 1, 1, average, budget)

    def float_cuts(self, pieces: Ints, points: Floats) -> FloatCuts:
        return FloatCuts(*(part[pieces] for part in self._floats))

    def exact_cut(self, piece: int, point: Coordinates) -> Cut:
        return self.cuts[piece]

    def coefficients(self, learner: Floats) -> Floats:
        plays = self._chances @ learner[self.space.variable]  # [distribution, action]
        risks = (plays * self._floats.costs).sum(axis=1) - self._floats.bases
        return risks[None]

    def upper(
        self, learner: Floats, *, known_value: float, slack: float, give_up_above: float
    ) -> tuple[ProvedBound[Guarantee], Weighted[Atom]]:
        table, n = self.space.table, self.space.n
        exact = self.space.rounded(learner)
        plays = exact[self.space.variable]
        worst = max(risk_at(table, n, plays, cut.point, self.budget) for cut in self.cuts)
        worst /= table.largest
        return ProvedBound(worst, Guarantee(exact, ())), []
