"""The one result type."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from typing import Any

from minimax.model import display
from minimax.model.claim import AnyProblem, Claim, Options
from minimax.model.errors import InputError
from minimax.model.numbers import Distribution
from minimax.model.proofs.base import Prior, Proof, Strategies


@dataclass(frozen=True, repr=False)
class Interval:
    """A proved interval with rational ends."""

    lower: Fraction
    upper: Fraction

    @property
    def exact(self) -> Fraction | None:
        """The value when the ends meet, else ``None``."""
        return self.lower if self.lower == self.upper else None

    def __float__(self) -> float:
        return float((self.lower + self.upper) / 2)

    def __str__(self) -> str:
        return display.interval(self.lower, self.upper)

    def __format__(self, spec: str) -> str:
        return format(float(self) if spec[-1:] in tuple("efgEFG%") else str(self), spec)

    def __repr__(self) -> str:
        return f"<Interval: {self}>"


@dataclass(frozen=True)
class Learner:
    """A solution's learner, which can be called with a history or handed to a ``worst_`` function."""

    solution: Solution

    def __call__(self, history: Sequence[Any] = ()) -> Any:
        return self.solution._strategies.learner(history)

    @property
    def ignores_order(self) -> bool:
        return self.solution._strategies.ignores_order


@dataclass(frozen=True, repr=False)
class Solution(Interval):
    """A proved interval for a value, with the two strategies that prove it.

    The worst case of `learner` is at most `upper`, and no learner beats `lower` against `adversary` or
    `prior`. For the ``worst_`` functions both ends concern the learner that was scored. Strategies may be
    computed when first used, which can raise `LimitError`.

    Attributes
    ----------
    lower, upper
        The ends, as fractions. For an online game they are regret per round.
    problem, n, kind, options
        What is claimed. `kind` is ``"seq"``, ``"iid"``, ``"pac"``, ``"worst_regret"``, ``"worst_risk"`` or
        ``"matrix"``, and `options` maps the names of the other defining arguments to their values.
    """

    problem: AnyProblem
    n: int
    kind: str
    options: Options
    _provider: Proof | Callable[[], Proof] = field(compare=False)

    @property
    def total(self) -> Interval | None:
        """The cumulative regret of an online game, and ``None`` for other games."""
        return Interval(self.n * self.lower, self.n * self.upper) if self._claim.online else None

    @property
    def learner(self) -> Learner:
        """``learner(history)`` gives the learner's play after the outcomes so far.

        Under partial feedback a history is a sequence of ``(decision, signal)`` pairs.
        """
        return Learner(self)

    def adversary(self, history: Sequence[Any] = (), *args: Any, **decision: Any) -> Distribution:
        """A distribution over outcomes, after a sequence of ``(decision, outcome)`` pairs.

        Against a deterministic learner, call ``adversary(history, decision)``.
        """
        strategy = self._strategies.adversary
        if strategy is None:
            raise InputError(f"The {self._claim.describe()} has no round-by-round adversary. Use `prior`.")
        current = [*args, *decision.values()]
        if set(decision) - {"decision"} or len(current) != (self.options.randomized is False):
            raise InputError("Call adversary(history), or adversary(history, decision) if randomized=False.")
        return strategy(history, *current)

    @cached_property
    def prior(self) -> Prior | None:
        """For i.i.d. data, ``(weight, distribution)`` pairs whose Bayes value is at least `lower`."""
        if self.options.adversary in ("adaptive", "oblivious"):
            return None
        make = self._strategies.prior
        return None if make is None else make()

    @property
    def witness(self) -> tuple[Any, ...] | None:
        """For the ``worst_`` functions, the sequence of outcomes or the distribution that attains `lower`.

        It is ``None`` where the worst adversary must react to the learner's decisions.
        """
        return self._strategies.witness if self.kind.startswith("worst") else None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a certificate for `load` and `verify`. The file appears whole or not at all."""
        from minimax.model.certificate import save

        save(self, path)

    @cached_property
    def _claim(self) -> Claim:
        return Claim(self.problem, self.n, self.kind, self.options)

    @cached_property
    def _proof(self) -> Proof:
        return self._provider if isinstance(self._provider, Proof) else self._provider()

    @cached_property
    def _strategies(self) -> Strategies:
        return self._proof.strategies(self._claim)

    def __getstate__(self) -> dict[str, Any]:
        return {item.name: getattr(self, item.name) for item in fields(self)}

    def __repr__(self) -> str:
        return f"<Solution: {self._claim.describe()}: {self}>"

    def _repr_html_(self) -> str:
        rows = {"value": str(self), "total regret": self.total and str(self.total), "game": repr(self.problem)[1:-1]}
        if self.exact is None:
            rows["interval"] = f"[{display.decimal(self.lower, 17, -1)}, {display.decimal(self.upper, 17, 1)}]"
        shown = {name: text for name, text in rows.items() if text}
        return display.html_table("", list(shown), [self._claim.describe()], [[text] for text in shown.values()])


def solved(claim: Claim, lower: Fraction, upper: Fraction, proof: Proof | Callable[[], Proof]) -> Solution:
    """The solution of a claim. `proof` may be a picklable function that computes it when it is needed."""
    return Solution(Fraction(lower), Fraction(upper), claim.problem, claim.n, claim.kind, claim.options, proof)
