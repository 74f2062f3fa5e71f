"""A table or a hypothesis class as a set of real functions, and the columns that matter."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.numbers import Indices, Rows, common_denominator, rational
from minimax.core.labels import Label
from minimax.core.problem import Problem, as_given
from minimax.core.supervised import SupervisedProblem


class Functions(NamedTuple):
    points: tuple[Label, ...]
    values: tuple[tuple[Fraction, ...], ...]  # [function][point]


def loss_class(problem: Problem | SupervisedProblem) -> Functions:
    """The comparators' rows, as functions of the outcome. Gains stay gains."""
    if isinstance(problem, SupervisedProblem):
        return Functions(problem.outcomes, tuple(map(tuple, problem._losses(problem.hypotheses))))
    chosen = set(problem.reference)
    rows = tuple(row for d, row in zip(problem.decisions, as_given(problem)) if d in chosen)
    return Functions(problem.outcomes, rows)


def hypothesis_class(problem: SupervisedProblem) -> Functions:
    """The hypotheses, as functions of the point."""
    number = label_values(problem)
    rows = tuple(tuple(number[y] for y in hypothesis) for hypothesis in problem.hypotheses)
    return Functions(problem.points, rows)


def label_values(problem: SupervisedProblem) -> dict[Label, Fraction]:
    """Each label as a number: -1 and 1 if there are two, and otherwise the label itself."""
    if len(problem.labels) <= 2:
        return dict(zip(problem.labels, (Fraction(-1), Fraction(1))))
    try:
        return {y: rational(y, "A label") for y in problem.labels}
    except InputError:
        raise InputError(
            f"The labels are {show(problem.labels)}, but this measure needs two labels, or labels "
            "that are numbers. For other labels, use the Natarajan or the DS dimension."
        ) from None


class Columns(NamedTuple):
    """The columns of some functions, merged wherever no Rademacher complexity tells them apart.

    A sign has mean 0 and is symmetric. So nothing changes if a column's first entry is subtracted
    from it, or if the column is negated. By Jensen's inequality, a constant column is never better
    for nature than any other. So it is listed only if there is no other.
    """

    vectors: Rows  # [column][function], in multiples of `unit`, in the order of their first points
    unit: Fraction
    column_of: tuple[int | None, ...]  # [point], or None where the column is left out
    sign_of: Indices  # [point]: -1 where the column was negated, and otherwise 1

    @classmethod
    def of(cls, functions: Functions, budget: Budget) -> Columns:
        rows = list(dict.fromkeys(budget.watch(functions.values)))
        scale = common_denominator(value for row in budget.watch(rows) for value in row)
        normal = [_normal_form(column, scale) for column in budget.watch(zip(*rows))]
        vectors = [vector for vector, _ in normal if any(vector)] or [normal[0][0]]
        number = {vector: i for i, vector in enumerate(dict.fromkeys(vectors))}
        return cls(
            vectors=tuple(number),
            unit=Fraction(1, scale),
            column_of=tuple(number.get(vector) for vector, _ in normal),
            sign_of=tuple(sign for _, sign in normal),
        )

    def merged(self, weights: Sequence[Fraction | int]) -> list[Fraction]:
        """Counts or chances of the points, as those of the listed columns."""
        totals = [Fraction(0)] * len(self.vectors)
        for column, weight in zip(self.column_of, weights):
            if column is not None:
                totals[column] += weight
        return totals

    @property
    def first_points(self) -> list[int]:
        """For each column, the first point that has it."""
        return [self.column_of.index(column) for column in range(len(self.vectors))]


def _normal_form(column: Sequence[Fraction], scale: int) -> tuple[Indices, int]:
    """Whole numbers that start with 0, whose first other entry is positive, and the sign used."""
    whole = [value.numerator * (scale // value.denominator) for value in column]
    shifted = [value - whole[0] for value in whole]
    sign = -1 if next(filter(None, shifted), 0) < 0 else 1
    return tuple(sign * value for value in shifted), sign
