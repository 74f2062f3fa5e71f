"""Sample complexity: the least n at which a value is at most a threshold."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable
from fractions import Fraction

from minimax.api import dispatch
from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Budget, Limits
from minimax.base.errors import InputError, Keyword, LimitError, Message, show
from minimax.base.frames import AnyTable
from minimax.base.numbers import Number, rational
from minimax.base.text import to_text
from minimax.core import display
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.proof import Proved
from minimax.core.question import AnyProblem, Question, horizon
from minimax.core.supervised import SupervisedProblem
from minimax.decision.questions import RiskQuestion, WorstRuleQuestion, refuse_restrictions
from minimax.evaluation.questions import (
    ScoringQuestion,
    UserLearner,
    WorstPacQuestion,
    WorstRiskQuestion,
)
from minimax.learners.names import learner_for
from minimax.problems.names import as_problem
from minimax.solution import solution_of
from minimax.statistical.questions import IidQuestion, PacQuestion

_FINEST = Fraction(1, 10**30)  # the width that is tried when the default leaves a comparison open


def sample_complexity(
    problem: AnyProblem | StatisticalProblem | str,
    epsilon: Number,
    *,
    delta: Number | None = None,
    realizable: bool | None = None,
    distributions: Iterable[Iterable[Number]] | AnyTable | None = None,
    learner: UserLearner | str | None = None,
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> int:
    """The least n with a worst-case risk <= `epsilon` or, given `delta`, with PAC value <= `delta`.

    The risk is V^iid for a learning game, and the minimax risk for a statistical problem, where n
    is the size of *each* sample. Each comparison is proved, and a tie counts as reached where the
    value is proved exactly. The cost is that of about 3 log2(n) values, or of n values for your own
    learner, each only as narrow as its comparison needs.

    Parameters
    ----------
    problem
        As in `iid_value`, or a statistical problem as in `minimax_risk`.
    epsilon
        The risk to stay within. For a learning game that is the excess risk.
    delta
        The chance of failure to stay within, as in `pac_value`.
    realizable
        Whether some hypothesis labels all the data without error. With `delta` and a hypothesis
        class it must be given, since the realizable and the agnostic model are both usual.
        Otherwise the default is false.
    distributions
        As in `iid_value`.
    learner
        Your own learner or rule, or a built-in one's name, in place of the best one: as for
        `worst_risk` or, given `delta`, for `pac_value`. It must take a sample of any size. It need
        not improve with n, so n = 1, 2, 3, ... are tried in turn, and a larger n than the answer
        may miss `epsilon` again. One that declares that it ignores order is taken on sorted
        samples.
    tol
        The narrowest interval that is tried. By default 1e-30.
    time_limit, memory_limit, progress
        As in `seq_value`, for the whole search.

    Returns
    -------
    int

    Raises
    ------
    InputError
        For a bad argument, or a statistical problem in which no n is found to be possible because
        data cannot tell some parameters apart.
    LimitError
        If a comparison cannot be decided within `tol` and the limits.

    References
    ----------
    Lecture A, on learnability and the PAC model.

    Examples
    --------
    >>> import minimax as mm
    >>> mm.sample_complexity(mm.problems.prediction(), 0.05)
    11
    >>> mm.sample_complexity(mm.problems.treatment_choice(), 0.03)
    17
    """
    problem = as_problem(problem)
    threshold = rational(epsilon, "epsilon")
    if threshold <= 0:
        raise InputError(f"epsilon is {show(epsilon)}, but it must be above 0.")
    is_realizable = False if realizable is None else realizable
    question: Question
    if delta is not None:
        threshold = _read_delta(delta, problem, realizable, distributions)
        pac = PacQuestion if learner is None else WorstPacQuestion
        question = pac.ask(problem, 0, epsilon, is_realizable)
    elif isinstance(problem, StatisticalProblem):
        refuse_restrictions(is_realizable, distributions)
        _refuse_gains(problem)
        question = (RiskQuestion if learner is None else WorstRuleQuestion).ask(problem, 0)
    else:
        risk = IidQuestion if learner is None else WorstRiskQuestion
        question = risk.ask(problem, 0, realizable=is_realizable, distributions=distributions)

    def at(n: int) -> Question:
        sized = dataclasses.replace(question, n=horizon(n, 0))
        if learner is not None and isinstance(sized, ScoringQuestion):
            return sized.of(learner_for(learner, problem, n))
        return sized

    with Limits.read(time_limit, memory_limit, progress).start("sample complexity") as budget:
        if isinstance(problem, StatisticalProblem):
            _require_reachable(problem, threshold, budget)
        search = _Search(at, threshold, tol, budget)
        return search.by_bisection() if learner is None else search.in_turn()


def _read_delta(
    delta: Number, problem: object, realizable: bool | None, distributions: object
) -> Fraction:
    chance = rational(delta, "delta")
    if not 0 < chance <= 1:
        raise InputError(f"delta is {show(delta)}, but it must be above 0, and at most 1.")
    if isinstance(problem, StatisticalProblem) or distributions is not None:
        rule = (
            " asks for the PAC value, which is that of a class or a table, over all "
            "distributions. Leave it out to bound the expected risk."
        )
        raise InputError(Message(Keyword("delta"), rule))
    if realizable is None and isinstance(problem, SupervisedProblem):
        raise InputError(
            Message(
                "A hypothesis class has two sample complexities for ",
                Keyword("delta"),
                ". Say ",
                Keyword("realizable", True),
                " for data that some hypothesis labels without error, or ",
                Keyword("realizable", False),
                " for any data, where epsilon bounds the excess risk.",
            )
        )
    return chance


def _refuse_gains(problem: StatisticalProblem) -> None:
    if problem._in_gains:
        rule = (
            "epsilon bounds a loss, but this problem's value is a gain. For the n that comes "
            "within epsilon of the best action, build the problem with "
        )
        raise InputError(Message(rule, Keyword("regret", True), "."))


def _require_reachable(problem: StatisticalProblem, threshold: Fraction, budget: Budget) -> None:
    from minimax.decision.rules.floor import floor

    least = floor(problem, budget)
    if least > threshold:
        raise InputError(
            f"No n is enough for epsilon = {display.short(threshold)}: even a rule that knew the "
            f"law of the observations would risk {display.short(least)}. Use a larger epsilon."
        )


class _Search:
    """Compares a value with a threshold, at any n. `at` gives the question for each n."""

    def __init__(
        self, at: Callable[[int], Question], threshold: Fraction, tol: Number | None, budget: Budget
    ) -> None:
        self.at, self.threshold, self.tol, self.budget = at, threshold, tol, budget
        self.too_few = -1  # no n up to this is enough

    def by_bisection(self) -> int:
        """Find the least n by bisection. More data never hurts, as a learner may ignore some."""
        enough = 0
        while not self._is_enough(enough):
            # By half, not by doubling: the cost rises steeply with n, so overshooting is dear.
            enough = max(enough + 1, 3 * enough // 2)
        while enough - self.too_few > 1:
            middle = (self.too_few + enough) // 2
            if self._is_enough(middle):
                enough = middle
        return enough

    def in_turn(self) -> int:
        """From 1, since few rules have an answer to no data."""
        n = 1
        while not self._is_enough(n):
            n += 1
        return n

    def _is_enough(self, n: int) -> bool:
        try:
            enough = self._is_at_most(self.at(n))
        except LimitError as error:
            if self.too_few < 1:
                raise
            known = f"No n up to {self.too_few:,} is enough. "
            raise LimitError(Message(known, error.message), error.partial) from None
        if not enough:
            self.too_few = n
        return enough

    def _is_at_most(self, question: Question) -> bool:
        """Whether the value is at most the threshold. The solver stops once that is plain."""
        widths = [dispatch.target_of(question, self.tol, self.budget).width]
        if self.tol is None:
            widths.append(_FINEST)
        last: Proved | None = None

        def decides(proved: Proved) -> bool:
            nonlocal last
            last = proved
            return proved.upper <= self.threshold or proved.lower > self.threshold

        for width in widths:
            dispatch.follow_routes(question, width, self.budget, decides)
            if last is not None and decides(last):
                return last.upper <= self.threshold
        solution = None if last is None else solution_of(question, last, self.budget.limits)
        raise LimitError(
            f"The {question.describe()} is {solution}, which cannot be told from "
            f"{to_text(self.threshold)}. Move the threshold a little.",
            solution,
        )
