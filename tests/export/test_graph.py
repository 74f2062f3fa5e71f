import re

import networkx as nx
import pytest

import minimax as mm
from tests import naive

P = mm.problems


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (naive.UNEVEN, {}),
        (naive.ABSTAIN, {"randomized": False}),
        (P.thresholds(2), {"realizable": True}),
        (P.thresholds(2), {"randomized": False}),
        (P.apple_tasting(), {}),
        (P.bandit(2), {"adversary": "oblivious"}),
    ],
)
@pytest.mark.parametrize("merged", [None, False])
def test_the_root_has_the_value_and_edges_are_distributions(game, options, merged):
    solution = mm.seq_value(game, 3, **options)
    graph = mm.game_graph(solution, merged=merged)
    assert graph.nodes[graph.graph["root"]]["value"] == solution.total.exact
    assert all(
        graph.out_degree(node, "probability") == (t < 3) for node, t in graph.nodes(data="round")
    )


def test_merging_keeps_every_value_of_the_tree():
    solution = mm.seq_value(P.experts(3), 3)
    tree, merged = (mm.game_graph(solution, merged=flag) for flag in (False, True))
    assert nx.is_arborescence(tree) and len(tree) == 585 > len(merged)
    assert all(
        merged.nodes[own["round"], own["gaps"]]["value"] == own["value"]
        for own in tree.nodes.values()
    )


def test_other_solutions_are_refused():
    with pytest.raises(mm.InputError, match="seq_value"):
        mm.game_graph(mm.iid_value(naive.BIT, 1))


def test_numbers_past_five_thousand_digits_print():
    solution = mm.seq_value(mm.Problem([[0, 10**4999 + 7], [1, 0]]), 3)
    graph = mm.game_graph(solution)
    assert graph.nodes[graph.graph["root"]]["value"] == solution.total
    tables = [solution.table(), solution.table(merged=False)]
    for data in (graph.nodes(data=True), graph.edges(data=True), *tables):
        assert re.search(r"\d{5000}", repr(data))
