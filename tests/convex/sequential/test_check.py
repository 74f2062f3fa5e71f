"""A proof that is written by hand, and one forgery of it for each guard."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction as F

import pytest
from flint import ctx

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.convex.sequential.check import check
from minimax.convex.sequential.proof import ConvexRecursion
from minimax.convex.sets.enclosures import DecisionSet
from minimax.convex.sets.precision import BITS, precise
from minimax.core.expressions import ConvexProgram, affine, apply
from minimax.online.questions import SeqQuestion
from minimax.statistical.questions import IidQuestion

COIN = mm.problems.square_loss()  # functions 0 and 1 are its losses, 2 is -w and 3 is w - 1
ZERO, HALF, ONE = (F(0),), (F(1, 2),), (F(1),)
WALLS = (((3, ZERO, F(1)),), ((2, ZERO, F(1)),))
FAIR = (F(1, 2), F(1, 2))
FLAT = ((0, HALF, F(1)), (1, HALF, F(1)))
PROOF = ConvexRecursion(
    WALLS,
    points={(0, 0): HALF, (1, 0): ZERO, (0, 1): ONE},
    floors={
        (0, 0): (FAIR, FLAT),
        (1, 0): ((F(1), F(0)), ((0, ZERO, F(1)),)),
        (0, 1): ((F(0), F(1)), ((1, ONE, F(1)),)),
    },
)
QUESTION = SeqQuestion(COIN, 1)


def with_floor(floor, weights=FAIR):
    return replace(PROOF, floors={**PROOF.floors, (0, 0): (weights, floor)})


def with_point(point):
    return replace(PROOF, points={**PROOF.points, (0, 0): point})


def on_interval(loss, *equalities):
    program = ConvexProgram((loss, loss), COIN._program.inequalities, equalities)
    return DecisionSet(program, WALLS, Budget())


def test_a_proof_by_hand():
    assert check(QUESTION, PROOF, Budget()) == (F(1, 4), F(1, 4))


def test_worse_strategies_prove_less():
    assert check(QUESTION, with_point((F(1, 4),)), Budget()) == (F(1, 4), F(9, 16))
    tilted = with_floor(((0, ZERO, F(1)), (1, HALF, F(1))))  # 3/8 - w/2, charged at w = 1
    assert check(QUESTION, tilted, Budget()) == (F(-1, 8), F(1, 4))


@pytest.mark.parametrize(
    "question",
    [
        SeqQuestion(mm.Problem([[0, 1], [1, 0]]), 1),
        SeqQuestion(COIN, 1, "stochastic"),
        IidQuestion(COIN, 1),
    ],
)
def test_other_questions_are_refused(question):
    with pytest.raises(mm.CertificateError, match="does not apply"):
        check(question, PROOF, Budget())


@pytest.mark.parametrize(
    ("proof", "failure"),
    [
        (replace(PROOF, walls=WALLS[:1]), "two walls"),
        (replace(PROOF, walls=(WALLS[0], ())), "leans too far"),
        (replace(PROOF, points={(0, 0): HALF}), "histogram"),
        (with_point(HALF * 2), "wrong number of coordinates"),
        (with_point((F(2),)), "breaks an inequality"),
        (with_floor((*FLAT, (-1, HALF, F(1)))), "names no function"),
        (with_floor((*FLAT, (4, HALF, F(1)))), "names no function"),
        (with_floor((*FLAT, (2, HALF * 2, F(1)))), "wrong length"),
        (with_floor((*FLAT, (2, HALF, F(-1)), (3, HALF, F(-1)))), "share is negative"),
        (with_floor(FLAT * 2), "do not sum to 1"),
        (with_floor(FLAT, (F(1), F(1))), "not a distribution"),
    ],
)
def test_each_forgery_is_refused(proof, failure):
    with pytest.raises(mm.CertificateError, match=failure):
        check(QUESTION, proof, Budget())


def test_a_point_off_an_equality_is_refused():
    with pytest.raises(mm.CertificateError, match="breaks an equality"):
        on_interval(affine([1]), affine([2], -1)).at_most(ONE, FAIR)


def test_infinite_and_huge_losses_are_refused():
    with pytest.raises(mm.CertificateError, match="loss is infinite"):
        on_interval(-apply("log", affine([1]))).at_most(ZERO, FAIR)
    with pytest.raises(mm.CertificateError, match="too large"):
        on_interval(apply("exp", affine([2000]))).at_most(ONE, FAIR)


def test_nested_squares_stay_short():
    loss = affine([1])
    for _ in range(31):
        loss = apply("square", loss)
    with precise():
        assert 0 < on_interval(loss).at_most((F(1, 3),), FAIR) <= F(1, 2**110)


def test_the_check_keeps_its_time_limit():
    with pytest.raises(mm.LimitError, match="time_limit"):
        check(QUESTION, PROOF, Budget(Limits(seconds=-1)))


def test_the_precision_stays_until_its_last_user_leaves():
    before = ctx.prec
    first, second = precise(), precise()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert ctx.prec == BITS
    second.__exit__(None, None, None)
    assert ctx.prec == before


def test_solving_and_checking_on_threads():
    def job(n):
        return mm.verify(mm.seq_value(mm.problems.log_loss(), n, tol=1e-20))

    with ThreadPoolExecutor(3) as pool:
        solutions = list(pool.map(job, range(1, 16)))
    assert all(s.upper - s.lower <= F(1, 10**20) for s in solutions)
