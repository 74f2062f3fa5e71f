"""What is asked: a problem, a horizon, and the options that define one kind of value.

Each kind of value is a subclass of `Question`. Its fields are its options, and it owns their
validation, its description and its default width. Each subject's ``questions`` holds its own.
"""

from __future__ import annotations

import abc
import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from minimax.base.budget import Budget
from minimax.base.errors import InputError, LimitError, show
from minimax.base.limits import HORIZON
from minimax.base.numbers import Distribution, Number, rational, whole
from minimax.core.convex import ConvexProblem
from minimax.core.problem import Problem
from minimax.core.span import span_that_matters
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import Finite, Table, tabulate

AnyProblem = Problem | SupervisedProblem | ConvexProblem
Adversary = Literal["adaptive", "oblivious", "stochastic"]

# A certificate and a sweep's key list these five options, with None for one that does not apply.
FIRST_OPTIONS = ("adversary", "randomized", "realizable", "distributions", "epsilon")

# Metadata for a field. An option that is ADDED to a released question is left out wherever it has
# its default, so that older certificates, and the keys in a sweep's file, stay as they were.
ADDED = {"added": True}
NOT_AN_OPTION = {"option": False}


class Options(Mapping[str, Any]):
    """The arguments that define a value, as a read-only mapping of those that apply."""

    def __init__(self, **values: object) -> None:
        self._values = values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self.items()))

    def __repr__(self) -> str:
        return repr(self._values)


class _Setting:
    """What holds of a question that has no option of this name."""

    adversary: Adversary | None = None
    randomized: bool = True
    realizable: bool = False
    distributions: tuple[Distribution, ...] | None = None


@dataclass(frozen=True)
class Question(_Setting, abc.ABC):
    """Build one with `ask`, which validates. The constructor checks nothing."""

    problem: AnyProblem
    n: int

    kind: ClassVar[str]  # its name in `Solution.kind` and in a certificate
    title: ClassVar[str]
    online: ClassVar[bool] = False  # the value is a regret per round
    takes_sample: ClassVar[bool] = True  # the learner acts once, on exactly n examples
    several_sizes: ClassVar[bool] = False  # n may be a tuple, with a size for each sample
    plays_labellings: ClassVar[bool] = False  # a play is over whole labellings, not point by point

    @classmethod
    @abc.abstractmethod
    def ask(cls, problem: Any, n: Any, *options: Any, **named: Any) -> Self:
        """Validate a problem, a horizon and this question's options."""

    @abc.abstractmethod
    def usual_width(self) -> Fraction:
        """The width that ``tol=None`` stands for at the usual scale. 0 asks for an exact value."""

    def span(self, budget: Budget) -> Fraction | None:
        """The span of the losses that matter, or ``None`` if the default width has no scale."""
        if isinstance(self.problem, ConvexProblem):
            return None  # it takes solving to find, so the `Solver` has it
        return span_that_matters(self.problem.loss, budget)

    def bare(self) -> Self:
        """The same question, without a user's code and without anything that was cached."""
        options = {field.name: getattr(self, field.name) for field in self.option_fields()}
        return type(self)(self.problem, self.n, **options)

    def settled(self, budget: Budget) -> Self:
        """The question that is solved and saved: any option that is code has become a table."""
        return self

    @classmethod
    def option_fields(cls) -> list[dataclasses.Field[Any]]:
        own = [field for field in dataclasses.fields(cls) if field.name not in ("problem", "n")]
        return [field for field in own if field.metadata.get("option", True)]

    @classmethod
    def require_options(cls, given: Iterable[str], what: str) -> None:
        """Refuse a name that is no option of this question, and the lack of one that it needs."""
        fields, names = cls.option_fields(), list(given)
        known = [field.name for field in fields]
        needed = [field.name for field in fields if field.default is dataclasses.MISSING]
        if not set(needed) <= set(names) <= set(known):
            raise InputError(
                f"The options of {what} are {', '.join(known) or 'none'}, "
                f"but it got {', '.join(names) or 'none'}."
            )

    @cached_property
    def options(self) -> Options:
        values = {}
        for field in self.option_fields():
            value = getattr(self, field.name)
            unspoken = field.metadata.get("added") and value == field.default
            if value is not None and not unspoken:
                values[field.name] = value
        return Options(**values)

    @cached_property
    def added_options(self) -> set[str]:
        """The `ADDED` options that are in use. A game that does not know one must not answer."""
        added = {field.name for field in self.option_fields() if field.metadata.get("added")}
        return added & set(self.options)

    @property
    def iid_data(self) -> bool:
        """Whether the outcomes are drawn independently from one distribution."""
        return not self.online or self.adversary == "stochastic"

    @property
    def realizable_data(self) -> bool:
        """Whether some hypothesis labels all the data without error."""
        return self.realizable

    @property
    def partial_feedback(self) -> bool:
        has_signals = isinstance(self.problem, Finite) and self.problem.feedback is not None
        return self.online and has_signals

    @property
    def rounds(self) -> int:
        """What a total is divided by."""
        return self.n if self.online else 1

    @property
    def table(self) -> Table:
        """The integer form of a finite problem, on which the solvers work."""
        return self.table_within(Budget())

    def table_within(self, budget: Budget) -> Table:
        """The integer table, made once and within a job's limits. A solver calls this first."""
        if "_table" not in vars(self):
            vars(self)["_table"] = self._tabulate(finite(self.problem), budget)
        return vars(self)["_table"]

    def _tabulate(self, problem: Finite, budget: Budget) -> Table:
        return tabulate(problem, realizable=self.realizable, feedback=self.online, budget=budget)

    def setting(self) -> list[str]:
        """The options in words."""
        words = []
        if self.adversary:
            words.append(f"{self.adversary} adversary")
        if not self.randomized:
            words.append("deterministic learner")
        if self.realizable:
            words.append("realizable")
        if self.distributions:
            words.append(f"{len(self.distributions)} allowed distributions")
        return words

    @classmethod
    def unit(cls) -> str:
        """What must follow the value wherever it is shown with words."""
        return " per round" if cls.online and "per round" not in cls.title else ""

    def describe(self) -> str:
        return ", ".join([f"{self.title} at n = {self.n}", *self.setting()])


def finite(problem: AnyProblem) -> Finite:
    """The problem as a table or a class, for code that serves only those."""
    if isinstance(problem, ConvexProblem):
        raise InputError("This needs finitely many decisions, but the game is convex.")
    return problem


def horizon(n: object, least: int) -> int:
    """Read n, which is at least `least`."""
    value = whole(n, "n", least)
    if value > HORIZON:
        raise LimitError(f"n is {show(n)}, and the limit is {HORIZON:,}. Use a smaller n.")
    return value


def tolerance(tol: Number | None) -> Fraction | None:
    """Read the largest width that is accepted. 0 demands an exact value."""
    if tol is None:
        return None
    if isinstance(tol, bool) or rational(tol, "tol") < 0:
        raise InputError(
            f"tol is {show(tol)}, but it must be a number of at least 0, or None for the default."
        )
    return rational(tol, "tol")
