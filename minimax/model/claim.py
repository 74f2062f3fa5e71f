"""What a solution is about: the game, the horizon, which value, and the arguments that define it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from typing import Any

from minimax.model import display
from minimax.model.convex import ConvexProblem
from minimax.model.numbers import Distribution
from minimax.model.problem import Problem
from minimax.model.supervised import SupervisedProblem
from minimax.model.table import Table, tabulate

AnyProblem = Problem | SupervisedProblem | ConvexProblem
ADVERSARIES = ("adaptive", "oblivious", "stochastic")
TITLES = {
    "seq": "V^seq",
    "iid": "V^iid",
    "pac": "PAC value",
    "worst_regret": "worst regret per round",
    "worst_risk": "worst excess risk",
    "matrix": "value of the matrix game",
}


@dataclass(frozen=True, eq=False, repr=False)
class Options(Mapping[str, Any]):
    """The arguments that define a value, as a read-only mapping. Those that do not apply are left out."""

    adversary: str | None = None
    randomized: bool | None = None
    realizable: bool | None = None
    distributions: tuple[Distribution, ...] | None = None
    epsilon: Fraction | None = None

    def __iter__(self) -> Iterator[str]:
        return (field.name for field in fields(self) if getattr(self, field.name) is not None)

    def __getitem__(self, name: str) -> Any:
        if name not in list(self):
            raise KeyError(name)
        return getattr(self, name)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __hash__(self) -> int:
        return hash(tuple(self.items()))

    def __repr__(self) -> str:
        return repr(dict(self))


@dataclass(frozen=True)
class Claim:
    problem: AnyProblem
    n: int
    kind: str
    options: Options

    @property
    def online(self) -> bool:
        return self.kind in ("seq", "worst_regret")

    @property
    def partial_feedback(self) -> bool:
        return self.online and isinstance(self.problem, Problem) and self.problem.feedback is not None

    @property
    def rounds(self) -> int:
        """What a total is divided by."""
        return self.n if self.online else 1

    @cached_property
    def table(self) -> Table:
        assert not isinstance(self.problem, ConvexProblem)
        return tabulate(
            self.problem,
            realizable=bool(self.options.realizable) or self.kind == "pac",
            feedback=self.online,
            pac=self.kind == "pac",
            listed=self.kind != "worst_regret" or self.options.adversary == "stochastic",
        )

    def describe(self) -> str:
        options = self.options
        notes = [
            options.adversary and f"{options.adversary} adversary",
            options.randomized is False and "deterministic learner",
            options.realizable and "realizable",
            options.distributions and f"{len(options.distributions)} allowed distributions",
            options.epsilon is not None
            and f"epsilon = {display.interval(options.epsilon, options.epsilon).split()[0]}",
        ]
        head = TITLES[self.kind] + ("" if self.kind == "matrix" else f" at n = {self.n}")
        return ", ".join([head, *(str(note) for note in notes if note)])
