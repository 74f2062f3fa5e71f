from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.statistical.iid.solve import solve as general_solve
from minimax.statistical.no_free_lunch.solve import solve
from minimax.statistical.questions import IidQuestion
from tests import naive

P = mm.problems


def test_the_separable_argument_gives_way_where_it_is_false():
    assert naive.near(mm.iid_value(P.all_functions(3), 2), "0.2253182076")
    solution = mm.iid_value(P.all_functions(4), 2)
    assert (
        naive.bayes_risk(solution.problem.to_table(), 2, solution.prior)
        == solution.exact
        == F(9, 32)
    )
    assert mm.worst_risk(solution.problem, solution.learner, 2, tol=1e-4).lower == F(9, 32)


def test_nothing_is_claimed_where_the_tangent_inequality_fails():
    assert not list(solve(IidQuestion.ask(P.all_functions(3), 2), F(0), Budget()))


@pytest.mark.parametrize(("m", "n"), [(1, 0), (2, 1), (4, 2), (3, 1)])
@pytest.mark.parametrize("realizable", [False, True])
def test_the_formula_agrees_with_the_general_solver(m, n, realizable):
    question = IidQuestion.ask(P.all_functions(m), n, realizable=realizable)
    (proved,) = solve(question, F(0), Budget())
    general = next(general_solve(question, F(1, 10**3), Budget()))
    assert general.lower <= proved.lower == proved.upper <= general.upper
