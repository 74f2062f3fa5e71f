"""The questions of decision theory: a matrix game, a minimax risk, and a rule's worst risk."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self, TypeVar

from minimax.base.budget import Budget
from minimax.base.errors import CertificateError, InputError, Keyword, Message, show
from minimax.base.numbers import flag, listed
from minimax.core import display
from minimax.core.arguments import COARSE, EXACT
from minimax.core.decisions.base import ContinuousProblem, FiniteActions, StatisticalProblem
from minimax.core.decisions.counts import Horizon, Sizes
from minimax.core.problem import Problem
from minimax.core.question import ADDED, Question, horizon
from minimax.evaluation.questions import ScoringQuestion

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class MatrixQuestion(Question):
    """The value of a zero-sum game that is played once."""

    problem: Problem
    regret: bool = field(default=False, metadata=ADDED)  # each column counts from its best entry
    randomized: bool = field(default=True, metadata=ADDED)

    kind = "matrix"
    title = "value of the matrix game"
    takes_sample = False

    @classmethod
    def ask(
        cls, problem: object, n: object = 1, regret: object = False, randomized: object = True
    ) -> Self:
        if not isinstance(problem, Problem) or n != 1:
            raise InputError("A matrix game is one table that is played once.")
        if flag(regret, "regret") and len(problem.reference) < len(problem.decisions):
            raise InputError(
                "A matrix game's regret is measured from the best row, but this Problem has "
                "a smaller reference class. For the regret against that, use seq_value(problem, 1)."
            )
        return cls(problem, 1, flag(regret, "regret"), flag(randomized, "randomized"))

    def usual_width(self) -> Fraction:
        return EXACT

    def describe(self) -> str:
        return ", ".join([self.title, *self.setting()])

    def setting(self) -> list[str]:
        words = super().setting()
        if self.regret:
            words.append("in regret")
        elif self.problem.gains:
            words.append("in gains")
        return words


@dataclass(frozen=True)
class DecisionQuestion(Question):
    """A question about a rule that sees the counts of some independent samples.

    The two fields are wider than those of other questions. No method for those is routed here.
    """

    problem: StatisticalProblem | Problem  # type: ignore[assignment]
    n: Horizon  # type: ignore[assignment]

    several_sizes = True

    def problem_as(self, kind: type[Kind]) -> Kind:
        """The problem, for a method that takes one kind. Only a forged proof brings another."""
        if not isinstance(self.problem, kind):
            raise CertificateError("Claim: the method does not apply to this game.")
        return self.problem

    @property
    def statistical(self) -> StatisticalProblem:
        """The problem, where it is known to be no plain table."""
        return self.problem_as(StatisticalProblem)  # type: ignore[type-abstract]

    @property
    def sizes(self) -> Sizes:
        if isinstance(self.n, tuple):
            return self.n
        return (self.n,) * _samples(self.problem)

    @property
    def in_gains(self) -> bool:
        """Whether the value is a gain. Then the rule proves the lower bound."""
        if isinstance(self.problem, Problem):
            return self.problem.gains
        return self.problem._in_gains

    def usual_width(self) -> Fraction:
        return COARSE if isinstance(self.problem, ContinuousProblem) else EXACT

    def span(self, budget: Budget) -> Fraction | None:
        return self.problem._span(budget) if isinstance(self.problem, ContinuousProblem) else None

    def setting(self) -> list[str]:
        if self.in_gains:
            return ["in gains"]
        in_regret = isinstance(self.problem, FiniteActions) and self.problem.regret
        return ["in regret"] if in_regret else []


@dataclass(frozen=True)
class RiskQuestion(DecisionQuestion):
    """The least, over rules, of the largest expected loss over parameters."""

    kind = "risk"
    title = "minimax risk"

    @classmethod
    def ask(cls, problem: object, n: object) -> Self:
        if not isinstance(problem, StatisticalProblem | Problem):
            raise InputError(
                f"problem is {show(problem)}, but the minimax risk needs a DecisionProblem, a "
                "RateProblem, one such as problems.testing, or a Problem. For the excess risk of "
                "any other game, iid_value is available."
            )
        return cls(problem, read_sizes(n, _samples(problem)))


@dataclass(frozen=True)
class WorstRuleQuestion(DecisionQuestion, ScoringQuestion):
    """The largest expected loss of a user's rule. Its `learner` is a function of counts."""

    kind = "worst_rule"
    title = "worst risk"

    @classmethod
    def ask(cls, problem: object, n: object) -> Self:
        if not isinstance(problem, StatisticalProblem):
            raise InputError(f"problem is {show(problem)}, which is no statistical problem.")
        return cls(problem, read_sizes(n, problem.samples))


def refuse_restrictions(realizable: object, distributions: object) -> None:
    """Refuse the keywords that confine the distributions of other games, and mean nothing here."""
    rule = " does not go with a statistical problem, which says itself where its parameter lies."
    if flag(realizable, "realizable"):
        raise InputError(Message(Keyword("realizable", True), rule))
    if distributions is not None:
        raise InputError(Message(Keyword("distributions"), rule))


def _samples(problem: StatisticalProblem | Problem) -> int:
    return problem.samples if isinstance(problem, StatisticalProblem) else 1


def read_sizes(n: object, samples: int) -> Horizon:
    """One size for all the samples, or a tuple with a size for each."""
    if isinstance(n, str) or not isinstance(n, Iterable) or getattr(n, "ndim", 1) == 0:
        return horizon(n, 0)
    sizes = tuple(horizon(size, 0) for size in listed(n, "n"))
    if len(sizes) != samples:
        raise InputError(
            f"n is {show(n)}, but the problem has {display.count(samples, 'sample')}. "
            "Give one size for all, or a size for each."
        )
    return sizes if samples > 1 else sizes[0]
