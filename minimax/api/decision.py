"""The public calls for a decision that is made once."""

from __future__ import annotations

from collections.abc import Sequence

from minimax.api.dispatch import answer
from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Limits
from minimax.base.errors import InputError, Message, show
from minimax.base.frames import AnyTable
from minimax.base.numbers import Number, flag
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.gains import SAY_WHICH
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem
from minimax.core.supervised import SupervisedProblem
from minimax.decision.questions import MatrixQuestion, RiskQuestion
from minimax.problems.names import as_problem, name_of
from minimax.solution import Solution


def matrix_game(
    payoff: Problem | AnyTable | str,
    *,
    gains: bool | None = None,
    regret: bool = False,
    randomized: bool = True,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    progress: bool = False,
) -> Solution:
    """The exact value of a zero-sum game, or of one decision against nature. You choose a row.

    The cost is that of one exact linear program, and with ``randomized=False`` of one pass.

    Parameters
    ----------
    payoff
        A table, a name in the catalogue, or a `Problem`, which keeps its gains if it holds them.
    gains
        ``True`` if more is better, and ``False`` if less is. A bare table needs one of them.
    regret
        First measure each column from its best entry.
    randomized
        ``False`` allows only one row. That is Wald's criterion or, with `regret`, Savage's.
    time_limit, memory_limit, progress
        As in `seq_value`, but with no limit by default.

    Returns
    -------
    Solution
        The loss, the gain or the regret that can be guaranteed. Its strategies take the empty
        history, and `Solution.table` gives them by label.

    Raises
    ------
    InputError, LimitError
        As in `seq_value`.

    References
    ----------
    The minimax theorem, as lecture A uses it in each round.

    Examples
    --------
    >>> game = matrix_game([[0, 3], [1, 0]], gains=False)
    >>> print(game, *game.learner())
    3/4 1/4 3/4
    >>> print(matrix_game([[7, 8], [2, 20]], gains=True, randomized=False))
    7
    """
    limits = Limits.read(time_limit, memory_limit, progress)
    question = MatrixQuestion.ask(_payoff_table(as_problem(payoff), gains), 1, regret, randomized)
    return answer(question, None, limits)


def _payoff_table(payoff: AnyProblem | AnyTable, gains: bool | None) -> Problem:
    if isinstance(payoff, SupervisedProblem | ConvexProblem | StatisticalProblem):
        raise InputError(f"payoff is {show(payoff)}, but it must be a table or a Problem.")
    if not isinstance(payoff, Problem):
        if gains is None:
            raise InputError(Message("A bare table does not say what it holds. ", SAY_WHICH))
        return Problem(payoff, gains=gains)
    if gains is None or flag(gains, "gains") == payoff.gains:
        return payoff
    if name_of(payoff):
        raise InputError("gains is True, but the catalogue holds losses. Leave the argument out.")
    if payoff.gains:
        raise InputError("gains is False, but this Problem holds gains. Leave the argument out.")
    return Problem(payoff.loss, gains=True, decisions=payoff.decisions, outcomes=payoff.outcomes)


def minimax_risk(
    problem: StatisticalProblem | Problem | str,
    n: int | Sequence[int],
    *,
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> Solution:
    """The least worst-case expected loss of a rule that sees n independent observations.

    ``inf_rule sup_parameter E loss(action, parameter)``

    The cost grows with the number of counts that the rule can see: n + 1 for one coin, and the
    product of those for several.

    Parameters
    ----------
    problem
        A `DecisionProblem`, a `RateProblem`, or one of `problems.estimation`, `problems.testing`
        and `problems.treatment_choice`. For a plain `Problem` the parameter is any distribution
        of the outcomes, and the value is V^iid with no comparator. Data do not lower that: it is
        the value of `matrix_game`. For the excess risk, use `iid_value`.
    n
        The size of each sample, at least 0, or a tuple with a size for each.
    tol
        The largest width of the interval. ``None`` means exact for finitely many parameters, and
        1e-6 for a continuum. ``0`` demands an exact value.
    time_limit, memory_limit, progress
        As in `seq_value`.

    Returns
    -------
    Solution
        ``learner(counts)`` is the minimax rule, where ``counts[x]`` says how often observation x
        occurred: ``(failures, successes)`` for a coin, and such a pair for each of several arms.
        `prior` is a least favourable prior, as ``(weight, parameter)`` pairs. If the problem holds
        gains and does not ask for regret, the value is the gain that can be guaranteed.

    Raises
    ------
    InputError, LimitError
        As in `seq_value`.

    References
    ----------
    Wald's minimax risk, of which lecture A's V^iid is a case.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.minimax_risk(mm.Problem([[0, 3], [1, 0]]), 5))
    3/4
    """
    question = RiskQuestion.ask(as_problem(problem), n)
    return answer(question, tol, Limits.read(time_limit, memory_limit, progress))
