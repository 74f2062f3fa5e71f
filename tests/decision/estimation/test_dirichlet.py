import math
from fractions import Fraction as F

import pytest

import minimax as mm
from tests.decision.estimation import naive


def square(k=2):
    return mm.problems.estimation("square", symbols=k)


@pytest.mark.parametrize(
    ("k", "n", "value"),
    [(2, 0, F(1, 4)), (2, 9, F(1, 64)), (3, 4, F(2, 27)), (2, 10**6, F(1, 4 * 1001**2))],
)
def test_a_square_n_gives_a_fraction(k, n, value):
    solution = mm.verify(mm.minimax_risk(square(k), n))
    assert solution.lower == solution.upper == value


@pytest.mark.parametrize(("k", "n"), [(2, 0), (2, 1), (2, 2), (2, 4), (2, 40), (3, 1), (3, 5)])
@pytest.mark.parametrize("tol", [1e-6, 1e-20])
def test_both_strategies_do_what_the_bounds_say(k, n, tol):
    if n > 9 and tol < 1e-9:
        n = 6  # exact moments make long fractions
    problem = square(k)
    solution = mm.verify(mm.minimax_risk(problem, n, tol=tol))
    value = (1 / 4 if k == 2 else 1 - 1 / k) / (1 + math.sqrt(n)) ** 2
    assert solution.lower - 1e-16 <= value <= solution.upper + 1e-16
    assert solution.upper - solution.lower <= tol
    assert sum(weight for weight, _ in solution.prior) == 1
    assert naive.bayes_risk(problem, solution.prior, n) >= solution.lower
    for parameter in naive.grid(problem, 6):
        assert naive.risk(problem, solution.learner, n, parameter) <= solution.upper


def test_the_listed_prior_has_no_needless_atom():
    solution = mm.minimax_risk(square(), 40)
    prior = [(float(weight), float(rate)) for weight, rate in solution.prior]
    assert len(prior) < 20
    for i in range(len(prior)):
        assert naive.bayes_risk(square(), prior[:i] + prior[i + 1 :], 40) < solution.lower


def test_a_rule_too_long_to_list_can_still_be_played():
    solution = mm.minimax_risk(square(4), 10**4)
    assert solution.learner((10**4, 0, 0, 0)) == (F(401, 404), *[F(1, 404)] * 3)
    with pytest.raises(mm.LimitError, match="limit for a table"):
        solution.table()
    with pytest.raises(mm.LimitError, match="Dirichlet"):
        _ = solution.prior


def test_any_other_n_gives_an_algebraic_number(tmp_path):
    mm.minimax_risk(square(), 2, tol=0).save(tmp_path / "coin.json")
    coin = mm.load(tmp_path / "coin.json")
    assert (str(coin), coin.algebraic.polynomial) == ("(3 − 2√2)/4", (1, -24, 16))
    die = mm.verify(mm.minimax_risk(square(3), 2, tol=0))
    assert die.algebraic.polynomial == (4, -36, 9)
