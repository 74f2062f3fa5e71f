"""The public calls for online games."""

from __future__ import annotations

from minimax.api.dispatch import answer
from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Limits
from minimax.base.numbers import Number
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem
from minimax.core.regrets.notion import Notion
from minimax.core.supervised import SupervisedProblem
from minimax.online.questions import GeometricQuestion, SeqQuestion
from minimax.problems.names import as_problem
from minimax.solution import Solution


def seq_value(
    problem: AnyProblem | str,
    n: int,
    *,
    adversary: str = "adaptive",
    randomized: bool = True,
    realizable: bool = False,
    regret: Notion | str | None = None,
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> Solution:
    """V^seq: the least worst-case regret per round over n rounds.

    ``inf_learner sup_adversary E[ sum_t loss(y_t, z_t) - min_f sum_t loss(f, z_t) ] / n``

    With full information the cost is polynomial in n. With partial feedback an exact value
    takes exponential time, unless the adversary is stochastic or the learner deterministic. For a
    table, a `tol` then reaches long horizons.

    Parameters
    ----------
    problem
        A `Problem`, a `SupervisedProblem` or a `ConvexProblem`, or a name in the catalogue.
    n
        The number of rounds, at least 1.
    adversary
        ``"adaptive"`` sees past decisions, and ``"oblivious"`` none. ``"stochastic"`` draws i.i.d.
        from an unknown P, and the comparator is then the f of least risk.
    randomized
        ``False`` makes the learner deterministic, so that the adversary can foresee each decision.
    realizable
        Allow only data that some hypothesis of a `SupervisedProblem` labels without error.
    regret
        Another notion of regret from `minimax.regrets`, or its name, such as ``"tracking:1"``.
        Where it depends on the learner's decisions, as swap regret and switching costs do, an
        oblivious adversary is weaker than an adaptive one, and costs time exponential in n.
    tol
        The largest width of the interval, per round. ``0`` demands an exact value. ``None`` means
        exact for a finite game against an adaptive or oblivious adversary, and otherwise aims at
        1e-6. Another `regret` aims at 1e-9. Under partial feedback a budget is exact, and
        pseudo-regret aims at 2e-3. ``docs/tolerances.md`` says how an aim follows the losses.
    time_limit, memory_limit
        In seconds of wall-clock time, and in bytes. ``None`` lifts a limit.
    progress
        Show a progress bar on standard error.

    Returns
    -------
    Solution
        The regret per round. Its `total` is n times that.

    Raises
    ------
    InputError
        For a bad argument, or a combination that has no meaning.
    LimitError
        If `tol` cannot be met within the limits. Its ``partial`` is the best proved solution so
        far, if there is one.

    References
    ----------
    Lecture A, equations (2) and (3). Lecture B has the convex game and the stochastic adversary.

    Examples
    --------
    >>> import minimax as mm
    >>> solution = mm.seq_value(mm.problems.experts(3), 10)
    >>> solution.exact, solution.total.exact
    (Fraction(441, 2560), Fraction(441, 256))
    """
    question = SeqQuestion.ask(as_problem(problem), n, adversary, randomized, realizable, regret)
    return answer(question, tol, Limits.read(time_limit, memory_limit, progress))


def geometric_value(
    problem: Problem | SupervisedProblem | str,
    stop: Number,
    *,
    regret: Notion | str | None = None,
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> Solution:
    """The least expected total regret, if the game ends after each round with chance `stop`.

    The first round is always played. The learner sees each outcome, and the adversary sees past
    decisions. For the usual regret the number of states grows as ``(log(1 / tol) / sqrt(stop))``
    to the power ``|F| - 1``.

    Parameters
    ----------
    problem
        A `Problem` or a `SupervisedProblem` with full information, or a name in the catalogue.
    stop
        Above 0, and at most 1. The game lasts ``1 / stop`` rounds on average.
    regret
        Another notion of regret from `minimax.regrets`, or its name, such as ``"tracking:1"``.
        A user's `Regret` must have finitely many reachable states. `pseudo` is not available.
    tol
        The largest width of the interval. ``None`` aims at 1e-9, as ``docs/tolerances.md`` says.
        ``0`` demands an exact value, which is rarely to be had, since it is often irrational.
    time_limit, memory_limit
        In seconds of wall-clock time, and in bytes. ``None`` lifts a limit.
    progress
        Show a progress bar on standard error.

    Returns
    -------
    Solution
        The total regret itself, not a regret per round. Its strategies take histories of any
        length.

    Raises
    ------
    InputError
        For a bad argument, a convex game, partial feedback, or pseudo-regret.
    LimitError
        If `tol` cannot be met within the limits, or `stop` is below 1e-9. Its ``partial`` is the
        best proved solution so far, if there is one.

    References
    ----------
    N. Gravin, Y. Peres and B. Sivan, Towards optimal algorithms for prediction with expert advice,
    arXiv 1409.3040. Their game may also stop before the first round, so their values are
    ``1 - stop`` times these.

    Examples
    --------
    >>> import minimax as mm
    >>> print(f"{mm.geometric_value(mm.problems.experts(2), '1/5'):.6f}")
    0.833333
    """
    question = GeometricQuestion.ask(as_problem(problem), 1, stop, regret)
    return answer(question, tol, Limits.read(time_limit, memory_limit, progress))
