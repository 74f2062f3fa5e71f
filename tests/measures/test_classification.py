import itertools
import json
import pickle
import random
from fractions import Fraction as F

import networkx as nx
import numpy as np
import pytest
from flint import fmpq, fmpq_mat

import minimax as mm
from minimax.cli import main
from tests.naive import dot

P = mm.problems
BLIND = mm.Problem([[0, 1], [1, 0]], feedback=[[0, 0], [0, 0]])
STAR = nx.DiGraph([(0, 0), (0, 1), (0, 2)])
KNOWN = {
    "two arms": (P.bandit(2), "easy"),
    "three arms": (P.bandit(3), "easy"),
    "apple tasting": (P.apple_tasting(), "easy"),
    "full information": (P.experts(3), "easy"),
    "free label": (P.label_efficient(0), "trivial"),
    "cheap label": (P.label_efficient("2/5"), "easy"),
    "degenerate label": (P.label_efficient("1/2"), "easy"),
    "dear label": (P.label_efficient(F(1, 2) + F(1, 10**400)), "hard"),
    "no feedback": (BLIND, "hopeless"),
    "two prices": (P.dynamic_pricing(2), "easy"),
    "three prices": (P.dynamic_pricing(3), "hard"),
    "five prices": (P.dynamic_pricing([1, 2, "2.5", 4, 9], cost=2), "hard"),
    "clique without loops": (P.feedback_graph(nx.complete_graph(3)), "easy"),
    "one revealing node": (P.feedback_graph(STAR), "hard"),
    "a node that nobody sees": (P.feedback_graph([(0, 0), (1, 0)]), "hopeless"),
    "one outcome": (mm.Problem([[2], [1]]), "trivial"),
    "a duplicate that sees": (
        mm.Problem([[0, 1], [1, 0], [1, 0]], feedback=[[0, 0], [0, 0], [0, 1]]),
        "easy",
    ),
}


def check_witness(game, found):
    """What a person would check by hand."""
    loss = dict(zip(game.decisions, game.loss))
    signals = dict(zip(game.decisions, game.feedback or [game.outcomes] * len(loss)))
    for estimator in found.estimators:
        a, b = estimator.pair
        for z in range(len(game.outcomes)):
            total = sum(estimator.weights.get((d, signals[d][z]), 0) for d in game.decisions)
            assert total == loss[a][z] - loss[b][z]
    witness = found.witness
    if found == "trivial":
        assert loss[witness.decision] == tuple(map(min, zip(*game.loss)))
    elif found == "easy":
        assert witness == found.estimators != ()
    else:
        assert (witness.decisions == game.decisions) == (found == "hopeless")
        for best, other, p in zip(witness.pair, witness.pair[::-1], witness.distributions):
            assert sum(p) == 1 and min(p) >= 0
            assert min(dot(p, row) for row in game.loss) == dot(p, loss[best]) < dot(p, loss[other])
        change = np.subtract(*witness.distributions)
        for d in witness.decisions:
            assert all(dot(change, [s == own for s in signals[d]]) == 0 for own in signals[d])


def rank(rows):
    entries = [[fmpq(F(x).numerator, F(x).denominator) for x in row] for row in rows]
    return fmpq_mat(entries).rank() if rows else 0


def naive_class(game):
    """The definition for three outcomes, with each cell as the list of its corners."""
    units = [tuple(int(i == j) for j in range(3)) for i in range(3)]
    lines = units + [tuple(np.subtract(a, b)) for a, b in itertools.combinations(game.loss, 2)]
    crossings = (
        [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]  # the cross product
        for a, b in itertools.combinations(lines, 2)
    )
    points = {tuple(F(x) / sum(p) for x in p) for p in crossings if sum(p)}
    points = [p for p in points if min(p) >= 0]
    cells = [
        {p for p in points if dot(p, row) == min(dot(p, other) for other in game.loss)}
        for row in game.loss
    ]

    def observes(helpers, a, b):
        rows = [[s == own for s in game.feedback[d]] for d in helpers for own in game.feedback[d]]
        return rank([*rows, np.subtract(game.loss[a], game.loss[b])]) == rank(rows)

    everyone = range(len(cells))
    full = [d for d in everyone if rank(list(cells[d])) == 3]
    pairs = [
        (a, b) for a, b in itertools.combinations(full, 2) if rank(list(cells[a] & cells[b])) == 2
    ]
    if not pairs:
        return "trivial"
    if all(
        observes([d for d in everyone if cells[a] & cells[b] <= cells[d]], a, b) for a, b in pairs
    ):
        return "easy"
    return "hard" if all(observes(everyone, a, b) for a, b in pairs) else "hopeless"


