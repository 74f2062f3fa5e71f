"""From a question to a solution: its routes are followed until one reaches the tolerance.

A given `tol` is met, or the call raises. A default that is not exact is an *aim*: the call may stop
short of it, once it has stalled or done its share of work, if the interval is narrow all the same.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from minimax.base.budget import AMPLE_WORK, MOST_WORK, Budget, Limits
from minimax.base.errors import Keyword, LimitError, Message
from minimax.base.numbers import Number
from minimax.core import display
from minimax.core.interval import Interval
from minimax.core.proof import Proved
from minimax.core.question import Question, tolerance
from minimax.core.span import scaled
from minimax.routes import routes_for
from minimax.solution import Solution, solution_of

_FAIR = Fraction(1, 1000)  # the share of the value, and of the span, that will do short of an aim


@dataclass(frozen=True)
class Target:
    """The width that a call works towards."""

    width: Fraction
    is_aim: bool = False
    span: Fraction | None = None  # of the losses that matter

    def will_do(self, proved: Proved | Interval) -> bool:
        """Whether a call that can go no further may return this interval."""
        width = proved.upper - proved.lower
        if width <= self.width:
            return True
        size = max(proved.lower, -proved.upper)  # the value is at least this far from 0
        return self.is_aim and width <= _FAIR * min(size, self.span or size)


def target_of(question: Question, tol: Number | None, budget: Budget) -> Target:
    """The user's `tol`, or the question's default at the scale of its losses."""
    given = tolerance(tol)
    if given is not None:
        return Target(given)
    usual = question.usual_width()
    if not usual:
        return Target(usual)
    find_span = routes_for(question)[0].solver.span
    span = find_span(question, budget) if find_span else question.span(budget)
    return Target(scaled(usual, span), is_aim=True, span=span)


def answer(question: Question, tol: Number | None, limits: Limits) -> Solution:
    """The narrowest solution that is found. If that will not do, it is a `LimitError`."""
    best: Proved | None = None
    reason: str = "The search has stalled."

    def keep_narrowest(proved: Proved) -> bool:
        nonlocal best
        if best is None or proved.meets(best.width):
            best = proved
            budget.show(lambda: str(Interval(proved.lower, proved.upper)))
        return is_work_done()

    def is_work_done() -> bool:
        if best is None or not target.is_aim:
            return False
        return budget.spent > AMPLE_WORK and target.will_do(best)

    def stop_when_work_is_done() -> None:
        if is_work_done() or (best is not None and budget.spent > MOST_WORK):
            raise LimitError(
                Message("That is all the work of a call with no ", Keyword("tol"), ".")
            )

    with limits.start(question.describe()) as budget:
        question = question.settled(budget)
        target = target_of(question, tol, budget)
        if target.is_aim:
            budget.aim(stop_when_work_is_done)
        try:
            follow_routes(question, target.width, budget, keep_narrowest)
        except LimitError as error:
            if best is None:
                raise
            reason = error.message
    if best is None:
        raise LimitError(
            "The search in floats failed before anything was proved. Rescale or round the losses."
        )
    solution = solution_of(question, best, limits)
    # A limit that strikes once the width is met has only cut short a try for an exact value.
    # Short of the width it is an error, so that what is returned does not depend on the machine.
    if best.meets(target.width) or (target.will_do(best) and not budget.has_run_out):
        return solution
    met = display.decimal(best.width, 2, display.UP)
    advice = Message(" Pass a larger tol: ", Keyword("tol"), f"={met} is met.")
    raise LimitError(Message(_shortfall(solution, target.width), reason, advice), solution)


def _shortfall(solution: Solution, width: Fraction) -> str:
    ends = ", ".join(display.ends(solution.lower, solution.upper))
    if not width:
        return f"No exact value was proved: the value lies in [{ends}]. "
    return f"A width of {display.decimal(width, 2)} was not reached: the value lies in [{ends}]. "


def follow_routes(
    question: Question, width: Fraction, budget: Budget, take: Callable[[Proved], bool]
) -> None:
    """Hand each proved interval to `take`, until it returns true or the solvers have ended.

    A solver that ends short of `width` hands over to the next route. This is no generator, since
    one would turn a ``StopIteration`` from a user's learner into another error.
    """
    for route in routes_for(question, exact=not width):
        reached = False
        for proved in route.solver.solve(question, width, budget):
            assert proved.lower <= proved.upper
            if take(proved):
                return
            reached = reached or proved.meets(width)
        if reached:
            return


def shares_work(question: Question) -> bool:
    """Whether one pass gives this value for many horizons."""
    return routes_for(question)[0].solver.solve_horizons is not None


def answers(questions: Sequence[Question], tol: Number | None, limits: Limits) -> list[Solution]:
    """The solutions of questions that differ only in n, from one pass if they share their work."""
    solve_horizons = routes_for(questions[0])[0].solver.solve_horizons
    if solve_horizons is None:
        return [answer(question, tol, limits) for question in questions]
    with limits.start(questions[-1].describe()) as budget:
        width = target_of(questions[0], tol, budget).width
        *_, narrowest = solve_horizons(questions, width, budget)
    return [solution_of(question, proved, limits) for question, proved in zip(questions, narrowest)]
