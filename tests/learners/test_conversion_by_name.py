import pytest

import minimax as mm

GAME = mm.Problem([[0, 3], [1, 0]])
L = mm.learners


def test_a_name_is_converted_once_the_problem_is_known():
    by_name = mm.worst_risk(GAME, L.online_to_batch("hedge:1"), 3)
    by_function = mm.worst_risk(GAME, L.online_to_batch(L.hedge(GAME, 1)), 3)
    assert (by_name.lower, by_name.upper) == (by_function.lower, by_function.upper)
    assert by_name.lower != mm.worst_risk(GAME, "hedge:1", 3).lower


def test_a_converted_name_cannot_play_without_a_problem():
    with pytest.raises(mm.InputError, match="has no problem yet"):
        L.online_to_batch("hedge:1")([0, 1])
    with pytest.raises(mm.InputError, match="no built-in learner"):
        mm.worst_risk(GAME, L.online_to_batch("hodge"), 3)
