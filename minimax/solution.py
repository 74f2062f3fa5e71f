"""The one result type."""

from __future__ import annotations

import enum
import os
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from typing import Any

from minimax.base.budget import Budget, Limits
from minimax.base.errors import InputError, LimitError, show
from minimax.base.numbers import Distribution, flag
from minimax.certificates import files as certificates
from minimax.core import display
from minimax.core.algebraic import Algebraic
from minimax.core.interval import Interval
from minimax.core.proof import History, Prior, Proof, Proved, Strategies
from minimax.core.question import AnyProblem, Options, Question
from minimax.core.table import is_split
from minimax.core.traits import Traits
from minimax.export import strategy_rows
from minimax.routes import route_of

_GLANCE = Limits(seconds=1, memory=2e8)  # what a notebook may spend on showing the strategies


class _Missing(enum.Enum):
    """The default of an argument for which ``None`` could be a user's label."""

    MISSING = "not given"

    def __repr__(self) -> str:
        return "<not given>"


@dataclass(frozen=True)
class Learner:
    """A solution's learner. Call it with a history, or hand it to a ``worst_`` function."""

    solution: Solution

    def __call__(self, history: History = ()) -> Any:
        return self.solution._strategies.learner(history)

    @property
    def ignores_order(self) -> bool:
        return self.solution._strategies.ignores_order

    @property
    def _traits(self) -> Traits:
        sees_signals = self.solution._question.partial_feedback
        return Traits(self.ignores_order, sees_signals, self._sees_decisions, is_ours=True)

    @property
    def _sees_decisions(self) -> bool:
        """Whether it reads ``(decision, outcome)`` pairs under full information."""
        if self.solution.kind != "seq":
            return self.solution._strategies.played_as is not None
        regret = self.solution.options.get("regret")
        question = self.solution._question
        is_whole = not is_split(question.problem) and not question.partial_feedback
        return is_whole and regret is not None and not regret.ignores_decisions


