import numpy as np
import pytest

from minimax.base.budget import Budget
from minimax.numerics import numbering
from minimax.numerics.numbering import Numbering


@pytest.mark.parametrize(
    ("radix", "length"), [(3, 5), (200, 2), (2**20, 7), (2**61, 2), (2**20, 40), (10**30, 2)]
)
@pytest.mark.parametrize("colliding", [False, True])
def test_equal_vectors_and_no_others_share_a_number(radix, length, colliding, monkeypatch):
    monkeypatch.setattr(numbering, "_WORTH_HASHING", 10)
    monkeypatch.setattr(numbering, "_MOVED_AT_ONCE", 7)
    if colliding:  # every key starts at the last slot, and so must wrap round

        def last(table, words):
            return np.full(words.shape[1], len(table._slots) - 1)

        monkeypatch.setattr(numbering._HashTable, "_homes", last)
    random = np.random.default_rng(0)
    entries = np.array([-1, 0, radix // 2, radix - 2])
    pool = entries[random.integers(0, 4, (length, 120))]
    numberer, known = Numbering(radix, length, Budget()), pool[:, :0]
    for count in (5, 8, 30, 3, 200, 200):
        vectors = pool[:, random.integers(0, 120, count)]
        numbers, fresh = numberer.numbers(vectors, known)
        known = np.hstack([known, vectors[:, fresh]])
        assert (known[:, numbers] == vectors).all()
        assert len(numberer) == known.shape[1] == len(set(map(tuple, known.T.tolist())))
    assert known.T[numberer.keys(known).argsort()].tolist() == sorted(known.T.tolist())
