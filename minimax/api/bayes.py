"""The Bayes risk of a user's prior."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from minimax.api.dispatch import answer
from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Limits
from minimax.base.numbers import Number
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.labels import Label
from minimax.core.question import AnyProblem
from minimax.decision.bayes.questions import BayesQuestion, BayesRuleQuestion
from minimax.problems.names import as_problem
from minimax.solution import Solution


def bayes_risk(
    problem: AnyProblem | StatisticalProblem | str,
    n: int | Sequence[int],
    prior: Iterable[tuple[Number, object]] | Mapping[Label, Number],
    *,
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> Solution:
    """The least mean risk of a learner who knows your prior, and sees n independent observations.

    It is at most `iid_value` or `minimax_risk`, and equal to it just if the prior is least
    favourable. So it scores a construction for a lower bound. The cost is the number of pairs of an
    atom and some counts that it can give.

    Parameters
    ----------
    problem
        For a table, a class or a convex game the risk is the excess risk, as in `iid_value`. For a
        statistical problem it is the expected loss, regret or gain, as in `minimax_risk`.
    n
        The size of the sample, at least 0, or a tuple with a size for each of several.
    prior
        ``(weight, parameter)`` pairs, like `Solution.prior`, or a mapping from the parameters to
        their weights. For a table, a class or a convex game, a parameter is a distribution over the
        outcomes.
    tol
        The largest width of the interval. The result is exact, except in a convex game with a loss
        other than Brier's or the square loss. There the default is 1e-6.
    time_limit, memory_limit, progress
        As in `seq_value`.

    Returns
    -------
    Solution
        Its `learner` is a best response, in which actions that tie share the chance equally. After
        a sample that the prior rules out, it plays as if it had seen none.

    Raises
    ------
    InputError
        For a bad argument, or an atom in two regions of a `RateProblem` whose losses differ there.
    LimitError
        If the job does not fit the limits.

    References
    ----------
    Lecture A's proof of the no free lunch theorem, which averages over a prior.

    Examples
    --------
    >>> import minimax as mm
    >>> coin = mm.problems.estimation("square")
    >>> solution = mm.bayes_risk(coin, 1, [("1/2", "1/4"), ("1/2", "3/4")])
    >>> print(solution, solution.learner((0, 1)))
    3/64 5/8
    """
    problem = as_problem(problem)
    asked = BayesRuleQuestion if isinstance(problem, StatisticalProblem) else BayesQuestion
    question = asked.ask(problem, n, prior)
    return answer(question, tol, Limits.read(time_limit, memory_limit, progress))
