import dataclasses
import itertools
import math
import pickle
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import minimax as mm
from tests.naive import BIT

P = mm.problems


@pytest.mark.parametrize(
    "tenth",
    [0.1, "0.1", "1/10", " 1e-1 ", F(1, 10), Decimal("0.10"), np.float32(0.1), np.float64(0.1)],
)
def test_every_spelling_of_a_number_is_the_same(tenth):
    assert mm.Problem([[tenth]]).loss == ((F(1, 10),),)


def test_numpy_integers_do_not_wrap():
    game = mm.Problem(np.array([[0, 2**62], [2**62, 0]]))
    assert mm.seq_value(game, 5).total.exact == 2**62 * F(15, 16)


def test_a_frame_brings_its_labels_and_aligns_its_feedback():
    loss = pd.DataFrame({"dry": [0, 1], "rain": [0.1, 0]}, index=["walk", "ride"])
    game = mm.Problem(
        loss, feedback=pd.DataFrame({"rain": [4, 3], "dry": [2, 1]}, index=["ride", "walk"])
    )
    labels = {"decisions": ["walk", "ride"], "outcomes": ["dry", "rain"]}
    assert game == mm.Problem([[0, "1/10"], [1, 0]], feedback=[[1, 3], [2, 4]], **labels)


@pytest.mark.parametrize(
    ("loss", "options", "cause"),
    [
        ([], {}, "empty"),
        ([[]], {}, "empty"),
        ([1, 2], {}, r"loss\[0\] is 1"),
        ([[1, 2], [3]], {}, "row 1 has 1"),
        ([[1, math.nan]], {"outcomes": "ab"}, "must be a list"),
        ([[1, math.nan]], {"outcomes": ["a", "b"]}, r"loss\[0\]\['b'\] is 'nan'"),
        ([[math.inf]], {}, "not a finite number"),
        ([[None]], {}, "not a number"),
        ([["1/0"]], {}, "divides by zero"),
        ([[0, "1e999999999"]], {}, r"loss\[0\]\[1\].*digits"),
        ([[Decimal("1e-999999999")]], {}, "digits"),
        ([[10**6000]], {}, "digits"),
        ([[1], [2]], {"decisions": ["a", "a"]}, "repeats the label 'a'"),
        ([[1]], {"decisions": ["a", "b"]}, "needs 1"),
        ([[1]], {"decisions": [0.5]}, "a label must be"),
        ([[1]], {"reference": ["x"]}, "reference has 'x'"),
        ([[1]], {"reference": []}, "reference is empty"),
        ([[1]], {"feedback": [[1, 2]]}, "must be 1 by 1"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_bad_table_names_the_place(loss, options, cause):
    with pytest.raises(mm.InputError, match=cause):
        mm.Problem(loss, **options)


@pytest.mark.parametrize(
    "make",
    [
        lambda: P.bandit(2),
        lambda: P.all_functions(200),
        lambda: P.thresholds(3),
        lambda: P.brier(3),
    ],
)
def test_problems_are_immutable_values(make):
    game = make()
    assert game == make() == pickle.loads(pickle.dumps(game)) != BIT
    assert hash(game) == hash(make())
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.outcomes = ()


def test_a_listed_class_of_all_functions_equals_the_unlisted_one():
    assert mm.SupervisedProblem([[0, 0], [0, 1], [1, 0], [1, 1]]) == P.all_functions(2)


def test_labels_stay_text_in_a_notebook():
    game = mm.Problem([[1]], decisions=["<script>"], feedback=[["<b>"]])
    assert "&lt;script&gt;" in game._repr_html_() and "<b>" not in game._repr_html_()


def test_pandas_objects_are_read_by_label():
    loss = pd.DataFrame([[0, 1], [5, 0]], index=[1, 0], columns=[1, 0])
    assert mm.SupervisedProblem([[0, 1]], loss=loss).loss == ((0, 5), (1, 0))
    game = mm.Problem([[0, 1], [2, 0]], decisions=["x", "y"], outcomes=["a", "b"])
    assert mm.worst_risk(game, lambda sample: pd.Series({"y": 1.0}), 0).exact == 2
    assert mm.iid_value(game, 0, distributions=pd.DataFrame({"b": [1], "a": [0]})).learner([]) == (
        0,
        1,
    )


def test_gains_are_kept_as_losses_and_shown_as_given():
    game = mm.Problem([[7, -2]], gains=True)
    assert (game.loss, game.gains) == (((-7, 2),), True)
    assert game == mm.Problem.from_function(lambda d, z: 7 - 9 * z, [0], [0, 1], gains=True)
    assert game != mm.Problem(game.loss)
    assert "gains" in repr(game)
    assert "<td>7</td><td>-2</td>" in game._repr_html_()
    assert dataclasses.replace(game, outcomes=["a", "b"]).loss == game.loss


def test_a_pickle_without_the_field_holds_losses():
    old = mm.Problem([[0, 1]])
    del vars(old)["gains"]
    assert pickle.loads(pickle.dumps(old)) == mm.Problem([[0, 1]])


def test_whole_floats_are_labels():
    bits = np.array([[0.0, 1.0], [1.0, 1.0]])
    game = mm.Problem(bits, feedback=bits, outcomes=bits[0])
    assert repr((game.feedback, game.outcomes)) == "(((0, 1), (1, 1)), (0, 1))"
    assert mm.SupervisedProblem(bits) == mm.SupervisedProblem([[0, 1], [1, 1]])


def test_a_float_is_not_confused_with_the_integer_that_it_equals():
    assert mm.Problem([[int(1e23), 1e23]]).loss == ((int(1e23), 10**23),)


@pytest.mark.parametrize(
    "make",
    [
        lambda: mm.Problem.from_function(max, range(10**9), [0]),
        lambda: mm.Problem.from_function(max, [0], itertools.count()),
        lambda: mm.Problem.from_function(max, range(2000), range(2000)),
        lambda: mm.Problem(itertools.repeat([0] * 1000)),
        lambda: mm.Problem([range(10**30)]),
        lambda: mm.Problem(np.broadcast_to(0, (10**6, 10**6))),
        lambda: mm.Problem([[0]], reference=itertools.repeat(0)),
        lambda: mm.SupervisedProblem([[0]], labels=itertools.count()),
    ],
)
def test_huge_and_endless_input_is_refused(make):
    with pytest.raises(mm.LimitError, match="limit"):
        make()
