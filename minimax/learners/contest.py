"""The learners that a sweep scores beside the optimum.

Each is made in the calling process, once for each problem and horizon. So the function that makes
it may be a lambda, and only the learner itself travels to an executor's workers.
"""

from __future__ import annotations

import inspect
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from minimax.base.errors import InputError, Keyword, Message, show
from minimax.core.question import Question
from minimax.core.stateful import Stateful
from minimax.decision.questions import WorstRuleQuestion
from minimax.evaluation.questions import (
    ScoringQuestion,
    UserLearner,
    WorstPacQuestion,
    WorstRegretQuestion,
    WorstRiskQuestion,
)
from minimax.learners.names import CATALOGUE, BuiltIn

Maker = Callable[..., UserLearner]  # from a problem, and n as a keyword
Entrant = str | Maker | Stateful[Any]
Entrants = str | Iterable[str] | Mapping[Any, Entrant]

_LEARNERS = Keyword("learners")
_SCORES: dict[str, type[ScoringQuestion]] = {
    "seq": WorstRegretQuestion,
    "iid": WorstRiskQuestion,
    "pac": WorstPacQuestion,
    "risk": WorstRuleQuestion,
}


@dataclass(frozen=True)
class _Unmade:
    """Stands for a learner that could not be made, so that its row gives the reason."""

    error: Exception

    def __call__(self, history: object) -> NoReturn:
        raise self.error


class Contest:
    """A sweep's argument ``learners``, checked."""

    def __init__(self, learners: Entrants | None, kind: str) -> None:
        self._makers = {name: _maker(name, given) for name, given in _named(learners)}
        self._kind = kind

    def scorings(
        self, name: str, optima: Sequence[Question]
    ) -> Iterator[tuple[str, list[ScoringQuestion]]]:
        """For each learner on the problem of this name: what stands for that name in the key of its
        rows, and a question for each of the optimum's. Only a `built_in` one is known by that key.
        """
        for label, make in self._makers.items():
            built_in = str(make) if isinstance(make, BuiltIn) else None
            questions = [self._scoring(optimum, label, make) for optimum in optima]
            named = [replace(question, built_in=built_in) for question in questions]
            yield json.dumps([name, label, built_in]), named

    def _scoring(self, optimum: Question, label: str, make: Maker) -> ScoringQuestion:
        asked, options = _SCORES[self._kind], dict(optimum.options)
        known = {field.name for field in asked.option_fields()}
        for field in optimum.option_fields():
            if field.name not in known and options.pop(field.name, field.default) != field.default:
                option = Keyword(field.name, getattr(optimum, field.name))
                raise InputError(Message(_LEARNERS, " cannot be scored with ", option, "."))
        question = replace(asked.ask(optimum.problem, optimum.n, **options), label=label)
        try:
            return question.of(make(optimum.problem, n=optimum.n))
        except Exception as error:
            return question.of(_Unmade(error))


def _named(learners: Entrants | None) -> list[tuple[str, object]]:
    if learners is None:
        return []
    if isinstance(learners, Mapping):
        return [(str(name), given) for name, given in learners.items()]
    is_list = isinstance(learners, Iterable) and not isinstance(learners, str)
    names = list(learners) if is_list else [learners]
    if not all(isinstance(name, str) for name in names):
        rule = (
            f" is {show(learners)}, but it must be a list of names such as 'hedge:0.5', or a "
            "mapping from names to functions of a problem and n."
        )
        raise InputError(Message(_LEARNERS, rule))
    return [(str(name), name) for name in names]


def _maker(name: str, given: Any) -> Maker:
    if isinstance(given, str):
        return BuiltIn.read(given)
    if isinstance(given, Stateful):
        return lambda problem, n: given
    if any(given is make for make in CATALOGUE.values()):
        return BuiltIn.read(given.__name__)
    try:
        # By its name, so that n cannot be taken for a rate.
        inspect.signature(given).bind(None, n=1)
    except (TypeError, ValueError):
        raise InputError(
            f"The learner {show(name)} is {show(given)}, but it must be a built-in learner's name, "
            "or a function that makes a learner, such as lambda problem, n: hedge(problem, 1 / n). "
            "Its second argument must be called n."
        ) from None
    return given
