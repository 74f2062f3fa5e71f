import numpy as np

from minimax.numerics.linear.pool import Pool


def test_idle_keys_leave_with_their_rows():
    pool = Pool(patience=1)
    pool.add(pool.fresh("aba"), np.array([[1.0], [2.0]]))
    pool.add(pool.fresh("bc"), np.array([[3.0]]))
    assert pool.weighted(np.array([0.25, 0, 0.75])) == [(0.25, "a"), (0.75, "c")]
    assert pool.retire([False, False, True]).tolist() == []
    assert pool.retire([True, False, False]).tolist() == [1]
    assert (len(pool), pool.keys, pool.rows.tolist()) == (2, ["a", "c"], [[1], [3]])
    assert pool.fresh("b") == ["b"]


def test_a_key_that_is_asked_for_again_stays():
    pool = Pool(patience=1)
    pool.add(["a", "b"])
    for _ in range(3):
        assert pool.retire([False, False], drop=False).tolist() == []
    assert pool.fresh("a") == []
    assert pool.retire([False, False]).tolist() == [1]
