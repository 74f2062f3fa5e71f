"""What a method provides. Each of its four modules ends by declaring one of these names.

``proof``   ``PROOFS``, the subclasses of `Proof` that a certificate of this method may hold
``solve``   ``SOLVER``, a `Solver`
``play``    ``PLAYER``, a `Player`
``check``   ``CHECKER``, a `Checker`

The records are made beside the functions, so mypy checks each function against its contract.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from minimax.base.budget import Budget, Limits
from minimax.core.proof import Proof, Proved, Strategies
from minimax.core.question import Question

Q = TypeVar("Q", bound=Question)
P = TypeVar("P", bound=Proof)


@dataclass(frozen=True)
class Solver(Generic[Q]):
    # Yields ever narrower proved intervals, down to the given width if it can.
    solve: Callable[[Q, Fraction, Budget], Iterable[Proved]]
    # Yields an interval for each of several horizons, where one pass serves them all.
    solve_horizons: Callable[[Sequence[Q], Fraction, Budget], Iterable[list[Proved]]] | None = None
    # Takes the place of `Question.span`, where the span of the losses takes solving to find.
    span: Callable[[Q, Budget], Fraction] | None = None


@dataclass(frozen=True)
class Player(Generic[Q, P]):
    # Plays the proof's strategies in the user's labels. A play that takes work keeps the limits.
    strategies: Callable[[Q, P, Limits], Strategies]


@dataclass(frozen=True)
class Checker(Generic[Q, P]):
    # Derives the lower and the upper bound again, without any solver.
    check: Callable[[Q, P, Budget], tuple[Fraction, Fraction]]
    # `verify` refuses any other question, and any added option that is not named here.
    questions: tuple[type[Q], ...]
    options: frozenset[str] = frozenset()
