"""The questions about learning from a sample: V^iid and the PAC value."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

from minimax.base.budget import Budget
from minimax.base.errors import InputError, Keyword, Message, show
from minimax.base.numbers import Distribution, flag, rational
from minimax.base.text import to_text
from minimax.core.arguments import (
    COARSE,
    read_distributions,
    read_problem,
    read_realizable,
    search_width,
)
from minimax.core.convex import ConvexProblem
from minimax.core.problem import Problem
from minimax.core.question import ADDED, Question, horizon
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import Table, tabulate


@dataclass(frozen=True)
class IidQuestion(Question):
    """V^iid: the least worst-case excess risk after n i.i.d. examples."""

    randomized: bool = True
    realizable: bool = False
    distributions: tuple[Distribution, ...] | None = None

    kind = "iid"
    title = "V^iid"

    @classmethod
    def ask(
        cls,
        problem: object,
        n: object,
        randomized: object = True,
        realizable: object = False,
        distributions: object = None,
    ) -> Self:
        game = read_problem(problem)
        is_realizable = read_realizable(game, realizable)
        allowed = read_distributions(game, distributions, is_realizable)
        return cls(game, horizon(n, 0), flag(randomized, "randomized"), is_realizable, allowed)

    def usual_width(self) -> Fraction:
        return search_width(self.problem)


@dataclass(frozen=True)
class PacQuestion(Question):
    """The least worst-case chance that the output fails.

    On realizable data it fails if its risk exceeds epsilon. On any data, which is the *agnostic*
    value, it fails if its excess risk does.
    """

    epsilon: Fraction
    realizable: bool = field(default=True, metadata=ADDED)

    kind = "pac"
    title = "PAC value"
    plays_labellings = True

    @classmethod
    def ask(cls, problem: object, n: object, epsilon: object, realizable: object = True) -> Self:
        game = read_problem(problem)
        is_realizable = flag(realizable, "realizable")
        if isinstance(game, ConvexProblem):
            raise InputError(
                "The PAC value needs a SupervisedProblem or a Problem. "
                "For a convex game, iid_value is available."
            )
        if is_realizable and not isinstance(game, SupervisedProblem):
            rule = "The PAC value on realizable data needs a SupervisedProblem. For a table, pass "
            raise InputError(Message(rule, Keyword("realizable", False), "."))
        return cls(game, horizon(n, 0), read_epsilon(epsilon), is_realizable)

    def usual_width(self) -> Fraction:
        return COARSE

    def span(self, budget: Budget) -> None:
        return None  # the value is a probability at every scale

    def setting(self) -> list[str]:
        words = [f"epsilon = {to_text(self.epsilon)}"]
        if not self.realizable:
            words.append("agnostic")
        return words

    def _tabulate(self, problem: Problem | SupervisedProblem, budget: Budget) -> Table:
        if isinstance(problem, Problem):  # only excess risks matter, so columns may be shifted
            return tabulate(problem, budget=budget)
        return tabulate(problem, realizable=self.realizable, pac=True, budget=budget)


def read_epsilon(epsilon: object) -> Fraction:
    """A PAC value's threshold, exactly as it is written."""
    value = rational(epsilon, "epsilon")
    if value < 0:
        raise InputError(f"epsilon is {show(epsilon)}, but it must be at least 0.")
    return value
