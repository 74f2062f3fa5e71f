"""The stochastic game as the double oracle plays it: distributions against Bayes responses.

The master is a matrix game. It has a column for each response and a row for each distribution:

    minimise v   subject to   sum(x) = 1,   and   payoffs[P] · x <= v  for each P.

Responses and priors are averaged over the symmetries, so the search needs only one simplex of each
orbit. The proofs use no symmetry: they take every simplex, and every image of each atom.
"""

from __future__ import annotations

import functools
import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Bools, Floats, Ints
from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.core.proof import Prior, symmetrised
from minimax.core.table import Table, dot
from minimax.numerics import histograms as hist
from minimax.numerics.bernstein.simplex import branch
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.bernstein.simplex.game import SimplexGame, points_met
from minimax.numerics.double_oracle import ProvedBound, Weighted
from minimax.numerics.integers import over_common, ratio
from minimax.numerics.linear import exact_lp
from minimax.numerics.linear.highs import FloatProgram
from minimax.numerics.linear.pool import Pool
from minimax.numerics.rounding import rounded, shares
from minimax.numerics.symmetry import Matcher, orbits
from minimax.online.stochastic.counts import UNDERFLOW, Counts, Plays
from minimax.online.stochastic.forms import Forms
from minimax.online.stochastic.huge_rows import cut_down
from minimax.online.stochastic.simplices import triangulate
from minimax.statistical.iid.peaks import Peaks

GRID = 2**44  # plays and atoms are multiples of 1 / GRID: exact floats, finer than any tol
_PRIOR_GRID = 2**52  # the denominator of the prior's weights
_DEAREST = 2**40  # the most that a barred action is taken to cost. It enlarges underflow as much.
# The checker rounds X up by less than 2^-160 at each of at most 2^27 states and 2^20 actions, and a
# unit of X adds at most 3 to the regret per round. Its rounding of cells is finer still. The
# lower bound's allowance for underflow is far above the 2^-100 by which the checker's falls short.
_CHECKER_ROUNDING = Fraction(1, 2**100)

# These numbers steer the search. None bears on whether a bound is true.
_SCALE = 1e3  # HiGHS's tolerances are absolute, so scaling the payoffs up gains digits
_IDLE_ROWS = 40  # solves for which a distribution may be unused
_IDLE_COLUMNS = 200  # and a response, which costs far more to find again
_FIRST_PRIOR = 20  # atoms in the prior that the first response answers
_STEADINESS = 0.7  # the best prior's share in the next one, which nearly halves the rounds
_LIGHT = 1e-4  # atoms of less weight are dropped from a prior, while that does no harm
_NEGLIGIBLE = 1e-13  # responses of less weight are the master's noise
_BLOCK = 4096  # states whose likelihoods are multiplied at once, so that they stay in the cache

# The work of a step, in seconds, fitted to random tables: see `Budget.spend`.
_PRODUCT_WORK = 1e-9  # for one term of a product of matrices
_PAYOFF_WORK = 3e-5  # for one response's entries in the master


class Bounded(NamedTuple):
    """The evidence for an upper bound."""

    states: Ints  # [entry, form]: the counts at which the learner does not take the first actions
    plays: Ints  # [entry, action]: its chances there, times GRID
    tree: branch.Tree


