"""The double oracle, for every game in which nature picks a distribution P from a continuum.

A *master* solves the game against finitely many distributions, which gives a learner and a prior.
A local search finds the distributions that are worst for that learner, and they join the master.
Nothing in that loop is a bound. Each time the gap has fallen far enough, the game proves a lower
bound from the best prior and an upper bound from the best learner. The upper bound's branch and
bound also finds any peak that the search missed, and the loop then goes on with it.
"""

from __future__ import annotations

import abc
import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar, cast

import numpy as np

from minimax.base.arrays import Array
from minimax.base.budget import Budget
from minimax.numerics.bernstein.simplex.ascent import Atom, Climber, Term, on_grid, scattered
from minimax.numerics.bernstein.simplex.branch import Bound

Weighted = list[tuple[float, Atom]]

Evidence = TypeVar("Evidence", covariant=True)
Learner = TypeVar("Learner")  # a learner in floats, as the master gives it
Lower = TypeVar("Lower")  # the evidence for a lower bound
Upper = TypeVar("Upper")  # the evidence for an upper bound

# These numbers steer the search, for losses of size 1. None bears on whether a bound is true.
FINEST = 2e-12  # the least width that is asked of floats: about 10^4 of their roundings
_FIRST_GOAL = 1e-3  # an early proof is cheap, and shows up a peak that the local search misses
_LEAP = 1000  # each goal is this much finer than the last, so that few proofs are made
_RETRY = 3  # a proof that was too wide is tried again with a goal this much finer...
_OVERSHOOT = 20  # ...until the goal is this much finer than the width, when rounding is to blame
_PATIENCE = 60  # rounds without progress, after which floats are taken to be exhausted
_PROGRESS = 0.9  # progress is a gap that has fallen to this share of what it was

# A proved interval is about as wide as the highest payoff found above the lower bound, plus the
# slack of the branch and bound. These shares of the goal leave a little room for rounding.
_GAP_SHARE = 1 / 3  # the gap in floats at which a proof is tried
_CEILING_SHARE = 1 / 2  # a payoff this far above the lower bound ends the attempt
_SLACK_SHARE = 0.45

# How many distributions are passed around. More make each round slower, and the rounds fewer.
_FIRST_ATOMS = 20  # in the first master
_FROM_PRIOR = 60  # of the prior's heaviest atoms, as starts of the local search
_REMEMBERED = 40  # of the best learner's peaks, as further starts
_FROM_SEARCH = 30  # of a learner's peaks, as new cuts
_FROM_PROOF = 20  # of the peaks that are found after a proof, as new cuts
_WORTHWHILE = 1 / 100  # the share of the gap by which a new cut must beat the lower bound


@dataclass(frozen=True)
class ProvedBound(Generic[Evidence]):
    """A proved bound, with what its proof needs."""

    value: Fraction
    evidence: Evidence


@dataclass(frozen=True)
class Stage(Generic[Learner, Lower, Upper]):
    """The best bounds proved so far, and the best strategies in floats."""

    lower: ProvedBound[Lower]
    upper: ProvedBound[Upper]
    learner: Learner
    prior: Weighted


