"""The checker watches the solvers, on games whose entries span 1e-400 to 1e400."""

from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minimax as mm

L = mm.learners
SCALES = st.sampled_from([F(10) ** e for e in (-400, -320, -100, -17, 0, 17, 100, 316, 400)])
DIGITS = st.integers(0, 5)


@st.composite
def tables(draw, rows=None, columns=None):
    """Large entries that nearly tie, told apart by small ones, and perhaps a row never played."""
    height, width = rows or draw(st.integers(2, 3)), columns or draw(st.integers(2, 3))
    large, small = draw(SCALES), draw(SCALES)
    table = [
        [draw(st.integers(0, 2)) * large + draw(DIGITS) * small for _ in range(width)]
        for _ in range(height)
    ]
    if rows is None and draw(st.booleans()):
        table.append([5 * (large + small) + draw(SCALES)] * width)
    return table


@st.composite
def games(draw, feedback=False):
    table = draw(tables())
    reference = draw(st.sets(st.integers(0, len(table) - 1), min_size=1))
    signals = [[draw(st.integers(0, 1)) for _ in row] for row in table] if feedback else None
    return mm.Problem(table, reference=reference, feedback=signals, gains=draw(st.booleans()))


@st.composite
def classes(draw):
    hypotheses = draw(st.lists(st.tuples(*[st.integers(0, 1)] * 2), min_size=1, max_size=3))
    loss = [[0, draw(SCALES)], [draw(SCALES), 0]]
    return mm.SupervisedProblem(hypotheses, loss=loss, proper=draw(st.booleans()))


@st.composite
def markets(draw):
    """A convex game's constants must lie below 1e100."""
    scale = F(10) ** draw(st.sampled_from([-400, -100, -17, 0, 17, 90]))
    gradients = [[draw(st.integers(-3, 3)) * scale + F(draw(DIGITS), 10**400)] for _ in range(2)]
    return mm.problems.linear(gradients)


def near(game):
    """A width that is small beside the game's own losses."""
    return (max(map(max, game.loss)) - min(map(min, game.loss)) or 1) / 1000


def fixed(game):
    return lambda history: [1] + [0] * (len(game.decisions) - 1)


KINDS = {
    "matrix": (games(), lambda game: mm.matrix_game(game)),
    "savage": (
        games(),
        lambda game: mm.matrix_game(game.loss, gains=False, regret=True, randomized=False),
    ),
    "exact": (games(), lambda game: mm.seq_value(game, 3)),
    "floats": (games(), lambda game: mm.seq_value(game, 4, tol=near(game) / 10**6)),
    "deterministic": (games(), lambda game: mm.seq_value(game, 3, randomized=False)),
    "adaptive": (games(True), lambda game: mm.seq_value(game, 2)),
    "oblivious": (games(True), lambda game: mm.seq_value(game, 2, adversary="oblivious")),
    "stochastic": (
        games(True),
        lambda game: mm.seq_value(game, 2, adversary="stochastic", tol=near(game)),
    ),
    "iid": (games(), lambda game: mm.iid_value(game, 2, tol=near(game))),
    "iid deterministic": (
        games(),
        lambda game: mm.iid_value(game, 1, randomized=False, tol=near(game)),
    ),
    "realizable": (classes(), lambda game: mm.seq_value(game, 3, realizable=True)),
    "pac": (classes(), lambda game: mm.pac_value(game, 1, game.loss[0][1] / 3, tol=1e-3)),
    "worst regret": (games(), lambda game: mm.worst_regret(game, L.hedge(game, 1), 3)),
    "worst stochastic": (
        games(True),
        lambda game: mm.worst_regret(game, fixed(game), 2, adversary="stochastic", tol=near(game)),
    ),
    "worst risk": (games(), lambda game: mm.worst_risk(game, L.erm(game), 3, tol=near(game))),
    "convex": (markets(), lambda game: mm.seq_value(game, 2)),
    "convex iid": (markets(), lambda game: mm.iid_value(game, 1)),
}


def watch(kind, examples):
    problems, solve = KINDS[kind]

    @settings(max_examples=examples)
    @given(problems)
    def solve_and_verify(problem):
        solution = solve(problem)
        assert mm.verify(solution).lower <= solution.upper

    solve_and_verify()


@pytest.mark.parametrize("kind", KINDS)
def test_every_answer_is_verified(kind):
    watch(kind, 8)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_every_answer_is_verified_at_length(kind):
    watch(kind, 300)
