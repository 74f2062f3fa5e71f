import pytest

import minimax as mm
from minimax.tables.options import Options
from minimax.tables.others import read_class

TABLE = ",a,b,c,a:b\nx,1,2,3,4\ny,5,6,7,8\nz,9,?,0,1\n"


def test_rows_and_columns_are_chosen_by_label_and_by_range(save):
    game = mm.read_table(save(TABLE), rows=["Y", "x"], columns="a:c")
    assert game == mm.Problem([[5, 6, 7], [1, 2, 3]], decisions=["y", "x"], outcomes=[*"abc"])
    assert mm.read_table(save(TABLE), rows="y:", columns="a:b").loss == ((8,), (1,))


def test_an_axis_without_labels_keeps_its_positions(save):
    game = mm.read_table(save("1,2\n3,4\n5,6\n"), rows=[0, "2"])
    assert (game.decisions, game.loss) == ((0, 2), ((1, 2), (5, 6)))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [(["w"], "not among"), ([], "empty"), (["x", "x:y"], "'x' twice"), ("y:x", "comes first")],
    ids=["unknown", "empty", "repeated", "backwards"],
)
def test_a_bad_choice_is_refused(rows, cause, save):
    with pytest.raises(mm.InputError, match=cause):
        mm.read_table(save(TABLE), rows=rows)


def test_a_choice_may_be_one_string_or_an_iterator(save):
    path = save(TABLE)
    assert mm.read_table(path, rows="y, x") == mm.read_table(path, rows=iter("yx"))


def test_a_class_takes_the_same_options(save):
    path = save(":p:q\nf:0:1\ng:1:1\n")
    chosen = read_class(path, Options(separator=":", columns=["p"], transpose=True))
    assert (chosen.names, chosen.points, chosen.hypotheses) == (("p",), ("f", "g"), ((0, 1),))
