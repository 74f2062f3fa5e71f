"""What a certificate holds, key by key. docs/certificates.md says the same for readers.

The rules that keep every released file readable:

- A key is never renamed or dropped, and a new key has a default. The records are those below, each
  question's options, and each game's proof.
- Any other change raises `FORMAT_VERSION`, with a step in `MIGRATIONS` from the version before.
- A problem or an option is written as the first release wrote it wherever it can be, since the
  keys in a sweep's file are digests of that text.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.limits import NESTING
from minimax.certificates.codec import Json, annotations_of, decode, encode
from minimax.certificates.migrations import to_version2
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.decisions.rates import RateProblem
from minimax.core.estimation import EstimationProblem
from minimax.core.expressions import ConvexProgram, log_loss
from minimax.core.problem import Problem
from minimax.core.question import FIRST_OPTIONS, AnyProblem, Question
from minimax.core.supervised import SupervisedProblem

FORMAT_VERSION = 2

# For each older version, the step that turns its document into one of the next version.
MIGRATIONS: dict[int, Callable[[dict[str, Json], Budget], dict[str, Json]]] = {1: to_version2}

# Log loss on k symbols has 3 k^2 coefficients. They are written out up to this k, since the keys in
# saved sweep files are digests of that text.
_MOST_SPELLED_OUT = 362

Matrix = tuple[tuple[Fraction, ...], ...]
Labels = Any  # nested lists of labels, which `untagged` reads


@dataclass(frozen=True)
class Document:
    format_version: int
    kind: str
    n: Json  # a whole number, or a list with one for each sample
    lower: Fraction
    upper: Fraction
    options: Json  # its keys depend on `kind`
    problem: Json  # a record of `PROBLEMS`
    method: str
    proof: Json  # its keys depend on `method`


@dataclass(frozen=True)
class TableRecord:
    type: str
    decisions: Labels
    outcomes: Labels
    reference: Labels
    feedback: Labels
    loss: Matrix  # always losses: gains are negated
    gains: bool = False

    @staticmethod
    def data(problem: Problem) -> dict[str, Json]:
        data = {
            "decisions": tagged(problem.decisions),
            "outcomes": tagged(problem.outcomes),
            "reference": tagged(problem.reference),
            "feedback": tagged(problem.feedback),
            "loss": encode(problem.loss),
        }
        if problem.gains:
            data["gains"] = True
        return data

    def problem(self) -> Problem:
        return Problem(
            negated(self.loss) if self.gains else self.loss,
            gains=self.gains,
            decisions=untagged(self.decisions),
            outcomes=untagged(self.outcomes),
            reference=untagged(self.reference),
            feedback=untagged(self.feedback),
        )


@dataclass(frozen=True)
class SupervisedRecord:
    type: str
    proper: bool
    hypotheses: Labels  # null for all labellings
    points: Labels
    labels: Labels
    loss: Matrix
    feedback: str | None = None

    @staticmethod
    def data(problem: SupervisedProblem) -> dict[str, Json]:
        data = {
            "proper": problem.proper,
            "hypotheses": tagged(problem._listed),
            "points": tagged(problem.points),
            "labels": tagged(problem.labels),
            "loss": encode(problem.loss),
        }
        if problem.feedback:
            data["feedback"] = problem.feedback
        return data

    def problem(self) -> SupervisedProblem:
        return self._without_feedback().with_feedback(self.feedback)

    def _without_feedback(self) -> SupervisedProblem:
        points, labels = untagged(self.points), untagged(self.labels)
        if self.hypotheses is None:
            return SupervisedProblem._every_labelling(points, labels, self.proper, self.loss)
        return SupervisedProblem(
            untagged(self.hypotheses),
            proper=self.proper,
            loss=self.loss,
            points=points,
            labels=labels,
        )


@dataclass(frozen=True)
class ConvexRecord:
    type: str
    outcomes: Labels
    program: ConvexProgram | None  # null for the catalogue's log loss on many symbols
    log_loss: int | None = None  # their number

    @staticmethod
    def data(problem: ConvexProblem) -> dict[str, Json]:
        outcomes = tagged(problem.outcomes)
        if len(outcomes) > _MOST_SPELLED_OUT and problem._program == log_loss(len(outcomes)):
            return {"outcomes": outcomes, "program": None, "log_loss": len(outcomes)}
        return {"outcomes": outcomes, "program": encode(problem._program)}

    def problem(self) -> ConvexProblem:
        if (self.program is None) == (self.log_loss is None):
            raise InputError("a convex problem needs either a program or log_loss.")
        if self.program is None:
            return ConvexProblem._log_loss(self.log_loss, untagged(self.outcomes))
        return ConvexProblem._of(self.program, untagged(self.outcomes))


@dataclass(frozen=True)
class DecisionRecord:
    type: str
    actions: Labels
    parameters: Labels
    observations: Labels
    loss: Matrix  # always losses: gains are negated
    likelihood: Matrix
    regret: bool
    gains: bool

    @staticmethod
    def data(problem: DecisionProblem) -> dict[str, Json]:
        labels = ("actions", "parameters", "observations")
        others = ("loss", "likelihood", "regret", "gains")
        data = {name: tagged(getattr(problem, name)) for name in labels}
        return data | {name: encode(getattr(problem, name)) for name in others}

    def problem(self) -> DecisionProblem:
        return DecisionProblem(
            negated(self.loss) if self.gains else self.loss,
            self.likelihood,
            regret=self.regret,
            gains=self.gains,
            actions=untagged(self.actions),
            parameters=untagged(self.parameters),
            observations=untagged(self.observations),
        )


@dataclass(frozen=True)
class RateRecord:
    type: str
    actions: Labels
    regions: tuple[tuple[Matrix, Matrix], ...]  # each box with its losses: gains are negated
    regret: bool
    gains: bool

    @staticmethod
    def data(problem: RateProblem) -> dict[str, Json]:
        others = {name: encode(getattr(problem, name)) for name in ("regions", "regret", "gains")}
        return {"actions": tagged(problem.actions), **others}

    def problem(self) -> RateProblem:
        regions = [(box, negated(loss) if self.gains else loss) for box, loss in self.regions]
        actions = untagged(self.actions)
        return RateProblem(regions, regret=self.regret, gains=self.gains, actions=actions)


@dataclass(frozen=True)
class EstimationRecord:
    type: str
    loss: str
    within: tuple[Fraction, Fraction]
    symbols: int

    @staticmethod
    def data(problem: EstimationProblem) -> dict[str, Json]:
        return {"loss": problem.loss, "within": encode(problem.within), "symbols": problem.symbols}

    def problem(self) -> EstimationProblem:
        return EstimationProblem.read(self.loss, self.within, self.symbols)


# A problem's "type", with its class and its record.
PROBLEMS: dict[str, tuple[type, Any]] = {
    "table": (Problem, TableRecord),
    "supervised": (SupervisedProblem, SupervisedRecord),
    "convex": (ConvexProblem, ConvexRecord),
    "decision": (DecisionProblem, DecisionRecord),
    "rates": (RateProblem, RateRecord),
    "estimation": (EstimationProblem, EstimationRecord),
}


def problem_data(problem: AnyProblem | StatisticalProblem) -> dict[str, Json]:
    name = next(name for name, (kind, _) in PROBLEMS.items() if isinstance(problem, kind))
    _, record = PROBLEMS[name]
    return {"type": name, **record.data(problem)}


def problem_from(data: Json, budget: Budget) -> AnyProblem | StatisticalProblem:
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in PROBLEMS:
        raise InputError(f"the problem's type is {show(name)}.")
    _, record = PROBLEMS[name]
    return decode(record, data, "problem", budget).problem()


def options_data(question: Question) -> dict[str, Json]:
    own = {name: encode(value) for name, value in question.options.items()}
    return dict.fromkeys(FIRST_OPTIONS) | own


def options_from(data: Json, asked: type[Question], budget: Budget) -> dict[str, object]:
    """The options that are given. One that is null or missing has its default."""
    if not isinstance(data, dict):
        raise InputError(f"options is {show(data)}, but it must be an object.")
    given = {name: item for name, item in data.items() if item is not None}
    asked.require_options(given, asked.kind)
    kinds = annotations_of(asked)
    return {name: decode(kinds[name], item, name, budget) for name, item in given.items()}


def negated(table: Matrix) -> Matrix:
    return tuple(tuple(-cell for cell in row) for row in table)


def tagged(item: object) -> Labels:
    """Labels as JSON, where a string must not be taken for a fraction."""
    if isinstance(item, tuple):
        return [tagged(part) for part in item]
    data = encode(item)
    if isinstance(data, str) and not isinstance(item, str):
        return {"fraction": data}
    return data


def untagged(data: Labels, depth: int = 0) -> Any:
    if depth > NESTING + 2:  # a table of labels is two lists deep
        raise InputError(f"a label nests more than {NESTING} deep, which is the limit.")
    if isinstance(data, list):
        return tuple(untagged(part, depth + 1) for part in data)
    if isinstance(data, dict):
        if list(data) != ["fraction"]:
            raise InputError(f"found {show(data)} in place of a label.")
        return decode(Fraction, data["fraction"], "a label", Budget())
    return data
