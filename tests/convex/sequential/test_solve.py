import itertools
import math
from fractions import Fraction as F

import cvxpy as cp
import numpy as np
import pytest
from scipy.optimize import minimize_scalar

import minimax as mm
from minimax.base.budget import Budget
from minimax.convex.sequential import solve as rounds
from minimax.convex.sets import balls
from minimax.convex.sets.domain import Domain
from minimax.convex.sets.minima import Minima
from tests import naive

P = mm.problems
MARKET = P.portfolio([(2, "1/2"), ("1/2", 2), (1, 1)])
LOGISTIC = P.linear_classification([(1, 0), ("1/2", "-3/4"), ("-1/4", "-3/4")], [1, -1, 1])
w, x = cp.Variable(2), cp.Variable()


def holds(interval, value):
    return interval.lower - F(1, 10**14) <= value <= interval.upper + F(1, 10**14)


def brier_sum(n):
    terms = [F(1, n)]
    while len(terms) < n:
        terms.append(terms[-1] + terms[-1] ** 2)
    return sum(terms)


@pytest.mark.parametrize(
    ("game", "n", "regret"),
    [
        *(
            (P.log_loss(), n, math.log(F(s)))
            for n, s in enumerate(["2", "5/2", "26/9", "103/32"], 1)
        ),
        *((P.square_loss(), n, F(r)) for n, r in enumerate(["1/4", "5/16", "115/324"], 1)),
        (P.brier(3), 6, F(2, 3) * brier_sum(6)),
        (P.portfolio([(1, 0), (0, 1)]), 3, math.log(26 / 9)),
        (MARKET, 1, math.log(8 / 5)),
        (P.linear([1, -1]), 5, F(15, 8)),
    ],
)
def test_known_regrets(game, n, regret):
    assert holds(mm.verify(mm.seq_value(game, n, tol=1e-9)).total, regret)


def test_known_decimals():
    for game, n, regret in (
        (MARKET, 10, "0.96963962"),
        (LOGISTIC, 1, "0.34808385"),
        (LOGISTIC, 10, "0.98397128"),
    ):
        assert naive.near(mm.verify(mm.seq_value(game, n, tol=1e-9)).total, regret)
    assert naive.near(mm.verify(mm.iid_value(LOGISTIC, 1)), "0.145788")
    for n, risk in ((2, "0.16521952"), (3, "0.11808001")):
        assert naive.near(mm.iid_value(P.log_loss(), n, tol=1e-8), risk)


@pytest.mark.slow
def test_the_known_risk_of_log_loss_after_a_hundred_examples():
    assert naive.near(mm.iid_value(P.log_loss(), 100, tol=1e-8), "0.00489015")


def test_known_risks_and_capacities():
    assert holds(mm.verify(mm.iid_value(P.log_loss(), 1, tol=1e-8)), math.log(5 / 4))
    assert holds(mm.verify(mm.iid_value(P.square_loss(), 4, tol=1e-8)), F(1, 36))
    assert holds(mm.verify(mm.iid_value(P.brier(3), 4, tol=1e-8)), F(2, 27))
    for n, capacity in enumerate([2, 17 / 8, 19 / 8], 1):
        assert holds(
            mm.verify(mm.seq_value(P.log_loss(), n, adversary="stochastic")).total,
            math.log(capacity),
        )


@pytest.mark.parametrize("game", [P.log_loss(2), P.log_loss(3), P.square_loss(), P.brier(3)])
def test_closed_forms_agree_with_the_general_path(game):
    with balls.searching():
        lower, upper = rounds.regret(Minima(Domain(game._program, Budget())), 4, F(1, 10**9), None)
    total = mm.verify(mm.seq_value(game, 4)).total
    assert lower <= total.upper and total.lower <= upper <= lower + F(1, 10**8)


def test_closed_form_risk_agrees_with_the_general_path():
    general = mm.ConvexProblem(x, [-cp.log(2 - x), -cp.log(x)], [x >= 0, x <= 2])
    assert naive.overlap(mm.verify(mm.iid_value(general, 2)), mm.iid_value(P.log_loss(), 2))


