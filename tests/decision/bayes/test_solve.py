import itertools
import math
import random
from fractions import Fraction as F

import pytest

import minimax as mm
from tests import naive

P = mm.problems
COINS = [(F(1, 3), (F(1, 4), F(3, 4))), (F(2, 3), (F(9, 10), F(1, 10)))]
BATCH = {
    "loss": [[0, 5], [2, 1]],
    "likelihood": [[0.9, 0.1], [0.4, 0.6]],
    "parameters": ["good", "bad"],
}


def random_distribution(draw, size):
    counts = [draw.randint(0, 3) for _ in range(size - 1)] + [1]
    return tuple(F(count, sum(counts)) for count in counts)


def by_definition(table, n, prior):
    def excess(row, point):
        risks = {d: sum(map(F.__mul__, point, own)) for d, own in zip(table.decisions, table.loss)}
        return risks[row] - min(risks[f] for f in table.reference)

    return sum(
        min(
            sum(w * math.prod(point[z] for z in sample) * excess(d, point) for w, point in prior)
            for d in table.decisions
        )
        for sample in itertools.product(range(len(table.outcomes)), repeat=n)
    )


@pytest.mark.parametrize("seed", range(9))
def test_tables_and_classes_against_the_definition(seed):
    draw = random.Random(seed)
    if seed % 3:
        game = naive.random_class(seed, points=2, size=3, proper=seed % 3 == 1)
        table = game.to_table()
    else:
        rows = [[draw.randint(-3, 9) for _ in range(3)] for _ in range(4)]
        game = table = mm.Problem(rows, reference=[1, 2], gains=seed == 3)
    prior = [
        (w, random_distribution(draw, len(game.outcomes))) for w in random_distribution(draw, 4)
    ]
    for n in range(3):
        found = mm.verify(mm.bayes_risk(game, n, prior))
        assert found.exact == by_definition(table, n, prior)
        assert sum(weight * found.risk(point) for weight, point in prior) == found.exact


SOLVED = {
    "table": lambda: mm.iid_value(naive.LOPSIDED, 3),
    "realizable": lambda: mm.iid_value(P.thresholds(2), 2, realizable=True),
    "all labellings": lambda: mm.iid_value(P.all_functions(4), 2),
    "finite": lambda: mm.minimax_risk(mm.DecisionProblem(**BATCH), 3),
    "finite regret": lambda: mm.minimax_risk(
        mm.DecisionProblem(**BATCH, regret=True, gains=True), 2
    ),
    "finite gains": lambda: mm.minimax_risk(mm.DecisionProblem(**BATCH, gains=True), 2),
    "two arms": lambda: mm.minimax_risk(P.treatment_choice(), (2, 1), tol=1e-4),
    "square": lambda: mm.minimax_risk(P.estimation("square"), 4),
    "absolute": lambda: mm.minimax_risk(P.estimation("absolute"), 2, tol=1e-4),
    "symbols": lambda: mm.minimax_risk(P.estimation("square", symbols=3), 1),
    "Brier": lambda: mm.iid_value(P.brier(3), 1),
    "square loss": lambda: mm.iid_value(P.square_loss(), 4),
    "log loss": lambda: mm.iid_value(P.log_loss(), 1, tol=1e-3),
    "portfolio": lambda: mm.iid_value(P.portfolio([(2, "1/2"), ("1/2", 2)]), 1, tol=1e-3),
}


@pytest.mark.parametrize("name", SOLVED)
def test_a_least_favourable_prior_gives_the_value(name, tmp_path):
    solved = SOLVED[name]()
    found = mm.bayes_risk(solved.problem, solved.n, solved.prior)
    assert solved.lower <= found.upper and found.lower <= solved.upper
    assert (found.exact is None) == (name in ("log loss", "portfolio"))
    mean = sum(weight * solved.risk(parameter) for weight, parameter in solved.prior)
    assert solved.lower <= mean.upper and mean.lower <= solved.upper
    found.save(tmp_path / "proof.json")
    loaded = mm.load(tmp_path / "proof.json")
    assert loaded == found and loaded.prior == solved.prior and loaded.table() == found.table()


def test_log_loss_is_the_information_in_the_next_outcome():
    def entropy(p):
        return -p * math.log(p) - (1 - p) * math.log(1 - p)

    true = entropy(1 / 4 + 1 / 15) - entropy(0.75) / 3 - 2 * entropy(0.1) / 3
    assert float(mm.bayes_risk(P.log_loss(), 0, COINS)) == pytest.approx(true, abs=1e-12)


def test_labels_name_the_parameters_and_repeats_add_up():
    game = mm.DecisionProblem(**BATCH)
    found = mm.bayes_risk(game, 1, {"bad": 0.25, "good": 0.75})
    assert found == F(1, 2) + F(3, 20) + F(3, 20)
    assert found == mm.bayes_risk(game, 1, [(0.5, "good"), (0.25, "bad"), (0.25, "good")])


def test_after_an_impossible_sample_it_plays_as_with_none():
    found = mm.bayes_risk(P.prediction(), 2, [("1/3", [1, 0]), ("2/3", [0, 1])])
    assert [found.learner(sample) for sample in ([0, 0], [0, 1])] == [(1, 0), (0, 1)]


OVERLAP = mm.RateProblem([((0, 0.5), [0, 1]), ((0.5, 1), [1, 0])])
REFUSALS = {
    "no pairs": (P.experts(2), ["1/4"] * 4, "pairs"),
    "empty": (P.prediction(), [], "pairs"),
    "weights": (P.prediction(), [("1/2", [1, 0])], "sum to 1"),
    "atom": (P.prediction(), [(1, [1, 1])], r"prior\[0\]"),
    "label": (mm.DecisionProblem(**BATCH), [(1, "fair")], "not among the parameters"),
    "range": (P.estimation("square", within=(0, 0.5)), [(1, 0.75)], "outside"),
    "one rate": (P.treatment_choice(), [(1, 0.5)], "2 rates"),
    "overlap": (OVERLAP, [(1, 0.5)], "several regions"),
}


@pytest.mark.parametrize(("game", "prior", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_a_bad_prior_gets_the_reason(game, prior, reason):
    with pytest.raises(mm.InputError, match=reason):
        mm.bayes_risk(game, 1, prior)


def test_an_oversized_job_is_refused_with_its_size():
    with pytest.raises(mm.LimitError, match=r"about [\d,e]+ exact chances"):
        mm.bayes_risk(P.experts(3), 500, [(1, [F(1, 8)] * 8)])
