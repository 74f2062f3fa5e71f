"""Games far from size 1: each is solved and then checked, or is refused with our own error."""

import random
from fractions import Fraction as F

import cvxpy as cp
import pytest

import minimax as mm
from minimax.convex.sequential import solve
from tests import naive

x, w = cp.Variable(), cp.Variable(2)
UNIT = [x >= 0, x <= 1]


@pytest.mark.parametrize(
    ("variable", "losses", "constraints", "value"),
    [
        (x, [cp.abs(x) + 1e20, cp.abs(x - 1)], UNIT, F(1, 2)),
        (x, [1e30 * cp.abs(x), 1e30 * cp.abs(x - 1)], UNIT, F(10**30, 2)),
        (x, [x, -x], [x >= 0, x / 1e10 <= 1], F(10**10, 2)),
        (x, [x, -x], [x >= -1e15, x <= 1e15], 10**15),
        (x, [1e20 * x, -1e20 * x], [cp.abs(x) <= 1e-20], 1),
        (x, [x, -x], [*UNIT, x <= 1e50], F(1, 2)),
        (w, [w[0], -w[0]], [cp.sum_squares(w) <= 1e30], 10**15),
        (w, [w[1], -w[1]], [w >= 0, w[0] <= 1e15, w[1] <= w[0]], F(10**15, 2)),
    ],
)
def test_known_values_at_any_scale(variable, losses, constraints, value):
    game = mm.ConvexProblem(variable, losses, constraints)
    # With one round, or with no example, the best point is the middle of the set.
    for solution in (mm.seq_value(game, 1), mm.iid_value(game, 0)):
        mm.verify(solution)
        assert solution.lower <= value <= solution.upper <= solution.lower + F(value, 10**4)


def random_game(seed):
    """Its set has one scale and its losses another. Every third game mixes scales as well."""
    draw = random.Random(seed)

    def scale(digits):
        return 10.0 ** draw.randint(-digits, digits)

    size, height, mixing = scale(20), scale(40), 12 * (seed % 3 == 0)
    u = w / size - draw.choice([0, 0, 1, 1000])

    def loss():
        t = u @ [draw.uniform(-1, 1) * scale(mixing), draw.uniform(-1, 1)] + draw.uniform(-1, 1)
        shapes = [t, cp.abs(t), cp.square(t), cp.exp(t), cp.logistic(t), -cp.log(4 + t), cp.pos(t)]
        return height * scale(mixing) * draw.choice(shapes) + draw.choice([0, scale(60)])

    sets = [[cp.norm(u) <= 1], [cp.abs(u) <= 1], [u >= 0, cp.sum(u) == 1], [cp.sum_squares(u) <= 1]]
    return mm.ConvexProblem(w, [loss(), loss()], draw.choice(sets))


def solve_and_verify(seed):
    for solver in (mm.seq_value, mm.iid_value):
        try:
            solution = solver(random_game(seed), 1, time_limit=60)
        except (mm.InputError, mm.LimitError) as error:
            assert seed % 3 == 0, error
            solution = getattr(error, "partial", None)
        if solution is not None:
            mm.verify(solution)
            assert solution.upper >= 0  # the game's value is never negative


@pytest.mark.parametrize("seed", [1, 2])
def test_random_scales(seed):
    solve_and_verify(seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, *range(3, 40)])
def test_many_random_scales(seed, clock):
    if seed % 3 == 0:
        clock.tick = 3e-3  # some of these are hopeless, and would do all the work that is allowed
    solve_and_verify(seed)


@pytest.mark.parametrize("solver", [mm.seq_value, mm.iid_value])
def test_setting_up_keeps_the_time_limit(solver):
    with pytest.raises(mm.LimitError, match="time_limit"):
        solver(mm.problems.linear([[1] * 40, [-1] * 40]), 1, time_limit=1e-3)


@pytest.mark.parametrize("size", [F(1, 10**9), F(1, 10**400)], ids=["small", "past floats"])
@pytest.mark.parametrize("solver", [mm.seq_value, mm.iid_value])
def test_tiny_losses_keep_their_digits(solver, size):
    tiny = mm.verify(solver(mm.problems.linear([[size], [-2 * size]]), 1))
    usual = solver(mm.problems.linear([[1], [-2]]), 1)
    assert tiny.upper - tiny.lower <= size / 10**5
    assert tiny.lower / size <= usual.upper and usual.lower <= tiny.upper / size


@pytest.mark.parametrize(("solver", "value"), [(mm.seq_value, "0.22437"), (mm.iid_value, "0.0822")])
def test_a_part_of_the_set_that_nobody_needs_does_not_set_the_width(solver, value):
    game = mm.ConvexProblem(x, [cp.abs(x), cp.square(x - 1)], [x >= 0, x <= 200])
    solution = mm.verify(solver(game, 2))
    assert naive.near(solution, value)
    assert solution.upper - solution.lower <= 1e-6


def test_a_set_that_dwarfs_the_value_is_refused_with_what_was_proved():
    game = mm.ConvexProblem(x, [cp.abs(x), cp.abs(x - 1)], [x >= 0, x <= 1e12])
    with pytest.raises(mm.LimitError, match="was not reached") as caught:
        mm.seq_value(game, 2)
    assert mm.verify(caught.value.partial).lower <= F(1, 4) <= caught.value.partial.upper


@pytest.mark.parametrize(
    "game",
    [mm.problems.linear([[1, 0], [0, 1], [-1, -1]]), mm.ConvexProblem(x, [-cp.log(x), x], UNIT)],
    ids=["linear", "an infinite loss"],
)
def test_a_job_that_is_cut_short_has_the_interval_of_a_learner_who_never_moves(game, monkeypatch):
    def too_slow(*_):
        raise mm.LimitError("The time ran out.")

    one_round = mm.seq_value(game, 1)
    monkeypatch.setattr(solve, "regret", too_slow)
    with pytest.raises(mm.LimitError) as caught:
        mm.seq_value(game, 3)
    partial = mm.verify(caught.value.partial)
    assert abs(partial.lower) < 1e-6 and abs(partial.upper - one_round.upper) < 1e-5


def test_a_default_call_that_cannot_end_in_time_says_so_at_once():
    with pytest.raises(mm.LimitError, match="states, which cannot be solved") as caught:
        mm.seq_value(mm.problems.linear([[1], [-2]]), 5000)
    assert caught.value.partial is not None
