"""Notions of regret, for the argument ``regret`` of `seq_value`, `geometric_value` and others.

The usual regret compares the learner with the best single comparator in hindsight. Each notion
here changes that comparison, and `Regret` lets you define another. ``docs/regrets.md`` is the
manual. Below, K is the number of decisions, and F the reference class.

For further reading: F. Orabona, A Modern Introduction to Online Learning, arXiv 1912.13213.
"""

from __future__ import annotations

from minimax.base.numbers import Number
from minimax.core.regrets.notion import Notion
from minimax.core.regrets.reader import built_in
from minimax.core.regrets.user import Regret

__all__ = ["Regret", "budget", "internal", "pseudo", "swap", "switching", "tracking"]


def tracking(switches: int) -> Notion:
    """Regret against the best sequence of comparators that changes at most so many times.

    A state holds ``(switches + 1) |F|`` numbers, so the cost is a polynomial in n whose degree
    grows with both.

    Parameters
    ----------
    switches
        At least 0. With 0 this is the usual regret.

    Returns
    -------
    Notion
        A value for ``regret=``.

    Raises
    ------
    InputError
        If `switches` is no whole number of at least 0.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.seq_value(mm.problems.experts(2), 4, regret=tracking(1), tol=0).total)
    3/2
    """
    return built_in("tracking", switches)


def budget(limit: Number) -> Notion:
    """The usual regret, where some comparator's total loss must stay at most `limit`.

    The adversary must play an outcome that keeps this promise, and if there is none, the game ends.
    The table must hold losses of at least 0. A state holds each comparator's total, so the number
    of states does not grow with n.

    Parameters
    ----------
    limit
        At least 0, in the units of the losses.

    Returns
    -------
    Notion
        A value for ``regret=``.

    Raises
    ------
    InputError
        If `limit` is no number of at least 0.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.seq_value(mm.problems.experts(2), 8, regret=budget(1), tol=0).total)
    3/4
    """
    return built_in("budget", limit)


def switching(cost: Number) -> Notion:
    """The usual regret, plus `cost` for each change of the learner's realised decision.

    An adaptive adversary sees the last decision and can punish it, so its regret is linear in n.
    Most papers mean ``adversary="oblivious"``, whose cost of solving is exponential in n. Against
    an adaptive adversary there are K times as many states as for the usual regret.

    Parameters
    ----------
    cost
        At least 0, in the units of the losses. The first decision is free.

    Returns
    -------
    Notion
        A value for ``regret=``.

    Raises
    ------
    InputError
        If `cost` is no number of at least 0.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.seq_value(mm.problems.experts(2), 4, regret=switching("1/2"), tol=0).total)
    29/20
    """
    return built_in("switching", cost)


def swap() -> Notion:
    """Regret against the learner's own realised decisions under the best map of D to D.

    The map is chosen in hindsight, inside the expectation. F must be D. A state holds K gaps for
    each decision, so the cost grows at most as ``n^(K (K - 1) + 1)``.

    Returns
    -------
    Notion
        A value for ``regret=``.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.seq_value(mm.problems.prediction(), 3, regret=swap(), tol=0).total)
    46/51
    """
    return built_in("swap")


def internal() -> Notion:
    """As `swap`, but the map may move at most one decision.

    The identity is such a map, so the regret is never negative. The cost grows as for `swap`.

    Returns
    -------
    Notion
        A value for ``regret=``.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.seq_value(mm.problems.experts(2), 4, regret=internal(), tol=0).total)
    19/24
    """
    return built_in("internal")


def pseudo() -> Notion:
    """Regret against a comparator that is fixed in advance: ``max_f E[loss - loss of f]``.

    This is the usual regret of a bandit. With full information and a fixed horizon, its minimax
    value is that of the usual regret, since the adversary may draw all outcomes, and so the best f,
    before the game. With random stopping it may be smaller, and `geometric_value` refuses it.

    Returns
    -------
    Notion
        A value for ``regret=``.

    Examples
    --------
    >>> import minimax as mm
    >>> print(mm.seq_value(mm.problems.experts(3), 4, regret=pseudo(), tol=0).total)
    9/8
    """
    return built_in("pseudo")
