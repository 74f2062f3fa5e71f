import itertools
import math
import pickle
from collections import Counter
from fractions import Fraction as F

import cvxpy as cp
import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.convex.sequential import solve as general
from minimax.convex.sets import balls
from minimax.convex.sets.domain import Domain
from minimax.convex.sets.minima import Minima
from minimax.core.families import family_of
from tests import naive

P = mm.problems
x, q, p = cp.Variable(), cp.Variable(2), cp.Variable(3)
E = np.eye(3)
INTERVAL, SIMPLEX = [x >= 0, x <= 1], [p >= 0, cp.sum(p) == 1]
WORDY = [-2 * cp.sum(p) == -2, p <= 1, 3 * p[::-1] >= 0]
TRIANGLE = [cp.sum(q) <= 1, q >= 0]
ORDER = (2, 0, 1)

# The variable, the losses and the set; then the catalogue's game and the factor to it.
SPELLINGS = {
    "log swapped": (x, [-cp.log(x), -cp.log(1 - x)], INTERVAL, P.log_loss(), 1),
    "log1p": (x, [-2 * cp.log1p(-x), 5 - 2 * cp.log(3 * x)], INTERVAL, P.log_loss(), 2),
    "log permuted": (p, [-cp.log(p[z]) for z in ORDER], WORDY, P.log_loss(3), 1),
    "log of the rest": (
        p,
        [-cp.log(1 - p[0] - p[1]), cp.sum(p) - cp.log(p[0]), -cp.log(p[1])],
        SIMPLEX,
        P.log_loss(3),
        1,
    ),
    "log on a triangle": (
        q,
        [-cp.log(q[1]), -cp.log(1 - cp.sum(q)), -cp.log(q[0])],
        TRIANGLE,
        P.log_loss(3),
        1,
    ),
    "square swapped": (x, [(1 - x) ** 2, x**2], INTERVAL, P.square_loss(), 1),
    "square expanded": (x, [x**2 - 2 * x, cp.abs(2 * x) ** 2 / 4], INTERVAL, P.square_loss(), 1),
    "brier permuted": (p, [cp.sum_squares(E[z] - p) for z in ORDER], WORDY, P.brier(3), 1),
    "brier by a norm": (p, [cp.norm(p - E[z]) ** 2 for z in ORDER], SIMPLEX, P.brier(3), 1),
    "quadratic score": (
        p,
        [cp.sum_squares(p) / 2 - p[z] + cp.sum(p) ** 2 for z in ORDER],
        SIMPLEX,
        P.brier(3),
        F(1, 2),
    ),
}
EACH_SPELLING = pytest.mark.parametrize("name", SPELLINGS)


def losses_at(name, point):
    variable, losses, *_ = SPELLINGS[name]
    variable.value = np.array(point, dtype=float).reshape(variable.shape)
    return [float(loss.value) for loss in losses]


@EACH_SPELLING
def test_a_spelling_has_the_closed_form_and_the_general_solver_agrees(name):
    *spelling, usual, factor = SPELLINGS[name]
    game = mm.ConvexProblem(*spelling)
    long = mm.verify(mm.seq_value(game, 60, tol=1e-25))
    assert naive.overlap(mm.seq_value(usual, 60), long, factor)
    with balls.searching():
        lower, upper = general.regret(Minima(Domain(game._program, Budget())), 2, F(1, 10**7), None)
    assert lower <= mm.seq_value(game, 2).total.lower <= upper <= lower + 1e-6


@EACH_SPELLING
def test_every_sequence_gives_the_learner_the_same_regret(name):
    game = mm.ConvexProblem(*SPELLINGS[name][:3])
    solution, k = mm.seq_value(game, 3), len(game.outcomes)
    coordinates = family_of(game._program).corners
    for zs in itertools.product(range(k), repeat=3):
        best = [zs.count(coordinates.index(i)) / 3 for i in range(game.dimension)]
        best = np.array(best) * (1 - 1e-12) + 1e-12 / k  # keeps every logarithm finite
        suffered = sum(losses_at(name, solution.learner(zs[:t]))[z] for t, z in enumerate(zs))
        regret = suffered - sum(losses_at(name, best)[z] for z in zs)
        assert regret == pytest.approx(float(solution.total))
        point, chances = solution.learner(zs[:2]), solution.adversary(zs[:2])
        assert all(chances[coordinates.index(i)] == share for i, share in enumerate(point))


