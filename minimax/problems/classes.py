"""Binary hypothesis classes, with the labels 0 and 1."""

from minimax.base.errors import LimitError, show
from minimax.base.limits import check_cells
from minimax.base.numbers import whole
from minimax.core.supervised import SupervisedProblem
from minimax.problems.naming import catalogued

_MOST_POINTS = 2**16  # of a class that is not listed, whose points and outcomes still are


@catalogued
def all_functions(points: int) -> SupervisedProblem:
    """Every labelling of some points: the class of the no free lunch theorem.

    See lecture A, section 2.2. Its ``2**points`` hypotheses are not listed until they must be.

    Parameters
    ----------
    points
        The number of points, which is also the VC dimension.

    Returns
    -------
    SupervisedProblem
        With an improper learner and the 0-1 loss.

    Raises
    ------
    InputError
        If `points` is no whole number of at least 1.
    LimitError
        If there are more than 65,536 points.

    Examples
    --------
    >>> all_functions(2).hypotheses
    ((0, 0), (0, 1), (1, 0), (1, 1))
    """
    points = whole(points, "points", 1)
    if points > _MOST_POINTS:
        raise LimitError(
            f"points is {show(points)}, and the limit is {_MOST_POINTS:,}. Use a smaller game."
        )
    return SupervisedProblem._every_labelling(range(points), (0, 1))


@catalogued
def thresholds(points: int, proper: bool = False) -> SupervisedProblem:
    """The hypotheses ``1{x >= t}`` on the points 0 to ``points - 1``, for t from 0 to `points`.

    The class has VC dimension 1 however many points there are, but it gets harder to learn online.
    So it shows the gap between the two settings that lecture A announces in section 3.1. Listing it
    takes time in proportion to ``points**2``.

    Parameters
    ----------
    points
        The number of points.
    proper
        Whether the learner must play a threshold. Otherwise it may play any labelling.

    Returns
    -------
    SupervisedProblem
        With the 0-1 loss.

    Raises
    ------
    InputError
        If `points` is no whole number of at least 1.
    LimitError
        If there are more than 1,023 points.

    Examples
    --------
    >>> thresholds(2).hypotheses
    ((1, 1), (0, 1), (0, 0))
    """
    points = whole(points, "points", 1)
    check_cells("thresholds", points + 1, points)
    hypotheses = [[int(x >= t) for x in range(points)] for t in range(points + 1)]
    return SupervisedProblem(hypotheses, proper=proper)