def test_an_asymmetric_game_against_nested_line_searches():
    losses = [
        lambda v: abs(v - 0.3) + v * v / 4,
        lambda v: math.exp(-v),
        lambda v: max(2 * v - 1, -v / 2),
    ]
    game = mm.ConvexProblem(
        x,
        [cp.abs(x - 0.3) + x**2 / 4, cp.exp(-x), cp.maximum(2 * x - 1, -x / 2)],
        [x >= -1, x <= 2],
    )

    def least(function):
        return minimize_scalar(
            function, bounds=(-1, 2), method="bounded", options={"xatol": 1e-10}
        ).fun

    def value(zs):
        if len(zs) == 3:
            return -least(lambda v: sum(losses[z](v) for z in zs))
        later = [value((*zs, z)) for z in range(3)]
        return least(lambda v: max(loss(v) + rest for loss, rest in zip(losses, later)))

    solution = mm.verify(mm.seq_value(game, 3, tol=1e-9))
    assert float(solution.total) == pytest.approx(value(()), abs=1e-6)
    for zs in itertools.product(range(3), repeat=3):
        suffered = sum(losses[z](float(solution.learner(zs[:t])[0])) for t, z in enumerate(zs))
        assert (
            suffered - least(lambda v, zs=zs: sum(losses[z](v) for z in zs))
            <= solution.total.upper + 1e-9
        )


def test_shifting_scaling_and_repeating_losses():
    ball, losses = [cp.norm(w) <= 1], [cp.pos(1 - w[0]), cp.square(w[0] + w[1] + 0.5)]
    plain, changed = (
        mm.ConvexProblem(w, losses, ball),
        mm.ConvexProblem(w, [3 * losses[z] + z for z in (1, 0, 1)], ball),
    )
    assert naive.overlap(mm.seq_value(plain, 3), mm.seq_value(changed, 3), 3)
    assert naive.overlap(mm.iid_value(plain, 1, tol=1e-4), mm.iid_value(changed, 1, tol=1e-2), 3)


@pytest.mark.parametrize(
    "expression",
    [
        cp.sum(np.array([[1, 2], [0.1, -3]]) @ w) / 3 + w[::-1] @ [4, 5],
        cp.square(w[0] - 2 * w[1]),
        cp.sum_squares(w - [1, 2]),
        cp.abs(w[0] - 0.5),
        cp.pos(w[1]) + cp.neg(w[0]),
        cp.maximum(w[0], -w[1], 0.2),
        cp.max(w) - cp.min(w),
        -cp.minimum(w[0], 0.1),
        -cp.log(3 + w[0]),
        -cp.log1p(w[1] / 2),
        cp.sum(cp.exp(cp.multiply([1, 2], w))),
        cp.logistic(w[0] - w[1]),
        cp.norm(cp.hstack([w[0], 1, w[1]])),
        cp.norm(w, 1) + cp.norm(w, "inf"),
        cp.square(cp.pos(w[0])) - cp.log(2),
        cp.sum(cp.norm(cp.vstack([w, 2 * w + 1]), axis=1)),
    ],
    ids=str,
)
def test_each_atom_evaluates_as_in_cvxpy_and_lies_above_its_tangents(expression):
    game = mm.ConvexProblem(w, [expression, w[0]], [w >= -1, w <= 1])
    function, points = (
        balls.Function(game._program.losses[0]),
        np.random.default_rng(0).uniform(-1, 1, (5, 2)),
    )
    with balls.searching():
        exact = [[balls.exact(F(c)) for c in point] for point in points]
        for point, at in zip(points, exact):
            w.value = point
            assert float(function.value(at)) == pytest.approx(expression.value, abs=1e-12)
            height, slope = function.tangent(at)
            assert all(
                not function.value(b) < height + sum(r * (b[i] - at[i]) for i, r in slope.items())
                for b in exact
            )
    assert mm.verify(mm.seq_value(game, 2, tol=1e-8)).upper >= 0


@pytest.mark.parametrize(
    ("losses", "constraints", "cause"),
    [
        ([cp.huber(x)], [x >= 0, x <= 1], "atom huber"),
        ([cp.power(x, 4)], [x >= 0, x <= 1], "atom power 4"),
        ([cp.cumprod(cp.hstack([x, x]))[1]], [x >= 0, x <= 1], "atom cumprod"),
        ([-cp.square(x)], [x >= 0, x <= 1], "not convex"),
        ([x * x], [x >= 0, x <= 1], "not convex"),
        ([x], [cp.square(x) >= 1], "not convex"),
        ([x], [x >= 1, x <= 0], "empty"),
        ([x], [x >= 0], "unbounded"),
        ([x], [], "unbounded"),
        ([w[0]], [x >= 0, x <= 1], "only .* is the decision"),
        ([], [x >= 0, x <= 1], "losses is empty"),
        ([-cp.log(x - 2)], [x >= 0, x <= 1], "infinite"),
    ],
)
def test_bad_problems_say_why(losses, constraints, cause):
    with pytest.raises(mm.InputError, match=cause):
        mm.seq_value(mm.ConvexProblem(x, losses, constraints), 1)


