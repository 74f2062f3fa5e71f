from dataclasses import replace

import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.evaluation.forced_regret.check import check
from tests.evaluation.forced_regret.samples import SAMPLES
from tests.forgery import forged, rejects
from tests.naive import LOPSIDED

SOLUTION = SAMPLES["forced"]()


def test_a_learners_score_proves_no_forced_regret():
    score = mm.worst_regret(LOPSIDED, lambda history: [1, 0], 3)
    rejects("does not apply to this kind of value", replace(SOLUTION, _provider=score._proof))


@pytest.mark.parametrize("response", [(), (0, 1), (-1,)], ids=["none", "two", "no action"])
def test_a_response_is_one_action(response):
    rejects("not an action for each context", SOLUTION, responses=(response,) * 2)


def test_a_play_is_a_distribution():
    adversary = replace(SOLUTION._proof.adversary, denominators=Integers([5, 5]))
    rejects("not a distribution", SOLUTION, adversary=adversary)


def test_a_worse_response_proves_less():
    worse = forged(SOLUTION, responses=((0,), (1,)))
    lower, upper = check(worse._question, worse._proof, Budget())
    assert lower == SOLUTION.exact < upper


def test_the_check_keeps_its_time_limit():
    with pytest.raises(mm.LimitError, match="time_limit"):
        mm.verify(SOLUTION, time_limit=1e-9)
