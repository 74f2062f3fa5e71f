"""Learners that weigh each comparator by its *gap*: how far its loss is behind the leader's."""

from __future__ import annotations

import abc
import operator
from collections.abc import Sequence

import numpy as np

from minimax.base.limits import check_cells
from minimax.base.numbers import Indices
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.stateful import Stateful
from minimax.core.supervised import SupervisedProblem
from minimax.core.traits import Traits
from minimax.evaluation.questions import UserLearner
from minimax.learners.comparators import Comparators, exponential
from minimax.learners.parameters import Rate, Schedule
from minimax.problems.names import takes_a_name

# The rounds played, if the rate needs them, and each comparator's gap in the table's units.
Gaps = tuple[int, Indices]


@takes_a_name
def follow_the_leader(problem: Problem | SupervisedProblem) -> UserLearner:
    """Play the comparator with the least loss so far, breaking ties uniformly.

    This is `erm`, run again in every round. A call costs the length of the history, and one pass
    over the comparators' losses.

    Parameters
    ----------
    problem
        A finite game whose outcomes the learner will see.

    Returns
    -------
    callable
        A learner whose state is the gaps behind the leader, and whose plays are exact fractions.

    Raises
    ------
    InputError
        If the game is not finite.
    LimitError
        If its class is too large to list.

    Examples
    --------
    >>> import minimax as mm
    >>> learner = mm.learners.follow_the_leader(mm.problems.prediction())
    >>> print(*learner([0, 1]), "then", *learner([0, 1, 1]))
    1/2 1/2 then 0 1
    """
    return _Leaders(problem, "follow_the_leader")


@takes_a_name
def erm(problem: Problem | SupervisedProblem) -> UserLearner:
    """Empirical risk minimisation: play the comparator with the least loss on the sample.

    Ties are broken uniformly. A call costs the size of the sample, and one pass over the
    comparators' losses.

    Parameters
    ----------
    problem
        A finite game.

    Returns
    -------
    callable
        A learner whose state is the gaps behind the leader, and whose plays are exact fractions.

    Raises
    ------
    InputError
        If the game is not finite.
    LimitError
        If its class is too large to list.

    Examples
    --------
    >>> import minimax as mm
    >>> game = mm.problems.prediction()
    >>> print(mm.worst_risk(game, mm.learners.erm(game), 1))
    1/8
    """
    return _Leaders(problem, "erm")


@takes_a_name
def hedge(problem: Problem | SupervisedProblem, rate: Rate) -> UserLearner:
    """Exponential weights: play each comparator in proportion to ``exp(-rate * its loss so far)``.

    The exponent is exact for losses of any size, and the weight is a float. So a comparator whose
    weight is below 1e-323 of the leader's is not played. A call costs the length of the history,
    and one pass over the comparators' losses.

    Parameters
    ----------
    problem
        A finite game whose outcomes the learner will see.
    rate
        At least 0, or a function from the round t = 1, 2, ... to that round's rate, which then
        multiplies all the loss so far. For losses in [0, 1], the usual rate is
        ``sqrt(8 ln|F| / n)``.

    Returns
    -------
    callable
        A learner whose state is the gaps behind the leader, and whose plays are floats.

    Raises
    ------
    InputError
        If the game is not finite, or `rate` is not a number of at least 0.
    LimitError
        If the class is too large to list.

    Examples
    --------
    >>> import math, minimax as mm
    >>> learner = mm.learners.hedge(mm.problems.prediction(), math.log(3))
    >>> [round(chance, 9) for chance in learner([1])]
    [0.25, 0.75]
    """
    return _Hedge(problem, "hedge", rate)


@takes_a_name
def follow_the_perturbed_leader(problem: Problem | SupervisedProblem, rate: Rate) -> UserLearner:
    """Follow the leader, after taking a random amount from each comparator's loss so far.

    The amounts are independent and exponential, with mean ``1 / rate``, and fresh in each round.
    Nothing is drawn. With ``w = exp(-rate * gap)``, comparator f then leads with the chance

        w[f] * (integral from 0 to 1 of the product, over the other g, of (1 - w[g] u) du),

    and that is the play. It costs the square of the number of comparators.

    Parameters
    ----------
    problem
        A finite game whose outcomes the learner will see.
    rate
        At least 0, or a function from the round t = 1, 2, ... to such a number.

    Returns
    -------
    callable
        A learner whose state is the gaps behind the leader, and whose plays are floats.

    Raises
    ------
    InputError
        If the game is not finite, or `rate` is not a number of at least 0.
    LimitError
        If there are more than 1,024 comparators.

    Examples
    --------
    >>> import math, minimax as mm
    >>> learner = mm.learners.follow_the_perturbed_leader(mm.problems.prediction(), math.log(2))
    >>> [round(chance, 9) for chance in learner([1])]
    [0.25, 0.75]
    """
    return _Perturbed(problem, "follow_the_perturbed_leader", rate)


class _ByGaps(Stateful[Gaps]):
    """Plays each comparator in proportion to a weight that the gaps determine."""

    _traits = Traits(ignores_order=True, sees_signals=False, is_ours=True)

    def __init__(self, problem: object, name: str, rate: Rate = 0) -> None:
        self.rate = Schedule(rate, "rate")
        self.comparators = Comparators(problem, name)
        self.start = (0, (0,) * len(self.comparators))

    @abc.abstractmethod
    def weights(self, gaps: Indices, t: int) -> Sequence[int | float]:
        """A weight for each comparator in round t."""

    def update(self, state: Gaps, seen: Label) -> Gaps:
        clock, gaps = state
        totals = list(map(operator.add, gaps, self.comparators.losses(seen)))
        return clock + self.rate.tick, _behind_the_least(totals)

    def state_after(self, history: Sequence[Label]) -> Gaps:
        """From the counts, which is far quicker than a step for each round."""
        seen = self.comparators.events.counts(history)
        rows = self.comparators.table.reference
        totals = [sum(row[z] * count for z, count in seen.items()) for row in rows]
        return self.rate.tick * sum(seen.values()), _behind_the_least(totals)

    def play(self, state: Gaps) -> object:
        clock, gaps = state
        return self.comparators.mixture(self.weights(gaps, clock + 1))


def _behind_the_least(totals: list[int]) -> Indices:
    least = min(totals)
    if not least:
        return tuple(totals)
    return tuple([total - least for total in totals])


class _Leaders(_ByGaps):
    def weights(self, gaps: Indices, t: int) -> list[int]:
        return [int(gap == 0) for gap in gaps]


class _Hedge(_ByGaps):
    def weights(self, gaps: Indices, t: int) -> list[float]:
        return exponential(gaps, self.rate(t) * self.comparators.table.unit)


class _Perturbed(_Hedge):
    def __init__(self, problem: object, name: str, rate: Rate) -> None:
        super().__init__(problem, name, rate)
        count = len(self.comparators)
        check_cells(name, count, count)
        # The integrand has degree count - 1, for which so many of Gauss's points are exact.
        points, self._masses = np.polynomial.legendre.leggauss(count // 2 + 1)
        self._points = (points + 1) / 2  # from [-1, 1] to [0, 1]

    def weights(self, gaps: Indices, t: int) -> list[float]:
        own = np.array(super().weights(gaps, t))
        factors = 1 - np.outer(self._points, own)  # [point, comparator], all positive
        others = factors.prod(axis=1, keepdims=True) / factors
        return (own * (self._masses[:, None] * others).sum(axis=0)).tolist()
