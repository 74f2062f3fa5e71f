"""Testing and treatment choice. Each is a `RateProblem`."""

from __future__ import annotations

from collections.abc import Iterable

from minimax.base.errors import InputError, show
from minimax.base.limits import check_cells
from minimax.base.numbers import Number, listed, rational
from minimax.core.decisions.rates import RateProblem, read_range
from minimax.problems.naming import catalogued


@catalogued
def testing(
    null: Iterable[Number], alternative: Iterable[Number], *, costs: Iterable[Number] = (1, 1)
) -> RateProblem:
    """Test whether a coin's rate lies in one range or in another.

    The actions are ``"accept"`` and ``"reject"``, which speak of the null. With the default costs,
    the risk is the larger of the two chances of error. `minimax_risk` is about quadratic in n.

    Parameters
    ----------
    null, alternative
        Each a range ``(low, high)`` within [0, 1], with both ends. If they meet, no sample can
        tell them apart, and the value does not fall with n.
    costs
        The loss of a false rejection, and that of a false acceptance.

    Returns
    -------
    RateProblem

    Raises
    ------
    InputError
        If a range is empty or leaves [0, 1], or the costs are not two numbers of at least 0.

    Examples
    --------
    >>> import minimax as mm
    >>> print(f"{mm.minimax_risk(testing((0, 0.4), (0.5, 1)), 10):.6f}")
    0.372429
    """
    prices = [rational(cost, "A cost") for cost in listed(costs, "costs")]
    if len(prices) != 2 or min(prices) < 0:
        raise InputError(
            f"costs is {show(costs)}, but it must be two numbers of at least 0: the loss of a "
            "false rejection, and that of a false acceptance."
        )
    false_rejection, false_acceptance = prices
    regions = [
        (read_range(null, "null"), [0, false_rejection]),
        (read_range(alternative, "alternative"), [false_acceptance, 0]),
    ]
    return RateProblem(regions, actions=["accept", "reject"])


vars(testing)["__test__"] = False  # or pytest would run it, by its name, wherever it is imported


@catalogued
def treatment_choice(costs: Iterable[Number] = (0, 0)) -> RateProblem:
    """Choose a treatment after a trial with one independent arm for each.

    The welfare of a treatment is its success rate less its cost, and the loss is regret: the
    shortfall from the best treatment's welfare. The actions are the arms 0, 1, ... In
    `minimax_risk`, n is the size of *each* arm, or a tuple of sizes, and the cost grows with their
    product.

    Parameters
    ----------
    costs
        One for each arm, in units of a success.

    Returns
    -------
    RateProblem

    Raises
    ------
    InputError
        If there are fewer than two arms, or more than 30.

    Examples
    --------
    >>> import minimax as mm
    >>> print(f"{mm.minimax_risk(treatment_choice(), (5, 6)):.5f}")
    0.05009
    """
    prices = [rational(cost, "A cost") for cost in listed(costs, "costs")]
    arms = range(len(prices))
    if len(arms) < 2:
        raise InputError(f"costs is {show(costs)}, but it needs a cost for each of 2 or more arms.")
    check_cells("treatment_choice", len(arms), len(arms) + 1)
    welfare = [[-prices[arm], *(int(other == arm) for other in arms)] for arm in arms]
    return RateProblem([([(0, 1)] * len(arms), welfare)], gains=True, regret=True)
