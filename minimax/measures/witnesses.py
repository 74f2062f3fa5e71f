"""Numbers that carry a witness, and the reading of the classes that they measure."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Generic, Self, TypeVar

from minimax.base.errors import InputError, show
from minimax.base.frames import AnyTable
from minimax.base.numbers import rational
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.supervised import SupervisedProblem, refuse_feedback
from minimax.measures.functions import Functions, hypothesis_class, loss_class
from minimax.measures.trees import MistakeTree
from minimax.problems.names import as_problem

Class = SupervisedProblem | Iterable[Iterable[Label]] | str
RealClass = Problem | SupervisedProblem | AnyTable | str

Witness = TypeVar("Witness")


class Count(int, Generic[Witness]):
    """An int with the `witness` that attains it."""

    witness: Witness

    @classmethod
    def of(cls, value: int, witness: Witness) -> Count[Witness]:
        count: Count[Witness] = cls(value)
        count.witness = witness
        return count


class MeanDepth(Fraction):
    """A fraction with the tree that attains it as its `witness`."""

    witness: MistakeTree | None

    @classmethod
    def of(cls, value: Fraction, witness: MistakeTree | None) -> MeanDepth:
        depth = cls(value)
        depth.witness = witness
        return depth

    def __repr__(self) -> str:
        return repr(Fraction(self))

    # A Fraction copies and pickles only its two numbers.

    def __reduce__(self) -> tuple[Callable[..., MeanDepth], tuple[Fraction, MistakeTree | None]]:
        return MeanDepth.of, (Fraction(self), self.witness)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def read_class(given: Class, measure: str, binary: bool = False) -> SupervisedProblem:
    """A hypothesis class, for the measure with this name."""
    problem = as_problem(given)
    if isinstance(problem, Problem | ConvexProblem | StatisticalProblem):
        raise InputError(
            f"problem is {show(problem)}, but {measure} needs a SupervisedProblem or its "
            "hypotheses."
        )
    found = problem if isinstance(problem, SupervisedProblem) else SupervisedProblem(problem)
    refuse_feedback(found, measure)
    if binary and len(found.labels) > 2:
        raise InputError(f"The class has {len(found.labels)} labels, but {measure} needs two.")
    return found


def read_functions(
    given: RealClass, measure: str, is_apart: Callable[[Fraction], bool]
) -> Functions:
    """Real functions, for a measure that asks of a distance only whether it `is_apart`."""
    problem = as_problem(given)
    if isinstance(problem, ConvexProblem | StatisticalProblem):
        raise InputError(
            f"problem is {show(problem)}, but {measure} needs finitely many functions: a table "
            "whose rows they are, or a SupervisedProblem."
        )
    if not isinstance(problem, SupervisedProblem):
        return loss_class(
            problem if isinstance(problem, Problem) else Problem(problem, gains=False)
        )
    refuse_feedback(problem, measure)
    if len(problem.labels) == 2 and all(isinstance(y, int | Fraction) for y in problem.labels):
        first, second = (rational(y, "A label") for y in problem.labels)
        if is_apart(abs(first - second)) != is_apart(Fraction(2)):
            raise InputError(
                f"At this scale, {measure} depends on whether the labels count as {show(first)} "
                f"and {show(second)}, or as -1 and 1. Pass the functions as a table of the numbers "
                "that you mean, such as problem.hypotheses."
            )
    return hypothesis_class(problem)
