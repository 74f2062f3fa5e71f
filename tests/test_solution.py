import inspect
import pickle
from fractions import Fraction as F

import pytest

import minimax as mm
from tests.naive import BIT, LOPSIDED, UNEVEN

P = mm.problems


def test_what_a_solution_says_of_itself():
    solution = mm.seq_value(LOPSIDED, 2)
    assert (str(solution), float(solution), f"{solution:.2f}") == ("9/16", 0.5625, "0.56")
    assert solution == F(9, 16) and solution.total == F(9, 8) and hash(solution) == hash(F(9, 16))
    assert solution.options == {"adversary": "adaptive", "randomized": True, "realizable": False}
    assert solution.options["adversary"] == "adaptive" and "epsilon" not in solution.options
    assert (solution.prior, solution.witness, mm.iid_value(BIT, 1).total) == (None, None, None)
    assert repr(solution) == "<Solution: V^seq at n = 2, adaptive adversary: 9/16 per round>"


def test_solutions_are_equal_by_content_and_ordered_by_value():
    bit, experts = mm.seq_value(BIT, 2), mm.seq_value(P.experts(2), 2)
    assert bit == mm.seq_value(BIT, 2) and bit != experts
    assert bit <= experts and bit - experts == 0 and mm.iid_value(BIT, 3) < bit


@pytest.mark.parametrize("solve", [mm.seq_value, mm.iid_value])
def test_solutions_pickle_with_their_strategies(solve):
    solution = solve(LOPSIDED, 2)
    history = [1] * (2 - (solution.kind == "seq"))
    play, copy = solution.learner(history), pickle.loads(pickle.dumps(solution))
    assert (copy, copy.learner(history)) == (solution, play)


def test_a_value_does_not_carry_its_strategies():
    assert len(pickle.dumps(mm.seq_value(P.experts(3), 100))) < 10_000


@pytest.mark.parametrize("randomized", [True, False])
def test_the_value_after_a_history_is_the_graph_s(randomized):
    solution = mm.seq_value(UNEVEN, 3, randomized=randomized)
    for node in mm.game_graph(solution, merged=False).nodes.values():
        assert solution.value(node["history"]) == node["value"]


def test_only_full_information_has_a_value_to_come():
    with pytest.raises(mm.InputError, match="full information"):
        mm.seq_value(P.bandit(2), 2).value([])


def test_the_adversary_takes_a_decision_just_when_the_learner_has_no_coin():
    game = mm.Problem([[0, 1], [1, 0]], decisions=[None, "b"])
    assert mm.seq_value(game, 1, randomized=False).adversary(decision=None) == (0, 1)
    assert list(inspect.signature(mm.Solution.adversary).parameters) == [
        "self",
        "history",
        "decision",
    ]
    for randomized, arguments in [(False, ()), (True, ("b",))]:
        with pytest.raises(mm.InputError, match="Call adversary"):
            mm.seq_value(game, 1, randomized=randomized).adversary([], *arguments)


def test_a_notebook_shows_the_strategies_as_text():
    game = mm.Problem([[0, 3], [1, 0]], decisions=["<b>", "ride"])
    page = mm.seq_value(game, 2)._repr_html_()
    assert "&lt;b&gt;" in page and "<b>" not in page and "9/16" in page and "adversary" in page


def test_strategies_saving_and_checking_keep_their_limits(tmp_path):
    solution = mm.seq_value(P.experts(3), 30)
    with pytest.raises(mm.LimitError, match="time_limit"):
        mm.verify(solution, time_limit=1e-9)
    solution.save(tmp_path / "proof.json")
    with pytest.raises(mm.LimitError, match="memory_limit"):
        mm.verify(tmp_path / "proof.json", memory_limit=1e4)