def random_game(seed):
    """Small entries, so that duplicates and degenerate decisions are common."""
    draw = random.Random(seed)
    loss = [[2 * draw.randint(0, 2) for _ in range(3)] for _ in range(draw.randint(2, 4))]
    loss.append([(a + b) // 2 + seed % 2 for a, b in zip(*loss[:2])])
    feedback = [
        [draw.randrange(kinds) for _ in row] for row in loss for kinds in [draw.randint(1, 3)]
    ]
    return mm.Problem(loss, feedback=feedback)


@pytest.mark.parametrize("name", KNOWN)
def test_known_classes(name):
    game, expected = KNOWN[name]
    found = mm.classify(game)
    assert found == expected
    check_witness(game, found)


def test_random_games_agree_with_the_definition():
    seen = set()
    for seed in range(80):
        game = random_game(seed)
        found = mm.classify(game)
        assert found == naive_class(game)
        check_witness(game, found)
        seen.add(found)
    assert seen == {"trivial", "easy", "hard", "hopeless"}


@pytest.mark.parametrize("seed", range(8))
def test_relabelling_repeating_shifting_and_scaling_change_nothing(seed):
    game = random_game(seed)
    rows, columns = [*reversed(range(len(game.loss))), 0], [2, 0, 1, 0]
    gains = [[-(10**300) * game.loss[d][z] + z for z in columns] for d in rows]
    feedback = [[game.feedback[d][z] for z in columns] for d in rows]
    assert mm.classify(mm.Problem(gains, gains=True, feedback=feedback)) == mm.classify(game)


def test_a_classification_has_its_rate_and_pickles():
    found = pickle.loads(pickle.dumps(mm.classify(BLIND)))
    assert (found, found.rate, found.witness.pair) == ("hopeless", "n", (0, 1))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mm.classify(mm.Problem([[0, 1], [1, 0]], reference=[0])), "every decision"),
        (lambda: mm.classify(P.log_loss()), "needs a table"),
        (lambda: mm.classify(P.bandit(3), time_limit=1e-9), "time_limit"),
        (lambda: P.dynamic_pricing([1, 1]), "repeats"),
        (lambda: P.dynamic_pricing(10**9), "limit"),
        (lambda: P.feedback_graph([(0, 1, 2)]), "two labels"),
        (lambda: P.feedback_graph(nx.Graph()), "empty"),
        (lambda: P.feedback_graph(nx.empty_graph(40)), "limit"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(mm.MinimaxError, match=cause):
        call()


def test_loops_alone_are_a_bandit_and_all_edges_are_full_information():
    loops, everything = [(0, 0), (1, 1)], nx.Graph([(0, 0), (0, 1), (1, 1)])
    assert mm.seq_value(P.feedback_graph(loops), 3).exact == mm.seq_value(P.bandit(2), 3).exact
    assert mm.seq_value(P.feedback_graph(everything), 3).exact == F(1, 4)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("dynamic_pricing:3", "hard"),
        ("label_efficient:0", "trivial"),
        ("feedback_graph:0,1", "hopeless"),
    ],
)
def test_the_command(name, expected, capsys):
    assert main(["classify", name]) == 0 and capsys.readouterr().out.startswith(expected)
    assert main(["classify", name, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["class"] == expected


@pytest.mark.parametrize("sixths", [(1 / 6, 5 / 6), ("1/6", "5/6")], ids=["floats", "fractions"])
def test_a_float_for_a_sixth_keeps_a_decision_on_the_facet(sixths):
    game = mm.Problem([[0, 1], [1, 0], sixths], feedback=[[0, 0], [0, 0], [0, 1]])
    assert mm.classify(game) == "easy"


def test_a_name_of_the_catalogue_serves():
    assert mm.classify("label_efficient") == "hard"
