"""Rademacher complexities. The other measures of a class are in `minimax.measures`."""

from __future__ import annotations

from collections.abc import Iterable

from minimax.api.dispatch import answer
from minimax.base.budget import MEMORY_LIMIT, TIME_LIMIT, Limits
from minimax.base.numbers import Number
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.supervised import SupervisedProblem
from minimax.measures.questions import RademacherQuestion
from minimax.problems.names import as_problem
from minimax.solution import Solution


def rademacher(
    problem: Problem | SupervisedProblem | str,
    n: int,
    *,
    kind: str = "worst",
    of: str | None = None,
    sample: Iterable[Label] | None = None,
    distribution: Iterable[Number] | None = None,
    tol: Number | None = None,
    time_limit: float | None = TIME_LIMIT,
    memory_limit: float | None = MEMORY_LIMIT,
    progress: bool = False,
) -> Solution:
    """A Rademacher complexity per round: how well the best function follows n fair signs.

    ``(1/n) E max_g sum_t ε_t g(z_t)``, with no absolute value.

    The cost of the worst sample or distribution is about ``n ** (2 k - 1)``, for k columns that
    differ by more than a constant and a sign. That of the worst tree is exponential in the number
    of functions, like that of `seq_value`.

    Parameters
    ----------
    problem
        A `Problem`, whose comparators' rows are the functions, or a `SupervisedProblem`.
    n
        The number of signs, at least 1.
    kind
        ``"worst"`` takes the worst sample, ``"iid"`` the worst distribution, and ``"sequential"``
        the worst tree, in which each z may depend on the earlier signs.
    of
        For a class, this must say which functions are meant. ``"losses"`` are functions of the
        outcome ``(x, y)``. ``"hypotheses"`` are functions of the point, with two labels coded as -1
        and 1, and more labels taken as the numbers that they are.
    sample, distribution
        Fix the data instead: n outcomes or points, or a probability for each.
    tol
        The largest width of the interval. Only the worst distribution is not exact, and its default
        is 1e-6.
    time_limit, memory_limit, progress
        As in `seq_value`.

    Returns
    -------
    Solution
        Its `witness` is the sample, the distribution or the tree. A tree has a ``point``, and
        ``branches`` that map the signs -1 and 1 to smaller trees, or to ``None`` at the end.

    Raises
    ------
    InputError, LimitError
        As in `seq_value`.

    Examples
    --------
    >>> import minimax as mm
    >>> thresholds = mm.problems.thresholds(7)
    >>> print(mm.rademacher(thresholds, 3, of="losses"))
    1/3
    >>> print(mm.rademacher(thresholds, 3, of="hypotheses", sample=[0, 0, 1]))
    7/12
    >>> tree = mm.rademacher(thresholds, 3, of="hypotheses", kind="sequential").witness
    >>> tree.point, tree.branches[1].point
    (3, 1)
    """
    game = as_problem(problem)
    counts = None
    if sample is not None:
        counts = RademacherQuestion.ask(game, n, kind, of).counts_of(sample)
    question = RademacherQuestion.ask(game, n, kind, of, counts, distribution)
    return answer(question, tol, Limits.read(time_limit, memory_limit, progress))
