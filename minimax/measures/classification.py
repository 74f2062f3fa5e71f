"""The class of a partial-monitoring game, which fixes the rate at which its regret grows.

The *cell* of a decision is the set of distributions P over the outcomes under which it is best. Two
decisions a and b are *neighbours* if both cells have full dimension and share a facet. The
decisions that are best on all of that facet are the *neighbourhood*. They are those whose losses
lie on the segment from a's to b's: such a loss agrees with a's on the facet's hyperplane, so it is
on the line through the two, and beyond either end it would beat a or b everywhere near the facet.
That takes in duplicates of a and b, and *degenerate* decisions, whose cell is only that facet.

Some decisions *tell a from b* if ``loss[a, z] - loss[b, z] = sum_d v(d, signal[d, z])`` for some v
and every z, since then their signals give an unbiased estimate of the difference. By the theorem of
Lattimore and Szepesvári, the minimax regret over n rounds is of order

    0          trivial    if there are no neighbours,
    sqrt(n)    easy       if each pair of neighbours is told apart by its own neighbourhood,
    n^(2/3)    hard       otherwise, if each pair is told apart by all the decisions together,
    n          hopeless   otherwise.

Each of these tests is a linear program, which is solved in rationals. Where no v exists, linear
algebra gives a change of P that alters the difference but no signal's chance: that is the witness.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Budget, Limits
from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.table import dot
from minimax.problems.names import as_problem

if TYPE_CHECKING:
    from minimax.numerics.linear.exact_lp import Number

Vector = Sequence[Fraction]  # a number for each outcome

RATES = {"trivial": "0", "easy": "sqrt(n)", "hard": "n^(2/3)", "hopeless": "n"}
_ADVICE = "Use a smaller game"


@dataclass(frozen=True)
class Dominant:
    """No decision loses less than this one, whatever the outcome."""

    decision: Label


@dataclass(frozen=True)
class Estimator:
    """At every outcome, the weights of the signals sum to the first's loss less the second's."""

    pair: tuple[Label, Label]
    weights: Mapping[tuple[Label, Label], Fraction]  # by (decision, signal); the others are 0


@dataclass(frozen=True)
class Confusion:
    """Two neighbours that `decisions` cannot tell apart.

    Each of the `pair` is best under its own one of the `distributions`, and the other is not. Yet
    each of `decisions` gives every signal the same chance under both.
    """

    pair: tuple[Label, Label]
    decisions: tuple[Label, ...]
    distributions: tuple[Distribution, Distribution]


Witness = Dominant | tuple[Estimator, ...] | Confusion


class Classification(str):
    """The name of a class, with its `rate`, its `witness`, and any `estimators`."""

    witness: Witness
    estimators: tuple[Estimator, ...]

    def __new__(
        cls, name: str, witness: Witness = (), estimators: tuple[Estimator, ...] = ()
    ) -> Classification:
        result = super().__new__(cls, name)
        result.witness, result.estimators = witness, estimators
        return result

    @property
    def rate(self) -> str:
        """The order of the total regret over n rounds."""
        return RATES[self]


def classify(
    problem: Problem | str,
    *,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> Classification:
    """Whether a game is trivial, easy, hard or hopeless, decided in exact arithmetic.

    The cost is a few linear programs for each pair of decisions.

    Parameters
    ----------
    problem
        A table in which every decision is a comparator. Without feedback, the outcome is seen.
    time_limit, memory_limit, progress
        As in `seq_value`.

    Returns
    -------
    Classification
        It equals the class's name. Its ``rate`` is ``"0"``, ``"sqrt(n)"``, ``"n^(2/3)"`` or
        ``"n"``. Its ``witness`` is a dominant ``decision`` if the game is trivial, and an estimator
        for each pair of neighbours if it is easy. Otherwise it is a ``pair`` of neighbours, with
        two ``distributions`` that some ``decisions`` cannot tell apart: the pair's neighbourhood if
        the game is hard, and all if it is hopeless. A hard game also has ``estimators``.

    Raises
    ------
    InputError
        For any other problem.
    LimitError
        If the job passes a limit.

    References
    ----------
    T. Lattimore and C. Szepesvári, Cleaning up the neighborhood: A full classification for
    adversarial partial monitoring, ALT 2019, arXiv:1805.09247.

    Examples
    --------
    >>> import minimax as mm
    >>> found = mm.classify(mm.problems.label_efficient())
    >>> print(found, found.rate, found.witness.pair)
    hard n^(2/3) (0, 1)
    """
    table = as_problem(problem)
    if not isinstance(table, Problem):
        raise InputError(f"problem is {show(problem)}, but classify needs a table: a Problem.")
    if len(table.reference) < len(table.decisions):
        raise InputError(
            "classify needs every decision to be a comparator, since the theorem does. "
            "Leave out the reference class, or use seq_value."
        )
    with Limits.read(time_limit, memory_limit, progress).start("classifying") as budget:
        return _Game(table, budget).classification()


@dataclass(frozen=True)
class _Neighbours:
    first: int
    second: int
    neighbourhood: list[int]
    tie: Vector  # positive weights on the outcomes, under which just the neighbourhood is best


class _Game:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem, self.loss, self.budget = problem, problem.loss, budget
        self.decisions = range(len(problem.decisions))
        self.signals = problem.feedback or [problem.outcomes] * len(problem.decisions)

    def classification(self) -> Classification:
        least = tuple(map(min, self.budget.watch(zip(*self.loss), _ADVICE)))
        if least in self.loss:
            # The only way for one cell to fill the simplex, and so to have no neighbour.
            return Classification("trivial", Dominant(self._label(self.loss.index(least))))
        estimators, confusion = [], None
        for pair in self._neighbours():
            estimator = self._estimator(pair, pair.neighbourhood)
            if estimator is None:
                confusion = confusion or self._confusion(pair, pair.neighbourhood)
                estimator = self._estimator(pair, self.decisions)
            if estimator is None:
                return Classification("hopeless", self._confusion(pair, self.decisions))
            estimators.append(estimator)
        if confusion is None:
            return Classification("easy", tuple(estimators), tuple(estimators))
        return Classification("hard", confusion, tuple(estimators))

    def _neighbours(self) -> Iterator[_Neighbours]:
        """Each pair once, with the first of any duplicates standing for them all."""
        first_with: dict[Vector, int] = {}
        for d in self.budget.watch(self.decisions, _ADVICE):
            first_with.setdefault(self.loss[d], d)
        distinct = list(first_with.values())
        # The decisions whose cells have full dimension.
        optimal = [a for a in distinct if self._weights(a, a, [d for d in distinct if d != a])]
        pairs = list(itertools.combinations(optimal, 2))
        for done, (a, b) in enumerate(pairs):
            self.budget.check(done / len(pairs), _ADVICE)
            between = [d for d in self.decisions if self._is_between(d, a, b)]
            tie = self._weights(a, b, [d for d in distinct if d not in between])
            if tie is not None:
                yield _Neighbours(a, b, between, tie)

    def _weights(self, a: int, b: int, worse: Iterable[int]) -> Vector | None:
        """Positive weights under which a and b tie, and each of `worse` loses strictly more.

        Weights can be scaled, so "positive" may be "at least 1", and they are found as 1 + x.
        """
        tie = self._difference(a, b)
        margins = [self._difference(d, a) for d in self.budget.watch(worse, _ADVICE)]
        at_least = [(margin, 1 - sum(margin)) for margin in margins]
        x = self._smallest(at_least, [(tie, -sum(tie))])
        return None if x is None else [1 + extra for extra in x]

    def _is_between(self, d: int, a: int, b: int) -> bool:
        span, offset = self._difference(b, a), self._difference(d, a)
        share = dot(offset, span) / dot(span, span)
        return 0 <= share <= 1 and offset == [share * step for step in span]

    def _estimator(self, pair: _Neighbours, helpers: Sequence[int]) -> Estimator | None:
        events, shown = self._events(helpers)
        difference = self._difference(pair.first, pair.second)
        weights = self._signed(list(zip(zip(*shown), difference)))
        if weights is None:
            return None
        used = {event: weight for event, weight in zip(events, weights) if weight}
        return Estimator(self._labels(pair), used)

    def _confusion(self, pair: _Neighbours, helpers: Sequence[int]) -> Confusion:
        _, shown = self._events(helpers)
        difference = self._difference(pair.first, pair.second)
        # One decision's signals share out the outcomes, so this change also sums to 0.
        change = self._signed([*((row, 0) for row in shown), (difference, 1)])
        assert change is not None  # the difference is not a combination of the rows

        # Step to either side of the tie, but stay where the pair's cells meet.
        step = min(weight / abs(move) for weight, move in zip(pair.tie, change) if move)
        for d in self.budget.watch(self.decisions, _ADVICE):
            margin = self._difference(d, pair.first)
            if d not in pair.neighbourhood and dot(margin, change):
                step = min(step, dot(margin, pair.tie) / abs(dot(margin, change)))
        total = sum(pair.tie)
        favours_first, favours_second = (
            tuple((weight + sign * step * move) / total for weight, move in zip(pair.tie, change))
            for sign in (-1, 1)
        )
        names = tuple(map(self._label, helpers))
        return Confusion(self._labels(pair), names, (favours_first, favours_second))

    def _events(self, helpers: Sequence[int]) -> tuple[list[tuple[Label, Label]], list[list[int]]]:
        """The (decision, signal) pairs, and ``shown[event][outcome]``: 1 where it gives it."""
        events = [(d, signal) for d in helpers for signal in dict.fromkeys(self.signals[d])]
        self.budget.require(len(events) * len(self.loss[0]), "entries", 40, _ADVICE)
        shown = [
            [int(own == signal) for own in self.signals[d]]
            for d, signal in self.budget.watch(events, _ADVICE)
        ]
        return [(self._label(d), signal) for d, signal in events], shown

    def _signed(self, equations: Sequence[tuple[Sequence[Number], Number]]) -> Vector | None:
        """The solution of least 1-norm, which is short to read, as a difference of two parts."""
        doubled = [([*row, *(-entry for entry in row)], bound) for row, bound in equations]
        parts = self._smallest([], doubled)
        if parts is None:
            return None
        size = len(parts) // 2
        return [plus - minus for plus, minus in zip(parts[:size], parts[size:])]

    def _smallest(
        self,
        at_least: Sequence[tuple[Sequence[Number], Number]],
        equal: Sequence[tuple[Sequence[Number], Number]],
    ) -> Vector | None:
        """The x >= 0 of least sum that meets these (row, bound) pairs. ``None`` if none does."""
        from minimax.numerics.linear import exact_lp

        size = len(equal[0][0])
        program = exact_lp.ExactProgram(size, dict.fromkeys(range(size), 1))
        for rows, is_equation in ((at_least, False), (equal, True)):
            for row, bound in self.budget.watch(rows, _ADVICE):
                program.add(dict(enumerate(row)), bound, is_equation)
        solution = exact_lp.solve(program, self.budget)
        return None if solution is None else solution[0]

    def _difference(self, a: int, b: int) -> list[Fraction]:
        return [own - other for own, other in zip(self.loss[a], self.loss[b])]

    def _label(self, decision: int) -> Label:
        return self.problem.decisions[decision]

    def _labels(self, pair: _Neighbours) -> tuple[Label, Label]:
        return self._label(pair.first), self._label(pair.second)
