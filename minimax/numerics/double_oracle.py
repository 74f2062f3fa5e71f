"""The double oracle, for every game in which nature picks a point from a continuum.

A *master* solves the game against finitely many points, which gives a learner and a prior.
A local search finds the points that are worst for that learner, and they join the master.
Nothing in that loop is a bound. Each time the gap has fallen far enough, the game proves a lower
bound from the best prior and an upper bound from the best learner. The upper bound's branch and
bound also finds any peak that the search missed, and the loop then goes on with it.

A slow search also pauses to prove what it has, so that a job which is cut short has an interval.
"""

from __future__ import annotations

import abc
import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, Literal, TypeVar, cast

import numpy as np

from minimax.base.budget import AMPLE_WORK, MOST_WORK, Budget

Point = TypeVar("Point", bound=Hashable)  # nature's choice, such as a distribution
Weighted = list[tuple[float, Point]]  # each point after its weight, or after its payoff

Evidence = TypeVar("Evidence", covariant=True)
Learner = TypeVar("Learner")  # a learner in floats, as the master gives it
Lower = TypeVar("Lower")  # the evidence for a lower bound
Upper = TypeVar("Upper")  # the evidence for an upper bound
Ending = Literal["closed", "paused", "stalled"]  # of a stretch of the search

# These numbers steer the search, for losses of size 1. None bears on whether a bound is true.
FINEST = 2e-12  # the least width that is asked of floats: about 10^4 of their roundings
_FIRST_GOAL = 1e-3  # an early proof is cheap, and shows up a peak that the local search misses
_LEAP = 1000  # each goal is this much finer than the last, so that few proofs are made
_RETRY = 3  # a proof that was too wide is tried again with a goal this much finer...
_OVERSHOOT = 20  # ...until the goal is this much finer than the width, when rounding is to blame
_PATIENCE = 60  # rounds without progress, after which floats are taken to be exhausted
_PROGRESS = 0.9  # progress is a gap that has fallen to this share of what it was

# Work is counted as `Budget.spend` counts it.
_FIRST_PAUSE = 2.0  # the work after which the search stops to prove what it has...
_PAUSE_GROWTH = 2  # ...and again whenever the work has doubled, so that few such proofs are made
_FAIR = 1e-3  # of the value: the width at which a default call may stop short of its aim
_FAIR_SHARE = 0.9  # of that width is aimed for, to be sure of it
_DOUBT = 2  # a search is given up only if it would fail even at this many times its pace

# A proved interval is about as wide as the highest payoff found above the lower bound, plus the
# slack of the branch and bound. These shares of the goal leave a little room for rounding.
_GAP_SHARE = 1 / 3  # the gap in floats at which a proof is tried
_GIVE_UP_SHARE = 1 / 2  # a payoff this far above the lower bound ends the attempt
_SLACK_SHARE = 0.45

# How many points are passed around. More make each round slower, and the rounds fewer.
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
class Stage(Generic[Point, Learner, Lower, Upper]):
    """The best bounds proved so far, and the best strategies in floats."""

    lower: ProvedBound[Lower]
    upper: ProvedBound[Upper]
    learner: Learner
    prior: Weighted[Point]


class RestrictedGame(abc.ABC, Generic[Point, Learner, Lower, Upper]):
    """A game in which nature is held to the points added so far. Its losses are of size 1."""

    # A game whose prior needs many atoms raises these two.
    starts_per_round = _FROM_PRIOR
    cuts_per_round = _FROM_SEARCH

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    @abc.abstractmethod
    def first_points(self) -> list[Point]:
        """The points with which nature starts."""

    @abc.abstractmethod
    def add(self, points: list[Point], /) -> None:
        """Let nature use these points too."""

    @abc.abstractmethod
    def master(self, gap: float) -> tuple[Learner, Weighted[Point], float] | None:
        """A learner, a prior, and its Bayes value in floats. ``None`` if the solver failed."""

    @abc.abstractmethod
    def worst_points(self, learner: Learner, starts: list[Point]) -> Weighted[Point]:
        """Points that are bad for the learner, with its payoff at each, the worst first."""

    @abc.abstractmethod
    def lower(self, prior: Weighted[Point]) -> ProvedBound[Lower]:
        """Prove the prior's Bayes value."""

    @abc.abstractmethod
    def upper(
        self, learner: Learner, *, known_value: float, slack: float, give_up_above: float
    ) -> tuple[ProvedBound[Upper] | None, Weighted[Point]]:
        """Prove the learner's worst case, to within `slack` of it or of `known_value`.

        The list holds any points above `known_value` that the proof met, with their payoffs. Once
        one is above `give_up_above`, the bound may be ``None``.
        """

    def blend(self, first: Learner, second: Learner) -> Learner:
        """A learner at least as good as the even mixture of two. For arrays, that is their mean."""
        return cast(Learner, (np.asarray(first) + np.asarray(second)) / 2)


