import functools
from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.evaluation.convex.check import check
from minimax.evaluation.worst_risk.proof import Recorded

GAME = mm.problems.square_loss()


@functools.cache
def solved(score):
    return score(GAME, mm.learners.add_beta(GAME, 1), 2, tol=1e-3)


def refused(score, message, asked=None, **change):
    question, proof = solved(score)._question, solved(score)._proof
    with pytest.raises(mm.CertificateError, match=message):
        check(replace(question, **asked or {}), replace(proof, **change), Budget())


def test_a_score_proves_no_minimax_value():
    with pytest.raises(mm.CertificateError, match="only scores a learner"):
        check(mm.seq_value(GAME, 2)._question, solved(mm.worst_regret)._proof, Budget())


def test_a_finite_game_needs_the_other_method():
    refused(mm.worst_regret, "not apply to a finite game", {"problem": mm.problems.prediction()})


def test_a_damaged_witness():
    refused(mm.worst_regret, "witness is of the wrong kind", distribution=(F(1), F(0)))
    refused(mm.worst_regret, "must have n outcomes", sequence=None)
    refused(mm.worst_regret, "no outcome", sequence=(0, -1))
    refused(mm.worst_risk, "not a distribution", distribution=(F(1), F(1)))


def test_a_false_sample_size():
    refused(mm.worst_risk, "no play for samples of some size", {"n": 3})


@pytest.mark.parametrize("score", [mm.worst_regret, mm.worst_risk])
def test_every_point_counts(score):
    solution = solved(score)
    plays = solution._proof.learner.plays
    for key in plays:
        without = {other: play for other, play in plays.items() if other != key}
        for damaged in (without, {**plays, key: (F(2),)}):
            proof = replace(solution._proof, learner=Recorded(True, damaged))
            with pytest.raises(mm.CertificateError):
                mm.verify(replace(solution, _provider=proof))
