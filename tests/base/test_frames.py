from fractions import Fraction as F

import numpy as np
import pandas as pd
import polars as pl
import pytest

import minimax as mm
from minimax.base.frames import read_frame
from minimax.core.labels import by_label

COLUMNS = {"dry": [0, 1, 2], "rain": [0.1, 0.0, 5.0]}
LOSS = [[0, "1/10"], [1, 0], [2, 5]]
WAYS = ["walk", "bus", "taxi"]
LIBRARIES = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pl.LazyFrame])


@LIBRARIES
def test_every_library_gives_the_same_problem(frame):
    assert mm.Problem(frame(COLUMNS)) == mm.Problem(LOSS, outcomes=list(COLUMNS))
    assert mm.Problem(frame(np.array([[0, 1, 2], [3, 4, 5]]))) == mm.Problem([[0, 1, 2], [3, 4, 5]])
    assert mm.Problem(frame({"z": np.float32([0.1])})).loss == ((F(1, 10),),)
    assert read_frame(frame(COLUMNS), "x").records()[2] == {"dry": 2, "rain": 5}


@LIBRARIES
def test_a_first_column_of_words_labels_the_rows(frame):
    signals = frame({"way": WAYS[::-1], "rain": [6, 4, 2], "dry": [5, 3, 1]})
    game = mm.Problem(frame({"way": WAYS} | COLUMNS), feedback=signals)
    feedback = [[1, 2], [3, 4], [5, 6]]
    assert game == mm.Problem(LOSS, feedback=feedback, decisions=WAYS, outcomes=list(COLUMNS))


@LIBRARIES
def test_a_class_and_its_loss_may_be_frames(frame):
    loss = frame({"guess": ["cat", "dog"], "dog": [2, 0], "cat": [0, 1]})
    pets = mm.SupervisedProblem(frame({"x": ["cat", "dog"], "y": ["dog", "dog"]}), loss=loss)
    assert (pets.points, pets.hypotheses) == (("x", "y"), (("cat", "dog"), ("dog", "dog")))
    assert pets.loss == ((0, 2), (1, 0))


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame(COLUMNS).rename_axis(index="Profit"),
        pd.DataFrame(COLUMNS).rename_axis(columns="netPayoff"),
        pl.DataFrame({"reward": WAYS} | COLUMNS),
    ],
    ids=["index", "columns", "corner"],
)
def test_a_frame_that_speaks_of_gains_must_be_told(table):
    assert mm.Problem(table, gains=False).loss == mm.Problem(LOSS).loss
    for labels in ({}, {"decisions": WAYS, "outcomes": [0, 1]}):
        with pytest.raises(mm.InputError, match=r"speaks of gains.*gains=True"):
            mm.Problem(table, **labels)
    with pytest.raises(mm.InputError, match="speaks of gains"):
        mm.DecisionProblem(table, [[1], [1]])


def test_a_series_is_read_by_label_if_it_has_any():
    def read(vector, labels=("dry", "rain")):
        return by_label(vector, labels, "outcomes", "P")

    assert read(pd.Series({"rain": 1, "dry": 7})) == [7, 1]
    assert read(pd.Series({"rain": 1})) == [0, 1]
    assert read(pd.Series([1, 7])) == read(pl.Series([1, 7])) == [1, 7]
    assert read(pd.Series([1, 7]), labels=(1, 0)) == [7, 1]
    with pytest.raises(mm.InputError, match="'snow', which is not among the outcomes"):
        read(pd.Series({"snow": 1}))
    with pytest.raises(mm.InputError, match="repeats"):
        read(pd.Series([1, 7], index=["dry", "dry"]))


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame([[1]], index=[pd.NA]),
        pd.DataFrame([[1, 2]], columns=["a", "a"]),
        pd.DataFrame({"a": [1, None]}, dtype="Int64"),
        pl.DataFrame({"a": [1, None]}),
        pl.DataFrame(),
    ],
    ids=["no label", "repeated label", "pandas null", "polars null", "empty"],
)
def test_a_bad_frame_is_an_input_error(table):
    with pytest.raises(mm.InputError):
        mm.Problem(table)
