"""The public calls for learning from a sample."""

from __future__ import annotations

from collections.abc import Iterable

from minimax.api.dispatch import answer
from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Limits
from minimax.base.frames import AnyTable
from minimax.base.numbers import Number
from minimax.core.problem import Problem
from minimax.core.question import AnyProblem
from minimax.core.supervised import SupervisedProblem
from minimax.evaluation.questions import UserLearner, WorstPacQuestion
from minimax.learners.names import learner_for
from minimax.problems.names import as_problem
from minimax.solution import Solution
from minimax.statistical.questions import IidQuestion, PacQuestion


def iid_value(
    problem: AnyProblem | str,
    n: int,
    *,
    randomized: bool = True,
    realizable: bool = False,
    distributions: Iterable[Iterable[Number]] | AnyTable | None = None,
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> Solution:
    """V^iid: the least worst-case excess risk after n i.i.d. examples.

    ``inf_learner sup_P ( E L(y) - min_f L(f) )``

    The cost grows with the number of histograms, about ``n ** (outcomes - 1)``.

    Parameters
    ----------
    problem
        A `Problem`, whose feedback is ignored, a `SupervisedProblem` or a `ConvexProblem`, or its
        name in the catalogue.
    n
        The size of the sample, at least 0.
    randomized
        ``False`` gives the learner no coin but the order of its sample. This is for tiny games.
    realizable
        Allow only P under which some hypothesis of a `SupervisedProblem` never errs.
    distributions
        Probability vectors to which P is confined. By default P is any distribution. A Series or
        a DataFrame is read by its labels.
    tol
        The largest width of the interval. ``None`` aims for 1e-9 in a finite game, exact where that
        is cheap to prove, and for 1e-6 in a convex one. ``0`` demands an exact value, which may be
        an algebraic number.
    time_limit, memory_limit, progress
        As in `seq_value`.

    Returns
    -------
    Solution
        With a least favourable `prior`.

    Raises
    ------
    InputError, LimitError
        As in `seq_value`.

    References
    ----------
    Lecture A, the value of statistical learning.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.iid_value(mm.Problem([[0, 3], [1, 0]]), 1))
    9/25
    >>> print(f"{mm.iid_value(mm.problems.prediction(), 3):.8f}")
    0.08701905
    """
    question = IidQuestion.ask(as_problem(problem), n, randomized, realizable, distributions)
    return answer(question, tol, Limits.read(time_limit, memory_limit, progress))


def pac_value(
    problem: Problem | SupervisedProblem | str,
    n: int,
    epsilon: Number,
    *,
    realizable: bool = True,
    learner: UserLearner | str | None = None,
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> Solution:
    """The least worst-case chance that the learner's output misses the accuracy `epsilon`.

    On realizable data, an output misses if its risk is strictly above `epsilon`. With
    ``realizable=False`` this is the agnostic value: P is any distribution, and an output misses if
    its risk is more than `epsilon` above the least in the reference class.

    The cost is that of `iid_value`, times the number of pieces into which the outputs' thresholds
    cut the distributions.

    Parameters
    ----------
    problem
        A hypothesis class or, for the agnostic value, also a table. A catalogue name serves too.
    n
        The size of the sample, at least 0.
    epsilon
        The accuracy. The value jumps at simple fractions, so 0.3333 is not as good as 1/3.
    realizable
        Whether some hypothesis labels all the data without error.
    learner
        Your own learner, or a built-in one's name, in place of the best one. It is as for
        `worst_risk`, but an improper one that is random at several points returns
        ``(chance, labelling)`` pairs. The solution's `witness` is then a worst distribution.
    tol
        The largest width of the interval. ``None`` aims for 1e-6.
    time_limit, memory_limit, progress
        As in `seq_value`.

    Returns
    -------
    Solution
        Its learner gives ``(chance, labelling)`` pairs or, for a table, each decision's chance.

    Raises
    ------
    InputError, LimitError
        As in `seq_value`.

    References
    ----------
    Lecture A, the PAC model.

    Examples
    --------
    >>> import minimax as mm
    >>> print(f"{mm.pac_value(mm.problems.all_functions(3), 3, '1/3'):.5f}")
    0.28704
    >>> print(f"{mm.pac_value(mm.problems.prediction(3), 10, '1/10', realizable=False):.5f}")
    0.50221
    """
    game, limits = as_problem(problem), Limits.read(time_limit, memory_limit, progress)
    if learner is None:
        return answer(PacQuestion.ask(game, n, epsilon, realizable), tol, limits)
    scoring = WorstPacQuestion.ask(game, n, epsilon, realizable)
    return answer(scoring.of(learner_for(learner, game, n)), tol, limits)
