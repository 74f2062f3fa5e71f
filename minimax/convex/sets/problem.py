"""From a question to its convex program, the minima of its losses, and their span."""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Budget
from minimax.convex.sets.balls import searching
from minimax.convex.sets.domain import Domain
from minimax.convex.sets.families import FamilyMinima
from minimax.convex.sets.minima import Minima
from minimax.core.convex import ConvexProblem
from minimax.core.expressions import ConvexProgram
from minimax.core.families import family_of
from minimax.core.question import Question


def program_of(question: Question) -> ConvexProgram:
    assert isinstance(question.problem, ConvexProblem)
    return question.problem._program


def minima_of(question: Question, budget: Budget) -> Minima:
    """Call it, and use what it returns, within `balls.searching`."""
    program = program_of(question)
    family = family_of(program)
    if family is None:
        return Minima(Domain(program, budget))
    return FamilyMinima(Domain(program, budget), family)


def span_of(question: Question, budget: Budget) -> Fraction:
    """About how far the losses range over the set."""
    family = family_of(program_of(question))
    if family:
        return family.scale  # from the centre down, these losses span a few times that
    with searching():
        return Fraction(minima_of(question, budget).span)
