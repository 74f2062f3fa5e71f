from fractions import Fraction as F

import pandas as pd
import polars as pl
import pytest

import minimax as mm

GAME = mm.Problem([[5, 3], [2, 6]], decisions=["walk", "bus"], outcomes=["dry", "wet"])
FRAME = pd.DataFrame([[5, 3], [2, 6]], index=GAME.decisions, columns=GAME.outcomes)
TOTAL = pd.concat([FRAME, FRAME.sum().to_frame("Total").T])
ORDERS = {"order": [200, 100, 300], "dry": [5, 2, 1], "wet": [3, 6, 1]}


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv])
@pytest.mark.parametrize(
    "content",
    [
        pytest.param(TOTAL.to_csv(), id="total"),
        pytest.param(FRAME.reset_index().to_csv(), id="numbered rows"),
        pytest.param("Trips,,\n,,\n" + FRAME.to_csv() + ",,\nRounded,,\n", id="title"),
    ],
)
def test_a_frame_gives_the_game_of_its_file(read, content, save):
    path = save(content)
    assert mm.Problem(read(path)) == mm.read_table(read(path)) == mm.read_table(path) == GAME


@pytest.mark.parametrize(
    ("frame", "options"),
    [
        pytest.param(pd.DataFrame(ORDERS), {"labels": "both"}, id="named like labels"),
        pytest.param(
            pl.DataFrame({"loaves": [1, 2, 3]} | ORDERS).drop("order"),
            {"labels": "both"},
            id="in order",
        ),
        pytest.param(pd.DataFrame(ORDERS, index=[4, 7, 9]), {"columns": "dry,wet"}, id="filtered"),
    ],
)
def test_a_first_column_that_may_be_labels_is_asked_about(frame, options):
    ((name, value),) = options.items()
    with pytest.raises(mm.InputError, match=f"{name}='{value}'.*arguments of read_table"):
        mm.Problem(frame)
    assert mm.read_table(frame, **options).loss == ((5, 3), (2, 6), (1, 1))


def test_a_first_row_that_was_read_as_the_header_is_not_lost(save):
    path = save("Ant,0.5,0.3\nBee,0.7,0.5\n")
    assert mm.Problem(pd.read_csv(path)) == mm.read_table(path)


def test_a_first_column_in_no_order_holds_entries():
    frame = pd.DataFrame(ORDERS).rename(columns={"order": "icy"})
    assert mm.Problem(frame).outcomes == ("icy", "dry", "wet")


def test_both_labels_take_the_cells_as_they_are():
    assert mm.Problem(TOTAL) == GAME
    assert mm.Problem(TOTAL, decisions=[0, 1, 2], outcomes=[0, 1]).loss[2] == (7, 9)


def test_labels_keep_their_types():
    frame = pd.DataFrame([[1, F(1, 3)]], index=[(0, "a")], columns=["7", F(1, 2)])
    assert mm.Problem(frame) == mm.Problem(
        [[1, "1/3"]], decisions=[(0, "a")], outcomes=["7", F(1, 2)]
    )


def test_the_options_serve_a_frame():
    assert mm.read_table(FRAME.T, transpose=True) == GAME
    assert mm.read_table(TOTAL.replace(7, 8), cells="A1:C3") == GAME
