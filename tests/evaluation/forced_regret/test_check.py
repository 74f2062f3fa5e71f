from dataclasses import replace

import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.base.budget import Budget, Limits
from minimax.evaluation.forced_regret.check import check
from tests.evaluation.forced_regret.samples import SAMPLES
from tests.naive import LOPSIDED

SOLUTION = SAMPLES["forced"]()
QUESTION, PROOF = SOLUTION._question, SOLUTION._proof


def refused(question, proof, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(question, proof, Budget())


def test_it_proves_no_minimax_value():
    refused(mm.seq_value(LOPSIDED, 3)._question, PROOF, "only scores an adversary")


def test_a_learners_score_proves_no_forced_regret():
    score = mm.worst_regret(LOPSIDED, lambda history: [1, 0], 3)
    with pytest.raises(mm.CertificateError, match="does not apply to this kind of value"):
        mm.verify(replace(SOLUTION, _provider=score._proof))


@pytest.mark.parametrize("response", [(), (0, 1), (-1,)])
def test_a_response_is_one_action(response):
    refused(QUESTION, replace(PROOF, responses=(response,) * 2), "not an action for each context")


def test_a_play_is_a_distribution():
    adversary = replace(PROOF.adversary, denominators=Integers([5, 5]))
    refused(QUESTION, replace(PROOF, adversary=adversary), "not a distribution")


def test_a_worse_response_proves_less():
    lower, upper = check(QUESTION, replace(PROOF, responses=((0,), (1,))), Budget())
    assert lower == SOLUTION.exact < upper


def test_the_check_keeps_its_time_limit():
    with pytest.raises(mm.LimitError, match="time_limit"):
        check(QUESTION, PROOF, Budget(Limits(seconds=-1)))