def double_oracle(
    game: RestrictedGame[Point, Learner, Lower, Upper],
    width: float | Fraction,
    cheap_first: bool = False,
    search: Search[Point, Learner] | None = None,
) -> Iterator[Stage[Point, Learner, Lower, Upper]]:
    """Ever narrower proved intervals, down to `width` or until the search stalls.

    With `cheap_first`, the strategies of the very first round are proved too, with no branching.
    There is no interval at all if the first master fails. A `search` may replace the usual one.
    """
    width = float(max(width, FINEST))
    budget = game.budget
    search = search or Search(game, width)
    lower: ProvedBound[Lower] | None = None
    upper: ProvedBound[Upper] | None = None
    reached = math.inf  # the width between those two
    goal = max(width, search.first_goal)  # the width that the next proof aims for
    pause = 0.0 if cheap_first else budget.spent + _FIRST_PAUSE
    while True:
        ending = search.close(_GAP_SHARE * goal, pause)
        learner = search.learner
        if learner is None:
            return
        slack, give_up_above = _SLACK_SHARE * goal, search.low + _GIVE_UP_SHARE * goal
        if ending != "closed":  # prove whatever has been reached
            slack, give_up_above = max(slack, _SLACK_SHARE * search.gap), math.inf
        if ending == "paused" and upper is None:
            slack = 1.0
        proved, met = game.upper(
            learner,
            known_value=max(search.high, search.low),
            slack=slack,
            give_up_above=give_up_above,
        )
        search.notice(learner, met)

        if proved is not None:
            attained = game.lower(search.prior)
            if lower is None or attained.value > lower.value:
                lower = attained
            if upper is None or proved.value < upper.value:
                upper = proved
            yield Stage(lower, upper, learner, search.prior)
            if upper.value - lower.value <= width:
                return
            reached = float(min(upper.value - lower.value, Fraction(1)))
        if ending == "stalled":
            return
        if ending == "paused":
            pause = max(_FIRST_PAUSE, _PAUSE_GROWTH * budget.spent)
        elif proved is not None and search.high <= give_up_above:
            # A default call gets a bound with more slack than it asked for only if work is short.
            is_hurried = budget.spent > AMPLE_WORK and proved.value > search.high + 2 * goal
            if goal < width / _OVERSHOOT or (budget.is_aiming and is_hurried):
                return
            goal = _next_goal(goal, reached, width, search.leap)
        # A default call that is short of work first makes sure of a width that will do.
        if budget.is_aiming and budget.spent > _FIRST_PAUSE and reached > search.fair_width:
            goal = max(goal, _FAIR_SHARE * search.fair_width)


def _next_goal(goal: float, reached: float, width: float, leap: float) -> float:
    """What to aim for after a proof that aimed for `goal`, and `reached` more than `width`."""
    if goal <= width:
        return goal / _RETRY
    finer = min(goal, reached) / leap
    if finer < _RETRY * width:  # so near the end that a proof on the way would be wasted
        return width
    return finer


