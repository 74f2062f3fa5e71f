"""From a question to a solution: its routes are followed until one reaches the tolerance."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

from minimax.base.budget import Budget, Limits
from minimax.base.errors import Keyword, LimitError, Message
from minimax.base.numbers import Number
from minimax.core import display
from minimax.core.proof import Proved
from minimax.core.question import Question, tolerance
from minimax.routes import routes_for
from minimax.solution import Solution, solution_of


def answer(question: Question, tol: Number | None, limits: Limits) -> Solution:
    """The narrowest solution that is found. If it is wider than `tol`, that is a `LimitError`."""
    best: Proved | None = None
    reason: str = "No method narrows it further."

    def keep_narrowest(proved: Proved) -> bool:
        nonlocal best
        if best is None or proved.width <= best.width:
            best = proved
        return False

    with limits.start(question.describe()) as budget:
        question = question.settled(budget)
        width = target_width(question, tol, budget)
        try:
            follow_routes(question, width, budget, keep_narrowest)
        except LimitError as error:
            # A limit that strikes once `tol` is met has only cut short a try for an exact value.
            if best is None:
                raise
            reason = error.message
    if best is None:
        raise LimitError(
            "The search in floats failed before anything was proved. Rescale or round the losses."
        )
    solution = solution_of(question, best, limits)
    if best.width > width:
        met = display.decimal(best.width, 2, display.UP)
        advice = Message(" Pass a larger tol: ", Keyword("tol"), f"={met} is met.")
        raise LimitError(Message(_shortfall(solution, width), reason, advice), solution)
    return solution


def _shortfall(solution: Solution, width: Fraction) -> str:
    ends = ", ".join(display.ends(solution.lower, solution.upper))
    if not width:
        return f"No exact value was proved: the value lies in [{ends}]. "
    return f"A width of {display.decimal(width, 2)} was not reached: the value lies in [{ends}]. "


def target_width(question: Question, tol: Number | None, budget: Budget) -> Fraction:
    """The user's `tol`, or the default. A game whose default takes solving to find has its own."""
    given = tolerance(tol)
    if given is not None:
        return given
    solver = routes_for(question)[0].module("solve")
    if hasattr(solver, "default_tolerance"):
        return Fraction(solver.default_tolerance(question, budget))
    return question.default_tolerance()


def follow_routes(
    question: Question, width: Fraction, budget: Budget, take: Callable[[Proved], bool]
) -> None:
    """Hand each proved interval to `take`, until it returns true or the solvers have ended.

    A solver that ends short of `width` hands over to the next route. This is no generator, since
    one would turn a ``StopIteration`` from a user's learner into another error.
    """
    for route in routes_for(question):
        reached = False
        for proved in route.module("solve").solve(question, width, budget):
            assert proved.lower <= proved.upper
            if take(proved):
                return
            reached = reached or proved.width <= width
        if reached:
            return


def shares_work(question: Question) -> bool:
    """Whether one pass gives this value for many horizons."""
    return hasattr(routes_for(question)[0].module("solve"), "solve_horizons")


def answers(questions: Sequence[Question], tol: Number | None, limits: Limits) -> list[Solution]:
    """The solutions of questions that differ only in n and share their work."""
    solver = routes_for(questions[0])[0].module("solve")
    with limits.start(questions[-1].describe()) as budget:
        width = target_width(questions[0], tol, budget)
        *_, narrowest = solver.solve_horizons(questions, width, budget)
    return [solution_of(question, proved, limits) for question, proved in zip(questions, narrowest)]
