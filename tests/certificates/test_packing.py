import json
import pickle

import numpy as np
import pytest

from minimax.base.arrays import Integers
from minimax.base.budget import Budget, Limits
from minimax.base.errors import InputError, LimitError
from minimax.certificates import packing
from minimax.certificates.codec import compact, decode, encode, pieces


def read(data, budget=None):
    return decode(Integers, data, "proof", budget or Budget())


@pytest.mark.parametrize("bits", [0, 6, 7, 8, 15, 16, 23, 24, 31, 32, 47, 55, 62, 63, 64, 200])
def test_an_array_comes_back_whole_at_the_edge_of_each_width(bits, monkeypatch):
    monkeypatch.setattr(packing, "_PIECE_BYTES", 5)
    for edge in (2**bits - 1, 2**bits):
        rows = [[edge, -edge], [0, -1], [1, edge // 3], [-edge - 1, 5]]
        text = "".join(pieces((Integers(rows),)))
        assert text == compact(encode((Integers(rows),)))
        assert read(json.loads(text)[0]).exact().tolist() == rows


@pytest.mark.parametrize(
    "array",
    [np.zeros((0, 3), int), np.arange(6).reshape(2, 3).T, np.array([-(2**63)]), np.int8([-128])],
    ids=["empty", "transposed", "least int64", "least int8"],
)
def test_numpy_arrays_of_any_layout_come_back(array):
    assert read(encode(Integers(array))) == Integers(array)


def test_the_text_is_little_endian_twos_complement():
    assert encode(Integers([258, -2])) == {"shape": [2], "bytes": 2, "base64": "AgH+/w=="}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"shape": [3]}, "4 bytes in place of 6"),
        ({"shape": [-1, -2]}, "the shape"),
        ({"shape": []}, "the shape"),
        ({"shape": [2] + [1] * 70}, "the shape"),
        ({"shape": [0, 2**40], "base64": ""}, "the shape"),
        ({"shape": [0] + [2**30] * 4, "base64": ""}, "the shape"),
        ({"bytes": 0, "base64": ""}, "integers of 0 bytes"),
        ({"bytes": 2.0}, "in place of an integer"),
        ({"base64": "AgH+ /w=="}, "base64"),
        ({"base64": "é"}, "base64"),
        ({"dtype": "O"}, "the keys"),
    ],
    ids=str,
)
def test_a_damaged_array_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        read(encode(Integers([258, -2])) | change)


@pytest.mark.parametrize("entry", [1, 2**70])
def test_an_array_past_the_memory_limit_is_refused(entry):
    with pytest.raises(LimitError, match="integers of a certificate"):
        read(encode(Integers([entry] * 2000)), Budget(Limits(memory=1000)))


@pytest.mark.parametrize("values", [[0.5], np.ones(2), [True], [[1], [1, 2]], ["1"]], ids=str)
def test_only_integers_are_held(values):
    with pytest.raises(TypeError, match="integers only"):
        Integers(values)


def test_arrays_compare_by_value_and_cannot_be_changed():
    held = Integers(np.int8([1, 2]))
    assert held == Integers([1, 2]) == pickle.loads(pickle.dumps(held))
    assert held != Integers([1, 3])
    assert held != Integers([[1, 2]])
    with pytest.raises(ValueError, match="read-only"):
        held.array[0] = 5
