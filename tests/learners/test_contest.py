import math
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.learners.names import BuiltIn

P, L = mm.problems, mm.learners
EXPERTS = P.experts(2)


def exact(rows):
    return [F(row["exact"]) for row in rows]


def test_the_learners_rows_follow_the_optimums():
    learners = {"tuned": lambda problem, n: L.hedge(problem, 1 / n), "FTL": L.follow_the_leader}
    rows = mm.sweep("experts:2", [2, 3], learners=learners, regret="tracking:1", tol=0)
    alone = mm.sweep("experts:2", [2, 3], regret="tracking:1", tol=0)
    assert [row["key"] for row in rows[:2]] == [row["key"] for row in alone]
    assert exact(rows[2:]) == [
        mm.worst_regret(EXPERTS, learner, n, regret="tracking:1", tol=0).exact
        for n, learner in [
            (2, L.hedge(EXPERTS, 1 / 2)),
            (3, L.hedge(EXPERTS, 1 / 3)),
            (2, L.erm(EXPERTS)),
            (3, L.erm(EXPERTS)),
        ]
    ]
    assert rows[2]["options"] == "adaptive adversary, regret tracking:1, learner tuned"
    assert "learner FTL" in mm.to_latex(rows)


def test_samples_are_scored_by_their_risk():
    rows = mm.sweep("prediction", [1], kind="iid", learners="erm")
    assert [(row["kind"], row["exact"]) for row in rows] == [("iid", "1/8"), ("worst_risk", "1/8")]


def test_a_statistical_rule_is_scored_by_its_risk():
    def rows(rule):
        return mm.sweep("estimation:square", [4], kind="risk", learners={"mine": rule})

    best, usual = rows("maximum_likelihood")
    assert (best["value"], usual["value"]) == pytest.approx((1 / 36, 1 / 16), abs=1e-6)


@pytest.mark.parametrize("other", ["hedge:5", "follow_the_leader"])
def test_a_file_keeps_a_built_in_learners_rows_only_for_the_same_learner(other, tmp_path):
    def run(learner):
        path = tmp_path / "rows.csv"
        return mm.sweep("experts:2", [1, 4], learners={"H": learner}, output=path)[-1]

    first, again, changed = run("hedge:0.1"), run(" Hedge: 0.1"), run(other)
    assert first == again and changed["key"] != first["key"]
    assert F(changed["exact"]) == mm.worst_regret(EXPERTS, BuiltIn.read(other)(EXPERTS, 4), 4).exact


@pytest.mark.slow
def test_a_lambda_that_makes_a_learner_need_not_be_pickled():
    learners = {"mine": lambda problem, n: L.exp3(problem, 1 / n), "ts": "thompson_sampling"}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        rows = mm.sweep("bandit:2", [2], learners=learners, executor=pool)
    assert exact(rows) == exact(mm.sweep("bandit:2", [2], learners=learners))


def test_a_learner_that_does_not_suit_a_game_fails_in_its_own_row():
    rows = mm.sweep(["experts:2", "bandit:2"], [2], learners=["ucb"])
    assert [row["status"] for row in rows] == ["ok", "failed", "ok", "ok"]
    assert "needs a Problem with feedback" in rows[1]["reason"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"learners": ["hedgehog"]}, "no built-in learner"),
        ({"learners": ["fixed_share:1"]}, "Write fixed_share:RATE:SHARE"),
        ({"learners": [L.hedge]}, "a list of names"),
        ({"learners": {"mine": lambda history: [1, 0]}}, "must be called n"),
        ({"learners": {"mine": lambda problem, rate: None}}, "must be called n"),
        ({"learners": "erm", "randomized": False}, "cannot be scored with randomized=False"),
    ],
    ids=["unknown", "arguments", "no name", "a learner", "no n", "deterministic"],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(mm.InputError, match=message):
        mm.sweep("experts:2", [2], **arguments)


def test_the_usual_rates():
    doubled = mm.Problem([[0, 2], [2, 0]])
    assert BuiltIn.read("Hedge")(doubled, 8)([1]) == pytest.approx(
        L.hedge(P.prediction(), math.sqrt(math.log(2)))([1])
    )
    bandit = P.bandit(2)
    assert BuiltIn.read("exp3")(bandit, 4)([(0, 1)]) == pytest.approx(
        L.exp3(bandit, math.sqrt(math.log(2) / 4))([(0, 1)])
    )