@pytest.mark.parametrize("flat", [[cp.sum(w) == 1], [cp.sum(w) <= 1, cp.sum(w) >= 1]])
def test_points_meet_equalities_exactly(flat):
    game = mm.ConvexProblem(w, [3 * w[1], w[0]], [w >= 0, *flat], outcomes=["rain", "dry"])
    solution = mm.verify(mm.seq_value(game, 3, tol=1e-9))
    assert holds(solution.total, F(81, 64))
    assert sum(solution.learner(["dry"])) == 1


def test_a_price_of_zero():
    solution = mm.verify(mm.seq_value(P.portfolio([(1, 0), (0, 2), (1, 1)]), 3))
    assert holds(solution.total, math.log(26 / 9))


def test_confined_distributions():
    solution = mm.verify(
        mm.iid_value(P.log_loss(), 1, distributions=[(1, 0), ("1/2", "1/2")], tol=1e-8)
    )

    def worst(p):  # after a 1 the coin is known to be fair
        return max(-math.log(p), -math.log(4 * p * (1 - p)) / 4)

    assert float(solution) == pytest.approx(
        minimize_scalar(worst, bounds=(0.5, 1), options={"xatol": 1e-10}).fun, abs=1e-7
    )


@pytest.mark.parametrize("game", [MARKET, P.log_loss(), P.square_loss()])
def test_scoring_the_optimal_learner_gives_the_value(game):
    online = mm.seq_value(game, 3)
    assert naive.overlap(mm.verify(mm.worst_regret(game, online.learner, 3)), online)
    batch = mm.iid_value(game, 2, tol=1e-4)
    assert naive.overlap(mm.verify(mm.worst_risk(game, batch.learner, 2, tol=1e-4)), batch)
    converted = mm.verify(
        mm.worst_risk(game, mm.learners.online_to_batch(online.learner), 3, tol=1e-4)
    )
    assert (
        converted.lower
        <= mm.verify(
            mm.worst_regret(game, online.learner, 3, adversary="stochastic", tol=1e-4)
        ).upper
    )


def test_add_beta():
    game = P.log_loss()
    assert holds(
        mm.verify(mm.worst_regret(game, mm.learners.add_beta(game, 1), 9)).total, math.log(10)
    )
    coin = P.square_loss()
    assert holds(mm.verify(mm.worst_risk(coin, mm.learners.add_beta(coin, 1), 4)), F(1, 36))
    with pytest.raises(mm.InputError, match=r"infinite: after the history \(0,\), the outcome 1"):
        mm.worst_regret(game, mm.learners.add_beta(game, 0), 3)


def test_gradient_descent_is_projected_and_meets_its_bound():
    game = P.linear([(1, 0), (0, 1), (-0.6, -0.8)])
    assert mm.learners.gradient_descent(game, 1, start=(0, 0))([0, 1]) == pytest.approx(
        (-(0.5**0.5),) * 2, abs=1e-6
    )
    worst = mm.verify(mm.worst_regret(game, mm.learners.gradient_descent(game, 0.5), 4))
    assert mm.seq_value(game, 4).lower <= worst.upper <= 0.5 + 1e-6
    with pytest.raises(mm.InputError, match="outside the set"):
        mm.worst_regret(game, lambda history: (1, 1), 2)


def test_large_losses_and_lopsided_sets():
    assert holds(
        mm.verify(mm.iid_value(P.linear_regression([[1], [1]], [0, 1000], radius=1000), 1)),
        F(10**6, 16),
    )
    assert holds(
        mm.verify(mm.seq_value(mm.ConvexProblem(x, [x, -x], [x >= -1e8, x <= 1e8]), 1)), 10**8
    )
    thin = mm.ConvexProblem(w, [w[0] + w[1], -w[0]], [cp.abs(w[0]) <= 1e4, cp.abs(w[1]) <= 1e-4])
    assert holds(mm.verify(mm.seq_value(thin, 1)), 10**4)
