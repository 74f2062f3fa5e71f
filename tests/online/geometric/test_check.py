from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.base.budget import Budget, Limits
from minimax.online.geometric.check import check
from minimax.online.geometric.proof import FixedPoint, Side
from tests.naive import ABSTAIN, BIT, LOPSIDED

R = mm.regrets


@pytest.fixture
def solved():
    solution = mm.geometric_value(BIT, "1/2", tol=1e-2)
    return solution._question, solution._proof


def test_a_proof_that_lists_only_the_start(solved):
    # The first round costs 1/2, and each later one at most 1 either way.
    side = Side(Integers([[[-2, -2]]]), Integers([0]), F(1), Integers([[1, 1]]))
    assert check(solved[0], FixedPoint(F(5), False, side, side), Budget()) == (-1, 3)


def test_the_cost_of_switching_counts_in_what_is_not_listed(solved):
    side = Side(Integers([[[-2, -2]]]), Integers([0]), F(1), Integers([[1, 1]]))
    question = replace(solved[0], regret=R.switching(10))
    assert check(question, FixedPoint(F(5), False, side, side), Budget()) == (-21, 23)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"regret": R.tracking(0)}, "only the usual regret's gaps can be sorted"),
        ({"problem": LOPSIDED}, "not all alike"),
        ({"problem": ABSTAIN}, "not all alike"),
    ],
)
def test_another_claim(solved, change, message):
    with pytest.raises(mm.CertificateError, match=message):
        check(replace(solved[0], **change), solved[1], Budget())


def test_a_budget_cannot_be_cut(solved):
    with pytest.raises(mm.CertificateError, match="no gaps to cut"):
        check(replace(solved[0], regret=R.budget(1)), replace(solved[1], sorted=False), Budget())


def test_a_negative_gap(solved):
    with pytest.raises(mm.CertificateError, match="the gap is negative"):
        check(solved[0], replace(solved[1], gap=F(-1)), Budget())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"values": Integers([0])}, "one value for each state"),
        ({"plays": Integers([[1, 1]])}, "the plays have the wrong shape"),
    ],
)
def test_a_damaged_side(solved, change, message):
    question, proof = solved
    with pytest.raises(mm.CertificateError, match=message):
        check(question, replace(proof, learner=replace(proof.learner, **change)), Budget())


def test_states_must_be_listed_where_nothing_is_cut(solved):
    side = Side(Integers([[[-2, -2]]]), Integers([0]), F(1), Integers([[1, 1]]))
    with pytest.raises(mm.CertificateError, match="none may be cut"):
        check(solved[0], FixedPoint(None, False, side, side), Budget())


def test_the_usual_regret_proves_nothing_of_pseudo_regret(solved):
    question, proof = solved
    with pytest.raises(mm.CertificateError, match="does not prove pseudo-regret"):
        check(replace(question, regret=R.pseudo()), proof, Budget())


def test_the_check_keeps_its_limit(solved):
    with pytest.raises(mm.LimitError):
        check(*solved, Budget(Limits(seconds=1e-9)))
