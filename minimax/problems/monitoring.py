"""Games of partial monitoring, in which a signal need not show the loss."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from minimax.base.errors import InputError, show
from minimax.base.limits import check_cells
from minimax.base.numbers import Number, listed, rational, whole
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.problems.naming import catalogued
from minimax.problems.tables import loss_vectors

if TYPE_CHECKING:
    import networkx


@catalogued
def dynamic_pricing(prices: int | Iterable[Number], cost: Number = 1) -> Problem:
    """Name a price, and see only whether the customer buys.

    The outcome is the most that the customer would pay, which is one of the prices. A sale loses
    the difference from that, and no sale loses `cost`. The signal is 1 for a sale, and 0 otherwise.
    The table has an entry for each pair of prices.

    Parameters
    ----------
    prices
        The prices, or their number K, which stands for 1 to K.
    cost
        The loss when there is no sale.

    Returns
    -------
    Problem

    Raises
    ------
    InputError
        If the prices are not different numbers.
    LimitError
        If there are more than 1,024.

    References
    ----------
    It is a partial-monitoring game in G. Bartók, D. Pál and C. Szepesvári, Minimax Regret of
    Finite Partial-Monitoring Games in Stochastic Environments, COLT 2011.

    Examples
    --------
    >>> print(*dynamic_pricing(3, cost=2).loss[1])
    2 0 1
    """
    if isinstance(prices, numbers.Number):
        count = whole(prices, "prices", 1)
        check_cells("dynamic_pricing", count, count)
        prices = range(1, count + 1)
    levels = [rational(price, "a price") for price in listed(prices, "prices")]
    unsold = rational(cost, "cost")

    def loss(price: Fraction, worth: Fraction) -> Fraction:
        return worth - price if price <= worth else unsold

    return Problem.from_function(
        loss, levels, levels, feedback=lambda price, worth: int(price <= worth)
    )


@catalogued
def label_efficient(cost: Number = 1) -> Problem:
    """Guess a bit and see nothing, or pay to see it.

    The decisions are 0, 1 and ``"ask"``, and a wrong guess loses 1. Asking is a comparator too.
    The game is easy for ``0 < cost <= 1/2``, and hard above that. The table has six entries.

    Parameters
    ----------
    cost
        The loss of asking.

    Returns
    -------
    Problem

    Raises
    ------
    InputError
        If `cost` is no number.

    Examples
    --------
    >>> label_efficient("2/5").feedback
    ((None, None), (None, None), (0, 1))
    """
    price = rational(cost, "cost")
    return Problem(
        [[0, 1], [1, 0], [price, price]],
        feedback=[[None, None], [None, None], [0, 1]],
        decisions=[0, 1, "ask"],
    )


@catalogued
def feedback_graph(graph: networkx.Graph | Iterable[tuple[Label, Label]]) -> Problem:
    """The experts game in which playing a node shows the losses of the nodes that it points to.

    **A node shows its own loss only if it has a loop.** So loops alone give `bandit`, and a
    complete graph with loops gives `experts`. An outcome is the tuple of losses, and a signal the
    tuple of those that are seen, both in the order of the nodes. There are ``2**nodes`` outcomes.

    Parameters
    ----------
    graph
        A networkx graph, or a list of directed edges. An undirected edge points both ways.

    Returns
    -------
    Problem

    Raises
    ------
    InputError
        If it is no graph, has no node, or has a node that is no label.
    LimitError
        If there are more than 16 nodes.

    Examples
    --------
    >>> feedback_graph([("a", "a"), ("a", "b")]).feedback
    (((0, 0), (0, 1), (1, 0), (1, 1)), ((), (), (), ()))
    """
    import networkx

    if not isinstance(graph, networkx.Graph):
        edges = [tuple(listed(edge, "An edge of graph")) for edge in listed(graph, "graph")]
        try:
            graph = networkx.DiGraph([(start, end) for start, end in edges])
        except (ValueError, TypeError, networkx.NetworkXError):
            raise InputError(f"graph is {show(graph)}, but each edge must be two labels.") from None
    nodes = list(graph)
    outcomes = loss_vectors("feedback_graph", len(nodes), len(nodes))
    seen = [[i for i, other in enumerate(nodes) if graph.has_edge(node, other)] for node in nodes]
    return Problem(
        [[losses[i] for losses in outcomes] for i in range(len(nodes))],
        feedback=[[tuple(losses[i] for i in own) for losses in outcomes] for own in seen],
        decisions=nodes,
        outcomes=outcomes,
    )
