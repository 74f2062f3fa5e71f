"""Bandit learners for any sequence of losses. A loss that is seen is divided by its chance."""

from __future__ import annotations

import decimal
import math
from decimal import Decimal
from fractions import Fraction

from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.stateful import Stateful
from minimax.core.traits import Traits
from minimax.evaluation.questions import UserLearner
from minimax.learners.arms import Arms
from minimax.learners.parameters import Rate, Schedule, probability
from minimax.problems.names import takes_a_name

# The rounds played, if a rate needs them, and a number for each comparator's estimated loss.
Exponents = tuple[int, tuple[Decimal, ...]]
Estimates = tuple[int, tuple[float, ...]]

# A loss divided by a small chance can pass the range of floats, and so can a loss itself. Decimals
# with this context have a little more precision than floats, and no exponent is too large for them.
_WIDE = decimal.Context(
    prec=20,
    rounding=decimal.ROUND_HALF_EVEN,
    Emin=decimal.MIN_EMIN,
    Emax=decimal.MAX_EMAX,
    traps=[],
)
_LEAST_CHANCE = math.ulp(0.0)  # stands in for 0, after a decision that the learner would not make
_NEWTON_STEPS = 100  # far more than any number of arms needs


@takes_a_name
def exp3(problem: Problem, rate: Rate, exploration: Rate = 0) -> UserLearner:
    """Hedge on importance-weighted losses: a loss that is seen is divided by its chance.

    A comparator that surely had the same signal and loss as the decision is charged too, which
    makes this Exp4 on a contextual bandit. The state is the estimates. A loss of 0 leaves them
    as they are, but otherwise they depend on the order of the history, so scoring is exponential in
    n. A round costs the number of comparators.

    Parameters
    ----------
    problem
        A game with feedback, in which each signal determines the loss of the decision played.
    rate
        At least 0. For K arms with losses in [0, 1], the usual rate is ``sqrt(2 ln K / (n K))``.
        A function of the round t = 1, 2, ... gives the rate that multiplies all the estimates then.
    exploration
        The share, from 0 to 1, in which the uniform distribution over the comparators is mixed in.
        It may be a function of the round too.

    Returns
    -------
    callable
        A learner of ``(decision, signal)`` pairs, whose plays are floats.

    Raises
    ------
    InputError
        If the game has no feedback, a signal does not show the loss, or a number is out of range.

    Examples
    --------
    >>> import math, minimax as mm
    >>> learner = mm.learners.exp3(mm.problems.bandit(2), math.log(2))
    >>> [round(chance, 9) for chance in learner([(0, 1)])]  # arm 0 lost 1, which counts as 2
    [0.2, 0.8]
    """
    arms = Arms(problem, "exp3")
    return _Exp3(arms, Schedule(rate, "rate"), Schedule(exploration, "exploration", probability))


class _Exp3(Stateful[Exponents]):
    _traits = Traits(sees_signals=True, is_ours=True)

    def __init__(self, arms: Arms, rate: Schedule, exploration: Schedule) -> None:
        self._arms, self._rate, self._exploration = arms, rate, exploration
        self._tick = rate.tick or exploration.tick
        # A fixed rate goes into the state. One that changes multiplies the state in each round.
        factor = 1 if rate.fixed is None else rate.fixed
        self._charges = [_wide(factor * loss) for loss in arms.losses]
        self.start = (0, (Decimal(0),) * len(arms))

    def update(self, state: Exponents, seen: Label) -> Exponents:
        clock, exponents = state
        event = self._arms.event(seen)
        charged, chances = self._arms.shown[event], self._chances(state)
        chance = max(sum(chances[f] for f in charged), _LEAST_CHANCE)
        estimate = _WIDE.divide(self._charges[event], _WIDE.create_decimal_from_float(chance))
        raised = list(exponents)
        for f in charged:
            raised[f] = _WIDE.add(raised[f], estimate)
        return clock + self._tick, tuple(raised)

    def play(self, state: Exponents) -> list[float]:
        return self._arms.spread(self._chances(state))

    def _chances(self, state: Exponents) -> list[float]:
        clock, exponents = state
        if self._rate.fixed is None:
            rate = _wide(self._rate(clock + 1))
            exponents = tuple(_WIDE.multiply(rate, estimate) for estimate in exponents)
        least, share = min(exponents), self._exploration.in_floats(clock + 1)
        # A difference that is too large for a float becomes minus infinity, and gives the weight 0.
        weights = [math.exp(_WIDE.subtract(least, exponent)) for exponent in exponents]
        total = sum(weights)
        return [(1 - share) * weight / total + share / len(weights) for weight in weights]


