"""The question of a Rademacher complexity."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from minimax.base import numbers
from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution, Histogram, histogram, listed, whole
from minimax.core import display
from minimax.core.arguments import COARSE, EXACT
from minimax.core.labels import Label, Positions, by_label
from minimax.core.problem import Problem
from minimax.core.question import Question, horizon
from minimax.core.supervised import SupervisedProblem, refuse_feedback
from minimax.measures.functions import Functions, hypothesis_class, label_values, loss_class

_OVER = {"worst": "worst sample", "iid": "worst distribution", "sequential": "worst tree"}


@dataclass(frozen=True)
class RademacherQuestion(Question):
    """``(1/n) E max_g sum_t ε_t g(z_t)``, on the worst data of some kind or on given data."""

    problem: Problem | SupervisedProblem
    over: str = "worst"  # what `rademacher` calls `kind`
    of: str = "losses"
    counts: Histogram | None = None  # of each point in a given sample
    distribution: Distribution | None = None  # a given chance of each point

    kind = "rademacher"
    title = "Rademacher complexity per round"
    takes_sample = False

    @classmethod
    def ask(
        cls,
        problem: object,
        n: object,
        over: object = "worst",
        of: object = None,
        counts: object = None,
        distribution: object = None,
    ) -> Self:
        if not isinstance(problem, Problem | SupervisedProblem):
            raise InputError(
                f"problem is {show(problem)}, but a Rademacher complexity needs finitely many "
                "functions: a Problem or a SupervisedProblem."
            )
        refuse_feedback(problem, "a Rademacher complexity")
        if not isinstance(over, str) or over not in _OVER:
            raise InputError(f"kind is {show(over)}, but it must be one of {', '.join(_OVER)}.")
        question = cls(problem, horizon(n, 1), over, _read_of(problem, of))
        if counts is not None and distribution is not None:
            raise InputError("Give a sample or a distribution, but not both.")
        if counts is not None:
            return question._with_counts(counts)
        if distribution is not None:
            return question._with_distribution(distribution)
        return question

    def _with_counts(self, given: object) -> Self:
        if self.over != "worst":
            raise InputError(f"A sample fixes the data, so leave out kind={self.over!r}.")
        counts = tuple(whole(count, "A count", 0) for count in listed(given, "counts"))
        if len(counts) != len(self.points):
            raise InputError(f"counts must have an entry for each of the {self._noun}.")
        if sum(counts) != self.n:
            raise InputError(
                f"sample has {display.count(sum(counts), 'item')}, but n is {self.n}. "
                f"List the n {self._noun} of the sample, with their repeats."
            )
        return replace(self, counts=counts)

    def _with_distribution(self, given: object) -> Self:
        if self.over == "sequential":
            raise InputError("A distribution fixes the data, so leave out kind='sequential'.")
        where = f"distribution, which is over the {self._noun},"
        chances = by_label(given, self.points, self._noun, where)
        exact = numbers.distribution(chances, len(self.points), where)
        return replace(self, over="iid", distribution=exact)

    def counts_of(self, sample: object) -> Histogram:
        """How often each point occurs in a user's sample."""
        position = Positions(self.points, self._noun)
        places = [position(item, "sample") for item in listed(sample, "sample")]
        return histogram(places, len(self.points))

    @property
    def points(self) -> tuple[Label, ...]:
        """The points at which the functions are defined."""
        if isinstance(self.problem, SupervisedProblem) and self.of == "hypotheses":
            return self.problem.points
        return self.problem.outcomes

    @property
    def _noun(self) -> str:
        return "points" if self.of == "hypotheses" else "outcomes"

    @cached_property
    def functions(self) -> Functions:
        if isinstance(self.problem, SupervisedProblem) and self.of == "hypotheses":
            return hypothesis_class(self.problem)
        return loss_class(self.problem)

    @property
    def has_given_data(self) -> bool:
        return self.counts is not None or self.distribution is not None

    def usual_width(self) -> Fraction:
        return COARSE if self.over == "iid" and not self.has_given_data else EXACT

    def span(self, budget: Budget) -> Fraction:
        """Every comparator matters here, even a dominated one."""
        columns = budget.watch(zip(*self.functions.values))
        return max(max(column) - min(column) for column in columns)

    def setting(self) -> list[str]:
        data = _OVER[self.over]
        if self.has_given_data:
            data = data.replace("worst", "given")
        return [f"of the {self.of}", data]


def _read_of(problem: Problem | SupervisedProblem, of: object) -> str:
    if of is not None and not (isinstance(of, str) and of in ("losses", "hypotheses")):
        raise InputError(f"of is {show(of)}, but it must be 'losses' or 'hypotheses'.")
    if isinstance(problem, Problem):
        if of == "hypotheses":
            raise InputError("A table has no hypotheses. Leave out `of`, to measure its rows.")
        return "losses"
    if of is None:
        raise InputError(
            "A class has two Rademacher complexities, which differ by a factor of 2 for the 0-1 "
            "loss. Pass of='losses', or of='hypotheses' for the labels -1 and 1."
        )
    if of == "hypotheses":
        label_values(problem)  # refuses labels that are no numbers
    return of