class Responses(SimplexGame[Floats, Prior, Bounded]):
    """Values are regret per round. A learner is a vector of weights on the responses so far."""

    def __init__(self, table: Table, n: int, budget: Budget) -> None:
        self.table = table
        self.counts = counts = Counts(cut_down(table, n, budget), n, budget)
        self.unit = table.unit * counts.table.largest  # of the values, in the user's terms
        # The actions that are never taken, since their losses were cut down.
        self.barred = [a for a, row in enumerate(table.loss) if row != counts.table.loss[a]]
        self._forms = Forms(table)  # the check finds the projection from the true losses
        self.simplices = simplices = triangulate(self._forms, budget)
        k = len(simplices[0])
        comparators = len(counts.reference)
        counts.require_floats(k)
        # Each coefficient is kept for a few hundred responses, and has its rows in the splits.
        coefficients = hist.count(k, n) * len(simplices) * comparators
        budget.require(coefficients, "polynomial coefficients", 2000 + 50 * k * n)

        self.symmetries = Matcher(table, budget).generators()
        self._searched = self._one_of_each_orbit()
        super().__init__(len(self._searched) * comparators, k, n, budget)
        self._orbit = self._orbits_of_states()  # [action, state]
        self._orbit_size = np.bincount(self._orbit.ravel())

        self._learners: list[Plays] = []  # every response so far
        self._polynomials: list[Floats] = []  # and its regret, as [coefficient, piece]
        self._columns: Pool[int] = Pool(_IDLE_COLUMNS)  # the responses in the master
        self._atoms: Pool[Atom] = Pool(_IDLE_ROWS)  # each with the chance of each histogram
        self._likelihoods: dict[Atom, Floats] = {}  # those of the last prior's atoms
        self._prior: Weighted[Atom] = []  # the best so far
        self._value = -math.inf  # its Bayes value
        self.seeds: list[Atom] = []  # points that an earlier search has found
        self._improved = False  # whether that was the last one tried

        # Column 0 is v, and row 0 makes the weights sum to 1.
        self._program = FloatProgram(budget, presolve="off")
        self._program.add_columns(np.ones(1), free=True)
        self._program.add_rows(np.zeros((1, 1)), 1, 1)

    def _one_of_each_orbit(self) -> list[Indices]:
        """The first simplex of each orbit, under the symmetries that keep the triangulation."""
        budget, forms = self.counts.budget, self._forms
        first: dict[Indices, int] = {}
        # A vertex is the first outcome that has its projection.
        vertex = [first.setdefault(forms.projection(z), z) for z in budget.watch(forms.sets[0])]
        number = {simplex: i for i, simplex in enumerate(self.simplices)}
        permutations = []
        for symmetry in budget.watch(self.symmetries):
            moved = [vertex[z] for z in symmetry.outcomes]
            images = [tuple(sorted(moved[z] for z in simplex)) for simplex in self.simplices]
            if all(image in number for image in images):
                permutations.append([number[image] for image in images])
        _, firsts = np.unique(orbits(len(number), permutations), return_index=True)
        return [self.simplices[i] for i in firsts]

    def _orbits_of_states(self) -> Ints:
        counts = self.counts
        shape = len(counts.loss), len(counts.counts)
        permutations = []
        for symmetry in self.budget.watch(self.symmetries):
            states = hist.permuted(counts.counts, counts.forms.renamed(symmetry.outcomes))
            actions = np.array(symmetry.actions)
            permutations.append((actions[:, None] * len(states) + states).ravel())
        return orbits(math.prod(shape), permutations).reshape(shape)

    def _averaged(self, values: Floats, states: slice = slice(None)) -> Floats:
        """``values[action, state]``, with each replaced by the mean over its orbit."""
        if not self.symmetries:
            return values
        orbit = self._orbit[:, states]
        sums = np.bincount(orbit.ravel(), values.ravel())
        return sums[orbit] / self._orbit_size[orbit]

    def _distribution(self, atom: Atom) -> Floats:
        simplex = self._searched[atom.piece // len(self.counts.reference)]
        point = np.zeros(self.counts.table.outcome_count)
        point[list(simplex)] = atom.point
        return point

    def first_points(self) -> list[Atom]:
        return self.seeds + super().first_points()

    def worst_points(self, learner: Floats, starts: list[Atom]) -> Weighted[Atom]:
        if len(self._searched) > 1 or min(self.k, self.degree) == 1:
            return self.climber.peaks(self.coefficients(learner), starts)
        # On one simplex, the comparators share the polynomial of the learner's expected loss.
        first = hist.histograms(self.k, self.degree) @ self._peaks.base[0] / self.degree
        return self._peaks.of(self.coefficients(learner)[:, 0] + first, starts)

    @functools.cached_property
    def _peaks(self) -> Peaks:
        return Peaks(self.counts.float_reference[:, self._searched[0]], self.degree, self.budget)

    def add(self, atoms: list[Atom]) -> None:
        atoms = self._atoms.fresh(atoms)
        if not atoms:
            return
        if not self._prior:
            first = atoms[:_FIRST_PRIOR]
            self._respond([(1 / len(first), atom) for atom in first])
        chances = hist.probabilities(np.array([atom.point for atom in atoms]), self.degree)
        self._program.add_rows(self._rows(atoms, chances), upper=0)
        self._atoms.add(atoms, chances)

    def _rows(self, atoms: list[Atom], chances: Floats) -> Floats:
        """The master's row for each atom: -1 for v, and then each response's payoff."""
        columns = [-np.ones(len(atoms))]
        for response in self._columns.keys:
            columns.append(self._payoffs(response, atoms, chances))
        return np.column_stack(columns)

    def _payoffs(self, response: int, atoms: list[Atom], chances: Floats) -> Floats:
        """The master's entries for one response, given ``chances[atom, histogram]``."""
        if not atoms:
            return np.zeros(0)
        self.budget.spend(_PAYOFF_WORK + _PRODUCT_WORK * chances.size * (1 + self.pieces / 4))
        regrets = chances @ self._polynomials[response]  # [atom, piece]
        pieces = [atom.piece for atom in atoms]
        return _SCALE * regrets[np.arange(len(atoms)), pieces]

    def _respond(self, prior: Weighted[Atom]) -> None:
        """Add the Bayes response to a prior as a column of the master."""
        counts = self.counts
        # [atom, outcome]: the chance of drawing that atom, and then that outcome.
        joint = np.array([weight * self._distribution(atom) for weight, atom in prior])
        scores = self._averaged(self._scores(prior, joint))
        scores[self.barred] = np.inf
        loss, choices = counts.respond(scores)
        best = (joint @ counts.float_reference.T).min(axis=1).sum()
        value = loss / counts.n - best
        self._improved = value > self._value
        if self._improved:
            self._prior, self._value = prior, value
        self._add_column(counts.pure(choices))

    def adopt(self, rounds: list[Floats]) -> Floats:
        """Add any learner as a column, given each round's ``[action, state]``, and return it."""
        self._add_column(rounds.__getitem__)
        return np.eye(1, len(self._learners), len(self._learners) - 1)[0]

    def _add_column(self, plays: Plays) -> None:
        counts, response = self.counts, len(self._learners)
        total = self._averaged(counts.total(plays))
        self._learners.append(plays)
        self._polynomials.append(counts.regrets(total, self._searched) / counts.n)
        payoffs = self._payoffs(response, self._atoms.keys, self._atoms.rows)
        self._program.add_columns(np.zeros(1), entries=np.append(1.0, payoffs)[None])
        self._columns.add([response])

    def _scores(self, prior: Weighted[Atom], joint: Floats) -> Floats:
        """``[action, state]``, as `Counts.respond` takes them."""
        counts = self.counts
        self.budget.require(len(prior) * len(counts.counts), "likelihoods", 8)
        known = self._likelihoods
        self._likelihoods = {}
        for _, atom in prior:
            if atom in known:
                self._likelihoods[atom] = known.pop(atom)
            else:
                self._likelihoods[atom] = counts.likelihood(self._distribution(atom))

        self.budget.spend(_PRODUCT_WORK * len(prior) * len(counts.counts) * len(counts.loss))
        risks = counts.float_loss @ joint.T  # [action, atom]
        scores = np.zeros((len(counts.loss), len(counts.counts)))
        for start in self.budget.watch(range(0, len(counts.counts), _BLOCK)):
            block = slice(start, start + _BLOCK)
            scores[:, block] = risks @ np.array([row[block] for row in self._likelihoods.values()])
        return scores

    def master(self, gap: float) -> tuple[Floats, Weighted[Atom], float]:
        solution = self._program.solve()
        primal, dual = solution or self._solve_exactly()
        weights = np.maximum(primal[1:], 0)
        duals = np.maximum(-dual[1:], 0)
        learner = np.zeros(len(self._learners))
        learner[self._columns.keys] = weights / weights.sum()
        prior = self._steadied(self._atoms.weighted(duals), gap)
        if solution:  # otherwise HiGHS has no basis to go by
            self._prune(weights > 0, duals > 0)
        self._respond(prior)
        return learner, self._prior, self._value

    def _solve_exactly(self) -> tuple[Floats, Floats]:
        """What HiGHS should have returned, by exact pivots."""
        payoffs = self._rows(self._atoms.keys, self._atoms.rows)
        size = payoffs.shape[1]
        program = exact_lp.ExactProgram(size, cost={0: 1}, free=frozenset({0}))
        program.add(dict.fromkeys(range(1, size), 1), 1, equal=True)
        for row in self.budget.watch(payoffs):
            # Its rows are lower bounds, so they and their duals have the opposite sign.
            program.add({j: -Fraction(entry) for j, entry in enumerate(row.tolist())}, 0)
        primal, dual = exact_lp.optimum(program, self.budget)
        return np.array(primal, dtype=float), -np.array(dual, dtype=float)

    def _steadied(self, prior: Weighted[Atom], gap: float) -> Weighted[Atom]:
        """The master's prior, moved towards the best one so far."""
        mixed = {atom: _STEADINESS * weight for weight, atom in self._prior}
        for weight, atom in prior:
            mixed[atom] = mixed.get(atom, 0) + (1 - _STEADINESS) * weight
        lightest = min(_LIGHT, gap) if self._improved else 0
        kept = {atom: weight for atom, weight in mixed.items() if weight > lightest}
        total = sum(kept.values())
        return [(weight / total, atom) for atom, weight in kept.items()]

    def _prune(self, played: Bools, drawn: Bools) -> None:
        """Drop the idle columns and rows, but none that the basis needs for a warm start."""
        basic_columns, basic_slacks = self._program.basis()
        tight_rows = ~np.array(basic_slacks[1:])
        self._program.delete_columns(1 + self._columns.retire(played | basic_columns[1:]))
        self._program.delete_rows(1 + self._atoms.retire(drawn | tight_rows))

    def blend(self, first: Floats, second: Floats) -> Floats:
        # The second is the older, and has no weight on the responses found since.
        return (first + np.pad(second, (0, len(first) - len(second)))) / 2

    def coefficients(self, learner: Floats) -> Floats:
        total = np.zeros_like(self._polynomials[0])
        self.budget.spend(2 * _PRODUCT_WORK * np.count_nonzero(learner) * total.size)
        for response in np.flatnonzero(learner):
            total += learner[response] * self._polynomials[response]
        return total

    def lower(self, prior: Weighted[Atom]) -> ProvedBound[Prior]:
        counts = self.counts
        weights = rounded([weight for weight, _ in prior], _PRIOR_GRID)
        atoms = []
        for weight, (_, atom) in zip(weights, prior):
            if weight:
                atoms.append((weight, rounded(self._distribution(atom), GRID)))
        exact = symmetrised(tuple(atoms), self.symmetries)

        # A barred action has its true losses here, or less where floats could not hold those.
        largest, shift = counts.table.largest, np.array(counts.forms.shift, dtype=object)
        losses = counts.loss.copy()
        for action in self.barred:
            _, outcomes = self.table.contexts[self.table.action_context[action]]
            true = np.array(self.table.loss[action], dtype=object) + shift
            losses[action, outcomes] = np.minimum(true, _DEAREST * largest)[outcomes]
        float_loss = ratio(losses, largest)

        scores = np.zeros((len(counts.loss), len(counts.counts)))
        best = Fraction(0)  # the mean risk of the best comparator
        for weight, point in exact:
            floats = np.array(point, dtype=float)
            risks = float(weight) * (float_loss @ floats)
            scores += risks[:, None] * counts.likelihood(floats)
            whole, common = over_common(point)
            best += weight * (self.table.best(whole) + dot(whole, shift)) / common
        computed, _ = counts.respond(scores)
        loss = Fraction(computed) * (1 - counts.rounding(len(exact))) - _DEAREST * UNDERFLOW
        return ProvedBound(loss / counts.n - best / largest, exact)

    def upper(
        self, learner: Floats, *, known_value: float, slack: float, give_up_above: float
    ) -> tuple[ProvedBound[Bounded] | None, Weighted[Atom]]:
        def search(regrets: Floats) -> branch.Bound:
            return branch.bound(
                regrets,
                self.k,
                self.degree,
                self.budget,
                known_value=known_value,
                slack=slack,
                give_up_above=give_up_above,
            )

        counts = self.counts
        plays = self._plays(learner)
        total = counts.total(lambda t: plays[t] / GRID)
        found = search(counts.regrets(total, self.simplices) / counts.n)
        if found.upper is None:  # look for the same peak among the pieces that the master knows
            return None, points_met(search(self.coefficients(learner)))

        # A coefficient is the difference of two losses of at most 3 a round. The comparator's is
        # one short sum, so each has a relative error below r = counts.rounding(). Subtracting
        # them and dividing by n are two more roundings of a number of size 3, less than 2 r.
        error = 8 * counts.rounding() + UNDERFLOW + _CHECKER_ROUNDING
        states, chances = self._entries(plays)
        proved = ProvedBound(found.upper + error, Bounded(states, chances, found.tree))
        return proved, []  # its pieces are not the master's

    def always(self, actions: list[int]) -> Bounded:
        """The learner that always takes these actions, one in each context, with no branching."""
        plays = []
        for layer in self.counts.layers:
            plays.append(np.zeros((len(self.table.loss), layer.stop - layer.start), dtype=np.int64))
            plays[-1][actions] = GRID
        pieces = len(self.simplices) * len(self.table.reference)
        return Bounded(*self._entries(plays), branch.Tree(pieces, self.k))

    def _plays(self, learner: Floats) -> list[Ints]:
        """The mixture as one learner: each round's ``[action, state]`` in proportion to its X."""
        counts = self.counts
        flows = [np.zeros((len(counts.loss), layer.stop - layer.start)) for layer in counts.layers]
        for response in np.flatnonzero(learner > _NEGLIGIBLE):
            own = counts.flows(self._learners[response])
            for mixed, flow in zip(flows, own):
                mixed += learner[response] * flow
        plays = []
        for layer, mixed in self.budget.watch(zip(counts.layers, flows)):
            flow = self._averaged(mixed, layer)
            play = np.zeros(flow.shape, dtype=np.int64)
            for actions, _ in counts.table.contexts:
                play[actions] = shares(flow[actions].T, GRID).T
            plays.append(play)
        return plays

    def _entries(self, plays: list[Ints]) -> tuple[Ints, Ints]:
        """The states at which the learner may take another action than the first, and its plays."""
        counts = self.counts
        first_actions = [actions[0] for actions, _ in counts.table.contexts]
        states = []
        chances = []
        for t, play in enumerate(self.budget.watch(plays)):
            listed = (play[first_actions] < GRID).any(axis=0)
            seen = counts.counts[counts.layers[t]][listed]
            seen[:, 0] -= counts.n - 1 - t  # form 0 also stood for the rounds still to come
            states.append(seen)
            chances.append(play.T[listed])
        return np.vstack(states), np.vstack(chances)
