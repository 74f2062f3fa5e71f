from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.evaluation.worst_regret.check import check
from tests.evaluation.worst_regret.samples import SAMPLES
from tests.naive import BIT, LOPSIDED

JOBS = ["sequence", "swap", "budget", "pseudo", "stochastic"]


def parts(job):
    solution = SAMPLES[f"scored_states_{job}"]()
    return solution._question, solution._proof


def refused(question, proof, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, proof, Budget())


def test_the_claim_must_be_a_finite_online_score():
    question, proof = parts("sequence")
    refused(mm.seq_value(LOPSIDED, 3)._question, proof, "only scores an online learner")
    refused(replace(question, problem=mm.problems.brier(2)), proof, "not apply to a convex game")


@pytest.mark.parametrize(
    ("job", "change", "message"),
    [
        ("swap", {"sequence": (0, 0, 0)}, "exactly one witness"),
        ("sequence", {"sequence": None, "distribution": (F(1), F(0))}, "of the wrong kind"),
        ("sequence", {"sequence": (0, 1, 0, 1)}, "more than n outcomes"),
        ("sequence", {"sequence": (0, 1)}, "stops before the game does"),
        ("sequence", {"sequence": (0, 1, -1)}, "not allowed"),
        ("budget", {"sequence": (1, 0, 0, 1)}, "not allowed"),
        ("stochastic", {"distribution": (F(1),) * 4}, "not a distribution"),
    ],
)
def test_a_damaged_witness(job, change, message):
    question, proof = parts(job)
    refused(question, replace(proof, **change), message)


def test_an_oblivious_adversary_may_not_reply():
    question, proof = parts("swap")
    refused(replace(question, adversary="oblivious"), proof, "must be a sequence")


def test_an_oblivious_adversary_must_know_what_is_forbidden():
    def step(last, guess, bit):
        return None if (last, bit) == (1, 1) else (0, guess)

    rule = mm.regrets.Regret(0, step)
    worst = mm.worst_regret(BIT, lambda history: ["1/2", "1/2"], 2, regret=rule)
    proof = replace(worst._proof, replies=None, sequence=(0, 0))
    refused(replace(worst._question, adversary="oblivious"), proof, "hidden from an oblivious")


def test_a_worse_witness_proves_less():
    question, proof = parts("sequence")
    lower, upper = check(question, replace(proof, sequence=(0, 0, 0)), Budget())
    assert lower == 0 < upper


@pytest.mark.parametrize("job", JOBS)
def test_rounding_goes_outwards(job):
    question, proof = parts(job)
    lower, upper = check(question, proof, Budget())
    low, high = check(question, replace(proof, rounded=True), Budget())
    assert lower - F(1, 2**100) < low <= lower <= upper <= high < upper + F(1, 2**100)


@pytest.mark.parametrize("job", JOBS)
def test_the_check_keeps_its_time_limit(job):
    with pytest.raises(mm.LimitError, match="time_limit"):
        check(*parts(job), Budget(Limits(seconds=-1)))
