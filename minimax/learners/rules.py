"""Textbook rules for statistical problems. Each is a function of the counts, for any n."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from minimax.base.errors import InputError, show
from minimax.base.numbers import Histogram, Number, common_denominator, rational
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.decisions.rates import RateProblem
from minimax.core.estimation import EstimationProblem
from minimax.core.labels import Label
from minimax.problems.names import takes_a_name

Rule = Callable[[Any], Any]  # from the counts to an action, a mapping of chances, or an estimate


@takes_a_name
def empirical_success(problem: RateProblem) -> Rule:
    """Act as if the observed success rates were the true ones, and share ties evenly.

    In `problems.treatment_choice`, this chooses the arm with the highest observed rate less its
    cost. A sample of size 0 counts as a rate of 1/2. A call is linear in the size of the losses.

    Parameters
    ----------
    problem
        A `RateProblem` with one region.

    Returns
    -------
    callable
        A rule for `worst_risk` and `sample_complexity`.

    Raises
    ------
    InputError
        For any other problem.

    References
    ----------
    C. F. Manski and A. Tetenov, Sufficient trial size to inform clinical practice, PNAS 113 (2016).

    Examples
    --------
    >>> import minimax as mm
    >>> rule = mm.learners.empirical_success(mm.problems.treatment_choice())
    >>> rule(((7, 3), (4, 6)))  # 3 successes in 10, and 6 in 10
    1
    """
    if not isinstance(problem, RateProblem) or len(problem.regions) != 1:
        raise InputError(
            f"problem is {show(problem)}, but empirical_success needs a RateProblem with one "
            "region, such as problems.treatment_choice()."
        )
    rows = problem.regions[0].loss
    common = common_denominator(term for row in rows for term in row)
    whole = [[int(term * common) for term in row] for row in rows]  # integers are much quicker

    def rule(counts: Any) -> object:
        samples = [counts] if problem.samples == 1 else counts
        seen = [(good, bad + good) if bad + good else (1, 2) for bad, good in samples]
        one = math.prod([size for _, size in seen])
        rates = [one] + [good * one // size for good, size in seen]
        losses = [sum(map(int.__mul__, row, map(int, rates))) for row in whole]
        return _evenly(_best(problem.actions, losses))

    return rule


@takes_a_name
def fixed_test(problem: RateProblem, cutoff: Number) -> Rule:
    """Reject the null if the observed rate is strictly on the alternative's side of a cutoff.

    With no observation it accepts. A call takes constant time.

    Parameters
    ----------
    problem
        From `problems.testing`.
    cutoff
        A rate in [0, 1].

    Returns
    -------
    callable
        A rule for `worst_risk` and `sample_complexity`.

    Raises
    ------
    InputError
        For any other problem, if one of its ranges lies within the other, or for a bad cutoff.

    Examples
    --------
    >>> import minimax as mm
    >>> coin = mm.problems.testing((0, 0.25), (0.75, 1))
    >>> print(mm.worst_risk(coin, mm.learners.fixed_test(coin, 0.5), 3))
    5/32
    """
    is_test = isinstance(problem, RateProblem) and problem.actions == ("accept", "reject")
    if not (is_test and problem.samples == 1 and len(problem.regions) == 2):
        raise InputError(f"problem is {show(problem)}, but fixed_test needs problems.testing.")
    rate = rational(cutoff, "cutoff")
    if not 0 <= rate <= 1:
        raise InputError(f"cutoff is {show(cutoff)}, but it must be a rate in [0, 1].")
    (null,), (alternative,) = problem._boxes
    shifts = [end - own for end, own in zip(alternative, null)]
    if min(shifts) < 0 < max(shifts) or not any(shifts):
        raise InputError("fixed_test needs an alternative that lies to one side of the null.")
    side = 1 if max(shifts) > 0 else -1

    def rule(counts: Histogram) -> str:
        failures, successes = counts
        return "reject" if side * (successes - rate * (failures + successes)) > 0 else "accept"

    return rule


@takes_a_name
def maximum_likelihood(problem: StatisticalProblem) -> Rule:
    """Act on the parameter that makes the counts most likely.

    In `problems.estimation` this is the observed frequencies, moved into the allowed range, and the
    middle of that range if there are no data. In a `DecisionProblem` it takes the best action for
    the likeliest parameter, and shares ties evenly among all such actions. A call is linear in the
    size of the likelihood.

    Parameters
    ----------
    problem
        From `problems.estimation`, or a `DecisionProblem`.

    Returns
    -------
    callable
        A rule for `worst_risk` and `sample_complexity`.

    Raises
    ------
    InputError
        For any other problem.

    Examples
    --------
    >>> import minimax as mm
    >>> rule = mm.learners.maximum_likelihood(mm.problems.estimation("square", within=(0, 0.5)))
    >>> print(rule((3, 1)), rule((1, 3)))
    1/4 1/2
    """
    if isinstance(problem, EstimationProblem):
        return lambda counts: _frequencies(problem, counts)
    if not isinstance(problem, DecisionProblem):
        raise InputError(
            f"problem is {show(problem)}, but maximum_likelihood needs problems.estimation or a "
            "DecisionProblem. For rates, empirical_success and fixed_test are available."
        )
    best = [_best(problem.actions, losses) for losses in zip(*problem.loss)]

    def rule(counts: Histogram) -> object:
        chances = [math.prod(map(pow, law, counts)) for law in problem.likelihood]
        top = max(chances)
        chosen = [a for own, chance in zip(best, chances) if chance == top for a in own]
        return _evenly(list(dict.fromkeys(chosen)))

    return rule


def _frequencies(problem: EstimationProblem, counts: Histogram) -> object:
    n, (low, high) = sum(counts), problem.within
    if problem.symbols > 2:
        return [Fraction(count, n) if n else Fraction(1, problem.symbols) for count in counts]
    if n == 0:
        return (low + high) / 2
    return min(high, max(low, Fraction(counts[1], n)))


def _best(actions: Sequence[Label], losses: Sequence[Fraction | int]) -> list[Label]:
    least = min(losses)
    return [action for action, loss in zip(actions, losses) if loss == least]


def _evenly(actions: list[Label]) -> object:
    if len(actions) == 1:
        return actions[0]
    return dict.fromkeys(actions, Fraction(1, len(actions)))
