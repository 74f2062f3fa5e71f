"""Estimation, as a statistical decision problem."""

from collections.abc import Sequence

from minimax.base.numbers import Number
from minimax.core.estimation import EstimationProblem
from minimax.problems.naming import catalogued


@catalogued
def estimation(
    loss: str, *, within: Sequence[Number] = (0, 1), symbols: int = 2
) -> EstimationProblem:
    """Estimate a coin's rate, or the chance of each of several symbols, from n draws.

    A rule takes the counts, which for a coin are ``(failures, successes)``. It returns one number
    for a coin, and otherwise a number for each symbol. Those lie in [0, 1], and need not sum to 1.

    Under square loss with no bound on the rate, the minimax risk has a closed form and costs
    nothing. Otherwise its cost grows about as the cube of the number of counts.

    Parameters
    ----------
    loss
        ``"square"`` or ``"absolute"``. With more than two symbols it is summed over the symbols.
    within
        The range ``(low, high)`` in which a coin's rate is known to lie, with both its ends.
    symbols
        How many different things a draw can show.

    Returns
    -------
    EstimationProblem
        For `minimax_risk`, `worst_risk`, `sample_complexity` and `sweep`.

    Raises
    ------
    InputError
        For another loss, a range that is empty or leaves [0, 1], or a range with more than two
        symbols.
    LimitError
        If there are more than 10,000 symbols.

    References
    ----------
    Benko, Coroian, Dragnev and Orive (2018) for absolute loss, and Sheen and Mei (2020) for a
    bounded rate.

    Examples
    --------
    >>> import minimax as mm
    >>> solution = mm.minimax_risk(mm.problems.estimation("absolute"), 1)
    >>> print(solution, solution.learner((0, 1)))
    1/4 3/4
    """
    return EstimationProblem.read(loss, within, symbols)