class Search(Generic[Point, Learner]):
    """The loop in floats. The best prior and the best learner may come from different rounds."""

    first_goal: float = _FIRST_GOAL
    leap: float = _LEAP

    def __init__(self, game: RestrictedGame[Point, Learner, Lower, Upper], width: float) -> None:
        self.game = game
        self.width = width
        self.prior: Weighted[Point] = []
        self.low = -math.inf  # the prior's Bayes value
        self.learner: Learner | None = None
        self.high = math.inf  # the learner's highest known payoff
        self._tops: list[Point] = []  # the learner's highest peaks
        self._idle = 0  # rounds since the last progress
        self._mark = math.inf  # the gap at that time
        self._at_pause = (0.0, 1.0)  # the work that had been done at the last pause, and the gap

    @property
    def gap(self) -> float:
        return self.high - self.low

    @property
    def fair_width(self) -> float:
        """The width at which a default call may stop short of its aim."""
        return _FAIR * abs(self.low)

    def close(self, goal: float, pause: float) -> Ending:
        """Go on until the gap is at most `goal`, or progress stops, or the work passes `pause`."""
        budget = self.game.budget
        last_gap = _GAP_SHARE * min(self.width, 0.5)
        while self.gap > goal:
            # The progress bar counts digits.
            budget.check(math.log(min(1.0, self.gap)) / math.log(last_gap))
            self._idle += 1
            if self._idle > _PATIENCE or not self.play_round():
                return "stalled"
            if self.gap < _PROGRESS * self._mark:
                self._idle = 0
                self._mark = self.gap
            if budget.spent >= pause:
                hopeless = self._is_hopeless()
                self._at_pause = budget.spent, self.gap
                return "stalled" if hopeless else "paused"
        return "closed"

    def _is_hopeless(self) -> bool:
        """Whether a default call, at its pace since the last pause, will end far too wide."""
        budget = self.game.budget
        work, gap = self._at_pause
        enough = max(self.width, _FAIR * max(abs(self.low), abs(self.high)))
        if not budget.is_aiming or budget.spent < AMPLE_WORK or min(gap, self.gap) <= enough:
            return False
        pace = math.log(gap / self.gap) / (budget.spent - work)
        return _DOUBT * pace * (MOST_WORK - budget.spent) < math.log(self.gap / enough)

    def notice(self, learner: Learner, met: Weighted[Point]) -> None:
        """Take in the points that a proof found to be worse than those known."""
        if not met:
            return
        missed = [point for _, point in met]
        peaks = self.game.worst_points(learner, missed + self._tops)
        self.high = max(self.high, peaks[0][0])
        self._tops = [point for _, point in peaks[:_REMEMBERED]]
        cuts = [point for value, point in peaks[:_FROM_PROOF] if value > self.low]
        self.game.add(missed + cuts)
        if self.gap > 2 * self._mark:  # the old gap was an illusion, so measure from the new one
            self._mark = min(1.0, self.gap)
        self.high = max(self.high, *(value for value, _ in met))
        work, gap = self._at_pause
        self._at_pause = work, max(gap, self.gap)  # a missed peak is no sign of a slow pace

    def play_round(self) -> bool:
        """Solve the master, and give it the points that its learner does worst against."""
        if self.learner is None:
            self.game.add(self.game.first_points())
        solved = self.game.master(min(1.0, self.gap))
        if solved is None:
            return False
        learner, prior, value = solved
        if value > self.low:
            self.low = value
            self.prior = prior

        by_weight = sorted(prior, key=lambda pair: pair[0], reverse=True)
        heaviest = [point for _, point in by_weight[: self.game.starts_per_round]]
        starts = list(dict.fromkeys(heaviest + self._tops))
        candidates = [learner]
        if self.learner is not None:  # the master's learners swing, and their mean swings less
            candidates.insert(0, self.game.blend(learner, self.learner))
        cuts = []
        for candidate in candidates:
            cuts += self._try(candidate, starts)
        self.game.add(list(dict.fromkeys(cuts)))
        return True

    def _try(self, learner: Learner, starts: list[Point]) -> list[Point]:
        """Keep this learner if it is the best so far, and return at least one of its peaks."""
        peaks = self.game.worst_points(learner, starts)
        highest, worst = peaks[0]
        threshold = self.low + _WORTHWHILE * min(self.gap, 1)
        if highest < self.high:
            self.high = highest
            self.learner = learner
            self._tops = [point for _, point in peaks[:_REMEMBERED]]
        offered = peaks[: self.game.cuts_per_round]
        return [point for value, point in offered if value > threshold] or [worst]
