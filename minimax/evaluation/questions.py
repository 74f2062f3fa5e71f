"""The questions about a user's own learner or adversary."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Self

from minimax.base.budget import Budget
from minimax.base.errors import InputError, Message, show
from minimax.base.numbers import Distribution
from minimax.core.arguments import (
    COARSE,
    EXACT,
    FINE,
    read_adversary,
    read_distributions,
    read_problem,
    read_realizable,
    search_width,
)
from minimax.core.convex import ConvexProblem
from minimax.core.problem import Problem
from minimax.core.question import ADDED, NOT_AN_OPTION, Question, horizon
from minimax.core.regrets.notion import Notion
from minimax.core.regrets.reader import REGRET, read_regret
from minimax.core.stateful import Stateful
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import Table, tabulate

UserLearner = Callable[[Sequence[Any]], Any]  # from a history, in the user's labels, to a play


def sees_decisions(learner: object) -> bool:
    """Whether a learner has declared that it reads ``(decision, outcome)`` pairs."""
    return getattr(learner, "_sees_decisions", False) is True


@dataclass(frozen=True)
class ScoringQuestion(Question):
    """A question about a user's player. It is ``None`` once a proof holds its plays."""

    learner: UserLearner | None = field(
        default=None, compare=False, kw_only=True, metadata=NOT_AN_OPTION
    )
    # The learner's name in a sweep's rows.
    label: str | None = field(default=None, compare=False, kw_only=True, metadata=NOT_AN_OPTION)
    # In a sweep, a built-in learner's name and parameters. The user's own code has none.
    built_in: str | None = field(default=None, compare=False, kw_only=True, metadata=NOT_AN_OPTION)

    def setting(self) -> list[str]:
        words = super().setting()
        if self.label is not None:
            words.append(f"learner {self.label}")
        return words

    def of(self, learner: UserLearner) -> Self:
        """The same question about this learner."""
        if not callable(learner):
            raise InputError(
                f"learner is {show(learner)}, but it must be a function of the history."
            )
        return replace(self, learner=learner)


@dataclass(frozen=True)
class WorstRegretQuestion(ScoringQuestion):
    """The worst regret per round of a user's learner."""

    adversary: str = "adaptive"
    regret: Notion | None = field(default=None, metadata=ADDED)

    kind = "worst_regret"
    title = "worst regret per round"
    online = True
    takes_sample = False

    @classmethod
    def ask(
        cls, problem: object, n: object, adversary: object = "adaptive", regret: object = None
    ) -> Self:
        game = read_problem(problem)
        question = cls(game, horizon(n, 1), read_adversary(adversary), read_regret(game, regret))
        if question.regret is None or not question.iid_data:
            return question
        if question.regret.name != "pseudo":
            rule = (
                " needs an adaptive or oblivious adversary. Against a stochastic one there is only "
                "the usual regret, which is pseudo-regret."
            )
            raise InputError(Message(REGRET, rule))
        return replace(question, regret=None)

    def settled(self, budget: Budget) -> Self:
        if self.regret is None:
            return self
        return replace(self, regret=self.regret.settled(self.problem, self.n, budget))

    @property
    def by_states(self) -> bool:
        """Whether the learner, or else the regret, calls for a table of states."""
        has_state = isinstance(self.learner, Stateful) or sees_decisions(self.learner)
        return has_state or self.regret is not None

    def with_decisions_seen(self) -> Self:
        """The same game under full information, with ``(decision, outcome)`` pairs in a history.

        That is the game with feedback in which each signal is the outcome.
        """
        problem = self.problem
        if isinstance(problem, SupervisedProblem) and problem.proper:
            problem = problem.to_table()
        if not isinstance(problem, Problem) or self.partial_feedback:
            raise InputError(
                "A learner that sees its decisions with the outcomes needs a Problem without "
                "feedback, or a proper class. For an improper one, use its to_table()."
            )
        with_feedback = Problem(
            problem.loss,
            gains=False,
            decisions=problem.decisions,
            outcomes=problem.outcomes,
            reference=problem.reference,
            feedback=[problem.outcomes] * len(problem.decisions),
        )
        return replace(self, problem=with_feedback)

    def usual_width(self) -> Fraction:
        if self.iid_data or isinstance(self.problem, ConvexProblem):
            return COARSE
        return EXACT if self.regret is None else FINE

    def setting(self) -> list[str]:
        words = super().setting()
        if self.regret is not None:
            words.insert(1, self.regret.describe())  # after the adversary
        return words

    def _tabulate(self, problem: Problem | SupervisedProblem, budget: Budget) -> Table:
        # Against a sequence only the best comparator's loss matters, so a class need not be listed.
        return tabulate(problem, feedback=True, listed=self.iid_data, budget=budget)


@dataclass(frozen=True)
class WorstRiskQuestion(ScoringQuestion):
    """The worst excess risk of a user's learner."""

    realizable: bool = False
    distributions: tuple[Distribution, ...] | None = None

    kind = "worst_risk"
    title = "worst excess risk"

    @classmethod
    def ask(
        cls, problem: object, n: object, realizable: object = False, distributions: object = None
    ) -> Self:
        game = read_problem(problem)
        is_realizable = read_realizable(game, realizable)
        allowed = read_distributions(game, distributions, is_realizable)
        return cls(game, horizon(n, 0), is_realizable, allowed)

    def usual_width(self) -> Fraction:
        return search_width(self.problem)


@dataclass(frozen=True)
class ForcedQuestion(ScoringQuestion):
    """The least regret per round against a user's adversary, which has the place of `learner`."""

    kind = "forced_regret"
    title = "forced regret per round"
    online = True
    takes_sample = False

    @classmethod
    def ask(cls, problem: object, n: object) -> Self:
        question = cls(read_problem(problem), horizon(n, 1))
        if isinstance(question.problem, ConvexProblem):
            raise InputError(
                "forced_regret needs a finite game. For a convex one, seq_value is available."
            )
        if question.partial_feedback:
            raise InputError(
                "forced_regret needs full information, but this game has feedback. Leave the "
                "feedback out, which gives a lower bound, or use seq_value."
            )
        return question

    def of(self, adversary: UserLearner) -> Self:
        """The same question about this adversary."""
        if not callable(adversary):
            raise InputError(
                f"adversary is {show(adversary)}, but it must be a function from the outcomes so "
                "far to a distribution over the outcomes."
            )
        return replace(self, learner=adversary)

    def usual_width(self) -> Fraction:
        return EXACT

    def _tabulate(self, problem: Problem | SupervisedProblem, budget: Budget) -> Table:
        return tabulate(problem, listed=False, budget=budget)  # only the best loss matters
