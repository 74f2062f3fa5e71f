import itertools
import random
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.numerics.linear.highs import FloatProgram
from tests import naive

# The profit of three plants under low and high demand.
PLANTS = mm.Problem(
    [[7, 9], [4, 17], [-9, 20]],
    decisions=["small", "medium", "large"],
    outcomes=["low", "high"],
    gains=True,
)
OPTIONS = [
    {"gains": gains, "regret": regret, "randomized": randomized}
    for gains, regret, randomized in itertools.product([False, True], repeat=3)
]


def test_a_known_game():
    game = mm.verify(mm.matrix_game([[0, 3], [1, 0]], gains=False))
    assert game.exact == F(3, 4)
    assert game.learner([]) == (F(1, 4), F(3, 4))
    assert game.adversary([]) == (F(3, 4), F(1, 4))
    with pytest.raises(mm.InputError, match="ends after"):
        game.learner([0])


def test_walds_criterion():
    wald = mm.verify(mm.matrix_game(PLANTS, randomized=False))
    assert (wald.exact, wald.learner([])) == (7, (1, 0, 0))
    assert [wald.adversary([], plant) for plant in PLANTS.decisions] == [(1, 0)] * 3


def test_savages_criterion():
    # The regrets are (0, 11), (3, 3) and (16, 0).
    savage = mm.verify(mm.matrix_game(PLANTS, regret=True, randomized=False))
    assert (savage.exact, savage.learner([])) == (3, (0, 1, 0))
    assert savage.adversary([], "small") == (0, 1)
    assert savage.adversary([], decision="large") == (1, 0)
    with pytest.raises(mm.InputError, match="huge"):
        savage.adversary([], "huge")


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_certificate_keeps_the_options(options, tmp_path):
    solution = mm.matrix_game([[1, 6, 2], [5, 0, 4]], **options)
    solution.save(tmp_path / "game.json")
    assert mm.verify(mm.load(tmp_path / "game.json")).exact == solution.exact


def assert_solved(table, gains, regret, randomized):
    """From the definition, in the user's units: both strategies attain the value."""
    solution = mm.verify(mm.matrix_game(table, gains=gains, regret=regret, randomized=randomized))
    best, worst = (max, min) if gains else (min, max)
    if regret:
        ideal = [best(column) for column in zip(*table)]
        table = [[abs(cell - top) for cell, top in zip(row, ideal)] for row in table]
        best, worst = min, max
    learner = solution.learner([])
    assert worst(naive.dot(learner, column) for column in zip(*table)) == solution.exact
    if randomized:
        assert best(naive.dot(solution.adversary([]), row) for row in table) == solution.exact
    else:
        replies = [naive.dot(solution.adversary([], d), row) for d, row in enumerate(table)]
        assert replies == [worst(row) for row in table]
        assert best(replies) == solution.exact and max(learner) == 1


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize(
    "seeds", [range(8), pytest.param(range(8, 300), marks=pytest.mark.slow)], ids=str
)
def test_entries_of_any_size_with_near_ties_and_idle_rows(options, seeds):
    for seed in seeds:
        draw = random.Random(seed)
        sizes = [F(10) ** draw.choice([-400, -100, -12, 0, 0, 12, 100, 400]) for _ in range(3)]
        height, width = draw.randint(1, 5), draw.randint(1, 5)
        table = [
            [draw.randint(0, 1) * sizes[0] + draw.randint(-3, 3) * sizes[1] for _ in range(width)]
            for _ in range(height)
        ]
        if seed % 2:
            table.append([sizes[2]] * width)
        assert_solved(table, **options)


@pytest.mark.parametrize("hinted", [True, False])
def test_a_game_with_a_dense_basis(hinted, monkeypatch):
    if not hinted:
        monkeypatch.setattr(FloatProgram, "solve", lambda *_: None)
    draw = random.Random(0)
    table = [[draw.randint(-50, 50) for _ in range(26)] for _ in range(24)]
    assert_solved(table, gains=False, regret=False, randomized=True)


def test_invariances():
    table = naive.random_game(0, 3, 4).loss
    value = mm.matrix_game(table, gains=False).exact
    disguised = [
        [3 * cell + 5 for cell in (*row[::-1], row[0])] for row in (*table[::-1], table[0])
    ]
    assert mm.matrix_game(disguised, gains=False).exact == 3 * value + 5
    assert mm.matrix_game(list(zip(*table)), gains=True).exact == value


@pytest.mark.parametrize("limit", [{"time_limit": 1e-9}, {"memory_limit": 100}])
def test_limits(limit):
    with pytest.raises(mm.LimitError, match=next(iter(limit))):
        mm.matrix_game(PLANTS, **limit)


def test_a_bare_table_must_say_what_it_holds():
    table = [[3, 2, 4], [1, 4, 3], [2, 3, 2]]
    with pytest.raises(mm.InputError, match="gains=True if more is better, or gains=False"):
        mm.matrix_game(table)
    assert mm.matrix_game(table, gains=True).exact * 2 == 5
    assert mm.matrix_game(mm.Problem(table)).exact * 3 == 8
