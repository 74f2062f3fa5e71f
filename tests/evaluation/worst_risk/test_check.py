import functools
from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.evaluation.worst_risk.check import check
from minimax.evaluation.worst_risk.proof import Recorded
from tests.naive import LOPSIDED

P, L = mm.problems, mm.learners
BANDIT, HALF = P.bandit(2), (F(1, 2), F(1, 2))


def plain(learner):
    return lambda history: learner(history)


ERM = L.ignores_order(plain(L.erm(LOPSIDED)))
JOBS = {
    "sequence": lambda: mm.worst_regret(LOPSIDED, ERM, 3),
    "replies": lambda: mm.worst_regret(BANDIT, plain(L.exp3(BANDIT, 1)), 2),
    "stochastic": lambda: mm.worst_regret(LOPSIDED, ERM, 3, adversary="stochastic"),
    "histograms": lambda: mm.worst_risk(LOPSIDED, L.erm(LOPSIDED), 2),
    "orderings": lambda: mm.worst_risk(LOPSIDED, L.online_to_batch(L.erm(LOPSIDED)), 2),
}


@functools.cache
def parts(job):
    solution = JOBS[job]()
    return solution._question, solution._proof


def refused(question, proof, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, proof, Budget())


def with_plays(proof, plays):
    return replace(proof, learner=Recorded(proof.learner.ignores_order, plays))


def test_a_score_proves_no_minimax_value():
    refused(mm.seq_value(LOPSIDED, 3)._question, parts("sequence")[1], "only scores a learner")


def test_a_convex_game_needs_the_other_method():
    question, proof = parts("sequence")
    refused(replace(question, problem=P.brier(2)), proof, "does not apply to a convex game")


@pytest.mark.parametrize(
    ("job", "change", "message"),
    [
        ("sequence", {"distribution": HALF}, "witness is of the wrong kind"),
        ("stochastic", {"distribution": None, "sequence": (0, 1, 0)}, "of the wrong kind"),
        ("sequence", {"sequence": (0, 1)}, "must have n outcomes"),
        ("sequence", {"sequence": ()}, "must have n outcomes"),
        ("sequence", {"sequence": (0, 1, -1)}, "an item that is no outcome"),
        ("replies", {"replies": {((), (0, 0, 0, 0)): -1}}, "a reply is no outcome"),
        ("histograms", {"distribution": (F(1), F(1))}, "not a distribution"),
    ],
)
def test_a_damaged_witness(job, change, message):
    question, proof = parts(job)
    refused(question, replace(proof, **change), message)


def test_an_oblivious_adversary_may_not_reply():
    question, proof = parts("replies")
    refused(replace(question, adversary="oblivious"), proof, "must be a sequence")


@pytest.mark.parametrize(
    ("job", "key", "play", "message"),
    [
        ("histograms", (1, 1, 0), HALF, "does not count each outcome"),
        ("histograms", (3, -1), HALF, "negative count"),
        ("orderings", (0, -1), HALF, "not a sequence of outcomes"),
        ("sequence", (0, 0), (F(0), F(0)), "not a distribution"),
    ],
)
def test_a_damaged_entry(job, key, play, message):
    question, proof = parts(job)
    refused(question, with_plays(proof, {**proof.learner.plays, key: play}), message)


def test_a_missing_ordering():
    question, proof = parts("orderings")
    plays = {key: play for key, play in proof.learner.plays.items() if key != (1, 0)}
    refused(question, with_plays(proof, plays), "an ordering of a sample is missing")


def test_a_false_sample_size():
    question, proof = parts("histograms")
    refused(replace(question, n=3), proof, "no play for a sample of size n")


@pytest.mark.parametrize("job", JOBS)
def test_no_play_may_be_left_out(job):
    solution = JOBS[job]()
    proof = solution._proof
    for missing in proof.learner.plays:
        plays = {key: play for key, play in proof.learner.plays.items() if key != missing}
        with pytest.raises(mm.CertificateError):
            mm.verify(replace(solution, _provider=with_plays(proof, plays)))


@pytest.mark.parametrize("job", JOBS)
def test_the_check_keeps_its_time_limit(job):
    with pytest.raises(mm.LimitError, match="time_limit"):
        check(*parts(job), Budget(Limits(seconds=-1)))
