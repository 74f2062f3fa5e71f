from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.decision.questions import RiskQuestion
from minimax.decision.rates import check_cover
from minimax.decision.rates.check import check
from minimax.decision.rates.proof import Atom, Cover
from tests.forgery import forged, rejects, relabelled
from tests.samples import saved

ROUNDED, EXACT, SCORED = (
    mm.load(saved(f"rate_{name}"), check=False) for name in ("risk", "risk_tangent", "rule")
)
HALF, ONE = F(1, 2), F(1)
LEAF = Cover((None,), {})


def tangent(*point):
    return (Cover((None,), {0: point}),) * 2


def test_another_problem_is_rejected():
    with pytest.raises(mm.CertificateError, match="does not apply"):
        mm.verify(relabelled(EXACT, problem=mm.problems.prediction()))


@pytest.mark.parametrize(
    ("solution", "changes", "message"),
    [
        (EXACT, {"rule": ((3, (HALF, HALF)),)}, "one play for each"),
        (EXACT, {"prior": (Atom(HALF, 0, (HALF, ONE)),)}, "Prior: .* not a distribution"),
        (EXACT, {"prior": ()}, "Prior: .* not a distribution"),
        (EXACT, {"prior": (Atom(ONE, -1, (HALF, ONE)),)}, "names no region"),
        (EXACT, {"prior": (Atom(ONE, 0, (HALF,)),)}, "a rate for each sample"),
        (SCORED, {"prior": (Atom(ONE, 0, (HALF,)),)}, "outside its region"),
        (EXACT, {"covers": EXACT._proof.covers[:1]}, "one cover for each piece"),
        (ROUNDED, {"covers": (Cover((None, None), {}), LEAF)}, "go on after the last cell"),
        (ROUNDED, {"covers": (Cover((-1, None, None), {}), LEAF)}, "names no axis"),
        (ROUNDED, {"covers": (Cover((0, None), {}), LEAF)}, "leave a part of the box out"),
        (EXACT, {"exact": False}, "needs exact coefficients"),
        (EXACT, {"covers": tangent(HALF)}, "wrong length"),
        (EXACT, {"covers": tangent(F(3, 2), ONE)}, "outside its cell"),
        (ROUNDED, {"covers": tangent(HALF, HALF), "exact": True}, "not shown to be concave"),
        (EXACT, {"covers": tangent(HALF, HALF)}, "Upper bound"),
        (ROUNDED, {"covers": (LEAF, LEAF)}, "Upper bound"),
        (ROUNDED, {"rule": ((6, (HALF, HALF)),)}, "Upper bound"),
        (ROUNDED, {"prior": (Atom(ONE, 0, (HALF, ONE)),)}, "Lower bound"),
        (SCORED, {"prior": (Atom(ONE, 0, (F(1, 3),)),)}, "Lower bound"),
    ],
)
def test_a_damaged_proof_is_rejected(solution, changes, message):
    with pytest.raises(mm.CertificateError, match=message):
        mm.verify(forged(solution, **changes))


def test_a_scored_rule_does_not_prove_the_minimax_risk():
    with pytest.raises(mm.CertificateError, match="Lower bound"):
        scored = SCORED
        mm.verify(replace(scored, _question=RiskQuestion(scored.problem, scored.n)))


@pytest.mark.parametrize("solution", [ROUNDED, SCORED])
def test_the_check_rounds_outwards_and_by_less_than_the_solver(solution):
    lower, upper = check(solution._question, solution._proof, Budget())
    low, high = check(solution._question, replace(solution._proof, exact=True), Budget())
    assert solution.lower < lower <= low <= high <= upper < solution.upper
    assert upper - high < 1e-15 and low - lower < 1e-15


def test_chances_are_rounded_down():
    proof = replace(SCORED._proof, prior=(Atom(ONE, 0, (F(1, 3),)),))
    rounded, _ = check(SCORED._question, proof, Budget())
    exact, _ = check(SCORED._question, replace(proof, exact=True), Budget())
    assert 0 < exact - rounded < 1e-20


@pytest.mark.parametrize("t", [HALF, F(1, 3)], ids=str)
@pytest.mark.parametrize("kind", [object, np.int64], ids=["long", "64 bits"])
def test_a_mean_of_coefficients_is_rounded_up(kind, t):
    first, second = np.array([0, -3], dtype=kind), np.array([1, -2], dtype=kind)
    assert check_cover._mean(first, second, t).tolist() == [1, -2]


def test_a_rules_mean_loss_is_rounded_up():
    proof = replace(SCORED._proof, rule=((1, (F(1, 3), F(2, 3))),))
    loss = (F(0), F(0)), (ONE, F(0))
    assert (
        0 < check_cover.largest_risk(proof, [0], [(0, 1)], loss, LEAF, Budget()) - F(2, 3) < 1e-18
    )


def test_an_action_that_is_beaten_only_somewhere_still_has_its_piece():
    rejects("Upper bound", ROUNDED, covers=(ROUNDED._proof.covers[0], LEAF))
    rejects("Upper bound", ROUNDED, covers=(LEAF, ROUNDED._proof.covers[1]))