def _wide(number: Fraction) -> Decimal:
    return _WIDE.divide(number.numerator, number.denominator)


@takes_a_name
def tsallis_inf(problem: Problem, rate: Rate | None = None) -> UserLearner:
    """Follow the regularised leader on importance-weighted losses, with Tsallis's entropy.

    With the estimated losses L, the play is ``4 / (rate * (L[f] - x))**2``, where x is the number
    below all of L that makes these sum to 1. The losses are first mapped onto [0, 1], by the
    table's least and largest. The state is the estimates, so scoring is exponential in n, as for
    `exp3`. A round costs a few passes over the comparators.

    Parameters
    ----------
    problem
        A game with feedback, in which each signal determines the loss of the decision played.
    rate
        At least 0, or a function from the round t = 1, 2, ... to such a number. The default is
        ``2 / sqrt(t)``.

    Returns
    -------
    callable
        A learner of ``(decision, signal)`` pairs, whose plays are floats.

    Raises
    ------
    InputError
        If the game has no feedback, a signal does not show the loss, or `rate` is out of range.

    References
    ----------
    J. Zimmert and Y. Seldin, JMLR 22(28), 2021. Their main version has estimates of lower variance
    than the plain ones that are used here.

    Examples
    --------
    >>> import minimax as mm
    >>> learner = mm.learners.tsallis_inf(mm.problems.bandit(2), "5/12")
    >>> [round(chance, 9) for chance in learner([(0, 1)])]
    [0.36, 0.64]
    """
    arms = Arms(problem, "tsallis_inf")
    return _Tsallis(arms, Schedule(_anytime_rate if rate is None else rate, "rate"))


def _anytime_rate(t: int) -> float:
    return 2 / math.sqrt(t)


class _Tsallis(Stateful[Estimates]):
    """Only differences of the estimates matter, so the least is kept at 0."""

    _traits = Traits(sees_signals=True, is_ours=True)

    def __init__(self, arms: Arms, rate: Schedule) -> None:
        self._arms, self._rate = arms, rate
        self._losses = [float(loss) for loss in arms.unit_losses()]
        self.start = (0, (0.0,) * len(arms))

    def update(self, state: Estimates, seen: Label) -> Estimates:
        clock, estimates = state
        event = self._arms.event(seen)
        raised = list(estimates)
        if self._losses[event]:
            charged, chances = self._arms.shown[event], self._chances(state)
            chance = max(sum(chances[f] for f in charged), _LEAST_CHANCE)
            for f in charged:
                raised[f] += self._losses[event] / chance  # infinite if it overflows
        least = min(raised)  # finite, since the leader has the largest chance
        return clock + self._rate.tick, tuple(estimate - least for estimate in raised)

    def play(self, state: Estimates) -> list[float]:
        return self._arms.spread(self._chances(state))

    def _chances(self, state: Estimates) -> list[float]:
        """With gap = rate L / 2, the chances are ``1 / (gap + y)^2`` for the right y.

        Their sum is convex and falling in y, and at least 1 at y = 1. So from there Newton's method
        rises to the root.
        """
        clock, estimates = state
        half_rate = self._rate.in_floats(clock + 1) / 2
        if not half_rate:
            return [1 / len(estimates)] * len(estimates)
        gaps = [half_rate * estimate for estimate in estimates]
        y = 1.0
        for _ in range(_NEWTON_STEPS):
            roots = [1 / (gap + y) for gap in gaps]
            total = sum(root**2 for root in roots)
            higher = y + (total - 1) / (2 * sum(root**3 for root in roots))
            if higher <= y:
                break
            y = higher
        return [root**2 / total for root in roots]
