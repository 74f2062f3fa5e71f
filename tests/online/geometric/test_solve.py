import itertools
from fractions import Fraction as F

import pytest
from hypothesis import given, settings

import minimax as mm
from minimax.online.geometric import newton
from tests import naive
from tests.online.other_regrets.naive import NOTIONS, Definition, mean
from tests.online.other_regrets.test_solve import asymmetric
from tests.test_extremes import near, tables

P, R = mm.problems, mm.regrets


def solved(game, stop, **options):
    return mm.verify(mm.geometric_value(game, stop, **options))


def holds_root(solution, square):
    return solution.lower**2 <= square <= solution.upper**2


@pytest.mark.parametrize("stop", [F(9, 10), F(1, 5), F(1, 30)])
def test_two_and_three_experts(stop):
    square = 1 / (4 * (1 - (1 - stop) ** 2))
    two, three = solved(naive.BIT, stop), solved(P.experts(3), stop)
    assert holds_root(two, square) and holds_root(three, square * F(16, 9))
    assert max(two.upper - two.lower, three.upper - three.lower) <= 1e-9


def test_a_width_beyond_floats():
    solution = solved(naive.BIT, "1/2", tol=1e-25)
    assert holds_root(solution, F(1, 3)) and solution.upper - solution.lower <= 1e-25


def test_no_fraction_is_claimed_for_an_irrational_value():
    with pytest.raises(mm.LimitError, match="No exact value") as caught:
        solved(naive.BIT, "1/2", tol=0)
    assert holds_root(caught.value.partial, F(1, 3))


@pytest.mark.parametrize("regret", [None, "swap", "budget:9"])
def test_a_game_that_always_stops_has_one_round(regret):
    one_round = mm.seq_value(naive.UNEVEN, 1, regret=regret, tol=0)
    assert solved(naive.UNEVEN, 1, regret=regret, tol=0).exact == one_round.exact


def test_exact_values():
    errors = R.Regret(None, lambda state, d, z: (int(d != z), state))
    assert solved(naive.BIT, "1/7", regret=errors, tol=0) == F(7, 2)
    assert solved(naive.BETTER, "1/7", tol=0) == -7
    assert solved(mm.Problem([[2, 3], [3, 2]]), "1/7", regret="budget:2", tol=0) == F(1, 2)


def first_rounds(definition, stop, rounds, combine):
    """The game that is cut off after so many rounds, as a tree of discounted increases."""

    def value(history):
        allowed = definition.allowed(history)
        if len(history) == rounds or not allowed:
            return 0
        so_far = definition.regret(history)
        longer = [[(*history, (d, z)) for z in allowed] for d in definition.decisions]
        table = [
            [definition.regret(then) - so_far + (1 - stop) * value(then) for then in row]
            for row in longer
        ]
        return combine(history, allowed, table)

    return value(())


@pytest.mark.parametrize(
    ("text", "game"),
    [
        *((text, asymmetric(4, 2, 2)) for text in NOTIONS if text != "pseudo"),
        ("usual", asymmetric(4, 2, 2)),
        ("usual", naive.ABSTAIN),
        ("usual", mm.Problem([[5, 1, 1], [5, 0, 2], [6, 0, 1]])),  # symmetric, but for shifts
    ],
)
def test_against_the_first_rounds_of_the_whole_tree(text, game):
    stop, definition = F(99, 100), Definition(game, text)
    solution = solved(game, stop, regret=None if text == "usual" else text)
    slack = 8 * (1 - stop) ** 3  # for the rounds after the third

    def value(history, allowed, table):
        return mm.matrix_game(table, gains=False).exact

    def worst(history, allowed, table):
        return max(mean(solution.learner(history), column) for column in zip(*table))

    def best(history, allowed, table):
        chances = solution.adversary(history)
        return min(mean([chances[z] for z in allowed], row) for row in table)

    for combine in (value, worst, best):
        assert abs(first_rounds(definition, stop, 3, combine) - solution.lower) <= slack


