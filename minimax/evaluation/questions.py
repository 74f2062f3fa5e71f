"""The questions about a user's own learner or adversary."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Self

from minimax.base.budget import Budget
from minimax.base.errors import InputError, Message, show
from minimax.base.numbers import Distribution, distribution, flag
from minimax.core.arguments import (
    COARSE,
    EXACT,
    FINE,
    REALIZABLE,
    read_adversary,
    read_distributions,
    read_problem,
    read_realizable,
    search_width,
)
from minimax.core.convex import ConvexProblem
from minimax.core.histories import Events, Histories
from minimax.core.labels import by_label
from minimax.core.problem import Problem
from minimax.core.proof import Play
from minimax.core.question import ADDED, NOT_AN_OPTION, Adversary, Question, horizon
from minimax.core.regrets.notion import Notion
from minimax.core.regrets.reader import REGRET, read_regret
from minimax.core.stateful import Stateful
from minimax.core.supervised import SupervisedProblem, refuse_feedback
from minimax.core.table import Table, tabulate
from minimax.core.traits import traits_of
from minimax.evaluation.players.labellings import Labellings
from minimax.statistical.questions import PacQuestion

UserLearner = Callable[[Sequence[Any]], Any]  # from a history, in the user's labels, to a play

# A declaration that order is ignored is tested on so many histories, in a tenth of a second.
_CHEAP_HISTORIES = 10_000


@dataclass(frozen=True)
class ScoringQuestion(Question):
    """A question about a user's player or rule. It is ``None`` once a proof holds its plays."""

    learner: UserLearner | None = field(
        default=None, compare=False, kw_only=True, metadata=NOT_AN_OPTION
    )
    # The learner's name in a sweep's rows.
    label: str | None = field(default=None, compare=False, kw_only=True, metadata=NOT_AN_OPTION)
    # In a sweep, a built-in learner's name and parameters. The user's own code has none.
    built_in: str | None = field(default=None, compare=False, kw_only=True, metadata=NOT_AN_OPTION)

    noun: ClassVar[str] = "learner"

    def setting(self) -> list[str]:
        words = super().setting()
        if self.label is not None:
            words.append(f"learner {self.label}")
        return words

    def of(self, learner: UserLearner) -> Self:
        """The same question about this player."""
        if not callable(learner):
            raise InputError(
                f"{self.noun} is {show(learner)}, but it must be a function of the history."
            )
        return replace(self, learner=learner)


@dataclass(frozen=True)
class PlayerQuestion(ScoringQuestion):
    """A question about a function of the history."""

    # The player declared that it ignores order, and there were too many histories to test them all.
    # So the claim is about the player that sorts its history first.
    sorted_histories: bool = field(default=False, kw_only=True, metadata=ADDED)

    def of(self, learner: UserLearner) -> Self:
        question, traits = super().of(learner), traits_of(learner)
        by_states = isinstance(learner, Stateful) and not self.takes_sample
        if traits.is_ours or not traits.ignores_order or by_states:
            return replace(question, sorted_histories=False)
        played = question.as_played()
        is_tested = len(played.events) == 1 or played.lengths_tested() == self.lengths
        return replace(question, sorted_histories=not is_tested)

    def setting(self) -> list[str]:
        words = super().setting()
        if self.sorted_histories:
            words.append(f"for the {self.noun} on sorted histories")
        return words

    @property
    def player(self) -> UserLearner:
        if self.learner is None:
            raise InputError(f"There is no {self.noun} to call, as a proof keeps only its plays.")
        return self.learner

    @cached_property
    def histories(self) -> Histories:
        return Histories(self)

    @property
    def events(self) -> Events:
        return self.histories.events

    @property
    def lengths(self) -> range:
        """The lengths of the histories after which the player acts."""
        return range(self.n) if self.online else range(self.n, self.n + 1)

    def lengths_tested(self) -> range:
        """The first of `lengths`, at which a declaration is tested on every history."""
        left = _CHEAP_HISTORIES
        for length in self.lengths:
            # With a base of at least 2, a history that is this long is far past the allowance.
            left -= max(2, len(self.events)) ** min(length, _CHEAP_HISTORIES.bit_length())
            if left < 0:
                return range(self.lengths.start, length)
        return self.lengths

    def as_played(self) -> Self:
        """The question whose histories the player reads."""
        return self

    def require_same_sight(self) -> None:
        """Refuse a learner that is known to take signals for outcomes, or outcomes for signals."""
        traits = traits_of(self.learner)
        if traits.sees_decisions:
            if not self.partial_feedback:  # which `as_played` would have given it
                raise InputError(
                    "The learner reads its own decisions, but only worst_regret on a finite game "
                    "has them to show."
                )
        elif traits.sees_signals is False and self.partial_feedback:
            raise InputError(
                "The learner needs to see the outcomes, but this game shows it only "
                "(decision, signal) pairs. For signals, use exp3 or, on a class, halving."
            )
        elif traits.sees_signals and not self.partial_feedback:
            raise InputError(
                "The learner reads (decision, signal) pairs, but here it would be given outcomes. "
                "Score it with worst_regret on a game with feedback, or use hedge."
            )

    @cached_property
    def play_shape(self) -> tuple[int, ...]:
        """The shape of a play that is one distribution, or one for each point. Otherwise ()."""
        if isinstance(self.problem, ConvexProblem):
            return ()
        if isinstance(self.problem, Problem) or self.problem.proper:
            return (len(self.problem.decisions),)
        return () if self.plays_labellings else (len(self.problem.points), len(self.problem.labels))

    def read_play(self, answer: object, where: str) -> Play:
        """What the player returned, checked. `where` names it in a message."""
        return self.histories.flat(answer, where)


