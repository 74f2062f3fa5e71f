"""The built-in learners by name, such as ``hedge``, ``hedge:0.5`` or ``fixed_share:1:1/10``.

Colons separate the arguments that follow the problem. Where Hedge or Exp3 is given no rate, it gets
the usual one for the horizon.
"""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from minimax import learners
from minimax.base.errors import InputError, show
from minimax.core.question import horizon
from minimax.evaluation.questions import UserLearner
from minimax.learners.arms import Arms
from minimax.learners.comparators import Comparators
from minimax.learners.conversion import ToConvert, online_to_batch

CATALOGUE: dict[str, Callable[..., UserLearner]] = {
    make.__name__: make
    for make in (
        learners.follow_the_leader,
        learners.erm,
        learners.hedge,
        learners.follow_the_perturbed_leader,
        learners.fixed_share,
        learners.halving,
        learners.standard_optimal,
        learners.perceptron,
        learners.one_inclusion,
        learners.exp3,
        learners.tsallis_inf,
        learners.ucb,
        learners.thompson_sampling,
        learners.add_beta,
        learners.gradient_descent,
        learners.maximum_likelihood,
        learners.empirical_success,
        learners.fixed_test,
    )
}
_LISTS = {"prior", "start"}  # the parameters whose entries are separated by commas
_LONGEST_INTEGER = 100  # digits. A longer one stays text, which `int` might refuse.


def _hedge_rate(problem: object, n: int) -> Fraction:
    """``sqrt(8 ln|F| / n)``, over the most that one comparator gains on another in a round."""
    comparators = Comparators(problem, "hedge")
    span = comparators.table.max_gap_step * comparators.table.unit or 1
    return Fraction(math.sqrt(8 * math.log(len(comparators)) / max(1, n))) / span


def _exp3_rate(problem: object, n: int) -> Fraction:
    """``sqrt(2 ln K / (n K))``, over the span of the losses."""
    arms = Arms(problem, "exp3")
    span = max(arms.losses) - min(arms.losses) or 1
    return Fraction(math.sqrt(2 * math.log(len(arms)) / (max(1, n) * len(arms)))) / span


_USUAL_RATES = {"hedge": _hedge_rate, "exp3": _exp3_rate}


def usage(name: str) -> str:
    """How a name is written.

    >>> usage("hedge"), usage("fixed_share")
    ('hedge[:RATE]', 'fixed_share:RATE:SHARE')
    """
    slots = [f":{parameter.name.upper()}" for parameter in _parameters(name)]
    needed = _needed(name)
    return name + "".join(slots[:needed]) + "".join(f"[{slot}]" for slot in slots[needed:])


@dataclass(frozen=True)
class BuiltIn:
    """A built-in learner's name and arguments. Call it with a problem and n for the learner.

    >>> import minimax as mm
    >>> named = BuiltIn.read("Thompson-sampling:1, 1")
    >>> print(named, *named(mm.problems.bandit(2), n=5)([(0, 1)]))
    thompson_sampling:1,1 1/3 2/3
    """

    name: str
    arguments: tuple[str, ...]

    @classmethod
    def read(cls, text: str) -> BuiltIn:
        first, *parts = text.split(":")
        name = first.strip().lower().replace("-", "_")
        if name not in CATALOGUE:
            known = ", ".join(map(usage, CATALOGUE))
            raise InputError(f"{show(text)} is no built-in learner. They are {known}.")
        if not _needed(name) <= len(parts) <= len(_parameters(name)):
            raise InputError(
                f"{show(text)} has the wrong number of arguments. Write {usage(name)}."
            )
        return cls(name, tuple(re.sub(r"\s*([,;])\s*", r"\1", part.strip()) for part in parts))

    def __str__(self) -> str:
        return ":".join([self.name, *self.arguments])

    def __call__(self, problem: object, n: object) -> UserLearner:
        make = CATALOGUE[self.name]
        if not self.arguments and self.name in _USUAL_RATES:
            return make(problem, _USUAL_RATES[self.name](problem, horizon(n, 0)))
        names = [parameter.name for parameter in _parameters(self.name)]
        return make(problem, *map(_argument, self.arguments, names))


def learner_for(learner: UserLearner | str, problem: object, n: object) -> UserLearner:
    """The learner itself or, for a name, the built-in one for this problem and horizon."""
    if isinstance(learner, ToConvert):
        return online_to_batch(learner_for(learner.name, problem, n))
    for name, make in CATALOGUE.items():
        if learner is make:
            raise InputError(
                f"learner must be a function of the history, but {name} makes one. "
                f"Call it with the problem, or pass its name, {usage(name)!r}."
            )
    return BuiltIn.read(learner)(problem, n) if isinstance(learner, str) else learner


def _parameters(name: str) -> list[inspect.Parameter]:
    """The parameters of a built-in learner that come after the problem."""
    return list(inspect.signature(CATALOGUE[name]).parameters.values())[1:]


def _needed(name: str) -> int:
    if name in _USUAL_RATES:
        return 0
    return sum(given.default is inspect.Parameter.empty for given in _parameters(name))


def _argument(text: str, parameter: str) -> object:
    """An argument from its text. The learners read ``1/2`` and ``0.5`` themselves, exactly."""
    if parameter == "features":  # semicolons separate its rows
        return [row.split(",") for row in text.split(";")]
    if parameter in _LISTS:
        return [_argument(entry, "") for entry in text.split(",")]
    if text.isdecimal() and len(text) <= _LONGEST_INTEGER:
        return int(text)
    return text
