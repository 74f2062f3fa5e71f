"""The learners of a hypothesis class, against their definitions and their theorems."""

import functools
import itertools
import random
from fractions import Fraction as F

import pandas as pd
import pytest

import minimax as mm
from minimax.evaluation.players import explorer
from minimax.learners.names import learner_for
from minimax.learners.one_inclusion_graph import orient

P, L = mm.problems, mm.learners
SEEDS = pytest.mark.parametrize("seed", range(6))


def random_class(seed, points=4, size=7):
    draw, labels = random.Random(seed), range(2 + seed % 2)
    rows = [[draw.choice(labels) for _ in range(points)] for _ in range(size)]
    return mm.SupervisedProblem(rows, labels=labels)


def histories(game, longest):
    for length in range(longest + 1):
        yield from itertools.product(game.outcomes, repeat=length)


def alive(game, history):
    return tuple(f for f in game.hypotheses if all(f[x] == y for x, y in history))


def predictions(learner, history):
    return [row.index(1) for row in learner(history)]


def mistakes(game, learner, n):
    return mm.verify(mm.worst_regret(game, learner, n, realizable=True)).total.exact


@functools.cache
def littlestone(rows):
    depths = [0 if rows else -1]
    for x, column in enumerate(zip(*rows)):
        for pair in itertools.combinations(set(column), 2):
            depths.append(1 + min(littlestone(tuple(f for f in rows if f[x] == y)) for y in pair))
    return max(depths)


@SEEDS
@pytest.mark.parametrize(("name", "score"), [("halving", len), ("standard_optimal", littlestone)])
def test_the_first_label_with_the_best_score_is_predicted(name, score, seed):
    game = random_class(seed)
    learner = learner_for(name, game, 3)
    for history in histories(game, 2):
        expected = [
            max(game.labels, key=lambda y, x=x: score(alive(game, [*history, (x, y)])))
            for x in game.points
        ]
        assert predictions(learner, history) == expected


@SEEDS
def test_the_mistake_bounds_of_the_textbook(seed):
    game = random_class(seed, points=5, size=12)
    dimension = littlestone(game.hypotheses)
    assert mistakes(game, "standard_optimal", 6) == dimension <= mistakes(game, "halving", 6) <= 3


def test_halving_tries_each_constant_in_turn_under_bandit_feedback():
    game = mm.SupervisedProblem([[y, y] for y in range(4)], feedback="bandit")
    assert mistakes(game, "halving", 5) == 3
    with pytest.raises(mm.InputError, match="needs to see the outcomes"):
        mistakes(game, "standard_optimal", 5)


def perceptron_by_hand(vectors, history):
    w = [0] * len(vectors[0])

    def guess(x):
        return int(sum(a * b for a, b in zip(w, x)) > 0)

    for point, label in history:
        if guess(vectors[point]) != label:
            w = [a + (2 * label - 1) * b for a, b in zip(w, vectors[point])]
    return [guess(x) for x in vectors]


def test_the_perceptron_against_its_definition():
    game, vectors = P.thresholds(3), [(1, F(1, 2)), (-2, 1), (0, -1)]
    named = mm.SupervisedProblem(game.hypotheses, points=vectors)
    by_default, by_points = L.perceptron(game), L.perceptron(named)
    by_frame = L.perceptron(game, pd.DataFrame(vectors).iloc[::-1])
    by_name = learner_for("perceptron:1,1/2; -2,1; 0,-1", game, 3)
    for history in histories(game, 3):
        expected = perceptron_by_hand(vectors, history)
        assert predictions(by_name, history) == expected
        assert predictions(by_points, [(vectors[x], y) for x, y in history]) == expected
        assert predictions(by_frame, history) == expected
        with_bias = [(x, 1) for x in game.points]
        assert predictions(by_default, history) == perceptron_by_hand(with_bias, history)


def test_the_perceptron_meets_novikoffs_bound_on_an_orthonormal_basis():
    basis = [[int(i == j) for j in range(3)] for i in range(3)]  # R = 1, and the margin is 1/√3
    assert mistakes(P.all_functions(3), L.perceptron(P.all_functions(3), basis), 9) == 3


def largest_out_degree(edges, heads):
    outgoing = [v for edge, head in zip(edges, heads) for v in edge if v != head]
    return max(map(outgoing.count, outgoing), default=0)


@SEEDS
def test_no_orientation_has_a_smaller_out_degree(seed):
    vertices = set(random_class(seed, points=3, size=9).hypotheses)
    heads = orient(vertices)
    edges = [[v for v in vertices if v[:i] + v[i + 1 :] == rest] for i, rest in heads]
    assert all(head in edge for head, edge in zip(heads.values(), edges))
    least = min(largest_out_degree(edges, choice) for choice in itertools.product(*edges))
    assert largest_out_degree(edges, heads.values()) == least


@pytest.mark.parametrize("seed", range(0, 12, 2))
def test_leaving_one_out_errs_at_most_as_often_as_the_vc_dimension(seed):
    game = random_class(seed, points=5, size=9)
    learner, dimension = L.one_inclusion(game), mm.vc_dimension(game)
    for f, points in itertools.product(game.hypotheses, itertools.combinations(game.points, 4)):
        guesses = [predictions(learner, [(y, f[y]) for y in points if y != x])[x] for x in points]
        assert sum(guess != f[x] for guess, x in zip(guesses, points)) <= dimension


def test_the_one_inclusion_predictor_has_a_risk_within_its_bound():
    singletons = mm.SupervisedProblem([[int(i == j) for j in range(3)] for i in range(-1, 3)])
    assert mm.verify(mm.worst_risk(singletons, "one_inclusion", 2, realizable=True)) <= F(1, 3)
    assert predictions(L.one_inclusion(singletons), [(0, 1), (1, 1)]) == [0, 0, 0]


MISTAKES = {
    "a table": (lambda: L.halving(P.experts(2)), "needs a SupervisedProblem"),
    "proper": (lambda: L.one_inclusion(P.thresholds(2, proper=True)), "proper=False"),
    "three labels": (lambda: L.perceptron(random_class(1)), "needs two labels"),
    "few vectors": (lambda: L.perceptron(P.thresholds(2), [[1]]), "a row for each point"),
    "named points": (
        lambda: L.perceptron(mm.SupervisedProblem([[0, 1]], points=["a", "b"])),
        "perceptron's features",
    ),
}


@pytest.mark.parametrize(("mistake", "message"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(mm.InputError, match=message):
        mistake()


def test_the_early_growth_of_a_version_space_is_not_projected(monkeypatch):
    monkeypatch.setattr(explorer, "_PROJECT_KNOWN", 0)
    assert (
        mm.worst_regret("thresholds:7", "halving", 500, realizable=True, memory_limit=1e7).total
        == 3
    )
