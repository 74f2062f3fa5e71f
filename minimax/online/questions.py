"""The questions about online games: V^seq, and the game that stops at random."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Self

from minimax.base.budget import Budget
from minimax.base.errors import InputError, Keyword, LimitError, Message, show
from minimax.base.numbers import flag, rational
from minimax.base.text import to_text
from minimax.core.arguments import (
    COARSE,
    EXACT,
    FINE,
    REALIZABLE,
    read_adversary,
    read_problem,
    read_realizable,
)
from minimax.core.convex import ConvexProblem
from minimax.core.problem import Problem
from minimax.core.question import ADDED, Adversary, Question, finite, horizon
from minimax.core.regrets.notion import USUAL, Notion
from minimax.core.regrets.reader import REGRET, read_regret
from minimax.core.supervised import SupervisedProblem, refuse_feedback

# The default width for pseudo-regret under partial feedback, whose bounds come from a grid.
_ROUGH = Fraction(2, 1000)


@dataclass(frozen=True)
class SeqQuestion(Question):
    """V^seq: the least worst-case regret per round."""

    adversary: Adversary = "adaptive"
    randomized: bool = True
    realizable: bool = False
    regret: Notion | None = field(default=None, metadata=ADDED)

    kind = "seq"
    title = "V^seq"
    online = True
    takes_sample = False

    @classmethod
    def ask(
        cls,
        problem: object,
        n: object,
        adversary: object = "adaptive",
        randomized: object = True,
        realizable: object = False,
        regret: object = None,
    ) -> Self:
        game = read_problem(problem, takes_feedback=True)
        question = cls(
            game,
            horizon(n, 1),
            read_adversary(adversary),
            flag(randomized, "randomized"),
            read_realizable(game, realizable),
            read_regret(game, regret),
        )
        if question.iid_data:
            refuse_feedback(game, "a stochastic adversary")
        if not question.randomized and question.iid_data:
            rule = " needs an adaptive or oblivious adversary. Otherwise, use randomized=True."
            raise InputError(Message(Keyword("randomized", False), rule))
        if question.realizable and question.iid_data:
            rule = " is available against an adaptive or oblivious adversary, and in iid_value."
            raise InputError(Message(REALIZABLE, rule))
        return question._with_suitable_regret()

    def _with_suitable_regret(self) -> Self:
        if self.regret is None:
            return self
        is_pseudo = self.regret.name == "pseudo"
        if self.iid_data and is_pseudo:
            return replace(self, regret=None)  # the regret against a distribution is this already
        if self.iid_data:
            rule = (
                " must be pseudo against a stochastic adversary. Use an adaptive or oblivious one."
            )
            raise InputError(Message(REGRET, rule))
        if self.partial_feedback and not is_pseudo and self.regret.name != "budget":
            rule = " must be pseudo or a budget under partial feedback. Others need the outcome."
            raise InputError(Message(REGRET, rule))
        if self.realizable:
            rule = " is available for the usual regret only. For 0-1 loss it is a budget of 0."
            raise InputError(Message(REALIZABLE, rule))
        return self

    def settled(self, budget: Budget) -> Self:
        if self.regret is None:
            return self
        return replace(self, regret=self.regret.settled(self.problem, self.n, budget))

    def span(self, budget: Budget) -> Fraction | None:
        return self.notion.span() or super().span(budget)

    def usual_width(self) -> Fraction:
        if self.iid_data or isinstance(self.problem, ConvexProblem):
            return COARSE
        if self.regret is None:
            return EXACT
        if not self.partial_feedback:
            return FINE
        return _ROUGH if self.regret.name == "pseudo" and self.randomized else EXACT

    @property
    def notion(self) -> Notion:
        """The notion whose rules are played."""
        return self.regret or USUAL

    @property
    def is_pseudo(self) -> bool:
        """Whether the adversary must choose the comparator first, and that makes a difference.

        On a fixed sequence of outcomes, or for a learner with no coin, it is the usual regret.
        """
        return self.notion.name == "pseudo" and self.adversary == "adaptive" and self.randomized

    @property
    def loss_limit(self) -> Fraction | None:
        """The most that the best comparator may lose in all, if the regret is a budget."""
        return self.notion.parameter if self.notion.name == "budget" else None

    def with_full_information(self) -> SeqQuestion:
        """The usual regret of a finite game, for a randomised learner that sees each outcome."""
        problem = finite(self.problem)
        if isinstance(problem, SupervisedProblem):
            return SeqQuestion(problem.with_feedback(None), self.n, realizable=self.realizable)
        chosen = set(problem.reference)
        comparators = [d for d, decision in enumerate(problem.decisions) if decision in chosen]
        return SeqQuestion(Problem(problem.loss, reference=comparators), self.n)  # by position

    def setting(self) -> list[str]:
        words = super().setting()
        if self.regret is not None:
            words.append(self.regret.describe())
        return words


# Solving for the fixed point magnifies rounding by 1 / stop, and floats must keep some digits.
_LEAST_STOP = Fraction(1, 10**9)


@dataclass(frozen=True)
class GeometricQuestion(Question):
    """The least expected total regret, if the game ends after each round with chance `stop`."""

    stop: Fraction
    regret: Notion | None = field(default=None, metadata=ADDED)

    kind = "geometric"
    title = "expected total regret"
    takes_sample = False

    @classmethod
    def ask(cls, problem: object, n: object, stop: object, regret: object = None) -> Self:
        game = read_problem(problem, takes_feedback=True)
        if isinstance(game, ConvexProblem) or game.feedback is not None:
            raise InputError(
                "A game that stops at random needs a finite problem with full information. "
                "Other games have a value for a fixed number of rounds."
            )
        if n != 1:
            raise InputError("A game that stops at random has no n.")
        notion = read_regret(game, regret)
        # The best comparator depends on when the game ends, which no adversary knows beforehand.
        # So, unlike with a fixed horizon, the usual regret's machine does not serve for this one.
        if notion is not None and notion.name == "pseudo":
            rule = (
                " cannot be pseudo in a game that stops at random, for which there is no solver. "
                "Every other notion is available, and the usual regret is an upper bound."
            )
            raise InputError(Message(REGRET, rule))
        return cls(game, 1, _read_stop(stop), notion)

    @property
    def iid_data(self) -> bool:
        return False

    @property
    def notion(self) -> Notion:
        """The notion whose rules are played."""
        return self.regret or USUAL

    def settled(self, budget: Budget) -> Self:
        if self.regret is None:
            return self
        return replace(self, regret=self.regret.settled(self.problem, None, budget))

    def span(self, budget: Budget) -> Fraction | None:
        return self.notion.span() or super().span(budget)

    def usual_width(self) -> Fraction:
        return FINE

    def setting(self) -> list[str]:
        words = [f"stop = {to_text(self.stop)}"]
        if self.regret is not None:
            words.append(self.regret.describe())
        return words

    def describe(self) -> str:
        return ", ".join([self.title, *self.setting()])


def _read_stop(stop: object) -> Fraction:
    if isinstance(stop, bool) or not 0 < rational(stop, "stop") <= 1:
        rule = f" is {show(stop)}, but it must be a chance above 0 and at most 1."
        raise InputError(Message(Keyword("stop"), rule))
    chance = rational(stop, "stop")
    if chance < _LEAST_STOP:
        rule = f" is {show(stop)}, and the limit is 1e-9. Use a larger one."
        raise LimitError(Message(Keyword("stop"), rule))
    return chance
