"""The short argument agrees with the general recursion after every history."""

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.online.all_labellings import play
from minimax.online.full_information import play as general_play
from minimax.online.full_information import solve as general_solve


@pytest.mark.parametrize("randomized", [True, False])
@pytest.mark.parametrize(
    ("points", "n", "realizable"), [(3, 2, False), (2, 2, False), (2, 3, True)]
)
def test_value_and_gaps(points, n, realizable, randomized):
    problem = mm.problems.all_functions(points)
    solution = mm.seq_value(problem, n, realizable=realizable, randomized=randomized)
    question = solution._question
    assert solution._proof.method == "fresh points"
    short = play.strategies(question, solution._proof, Limits())
    (proved,) = general_solve.solve(question, 0, Budget())
    general = general_play.strategies(question, proved.proof(Budget()), Limits())

    for _, node in mm.game_graph(solution, merged=False).nodes(data=True):
        history = node["history"]
        assert short.value(history) == general.value(history) == (node["value"],) * 2
        assert short.gaps(history) == general.gaps(history) == node["gaps"]


def test_a_class_that_is_too_large_to_list_has_values_but_no_gaps():
    problem = mm.problems.all_functions(60)
    solution = mm.seq_value(problem, 10, realizable=True)
    played = play.strategies(solution._question, solution._proof, Limits())
    assert played.value(problem.outcomes[:1] * 4) == (3, 3)
    with pytest.raises(mm.InputError, match="both labels"):
        played.value(problem.outcomes[:2])
    with pytest.raises(mm.LimitError):
        played.gaps([])
