import random
from fractions import Fraction as F
from pathlib import Path

import pytest

import minimax as mm
from tests import naive
from tests.naive import BIT, LOPSIDED

P = mm.problems
UMBRELLA = Path(__file__).parents[3] / "examples" / "data" / "umbrella.csv"
THREE_ATOMS = mm.Problem([[7, 3, 0], [0, 8, 6], [9, 1, 4]])


def exact(game, n, **options):
    return mm.verify(mm.iid_value(game, n, tol=0, **options))


KNOWN = {
    "one bit, a fraction": (BIT, 2, (-1, 8)),
    "one bit, a square root": (BIT, 3, (-27, 288, 256)),
    "one bit, a cubic": (BIT, 6, (-84375, 1050625, 1992600, 944784)),
    "lopsided": (LOPSIDED, 2, (-16, 72, 27)),
    "three classes": (P.prediction(3), 4, (120, -1351, 1586, 6250)),
    "a long fraction": (mm.Problem([[3, 8], [5, 2], [8, 0]]), 1, (-863, 1040)),
    "a slope of 0 off the face": (mm.Problem([[2, 3, 8], [7, 5, 8], [6, 5, 0]]), 1, (-1, 1)),
    "no comparator is needed": (naive.BETTER, 3, (1, 1)),
}


@pytest.mark.parametrize(("game", "n", "polynomial"), KNOWN.values(), ids=KNOWN)
def test_known_polynomials(game, n, polynomial):
    solution = exact(game, n)
    assert solution.algebraic.polynomial == polynomial
    assert solution.upper - solution.lower <= F(1, 10**30)
    assert (solution.exact is None) == (len(polynomial) > 2)


def test_an_interval_is_not_taken_for_an_exact_value():
    assert mm.iid_value(BIT, 3).algebraic is None
    assert str(exact(BIT, 3)) == "(6√3 − 9)/16"


GAMES = {
    "by resultants": (lambda: LOPSIDED, 4, {}, 23),
    "with dependent ties": (lambda: mm.read_table(UMBRELLA), 3, {}, 14),
    "an improper class": (lambda: P.thresholds(2), 1, {}, 2),
    "a realizable class": (lambda: P.thresholds(3, proper=True), 1, {"realizable": True}, 4),
    "few comparators": (lambda: naive.ABSTAIN, 3, {}, 2),
}


@pytest.mark.parametrize(("game", "n", "options", "degree"), GAMES.values(), ids=GAMES)
def test_the_root_lies_in_the_interval_of_the_general_solver(game, n, options, degree):
    solution, rough = exact(game(), n, **options), mm.iid_value(game(), n, **options)
    assert solution.algebraic.degree == degree
    assert rough.lower <= solution.lower < solution.upper <= rough.upper


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 14))]
)
def test_a_disguise_only_triples_the_value(seed):
    draw = random.Random(seed)
    game = mm.Problem([[0, draw.randint(1, 9)], [draw.randint(1, 9), 0]])
    n = 2 + seed % 4
    tripled = mm.Problem([[3 * loss for loss in row] for row in game.loss])
    value = exact(naive.disguised(game, seed), n)
    assert value.algebraic == exact(tripled, n).algebraic
    plain = exact(game, n)
    assert 3 * plain.lower <= value.upper and value.lower <= 3 * plain.upper


@pytest.mark.parametrize("scale", [F(10) ** 250, F(10) ** -250], ids=["huge", "tiny"])
def test_the_ends_are_narrow_at_any_scale(scale):
    solution = exact(mm.Problem([[0, scale], [scale, 0]]), 3)
    assert solution.algebraic == mm.Algebraic.surd(scale * F(-9, 16), scale * F(3, 8), 3)
    assert solution.upper - solution.lower <= min(1, scale) / 10**30


def test_the_strategies_attain_the_value_in_the_users_game():
    game = mm.Problem([[0, 6, 3], [2, 0, 1], [3, 7, 5]], outcomes=["dry", "wet", "damp"])
    solution = exact(game, 2)
    bayes = mm.bayes_risk(game, 2, solution.prior)
    assert solution.lower <= bayes.exact <= solution.upper
    worst = mm.worst_risk(game, solution.learner, 2)
    assert worst.lower <= solution.upper and solution.lower <= worst.upper


def test_a_polynomial_out_of_reach_leaves_a_narrow_proved_interval():
    with pytest.raises(mm.LimitError, match=r"polynomial is out of reach.* 3 atoms") as caught:
        mm.iid_value(THREE_ATOMS, 2, tol=0)
    partial = mm.verify(caught.value.partial)
    assert partial.algebraic is None and 0 < partial.upper - partial.lower <= F(1, 10**30)


def test_a_long_horizon_is_refused_with_its_reason():
    with pytest.raises(mm.LimitError, match="past n = 60") as caught:
        mm.iid_value(BIT, 61, tol=0)
    assert caught.value.partial.width < F(1, 10**9)
