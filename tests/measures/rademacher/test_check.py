from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.measures.rademacher.check import check
from minimax.measures.rademacher.solve import _bound
from tests.forgery import rejects, relabelled

EXPERTS = mm.problems.experts(3)
SAMPLE = mm.rademacher(EXPERTS, 4)
DISTRIBUTION = mm.rademacher(EXPERTS, 4, kind="iid", tol=1e-3)
GIVEN = mm.rademacher(EXPERTS, 4, distribution=[0, 1, 0, 0, 0, 0, 0, 0])

OTHER_CLAIMS = {
    "a sample for a distribution": (SAMPLE, {"over": "iid"}),
    "a sample for a tree": (SAMPLE, {"over": "sequential"}),
    "a distribution for a sample": (DISTRIBUTION, {"over": "worst"}),
    "the worst for given data": (SAMPLE, {"counts": (4, 0, 0, 0, 0, 0, 0, 0)}),
    "given data for the worst": (GIVEN, {"distribution": None}),
}


@pytest.mark.parametrize(("solution", "change"), OTHER_CLAIMS.values(), ids=OTHER_CLAIMS)
def test_a_proof_serves_only_its_own_data(solution, change):
    with pytest.raises(mm.CertificateError, match="Claim"):
        mm.verify(relabelled(solution, **change))


def test_a_sample_must_have_n_points_and_attain_the_value():
    rejects("Sample", SAMPLE, counts=(0, 9, 9, 0, 9, 0, 0, 0))
    rejects("Lower bound", SAMPLE, counts=(0, 4, 0, 0, 0, 0, 0, 0))


def test_a_distribution_must_be_one_and_attain_the_value():
    rejects("not a distribution", DISTRIBUTION, distribution=(0, 2, -1, 0, 0, 0, 0, 0))
    rejects("constant column", DISTRIBUTION, distribution=(F(1, 8),) * 8)
    rejects("Lower bound", DISTRIBUTION, distribution=(0, 1, 0, 0, 0, 0, 0, 0))


def test_the_cells_must_prove_the_upper_bound():
    rejects("Upper bound", DISTRIBUTION, cells=(None,))


@pytest.mark.parametrize("n", [3, 5, 13, 14])
@pytest.mark.parametrize("tol", [1e-4, 1e-14], ids=["floats", "integers"])
def test_the_solvers_rounding_stays_above_the_checks_bound(n, tol):
    found = mm.rademacher(mm.Problem([[0, 0], [7, 1], [2, -6]]), n, kind="iid", tol=tol)
    lower, upper = check(found._question, found._proof, Budget())
    assert found.lower == lower < upper <= found.upper


def test_coefficients_that_are_rounded_down_still_give_an_upper_bound():
    top = 3**40
    coefficients = np.array([top // 7, top, top // 7], dtype=object)
    true = F(top + top // 7, 2)  # at the middle, where the first split falls
    for slack in (F(1, 10**digits) for digits in range(12, 24)):
        assert true <= _bound(coefficients, top, 2, 2, F(0), slack, Budget())[0]