@EACH_SPELLING
def test_a_spelling_with_iid_data(name):
    *spelling, usual, factor = SPELLINGS[name]
    game = mm.ConvexProblem(*spelling)
    solution = mm.verify(mm.iid_value(game, 1, tol=1e-3))
    assert naive.overlap(mm.iid_value(usual, 1, tol=1e-3), solution, factor)
    if not name.startswith("log"):
        assert solution.exact is not None
        scored = mm.verify(mm.worst_risk(game, solution.learner, 1, tol=1e-2))
        assert naive.overlap(scored, solution)


def likelihood(zs):
    return math.prod(F(count, len(zs)) ** count for count in Counter(zs).values())


@pytest.mark.parametrize(("k", "n"), [(2, 7), (3, 5), (7, 3), (4, 1)])
def test_log_loss_against_the_definition(k, n):
    def total(start):
        rests = itertools.product(range(k), repeat=n - len(start))
        return sum(likelihood(start + rest) for rest in rests)

    solution = mm.verify(mm.seq_value(P.log_loss(k), n))
    assert float(solution.total) == pytest.approx(math.log(total(())), rel=1e-14)
    for t in range(n):
        for start in itertools.combinations_with_replacement(range(k), t):
            exact = tuple(total((*start, z)) / total(start) for z in range(k))
            assert solution.learner(start) == solution.adversary(start) == exact


def test_long_plays_multiply_up_to_the_normalised_likelihood():
    zs = [0] * 30 + [1, 2, 1, 0, 3] * 6
    solution = mm.seq_value(P.log_loss(6), len(zs))
    ratio = likelihood(zs) / math.prod(solution.learner(zs[:t])[z] for t, z in enumerate(zs))
    with balls.searching():
        regret = balls.arb(balls.exact(ratio)).log()
        assert balls.exact(solution.total.lower) < regret < balls.exact(solution.total.upper)


@pytest.mark.parametrize(
    ("k", "n", "regret"),
    [(10, 50, "13.2376"), (100, 50, "60.00"), (100, 5000, "247.97"), (1000, 5000, "1451.78")],
)
def test_known_regrets_survive_a_certificate(k, n, regret, tmp_path):
    mm.seq_value(P.log_loss(k), n).save(tmp_path / "proof.json")
    assert naive.near(mm.verify(tmp_path / "proof.json").total, regret)


def test_a_large_alphabet_is_written_by_name(tmp_path):
    game = pickle.loads(pickle.dumps(P.log_loss(363)))
    path = tmp_path / "proof.json"
    mm.seq_value(game, 2).save(path)
    text = path.read_text()
    assert len(text) < 5000 and mm.load(path).problem == game
    for number in ("null", "364", "1", str(10**9)):
        path.write_text(text.replace('"log_loss":363', f'"log_loss":{number}'))
        with pytest.raises(mm.MinimaxError):
            mm.load(path)


@pytest.mark.parametrize("scale", [F(10) ** 90, F(10) ** -400], ids=["huge", "tiny"])
@pytest.mark.parametrize("game", [P.log_loss(3), P.square_loss()])
def test_extreme_scales(game, scale):
    program = game._program
    losses = tuple(loss * scale for loss in program.losses)
    scaled = mm.ConvexProblem._of(type(program)(losses, program.inequalities, program.equalities))
    assert naive.overlap(mm.seq_value(game, 9), mm.verify(mm.seq_value(scaled, 9)), scale)


def test_a_tolerance_that_is_out_of_reach_is_an_error():
    with pytest.raises(mm.LimitError, match="not reached") as error:
        mm.seq_value(P.log_loss(10), 50, tol=1e-40)
    assert naive.near(error.value.partial.total, "13.2376")


def test_limits():
    with pytest.raises(mm.LimitError, match="time_limit"):
        mm.seq_value(P.log_loss(), 10**6, time_limit=0.01)
    with pytest.raises(mm.LimitError, match="memory_limit"):
        mm.seq_value(P.log_loss(3), 5000, memory_limit=10**5).learner([0])
    with pytest.raises(mm.LimitError, match="last 10,000 rounds"):
        mm.seq_value(P.log_loss(3), 10_002).learner([0])
    with pytest.raises(mm.LimitError):
        P.log_loss(1025)