def test_sorting_the_gaps_changes_no_value():
    with_copy = mm.Problem([*P.experts(3).loss, P.experts(3).loss[0]], reference=[0, 1, 2])
    alike, plain = solved(P.experts(3), "1/2"), solved(with_copy, "1/2")
    assert alike._proof.sorted and not plain._proof.sorted and naive.overlap(alike, plain)


@pytest.mark.parametrize("game", [P.experts(2), naive.LOPSIDED])
def test_strategies_take_histories_of_any_length(game):
    solution = solved(game, "1/2", tol=1e-3)
    for z, length in itertools.product(game.outcomes, (1, 200)):
        assert sum(solution.learner([z] * length)) == sum(solution.adversary([z] * length)) == 1
    first = solution.table()[0]
    assert (first["0"], first["1"]) == solution.learner([])
    assert {row["player"] for row in solution.table()} == {"learner", "adversary"}


def test_losses_with_many_digits():
    game = mm.Problem([[0.137, 0.9, 0.2], [0.5, 0.111, 0.8], [0.75, 0.6, 0.013]])
    assert solved(game, "9/10") > mm.seq_value(game, 1)


def test_the_iterative_solver_agrees(monkeypatch):
    monkeypatch.setattr(newton, "_DIRECT_STATES", 0)
    assert holds_root(solved(naive.BIT, "1/2"), F(1, 3))


@pytest.mark.slow
def test_a_game_in_which_newtons_method_wanders():
    solution = solved(P.experts(2), "1/50", regret="switching:1", tol=0.1)
    assert 25 < solution < 26  # a half in each round, as for a fixed horizon


@pytest.mark.parametrize("regret", [None, "internal"])
def test_entries_of_any_size(regret):
    @settings(max_examples=6)
    @given(tables())
    def solve_and_verify(table):
        game = mm.Problem(table)
        solution = solved(game, "99/100", regret=regret, tol=near(game))
        assert solution.upper - solution.lower <= near(game)

    solve_and_verify()


@pytest.mark.parametrize("stop", [0, -1, 2, True, "half", None])
def test_a_bad_stop(stop):
    with pytest.raises(mm.InputError, match="stop is"):
        mm.geometric_value(naive.BIT, stop)


def test_a_tiny_stop_is_refused():
    with pytest.raises(mm.LimitError, match="the limit is 1e-9"):
        mm.geometric_value(naive.BIT, "1e-400")


@pytest.mark.parametrize("game", [P.bandit(2), P.log_loss()])
def test_games_that_it_does_not_take(game):
    with pytest.raises(mm.InputError, match="finite problem with full information"):
        mm.geometric_value(game, "1/2")


def test_pseudo_regret_is_not_taken_for_the_usual_regret():
    with pytest.raises(mm.InputError, match="cannot be pseudo"):
        mm.geometric_value(P.experts(2), "1/2", regret=R.pseudo())


@pytest.mark.parametrize(
    ("loss", "factor"),
    [
        pytest.param([[0, 3], [1, 0], [10**12, 10**12]], 1, id="a huge row"),
        pytest.param([[0, F(3, 10**9)], [F(1, 10**9), 0]], F(1, 10**9), id="tiny losses"),
    ],
)
def test_the_default_width_follows_the_losses_that_matter(loss, factor):
    found = mm.geometric_value(mm.Problem(loss), "1/2")
    plain = mm.geometric_value(mm.Problem([[0, 3], [1, 0]]), "1/2")
    assert found.upper - found.lower <= 3 * factor * F(1, 10**9)
    assert factor * plain.lower <= found.upper and found.lower <= factor * plain.upper


def test_the_default_width_of_a_users_regret_follows_its_increases():
    def step(state, d, z):
        return F((d != z) + state, 10**30), int(d == z)

    found = mm.geometric_value(mm.problems.prediction(), "1/3", regret=mm.regrets.Regret(0, step))
    assert found.upper - found.lower <= F(2, 10**39)


def test_a_default_gives_up_after_its_share_of_work(monkeypatch):
    monkeypatch.setattr("minimax.api.dispatch.MOST_WORK", 0.01)
    with pytest.raises(mm.LimitError, match="all the work of a call") as caught:
        mm.geometric_value(mm.problems.experts(4), "1/1000")
    mm.verify(caught.value.partial)
