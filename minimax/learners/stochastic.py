"""Bandit learners for independent losses. They keep each arm's pulls and its total loss."""

from __future__ import annotations

import functools
import math
from fractions import Fraction

from minimax.base.errors import InputError, show
from minimax.base.numbers import listed, whole
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.stateful import Stateful
from minimax.core.traits import Traits
from minimax.evaluation.questions import UserLearner
from minimax.learners.arms import Arms
from minimax.learners.parameters import Rate, Schedule
from minimax.numerics.integers import over_common
from minimax.problems.names import takes_a_name

Tally = tuple[int, int]  # an arm's pulls, and its total loss in whole units
Tallies = tuple[Tally, ...]

_MOST_PRIOR = 1000  # a play takes about as many terms as the prior has observations
_REMEMBERED = 4096  # tallies: all that an arm can have in 90 rounds


@takes_a_name
def ucb(problem: Problem, rate: Rate = 2) -> UserLearner:
    """Upper confidence bounds: pull the arm whose mean loss could plausibly be the least.

    Each arm is pulled once. After that, with m pulls in all and N of an arm, the arm with the least
    ``mean loss - sqrt(rate * ln(m) / N)`` is pulled. Ties are broken uniformly, in the first rounds
    too. The losses are first mapped onto [0, 1], by the table's least and largest. With K arms that
    lose 0 or 1, n rounds have about ``n^(2K) / (2K)!`` states at most.

    Parameters
    ----------
    problem
        A game with feedback, in which each signal determines the loss of the decision played. The
        arms are its comparators.
    rate
        At least 0, or a function from the round t = m + 1 to such a number. The default gives UCB1.

    Returns
    -------
    callable
        A learner of ``(decision, signal)`` pairs. It compares in floats, and plays fractions.

    Raises
    ------
    InputError
        If the game has no feedback, a signal does not show the loss, or `rate` is out of range.

    Examples
    --------
    >>> import minimax as mm
    >>> learner = mm.learners.ucb(mm.problems.bandit(2))
    >>> print(*learner([]), "then", *learner([(0, 1), (1, 0)]))
    1/2 1/2 then 0 1
    """
    return _Ucb(Arms(problem, "ucb"), Schedule(rate, "rate"))


@takes_a_name
def thompson_sampling(problem: Problem, prior: tuple[int, int] = (1, 1)) -> UserLearner:
    """Pull each arm with the posterior chance that it is the best.

    Each arm's chance of the better result has its own Beta prior. Nothing is drawn: the chances are
    integrals of polynomials, and are exact. With K arms, n rounds have about ``n^(2K) / (2K)!``
    states, and a play in round t takes up to ``K t^2`` products, or ``t`` for two arms.

    Parameters
    ----------
    problem
        A game with feedback whose losses take two values, and in which each signal determines the
        loss of the decision played. The arms are its comparators.
    prior
        The Beta prior's two parameters, for the better result and the worse. They are whole numbers
        from 1 to 1,000, and the default is uniform.

    Returns
    -------
    callable
        A learner of ``(decision, signal)`` pairs, whose plays are exact fractions.

    Raises
    ------
    InputError
        If the game is of another kind, or `prior` is not two such numbers.

    Examples
    --------
    >>> import minimax as mm
    >>> print(*mm.learners.thompson_sampling(mm.problems.bandit(2))([(0, 1)]))
    1/3 2/3
    """
    arms = Arms(problem, "thompson_sampling")
    if len(set(arms.losses)) > 2:
        raise InputError(
            f"thompson_sampling needs a table with only two values, but this one has "
            f"{len(set(arms.losses))}. For such a game, use ucb."
        )
    counts = [whole(count, "A parameter of prior", 1) for count in listed(prior, "prior")]
    if len(counts) != 2 or max(counts) > _MOST_PRIOR:
        raise InputError(
            f"prior is {show(prior)}, but it must be two whole numbers from 1 to {_MOST_PRIOR:,}."
        )
    better, worse = counts
    # A Beta prior is the uniform one after some pulls.
    return _Thompson(arms, (better + worse - 2, worse - 1))


class _ByTallies(Stateful[Tallies]):
    _traits = Traits(ignores_order=True, sees_signals=True, is_ours=True)

    def __init__(self, arms: Arms, first: Tally = (0, 0)) -> None:
        self.arms, self._pulled = arms, arms.pulled()
        self._losses, self.largest_loss = over_common(arms.unit_losses())
        self.start = (first,) * len(arms)

    def update(self, state: Tallies, seen: Label) -> Tallies:
        event = self.arms.event(seen)
        arm = self._pulled[event]
        if arm is None:  # a decision that this learner never makes
            return state
        pulls, total = state[arm]
        return (*state[:arm], (pulls + 1, total + self._losses[event]), *state[arm + 1 :])


class _Ucb(_ByTallies):
    def __init__(self, arms: Arms, rate: Schedule) -> None:
        super().__init__(arms)
        self._rate = rate

    def play(self, state: Tallies) -> list[Fraction]:
        played = sum(pulls for pulls, _ in state)
        bounds = [self._bound(tally, played) for tally in state]
        least = min(bounds)
        ties = bounds.count(least)
        return self.arms.spread([Fraction(bound == least, ties) for bound in bounds])

    def _bound(self, tally: Tally, played: int) -> float:
        pulls, total = tally
        if not pulls:
            return -math.inf
        root_of_rate = math.sqrt(self._rate.in_floats(played + 1))
        mean = total / (pulls * self.largest_loss)
        return mean - root_of_rate * math.sqrt(math.log(played) / pulls)


class _Thompson(_ByTallies):
    """After N pulls with the total loss L, an arm's chance x of a loss has the density

        (N + 1) C(N, L) x^L (1 - x)^(N - L),

    and it is above x with the chance ``sum over k <= L of C(N + 1, k) x^k (1 - x)^(N + 1 - k)``.
    An arm is the best if all the others are above it. So its chance is the integral of a sum of
    terms ``x^i (1 - x)^j``, and each of those is ``i! j! / (i + j + 1)!``.
    """

    def play(self, state: Tallies) -> list[Fraction]:
        degree = sum(pulls + 1 for pulls, _ in state) - 1  # i + j, in every term
        integrals, everything = _integrals(degree), math.factorial(degree + 1)
        weights = []
        for arm, (pulls, total) in enumerate(state[:-1]):
            above, *others = [_above(tally) for tally in state[:arm] + state[arm + 1 :]]
            for other in others:
                above = _product(above, other)
            integral = sum(map(int.__mul__, above, integrals[total:]))
            weights.append((pulls + 1) * math.comb(pulls, total) * integral)
        weights.append(everything - sum(weights))
        return self.arms.spread([Fraction(weight, everything) for weight in weights])


@functools.lru_cache(_REMEMBERED)
def _above(tally: Tally) -> list[int]:
    """The chance of being above x, as its coefficients by the power of x."""
    pulls, total = tally
    return [math.comb(pulls + 1, k) for k in range(total + 1)]


@functools.lru_cache(maxsize=4)  # states come round by round
def _integrals(degree: int) -> list[int]:
    """``i! j!`` for each i, where ``i + j`` is the degree."""
    return [math.factorial(i) * math.factorial(degree - i) for i in range(degree + 1)]


def _product(left: list[int], right: list[int]) -> list[int]:
    result = [0] * (len(left) + len(right) - 1)
    for i, a in enumerate(left):
        for j, b in enumerate(right):
            result[i + j] += a * b
    return result
