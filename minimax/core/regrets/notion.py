"""A notion of regret as plain data, which can be hashed, pickled and written to a certificate."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.base.text import to_text
from minimax.core.question import AnyProblem

# In place of the number of the next state:
FORBIDDEN = -1  # the outcome is not allowed
UNLISTED = -2  # the state is first reached when the game is over, so it was not tabulated


@dataclass(frozen=True)
class Transitions:
    """A user's ``step`` as a table. The start is state 0."""

    denominator: int
    increase: Integers  # [state, decision, outcome], over `denominator`; 0 where forbidden
    successor: Integers  # [state, decision, outcome]: a state, FORBIDDEN or UNLISTED


Name = Literal["usual", "tracking", "budget", "switching", "swap", "internal", "pseudo", "user"]


@dataclass(frozen=True)
class Notion:
    """What the learner is compared with. The functions of `minimax.regrets` make one."""

    name: Name
    parameter: Fraction | None = None  # the switches, the limit or the cost
    transitions: Transitions | None = None  # a user's notion has them once it is `settled`

    @property
    def ignores_decisions(self) -> bool:
        """Whether the regret is known to be the learner's loss less a function of the outcomes."""
        return self.name in ("tracking", "budget", "pseudo")

    def settled(self, problem: AnyProblem, rounds: int | None, budget: Budget) -> Notion:
        """The same notion with no code in it, for so many rounds or, with ``None``, for all."""
        return self

    def span(self) -> Fraction | None:
        """The size of the increases that matter, for a user's table. It need not be the losses'.

        An increase counts as at most a hundred times the worst of a state's safest decision.
        """
        if self.transitions is None:
            return None
        worst = abs(self.transitions.increase.exact()).max(axis=2)  # [state, decision]
        safest = worst.min(axis=1).max()
        size = min(worst.max(), 100 * safest) if safest else worst.max()
        return Fraction(size, self.transitions.denominator)

    def describe(self) -> str:
        if self.name == "user":
            return "user-defined regret"
        return f"regret {self}"

    def __str__(self) -> str:
        """As the command spells it, such as ``tracking:1``."""
        if self.parameter is None or self.name == "user":
            return self.name
        return f"{self.name}:{to_text(self.parameter)}"

    def __repr__(self) -> str:
        return f"<{self.describe()}>"


USUAL = Notion("usual")  # what ``regret=None`` stands for. No question has it as an option.