@dataclass(frozen=True)
class WorstRegretQuestion(PlayerQuestion):
    """The worst regret per round of a user's learner."""

    adversary: Adversary = "adaptive"
    regret: Notion | None = field(default=None, metadata=ADDED)
    realizable: bool = field(default=False, metadata=ADDED)

    kind = "worst_regret"
    title = "worst regret per round"
    online = True
    takes_sample = False

    @classmethod
    def ask(
        cls,
        problem: object,
        n: object,
        adversary: object = "adaptive",
        regret: object = None,
        realizable: object = False,
        sorted_histories: object = False,
    ) -> Self:
        if regret is not None or read_adversary(adversary) == "stochastic":
            refuse_feedback(problem, "a score for another regret or a stochastic adversary")
        game = read_problem(problem, takes_feedback=True)
        question = cls(
            game,
            horizon(n, 1),
            read_adversary(adversary),
            read_regret(game, regret),
            read_realizable(game, realizable),
            sorted_histories=flag(sorted_histories, "sorted_histories"),
        )
        if question.realizable and question.iid_data:
            rule = " is available against an adaptive or oblivious adversary, and in worst_risk."
            raise InputError(Message(REALIZABLE, rule))
        if question.realizable and question.regret is not None:
            rule = " is available for the usual regret only. For 0-1 loss it is a budget of 0."
            raise InputError(Message(REALIZABLE, rule))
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

    def as_played(self) -> Self:
        return self.with_decisions_seen() if traits_of(self.learner).sees_decisions else self

    def with_decisions_seen(self) -> Self:
        """The same game under full information, with ``(decision, outcome)`` pairs in a history.

        That is the game with feedback in which each signal is the outcome.
        """
        problem = self.problem
        if self.realizable:
            rule = " does not go with a learner that sees its decisions. Use a budget of 0."
            raise InputError(Message(REALIZABLE, rule))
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
        return tabulate(
            problem, realizable=self.realizable, feedback=True, listed=self.iid_data, budget=budget
        )


@dataclass(frozen=True)
class WorstRiskQuestion(PlayerQuestion):
    """The worst excess risk of a user's learner."""

    realizable: bool = False
    distributions: tuple[Distribution, ...] | None = None

    kind = "worst_risk"
    title = "worst excess risk"

    @classmethod
    def ask(
        cls,
        problem: object,
        n: object,
        realizable: object = False,
        distributions: object = None,
        sorted_histories: object = False,
    ) -> Self:
        game = read_problem(problem)
        is_realizable = read_realizable(game, realizable)
        allowed = read_distributions(game, distributions, is_realizable)
        is_sorted = flag(sorted_histories, "sorted_histories")
        return cls(game, horizon(n, 0), is_realizable, allowed, sorted_histories=is_sorted)

    def usual_width(self) -> Fraction:
        return search_width(self.problem)


@dataclass(frozen=True)
class WorstPacQuestion(PlayerQuestion):
    """The worst chance that the output of a user's learner fails, as `PacQuestion` defines that."""

    epsilon: Fraction
    realizable: bool = True

    kind = "worst_pac"
    title = "worst chance of failure"
    plays_labellings = True

    @classmethod
    def ask(
        cls,
        problem: object,
        n: object,
        epsilon: object,
        realizable: object = True,
        sorted_histories: object = False,
    ) -> Self:
        pac = PacQuestion.ask(problem, n, epsilon, realizable)
        is_sorted = flag(sorted_histories, "sorted_histories")
        return cls(pac.problem, pac.n, pac.epsilon, pac.realizable, sorted_histories=is_sorted)

    @property
    def optimum(self) -> PacQuestion:
        """The same question about the best learner."""
        return PacQuestion(self.problem, self.n, self.epsilon, self.realizable)

    def usual_width(self) -> Fraction:
        return self.optimum.usual_width()

    def span(self, budget: Budget) -> None:
        return None  # a probability has no scale

    def setting(self) -> list[str]:
        others = [word for word in super().setting() if word != "realizable"]
        return [*self.optimum.setting(), *others]

    @cached_property
    def _read(self) -> Callable[[object, str], Play]:
        if isinstance(self.problem, SupervisedProblem):
            return Labellings(self.problem, self.histories)
        return self.histories.flat

    def read_play(self, answer: object, where: str) -> Play:
        return self._read(answer, where)

    def _tabulate(self, problem: Problem | SupervisedProblem, budget: Budget) -> Table:
        return self.optimum.table_within(budget)


@dataclass(frozen=True)
class ForcedQuestion(PlayerQuestion):
    """The least regret per round against a user's adversary, which has the place of `learner`."""

    kind = "forced_regret"
    title = "forced regret per round"
    online = True
    takes_sample = False
    noun = "adversary"

    @classmethod
    def ask(cls, problem: object, n: object, sorted_histories: object = False) -> Self:
        is_sorted = flag(sorted_histories, "sorted_histories")
        question = cls(read_problem(problem), horizon(n, 1), sorted_histories=is_sorted)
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

    def usual_width(self) -> Fraction:
        return EXACT

    @cached_property
    def play_shape(self) -> tuple[int, ...]:
        return (len(self.problem.outcomes),)

    def read_play(self, answer: object, where: str) -> Play:
        outcomes = self.problem.outcomes
        return distribution(by_label(answer, outcomes, "outcomes", where), len(outcomes), where)

    def _tabulate(self, problem: Problem | SupervisedProblem, budget: Budget) -> Table:
        return tabulate(problem, listed=False, budget=budget)  # only the best loss matters
