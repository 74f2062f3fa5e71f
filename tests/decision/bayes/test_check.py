from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.decision.bayes.check import check
from tests.decision.bayes.samples import COINS, SAMPLES
from tests.forgery import forged, rejects, relabelled

P = mm.problems
TABLE, RATE, CONVEX = (SAMPLES[name]() for name in ("bayes", "bayes_rule", "bayes_convex"))
BRIER = mm.bayes_risk(P.square_loss(), 1, COINS)

PLAYS = {
    "too long": (TABLE, (1, 0, 0), "wrong length"),
    "no distribution": (TABLE, (2, -1), "not a distribution"),
    "worse action": (TABLE, (1, 0), "Upper bound"),
    "no estimate": (RATE, (), "wrong length"),
    "no chance": (RATE, (-1,), "no chance"),
    "worse estimate": (RATE, (F(1, 2),), "Upper bound"),
    "too many coordinates": (BRIER, (F(1, 2), F(1, 2)), "number of coordinates"),
    "outside the set": (BRIER, (2,), "not a distribution"),
    "worse point": (BRIER, (0,), "Upper bound"),
}


@pytest.mark.parametrize(("solution", "play", "failure"), PLAYS.values(), ids=PLAYS)
def test_a_false_play_is_rejected(solution, play, failure):
    rejects(failure, solution, plays=dict.fromkeys(solution._proof.plays, play))


def test_a_missing_play_is_rejected():
    rejects("missing", TABLE, plays={})
    rejects("not a distribution", TABLE, otherwise=(1, 1))


def test_a_worse_rule_lowers_a_gain():
    game = mm.DecisionProblem([[1, 0], [0, 1]], [[1, 0], [0, 1]], gains=True)
    found = mm.bayes_risk(game, 1, {0: "1/2", 1: "1/2"})
    assert found == 1
    rejects("Lower bound", found, plays=dict.fromkeys(found._proof.plays, (1, 0)))


def test_each_proof_serves_only_its_own_losses():
    with pytest.raises(mm.CertificateError, match="needs a convex game"):
        mm.verify(relabelled(CONVEX, problem=P.prediction()))
    with pytest.raises(mm.CertificateError, match="Claim"):
        mm.verify(relabelled(BRIER, problem=P.log_loss()))


def test_a_convex_proof_needs_all_of_its_points():
    rejects("no comparator", CONVEX, comparators=CONVEX._proof.comparators[:1])
    rejects("Point", CONVEX, rule=replace(CONVEX._proof.rule, otherwise=(F(2), F(2))))


def test_each_part_of_a_convex_proof_moves_only_its_own_end():
    proof, middle = CONVEX._proof, (F(1, 2), F(1, 2))
    poor = ((0, middle, F(1)), (1, middle, F(1)))  # tangents at a point that is not the best
    changes = {
        "rule": replace(proof.rule, plays=dict.fromkeys(proof.rule.plays, middle)),
        "minorants": dict.fromkeys(proof.minorants, poor),
    }
    cases = [
        ({"rule": changes["rule"]}, "upper"),
        ({"minorants": changes["minorants"]}, "lower"),
        ({"comparators": tuple((middle, own) for _, own in proof.comparators)}, "lower"),
        ({"comparators": tuple((own, poor) for own, _ in proof.comparators)}, "upper"),
    ]
    true_lower, true_upper = check(CONVEX._question, proof, Budget())
    for change, end in cases:
        lower, upper = check(CONVEX._question, forged(CONVEX, **change)._proof, Budget())
        assert (lower < true_lower, upper > true_upper) == (end == "lower", end == "upper")
