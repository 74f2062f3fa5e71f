"""The check of added squares: a proof by hand, the definition, and each guard."""

import math
import random
from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.checking.histograms import chances, histograms
from minimax.core.reduction import Reduction, Symmetry
from minimax.statistical.iid.check import check
from minimax.statistical.iid.check_squares import with_squares
from minimax.statistical.iid.proof import Cover, Sample, Squares
from minimax.statistical.questions import IidQuestion

# One bit, one draw, and the learner repeats it. Against the first decision it loses b (a - b) at
# P = (a, b), and with (a - 3b)² / 8 added, that is (a + b)² / 8.
SQUARES = Squares(2, ((0, 0),), Integers([[[1], [-3]]]), F(1, 8), ())


def bounds(squares):
    proof = Sample(
        Reduction((0, 1), (0, 1), (0, 1), (Symmetry((1, 0), (1, 0), (1, 0)),)),
        {(1, 0): (F(1), F(0)), (0, 1): (F(0), F(1))},
        ((F(1), (F(3, 4), F(1, 4))),),
        (Cover(0, (None,), squares),),
    )
    return check(IidQuestion.ask(mm.Problem([[0, 1], [1, 0]]), 1), proof, Budget())


def test_a_proof_by_hand():
    assert bounds(SQUARES) == (F(1, 8), F(1, 8))
    assert bounds(None) == (F(1, 8), F(1, 2))


@pytest.mark.parametrize("degree", [3, 4, 5])
def test_the_sum_is_the_polynomial_plus_the_mean_of_the_squares(degree):
    draw = random.Random(degree)
    monomials = tuple(histograms(3, degree - 2))[1:]
    factors = [[[draw.randint(-9, 9) for _ in "rr"] for _ in "kkk"] for _ in monomials]
    squares = Squares(degree, monomials, Integers(factors), F(2, 7), ((1, 2, 0),))
    coefficients = [F(draw.randint(-9, 9), 5) for _ in histograms(3, 3)]

    def value(coefficients, degree, point):
        chance_of, scale = chances(point, degree, budget=Budget())
        return sum(chance_of[h] * c for h, c in zip(histograms(3, degree), coefficients)) / scale

    def added(p):
        return sum(
            math.prod(map(pow, p, g)) * sum(x * v for x, v in zip(p, column)) ** 2
            for g, factor in zip(monomials, factors)
            for column in zip(*factor)
        )

    point = (F(1, 11), F(3, 11), F(7, 11))
    mean = sum(added(point[i:] + point[:i]) for i in range(3)) / 3
    total = with_squares(coefficients, 3, 3, squares, Budget())
    assert value(total, degree, point) == value(coefficients, 3, point) + F(2, 7) * mean


@pytest.mark.parametrize(
    ("message", "changes"),
    [
        ("scale is negative", {"scale": F(-1, 8)}),
        ("degree is too low", {"degree": 1}),
        ("degree is too high", {"degree": 5, "monomials": ((3, 0),)}),
        ("wrong shape", {"factors": Integers([[[1], [-3], [2]]])}),
        ("wrong shape", {"factors": Integers([[1, -3]])}),
        ("does not name each vertex", {"monomials": ((0,),)}),
        ("negative power", {"monomials": ((1, -1),)}),
        ("wrong degree", {"monomials": ((1, 0),)}),
        ("no permutation", {"symmetries": ((0, 0),)}),
    ],
)
def test_guard(message, changes):
    with pytest.raises(mm.CertificateError, match=message):
        bounds(replace(SQUARES, **changes))
