from fractions import Fraction as F

import cvxpy as cp
import numpy as np
import pytest

import minimax as mm
from minimax.core.conic import floats

x, w, M = cp.Variable(), cp.Variable(2), cp.Variable((3, 3))
UNIT = [x >= 0, x <= 1]


@pytest.mark.parametrize(
    ("loss", "cause"),
    [
        (cp.power(x, 2.000004), "power 2.000004"),
        (cp.power(x, 1.0000001), "power 1.0000001"),
        (cp.norm(cp.hstack([x, 1]), 2.000004), "pnorm 2.000004"),
        (cp.exp(1) * x, "constant exp that is not a rational"),
        (cp.abs(x) / cp.norm(np.ones(2)), "constant norm that is not a rational"),
        (cp.sqrt(2) * x, "only a constant"),
        (cp.Parameter() * x, "has no value"),
        (-cp.quad_over_lin(x, -1), "not positive"),
        (None, "not a number"),
        ([1, [2]], "not a number"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_refusal_gives_the_true_reason(loss, cause):
    with pytest.raises(mm.InputError, match=cause):
        mm.ConvexProblem(x, [loss], UNIT)


def test_rational_factors_are_read_exactly():
    game = mm.ConvexProblem(x, [x / cp.norm(np.array([3, 4])), cp.exp(0) * cp.abs(-2) * x], UNIT)
    assert [loss.linear for loss in game._program.losses] == [(F(1, 5),), (F(2),)]


@pytest.mark.parametrize(
    "loss",
    [
        np.array([1, 2, 3]) @ cp.vec(cp.upper_tri(M), order="C"),
        cp.max(M, axis=(0, 1)),
        np.array([1, 2, 3]) @ cp.max(M, axis=0),
        cp.sum(cp.multiply(np.array([[1], [2], [3]]), cp.norm(M, 1, axis=1, keepdims=True))),
        cp.trace(M.T @ np.arange(9).reshape(3, 3)) + cp.cumsum(M, axis=1)[0, 1] + cp.diag(M)[1],
    ],
    ids=["upper_tri", "two axes", "one axis", "keepdims", "moves"],
)
def test_matrix_atoms_evaluate_as_in_cvxpy(loss):
    (ours,) = mm.ConvexProblem(M, [loss], [M >= -1, M <= 1])._program.losses
    M.value = np.random.default_rng(0).uniform(-1, 1, (3, 3))
    assert floats(ours, M.value.reshape(1, -1))[0] == pytest.approx(loss.value)


def test_bounds_may_be_parameters():
    try:
        y = cp.Variable(bounds=[0, cp.Parameter(value=2.0)])
    except ValueError:
        pytest.skip("this release of cvxpy takes only numbers as bounds")
    assert float(mm.seq_value(mm.ConvexProblem(y, [y, -y], []), 1)) == pytest.approx(1)
    unset = cp.Variable(bounds=[0, cp.Parameter()])
    with pytest.raises(mm.InputError, match="has no value"):
        mm.ConvexProblem(unset, [unset], [])


@pytest.mark.parametrize("size", [1e-15, 1, 1e15])
def test_a_set_that_is_not_compact_is_refused_when_it_is_built(size):
    for constraints, cause in (
        ([w >= 0, w[0] <= size], "entry 1 of the variable has no upper bound"),
        ([w[1] >= cp.square(w[0] / size)], "unbounded"),
        ([w[0] >= 2 * size, w[0] <= size], "empty"),
        ([w >= size, w <= 0, w <= 1e30], "empty"),
    ):
        with pytest.raises(mm.InputError, match=cause):
            mm.ConvexProblem(w, [w[0]], constraints)
