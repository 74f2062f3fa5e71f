"""A learner for sequences on which the best comparator changes."""

from __future__ import annotations

from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.stateful import Stateful
from minimax.core.supervised import SupervisedProblem
from minimax.core.traits import Traits
from minimax.evaluation.questions import UserLearner
from minimax.learners.comparators import Comparators, exponential
from minimax.learners.parameters import Rate, Schedule, probability
from minimax.problems.names import takes_a_name

# The rounds played, if a rate needs them, and each comparator's chance.
Chances = tuple[int, tuple[float, ...]]


@takes_a_name
def fixed_share(problem: Problem | SupervisedProblem, rate: Rate, share: Rate) -> UserLearner:
    """Exponential weights that are mixed with the uniform distribution after every round.

    After an outcome, each comparator's chance is multiplied by ``exp(-rate * its loss)``. The
    results v are scaled to sum to 1, and the next chances are ``(1 - share) v + share / |F|``. So
    no comparator falls far behind. The state is the chances, which depend on the order of the
    history, so scoring is exponential in n. A round costs one pass over the comparators.

    Parameters
    ----------
    problem
        A finite game whose outcomes the learner will see.
    rate
        At least 0, or a function from the round t = 1, 2, ... to the rate for that round's losses.
    share
        From 0 to 1, or a function of the round. For m switches, a usual share is ``m / (n - 1)``.

    Returns
    -------
    callable
        A learner whose plays are floats.

    Raises
    ------
    InputError
        If the game is not finite, or a number is out of range.
    LimitError
        If the class is too large to list.

    Examples
    --------
    >>> import math, minimax as mm
    >>> learner = mm.learners.fixed_share(mm.problems.prediction(), math.log(3), 0.2)
    >>> [round(chance, 9) for chance in learner([1])]
    [0.3, 0.7]
    """
    comparators = Comparators(problem, "fixed_share")
    return _FixedShare(comparators, Schedule(rate, "rate"), Schedule(share, "share", probability))


class _FixedShare(Stateful[Chances]):
    _traits = Traits(sees_signals=False, is_ours=True)

    def __init__(self, comparators: Comparators, rate: Schedule, share: Schedule) -> None:
        self._comparators, self._rate, self._share = comparators, rate, share
        self._tick = rate.tick or share.tick
        self.start = (0, (1 / len(comparators),) * len(comparators))

    def update(self, state: Chances, seen: Label) -> Chances:
        clock, chances = state
        losses = self._comparators.losses(seen)
        # Measured from the best comparator that has a chance, the weights cannot all underflow.
        least = min(loss for loss, chance in zip(losses, chances) if chance)
        rate = self._rate(clock + 1) * self._comparators.table.unit
        factors = exponential([max(0, loss - least) for loss in losses], rate)
        weights = [chance * factor for chance, factor in zip(chances, factors)]
        total, share = sum(weights), self._share.in_floats(clock + 1)
        mixed = [(1 - share) * (weight / total) + share / len(weights) for weight in weights]
        return clock + self._tick, tuple(mixed)

    def play(self, state: Chances) -> object:
        _, chances = state
        return self._comparators.mixture(chances)