@dataclass(frozen=True, repr=False, eq=False)
class Solution(Interval):
    """A proved interval for a value, with the two strategies that prove it.

    The worst case of `learner` is at most `upper`, and no learner beats `lower` against `adversary`
    or `prior`. Where the value is a gain, the two ends change roles. For the ``worst_`` functions
    both ends concern the learner that was scored. For pseudo-regret under partial feedback, the
    adversary is a mixture over a secret comparator: see ``docs/bandits.md``.

    A solution compares and computes like a number: see `total`, which does too. Two solutions are
    equal if they make the same claim. Strategies may be computed when they are first used, at about
    the cost of solving again and within the same limits, which can raise `LimitError`.

    Keep a solution with `save`. Its pickle is only for passing between processes of one version.

    Attributes
    ----------
    lower, upper
        The ends, as fractions. For an online game they are regret per round.
    checked
        It is false only after ``load(path, check=False)``, when the ends are just a file's claim.

    Examples
    --------
    >>> import minimax as mm
    >>> solution = mm.seq_value(mm.problems.prediction(), 2)
    >>> solution == 0.25, solution < 1, solution.total == 2 * solution
    (True, True, True)
    """

    _question: Question
    _provider: Proof | Callable[[Budget], Proof]
    _limits: Limits = field(default_factory=Limits)  # for the strategies and the certificate

    @property
    def problem(self) -> AnyProblem:
        """The game."""
        return self._question.problem

    @property
    def n(self) -> int:
        """The horizon, or the size of the sample."""
        return self._question.n

    @property
    def kind(self) -> str:
        """Which value it is, such as ``"seq"``, ``"iid"``, ``"pac"`` or ``"worst_regret"``."""
        return self._question.kind

    @property
    def options(self) -> Options:
        """A mapping from the names of the other defining arguments to their values."""
        return self._question.options

    @property
    def algebraic(self) -> Algebraic | None:
        """The exact value with its minimal polynomial, or ``None`` if nothing exact is proved."""
        if self.exact is not None:
            return Algebraic.of(self.exact)
        return self._provider.algebraic if isinstance(self._provider, Proof) else None

    @property
    def total(self) -> Interval | None:
        """The cumulative regret of an online game, and ``None`` for other games.

        ``==``, ``<`` and the like raise `LimitError` if the intervals do not decide them. ``+``,
        ``-``, ``*`` and ``/`` give intervals.
        """
        return self * self.n if self._question.online else None

    @property
    def learner(self) -> Learner:
        """``learner(history)`` gives the learner's play after the outcomes so far.

        Under partial feedback a history is a sequence of ``(decision, signal)`` pairs. A play is a
        distribution over the decisions, one over the labels for each point if the learner is
        improper, or a point of a convex set.
        """
        return Learner(self)

    def adversary(self, history: History = (), decision: object = _Missing.MISSING) -> Distribution:
        """The adversary's play in the next round.

        Parameters
        ----------
        history
            The rounds so far, as ``(decision, outcome)`` pairs. Under full information, plain
            outcomes will do.
        decision
            This round's decision. Give it if, and only if, the learner is deterministic.

        Returns
        -------
        tuple of Fraction
            The chance of each outcome.

        Raises
        ------
        InputError
            If the history cannot occur, or the data are i.i.d. Then use `prior`.

        Examples
        --------
        >>> import minimax as mm
        >>> print(*mm.seq_value(mm.Problem([[0, 3], [1, 0]]), 2).adversary([1]))
        3/4 1/4
        """
        strategy = self._strategies.adversary
        if strategy is None:
            raise InputError(
                f"The {self._question.describe()} has no round-by-round adversary. "
                "Use `prior` or `witness`."
            )
        if (decision is _Missing.MISSING) != self._question.randomized:
            raise InputError(
                "Call adversary(history), or adversary(history, decision) if randomized=False."
            )
        if decision is _Missing.MISSING:
            return strategy(history)
        return strategy(history, decision)

    @cached_property
    def prior(self) -> Prior | None:
        """For i.i.d. data, ``(weight, distribution)`` pairs with Bayes value at least `lower`."""
        if not self._question.iid_data:
            return None
        make = self._strategies.prior
        return None if make is None else make()

    @property
    def witness(self) -> Any:
        """For the ``worst_`` functions, the outcomes or the distribution that attain `lower`.

        It is ``None`` where the worst adversary must react to the learner's decisions. For
        `rademacher` it is the sample, the distribution or the tree.
        """
        return self._strategies.witness if self.kind.startswith(("worst", "rademacher")) else None

    def risk(self, parameter: object) -> Interval:
        """The learner's risk at one distribution or parameter.

        It is the quantity whose worst case, or whose mean under a prior, is this value: an excess
        risk, a rule's expected loss, regret or gain, or for `pac_value` the chance of failure. The
        cost is one call of the learner for each sample's counts.

        Parameters
        ----------
        parameter
            As in `prior`: a distribution over the outcomes, or a statistical problem's parameter.
            Where regions of rates overlap, the worst of them counts.

        Returns
        -------
        Interval
            Exact, except in a convex game with a loss other than Brier's or the square loss.

        Raises
        ------
        InputError
            If the problem does not allow this parameter, or the learner does not act on a sample.

        Examples
        --------
        >>> import minimax as mm
        >>> print(mm.iid_value(mm.problems.prediction(), 1).risk(["1/4", "3/4"]))
        1/8
        """
        from minimax.decision.bayes.risk import risk_at  # it loads the convex solvers

        with self._limits.start("the risk") as budget:
            return risk_at(self._question, self._strategies, parameter, budget)

    def value(self, history: History = ()) -> Interval:
        """The total regret still to come after some outcomes, as in `game_graph`.

        Once the strategies are known, the cost is linear in the length of the history.

        Parameters
        ----------
        history
            Up to n outcomes.

        Returns
        -------
        Interval
            Exact if the solution is. After no outcome it is the `total`.

        Raises
        ------
        InputError
            Unless this is V^seq of a finite game with full information.

        Examples
        --------
        >>> import minimax as mm
        >>> print(mm.seq_value(mm.problems.prediction(), 3).value([0]))
        1/4
        """
        to_come = self._strategies.value
        if to_come is None:
            raise InputError(
                f"This is {show(self)}, but value(history) needs the seq_value of a finite game "
                "with full information, against an adaptive or oblivious adversary."
            )
        return Interval(*to_come(history), checked=self.checked)

    def table(self, *, merged: bool = True) -> list[strategy_rows.Row]:
        """The strategies as rows for a DataFrame.

        There is a row for each sample's counts, or for each round and state, and that is the cost.

        Parameters
        ----------
        merged
            Whether the states of one round in which a player plays alike share a row. Otherwise
            counts and gaps are columns of numbers, such as ``count wet``, in place of ``state``.

        Returns
        -------
        list of dict
            ``player`` is ``"learner"`` or ``"adversary"``. ``round`` counts from 1. ``state`` gives
            the counts, the gaps behind the leader, or the history. Every other key is the text of a
            label, with its probability, or a coordinate of a convex game's point.

        Raises
        ------
        LimitError
            If the rows do not fit the limits of the call that made this solution.

        Examples
        --------
        >>> import minimax as mm
        >>> game = mm.Problem([[0, 3], [1, 0]], decisions=["walk", "ride"], outcomes=["dry", "wet"])
        >>> for row in mm.iid_value(game, 1).table():
        ...     print(row["state"], row["ride"])
        dry=1, wet=0 9/25
        dry=0, wet=1 1
        """
        merged = flag(merged, "merged")
        with self._limits.start("the table of strategies") as budget:
            self._proof_within(budget)
            return strategy_rows.rows(self._question, self._strategies, budget, merged)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a certificate for `load` and `verify`. The file appears whole or not at all.

        The cost is linear in the size of the strategies.

        Parameters
        ----------
        path
            The file to write, or to replace.

        Raises
        ------
        InputError
            If the file cannot be written.
        LimitError
            If the certificate does not fit the limits of the call that made this solution.

        Examples
        --------
        >>> import tempfile, minimax as mm
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     mm.matrix_game([[0, 3], [1, 0]], gains=False).save(f"{folder}/proof.json")
        ...     print(mm.verify(f"{folder}/proof.json"))
        3/4
        """
        with self._limits.start("saving") as budget:
            proof = self._proof_within(budget)
            certificates.write(path, self._question, self, proof, budget)

    @property
    def _proof(self) -> Proof:
        return self._proof_within(Budget())

    def _proof_within(self, outer: Budget) -> Proof:
        """The proof, which is made once, within this solution's limits and those of `outer`."""
        if isinstance(self._provider, Proof):
            return self._provider
        if "_made" not in vars(self):
            with outer.within(self._limits).start("strategies") as budget:
                vars(self)["_made"] = self._provider(budget)
        return vars(self)["_made"]

    @cached_property
    def _strategies(self) -> Strategies:
        return route_of(self._proof).player.strategies(self._question, self._proof, self._limits)

    @property
    def _claim(self) -> tuple[object, ...]:
        return self.lower, self.upper, self.problem, self.n, self.kind, self.options

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Solution):
            return self._claim == other._claim
        return super().__eq__(other)

    __hash__ = Interval.__hash__

    def __getstate__(self) -> dict[str, object]:
        state = {item.name: getattr(self, item.name) for item in fields(self)}
        return state | {"_question": self._question.bare()}

    def __str__(self) -> str:
        is_radical = self.exact is None and self.algebraic is not None and self.checked
        return str(self.algebraic) if is_radical else super().__str__()

    def __repr__(self) -> str:
        return f"<Solution: {self._question.describe()}: {self}{self._question.unit()}>"

    def _repr_html_(self) -> str:
        facts = {"value" + self._question.unit(): _with_decimal(self)}
        if self.total is not None:
            facts["total regret"] = _with_decimal(self.total)
        facts["game"] = repr(self.problem)[1:-1]
        if self.exact is None:
            low = display.decimal(self.lower, 17, display.DOWN)
            facts["interval"] = f"[{low}, {display.decimal(self.upper, 17, display.UP)}]"
        cells = [[text] for text in facts.values()]
        page = display.html_table("", list(facts), [self._question.describe()], cells)
        try:
            with _GLANCE.start("the table of strategies") as budget:
                self._proof_within(budget)
                return page + strategy_rows.html(self._question, self._strategies, budget)
        except LimitError:
            return page + display.html_note("The strategies are large: call table() to list them.")


def _with_decimal(value: Interval) -> str:
    is_fraction = value.exact is not None and value.checked
    return display.with_decimal(value.lower) if is_fraction else str(value)


def solution_of(question: Question, proved: Proved, limits: Limits) -> Solution:
    """A proved interval as a solution. `limits` are for its strategies and its certificate."""
    return Solution(
        lower=Fraction(proved.lower),
        upper=Fraction(proved.upper),
        _question=question.bare(),
        _provider=proved.proof,
        _limits=limits,
    )
