"""A prior's Bayes risk in floats, through the scores of the learner's choices.

The *score* of a sample h and an action a is what that choice adds to the learner's expected loss:

    s[h, a] = sum_z  Pr(the sample is h, and the next draw is z) loss[a, z].

The Bayes learner takes the least score in each *group*, which is a sample and a context. The scores
are a fixed linear map of the prior's chances of the histograms H of N = n + 1 draws. The transposed
map takes a learner to the Bernstein coefficients c[H] of its expected loss.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from minimax.base.arrays import Bools, Floats, Ints
from minimax.base.budget import Budget
from minimax.numerics.bernstein.simplex.ascent import Atom
from minimax.numerics.double_oracle import Weighted
from minimax.statistical.iid.risk import Risk
from minimax.statistical.iid.samples import Samples
from minimax.statistical.iid.variables import Space

_PSEUDO_DRAWS = 0.5  # that the diffuse prior adds to a sample, shared among the outcomes
_ENTRY_WORK = 2e-7  # seconds to set up an entry of the map: see `Budget.spend`
_ENTRY_BYTES = 100  # of an entry, in all the copies that are made on the way


@dataclass(frozen=True)
class Atoms:
    """A prior with finitely many atoms."""

    pieces: Ints  # [atom]: its comparator, as a piece of the `Risk`
    masses: Floats  # [atom, vertex]: its weight times its point
    is_movable: Bools  # [atom]: otherwise it is a *guard*, of which only the weight can change
    chances: Floats  # [atom, H], under its point

    @cached_property
    def weights(self) -> Floats:
        return self.masses.sum(axis=1)

    @cached_property
    def points(self) -> Floats:
        return self.masses / self.weights[:, None]

    @cached_property
    def mixture(self) -> Floats:
        """``[H]``: its chance under the prior."""
        return self.weights @ self.chances

    def only(self, chosen: Bools) -> Atoms:
        """The chosen atoms, with their weights scaled to sum to 1."""
        masses = self.masses[chosen] / self.masses[chosen].sum()
        return Atoms(self.pieces[chosen], masses, self.is_movable[chosen], self.chances[chosen])

    def weighted(self) -> Weighted[Atom]:
        atoms = map(Atom, self.pieces.tolist(), map(tuple, self.points.tolist()))
        return list(zip(self.weights.tolist(), atoms))


class Scores:
    """The map of one game. Scores and *plays*, the learner's chances, are ``[slot, group]``.

    With symmetries a group is an orbit, and its slots hold its variables. A group that has too few
    variables to fill the slots repeats some, which changes no least score.

    Attributes
    ----------
    draws : Samples
        The histograms of N draws.
    matrix : [(slot, group), H]
    shares : [group]
        The share of all samples that lie in it.
    diffuse : [slot, group]
        The scores under a prior that makes all samples equally likely, less each group's least.
    """

    def __init__(self, space: Space, risk: Risk, budget: Budget) -> None:
        self.space, self.risk = space, risk
        entries = space.variable.size * space.table.outcome_count
        budget.require(entries, "weights of scores", _ENTRY_BYTES)
        budget.spend(_ENTRY_WORK * entries)
        self._variables = space.slots()

        self.draws, by_variable = self._map(risk.float_loss, budget)
        self.matrix = by_variable[self._variables.ravel()]
        self._transposed = self.matrix.T.tocsr()

        pairs = self._by_slot(np.ones(space.variable.shape))[0]
        self.shares = pairs / pairs.sum()
        # If every action lost 1 throughout its context, a score would be the chance of its group.
        table = space.table
        ones = np.equal.outer(table.action_context, table.outcome_context).astype(float)
        _, by_variable = self._map(ones, budget)
        self._group_chances = by_variable[self._variables[0]]

        predicted = space.counts + _PSEUDO_DRAWS / risk.k * space.samples.may_follow()
        predicted /= (space.n + _PSEUDO_DRAWS) * len(space.counts)
        diffuse = self._by_slot(predicted @ risk.float_loss.T)
        self.diffuse = diffuse - diffuse.min(axis=0)

    def _map(self, loss: Floats, budget: Budget) -> tuple[Samples, sparse.csr_array]:
        """The histograms H, and ``[variable, H]``: what a play adds to the loss, by H's chance."""
        draws, matrix = self.space.coefficient_matrix(loss, budget)
        return draws, sparse.csr_array(sparse.diags_array(1 / self.space.repeats) @ matrix.T)

    def _by_slot(self, scores: Floats) -> Floats:
        """``[slot, group]``: what each play adds to the loss, by ``scores[histogram, action]``."""
        return (self.space.collect(scores) / self.space.repeats)[self._variables]

    def atoms(self, pieces: Ints, masses: Floats, is_movable: Bools | bool = True) -> Atoms:
        chances = self._chances(pieces, masses)
        return Atoms(pieces, masses, np.broadcast_to(is_movable, len(pieces)), chances)

    def moved(self, atoms: Atoms, masses: Floats) -> Atoms:
        """The atoms with new masses, in which the guards have kept their points."""
        chances, movable = atoms.chances.copy(), atoms.is_movable
        chances[movable] = self._chances(atoms.pieces[movable], masses[movable])
        return replace(atoms, masses=masses, chances=chances)

    def _chances(self, pieces: Ints, masses: Floats) -> Floats:
        points = masses / masses.sum(axis=1, keepdims=True)
        return self.draws.chances(self.risk.float_distributions(pieces, points))

    def of(self, chances: Floats) -> Floats:
        """The scores under a prior that has these ``chances[H]``."""
        return (self.matrix @ chances).reshape(self._variables.shape)

    def group_chances(self, chances: Floats) -> Floats:
        """``[group]``: the chance that the learner's play in each is used."""
        return self._group_chances @ chances

    def coefficients(self, plays: Floats) -> Floats:
        """``[H]``: the Bernstein coefficients of a learner's expected loss."""
        return self._transposed @ plays.ravel()

    def base(self, atoms: Atoms) -> Floats:
        """``[atom, vertex]``: what each mass adds to the mean loss of the atoms' comparators."""
        return atoms.masses * self.risk.float_base[atoms.pieces]

    def risks(self, atoms: Atoms, plays: Floats) -> Floats:
        """``[atom]``: a learner's excess risk at each."""
        least = self.base(atoms).sum(axis=1) / atoms.weights
        return atoms.chances @ self.coefficients(plays) - least

    def bayes(self, atoms: Atoms) -> float:
        """The prior's Bayes risk."""
        least = self.of(atoms.mixture).min(axis=0)
        return float(least.sum() - self.base(atoms).sum())

    def learner(self, plays: Floats) -> Floats:
        """The plays as the variables of the `Space`."""
        return np.bincount(self._variables.ravel(), plays.ravel()) / self.space.repeats
