import pandas as pd
import pytest

import minimax as mm

ROWS = [[0, 0], [0, 1]]


def test_names_are_no_part_of_the_game():
    named = mm.SupervisedProblem(ROWS, names=["never", "late"])
    assert named.names == ("never", "late")
    assert "late" in named._repr_html_()
    assert named == mm.SupervisedProblem(ROWS) and hash(named) == hash(mm.SupervisedProblem(ROWS))
    with pytest.raises(mm.InputError, match="names has 1 labels, but it needs 2"):
        mm.SupervisedProblem(ROWS, names=["never"])


@pytest.mark.parametrize(
    ("index", "names"),
    [(["a", "b"], ("a", "b")), ([1, 0], None), (["a", "a"], None)],
    ids=["words", "positions", "repeated"],
)
def test_a_frames_index_names_the_hypotheses(index, names):
    assert mm.SupervisedProblem(pd.DataFrame(ROWS, index=index)).names == names


def test_a_refusal_states_the_true_size():
    with pytest.raises(mm.LimitError, match="points is 1000000000, and the limit is 65,536"):
        mm.problems.all_functions(10**9)
    with pytest.raises(mm.LimitError, match=r"a table of 2\^5000 by 5,000"):
        _ = mm.problems.all_functions(5000).hypotheses