class RestrictedGame(abc.ABC, Generic[Learner, Lower, Upper]):
    """A game as the double oracle sees it, scaled so that losses are of size 1.

    P ranges over `pieces` simplices with k vertices each, and on each of them a learner's payoff is
    a polynomial of the given degree, plus the `Climber`'s term if there is one.
    """

    # A game whose prior needs many atoms raises these two.
    starts_per_round = _FROM_PRIOR
    cuts_per_round = _FROM_SEARCH

    def __init__(
        self,
        pieces: int,
        k: int,
        degree: int,
        budget: Budget,
        term: Term | None = None,
    ) -> None:
        self.pieces = pieces
        self.k = k
        self.degree = degree
        self.budget = budget
        self.climber = Climber(k, degree, term, budget)

    @abc.abstractmethod
    def add(self, atoms: list[Atom]) -> None:
        """Let the master's adversary use these distributions."""

    @abc.abstractmethod
    def master(self, gap: float) -> tuple[Learner, Weighted, float] | None:
        """A learner, a prior, and its Bayes value in floats. ``None`` if the solver failed."""

    @abc.abstractmethod
    def coefficients(self, learner: Learner) -> Array:
        """The learner's payoff, as a column of Bernstein coefficients for each piece."""

    @abc.abstractmethod
    def lower(self, prior: Weighted) -> ProvedBound[Lower]:
        """Prove the prior's Bayes value."""

    @abc.abstractmethod
    def upper(
        self, learner: Learner, *, floor: float, slack: float, ceiling: float
    ) -> tuple[ProvedBound[Upper] | None, Bound]:
        """Prove the learner's worst case. The keywords are those of `branch.bound`."""

    def blend(self, first: Learner, second: Learner) -> Learner:
        """A learner at least as good as the even mixture of two. For arrays, that is their mean."""
        return cast(Learner, (np.asarray(first) + np.asarray(second)) / 2)

    def peaks(self, learner: Learner, starts: list[Atom]) -> Weighted:
        """Distributions that are bad for the learner, with its payoff at each, the worst first."""
        return self.climber.peaks(self.coefficients(learner), starts)

    def first_atoms(self) -> list[Atom]:
        """The vertices of some pieces, and a few points inside them."""
        random = np.random.default_rng(0)
        pieces = random.permutation(self.pieces)[:_FIRST_ATOMS].tolist()
        each = max(2, _FIRST_ATOMS // len(pieces))
        atoms = []
        for piece in pieces:
            for point in scattered(self.k, each, random).tolist():
                atoms.append(Atom(piece, tuple(point)))
        return atoms


def double_oracle(
    arena: RestrictedGame[Learner, Lower, Upper], width: float | Fraction
) -> Iterator[Stage[Learner, Lower, Upper]]:
    """Ever narrower proved intervals, down to `width` or until floats are exhausted.

    There are none if the very first master fails.
    """
    width = float(max(width, FINEST))
    search = _Search(arena)
    goal = max(width, _FIRST_GOAL)  # the width that the next proof aims for
    lower: ProvedBound[Lower] | None = None
    upper: ProvedBound[Upper] | None = None
    while True:
        stalled = not search.close(_GAP_SHARE * goal, width)
        learner = search.learner
        if learner is None:
            return
        if stalled:  # prove whatever has been reached
            goal = max(goal, search.gap / _GAP_SHARE)
            ceiling = math.inf
        else:
            ceiling = search.low + _CEILING_SHARE * goal
        floor = max(search.high, search.low)
        proved, found = arena.upper(
            learner, floor=floor, slack=_SLACK_SHARE * goal, ceiling=ceiling
        )
        search.notice(learner, found)
        if proved is None:
            if stalled:
                return
            continue

        attained = arena.lower(search.prior)
        if lower is None or attained.value > lower.value:
            lower = attained
        if upper is None or proved.value < upper.value:
            upper = proved
        yield Stage(lower, upper, learner, search.prior)

        reached = upper.value - lower.value
        if reached <= width or stalled or goal < width / _OVERSHOOT:
            return
        goal = _next_goal(goal, float(reached), width)


def _next_goal(goal: float, reached: float, width: float) -> float:
    """What to aim for after a proof that aimed for `goal`, and `reached` more than `width`."""
    if goal <= width:
        return goal / _RETRY
    leap = min(goal, reached) / _LEAP
    if leap < _RETRY * width:  # so near the end that a proof on the way would be wasted
        return width
    return leap


class _Search(Generic[Learner]):
    """The loop in floats. The best prior and the best learner may come from different rounds."""

    def __init__(self, arena: RestrictedGame[Learner, Any, Any]) -> None:
        self.arena = arena
        self.prior: Weighted = []
        self.low = -math.inf  # the prior's Bayes value
        self.learner: Learner | None = None
        self.high = math.inf  # the learner's highest known payoff
        self._tops: list[Atom] = []  # the learner's highest peaks
        self._idle = 0  # rounds since the last progress
        self._mark = math.inf  # the gap at that time
        arena.add(arena.first_atoms())

    @property
    def gap(self) -> float:
        return self.high - self.low

    def close(self, goal: float, width: float) -> bool:
        """Go on until the gap is at most `goal`. False if progress stopped first."""
        last_gap = _GAP_SHARE * min(width, 0.5)
        while self.gap > goal:
            # The progress bar counts digits.
            self.arena.budget.check(math.log(min(1.0, self.gap)) / math.log(last_gap))
            self._idle += 1
            if self._idle > _PATIENCE or not self._round():
                return False
            if self.gap < _PROGRESS * self._mark:
                self._idle = 0
                self._mark = self.gap
        return True

    def notice(self, learner: Learner, found: Bound) -> None:
        """Take in the point, if any, that a proof found to be worse than those known."""
        if found.peak is None:
            return
        piece, vertex = found.peak
        point = on_grid(np.array([vertex], dtype=float))[0]
        missed = Atom(piece, tuple(point.tolist()))
        peaks = self.arena.peaks(learner, [missed, *self._tops])
        self.high = max(self.high, peaks[0][0])
        self._tops = [atom for _, atom in peaks[:_REMEMBERED]]
        cuts = [atom for value, atom in peaks[:_FROM_PROOF] if value > self.low]
        self.arena.add([missed, *cuts])
        if self.gap > 2 * self._mark:  # the old gap was an illusion, so measure from the new one
            self._mark = min(1.0, self.gap)
        self.high = max(self.high, float(found.value))

    def _round(self) -> bool:
        """Solve the master, and give it the distributions that its learner does worst against."""
        solved = self.arena.master(min(1.0, self.gap))
        if solved is None:
            return False
        learner, prior, value = solved
        if value > self.low:
            self.low = value
            self.prior = prior

        by_weight = sorted(prior, reverse=True)
        heaviest = [atom for _, atom in by_weight[: self.arena.starts_per_round]]
        starts = list(dict.fromkeys(heaviest + self._tops))
        candidates = [learner]
        if self.learner is not None:  # the master's learners swing, and their mean swings less
            candidates.insert(0, self.arena.blend(learner, self.learner))
        cuts = []
        for candidate in candidates:
            cuts += self._try(candidate, starts)
        self.arena.add(list(dict.fromkeys(cuts)))
        return True

    def _try(self, learner: Learner, starts: list[Atom]) -> list[Atom]:
        """Keep this learner if it is the best so far, and return at least one of its peaks."""
        peaks = self.arena.peaks(learner, starts)
        highest, worst = peaks[0]
        threshold = self.low + _WORTHWHILE * min(self.gap, 1)
        if highest < self.high:
            self.high = highest
            self.learner = learner
            self._tops = [atom for _, atom in peaks[:_REMEMBERED]]
        offered = peaks[: self.arena.cuts_per_round]
        return [atom for value, atom in offered if value > threshold] or [worst]
