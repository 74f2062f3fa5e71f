"""The public calls that score a user's learner, rule or adversary."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from minimax.api.dispatch import answer
from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Limits
from minimax.base.frames import AnyTable
from minimax.base.numbers import Number
from minimax.core.decisions.base import StatisticalProblem
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem
from minimax.core.regrets.notion import Notion
from minimax.core.supervised import SupervisedProblem
from minimax.decision.questions import WorstRuleQuestion, refuse_restrictions
from minimax.evaluation.questions import (
    ForcedQuestion,
    ScoringQuestion,
    UserLearner,
    WorstRegretQuestion,
    WorstRiskQuestion,
)
from minimax.learners.names import learner_for
from minimax.problems.names import as_problem
from minimax.solution import Solution


def worst_regret(
    problem: AnyProblem | str,
    learner: UserLearner | str,
    n: int,
    *,
    adversary: str = "adaptive",
    regret: Notion | str | None = None,
    realizable: bool = False,
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> Solution:
    """The worst-case regret per round of your learner.

    A plain function is called after every history, so the cost is exponential in n. For a learner
    that is `learners.stateful`, as the built-in ones are, it is n times the number of pairs of a
    state and the comparators' gaps. A `tol` above 0 then allows floats, which are far quicker.

    Parameters
    ----------
    problem
        A `Problem`, a `SupervisedProblem` or a `ConvexProblem`.
    learner
        A function from a history to a play, in the form of `Solution.learner`. It returns
        probabilities, and neither draws from them nor remembers earlier calls. Or the name of a
        built-in learner, such as ``"hedge:0.5"``.
    realizable
        For a hypothesis class, allow only sequences that some hypothesis labels without error.
        Under the 0-1 loss, the `total` is then the learner's exact mistake bound for n rounds.
    regret
        A notion from `minimax.regrets`, under any feedback. The default is then not exact.
    n, adversary, tol, time_limit, memory_limit, progress
        As in `seq_value`.

    Returns
    -------
    Solution
        Its `witness` is the sequence or the distribution that is worst for the learner.

    Raises
    ------
    InputError
        For a bad argument or play, or a learner that answers one history in two ways.
    LimitError
        As in `seq_value`.

    References
    ----------
    Lecture A's regret, for one learner.

    Examples
    --------
    >>> import minimax as mm
    >>> game = mm.problems.prediction()
    >>> worst = mm.worst_regret(game, mm.learners.follow_the_leader(game), 4)
    >>> print(worst, worst.witness)
    1/4 (0, 1, 0, 0)
    >>> print(mm.worst_regret("thresholds:7", "halving", 10, realizable=True).total)
    3
    """
    question = WorstRegretQuestion.ask(as_problem(problem), n, adversary, regret, realizable)
    question = question.of(learner_for(learner, question.problem, n))
    return answer(question, tol, Limits.read(time_limit, memory_limit, progress))


def worst_risk(
    problem: AnyProblem | StatisticalProblem | str,
    learner: UserLearner | str,
    n: int | Sequence[int],
    *,
    realizable: bool = False,
    distributions: Iterable[Iterable[Number]] | AnyTable | None = None,
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> Solution:
    """The worst-case excess risk of your learner on n examples, or the worst risk of your rule.

    The learner is called on every sample, or on every histogram if it ignores order. A rule for a
    statistical problem is called on all counts.

    Parameters
    ----------
    problem
        A `Problem`, a `SupervisedProblem` or a `ConvexProblem`. Or a statistical problem, as for
        `minimax_risk`: the value is then the worst expected loss, in that problem's units.
    learner
        A function from a sample to a play, or a name, as for `worst_regret`. For a statistical
        problem it is called as ``rule(counts=...)``, with ``counts[x]`` for one sample, such as
        ``(failures, successes)``, and ``counts[arm][x]`` for several. It returns an action, a
        probability for each action, or an estimate.
    n, realizable, distributions, tol, time_limit, memory_limit, progress
        As in `iid_value` or, for a statistical problem, in `minimax_risk`.

    Returns
    -------
    Solution
        Its `witness` is a worst distribution, or a worst parameter.

    Raises
    ------
    InputError, LimitError
        As in `worst_regret`.

    References
    ----------
    Lecture A's excess risk, for one learner.

    Examples
    --------
    >>> import minimax as mm
    >>> game = mm.problems.prediction()
    >>> print(mm.worst_risk(game, mm.learners.erm(game), 1))
    1/8
    """
    problem = as_problem(problem)
    question: ScoringQuestion
    if isinstance(problem, StatisticalProblem):
        refuse_restrictions(realizable, distributions)
        question = WorstRuleQuestion.ask(problem, n)
    else:
        question = WorstRiskQuestion.ask(problem, n, realizable, distributions)
    question = question.of(learner_for(learner, question.problem, n))
    return answer(question, tol, Limits.read(time_limit, memory_limit, progress))


def forced_regret(
    problem: Problem | SupervisedProblem | str,
    adversary: UserLearner,
    n: int,
    *,
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> Solution:
    """The least expected regret per round of any learner who knows your adversary.

    It is at most `seq_value`, and equal to it if and only if the adversary is optimal. A plain
    function is called after every history that it can produce. For one that is `learners.stateful`,
    the cost is n times the number of pairs of a state and the comparators' gaps.

    Parameters
    ----------
    problem
        A finite game with full information.
    adversary
        A function from the outcomes so far to a probability for each outcome. It neither draws from
        them nor remembers earlier calls.
    n, time_limit, memory_limit, progress
        As in `seq_value`.
    tol
        The largest width that is accepted. The result is exact, so it meets any.

    Returns
    -------
    Solution
        Its `learner` is a best response, and its `adversary` is yours, as a table.

    Raises
    ------
    InputError
        For a bad argument or play, or an adversary that answers one history in two ways.
    LimitError
        If the job does not fit the limits.

    References
    ----------
    Lecture A's regret, against one adversary.

    Examples
    --------
    A fair coin is an optimal adversary for guessing a bit, and a biased one is not:

    >>> import minimax as mm
    >>> game = mm.problems.prediction()
    >>> print(mm.forced_regret(game, lambda history: ["1/2", "1/2"], 3), mm.seq_value(game, 3))
    1/4 1/4
    >>> print(mm.forced_regret(game, lambda history: ["1/3", "2/3"], 3))
    1/9
    """
    question = ForcedQuestion.ask(as_problem(problem), n).of(adversary)
    return answer(question, tol, Limits.read(time_limit, memory_limit, progress))
