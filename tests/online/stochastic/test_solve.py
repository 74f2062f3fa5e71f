import itertools
import random
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.numerics.linear.highs import FloatProgram
from minimax.online.questions import SeqQuestion
from minimax.online.stochastic import scores, solve
from minimax.online.stochastic.counts import Counts
from minimax.online.stochastic.restricted_game import Responses
from minimax.statistical.iid.central_path import CentralPath
from tests import naive

P = mm.problems
TWO, THREE, APPLE = P.bandit(2), P.bandit(3), P.apple_tasting()
BLIND = mm.Problem([[0, 1], [1, 0]], feedback=[[None, None]] * 2)
CYCLE = mm.Problem(naive.CYCLIC.loss, feedback=[["a", "a", "b"], ["b", "a", "a"], ["a", "b", "a"]])


def solved(game, n, **options):
    return mm.verify(mm.seq_value(game, n, adversary="stochastic", **options))


@pytest.mark.parametrize(
    ("game", "n", "regret"),
    [
        (TWO, 1, "1/2"),
        (TWO, 2, "1/2"),
        (TWO, 3, "9/16"),
        (TWO, 4, "0.61747100"),
        (TWO, 5, "0.67251759"),
        pytest.param(TWO, 20, "1.271002", marks=pytest.mark.slow),
        (THREE, 3, "1.005249"),
        (APPLE, 3, "3/4"),
        (APPLE, 10, "1.168320"),
        (BLIND, 1, "1/2"),
        (BLIND, 3, "3/2"),
    ],
)
def test_known_regrets(game, n, regret):
    total = solved(game, n).total
    if "." in regret:
        assert naive.near(total, regret)
    else:
        assert total.lower <= F(regret) <= total.upper
    assert total.upper - total.lower <= F(n, 10**6)


@pytest.mark.parametrize(
    "game", [TWO, APPLE, CYCLE, naive.LOPSIDED, naive.ABSTAIN, naive.random_game(2, signals=2)]
)
def test_strategies_attain_their_bounds(game):
    solution, k = solved(game, 3), len(game.outcomes)
    prior = solution.prior
    for point in [*naive.grid(k, 2), *(p for _, p in prior[:4])]:
        assert naive.stochastic_regret(game, 3, solution.learner, point) <= solution.total.upper

    def chance(outcomes):
        return sum(weight * naive.likelihood(p, outcomes) for weight, p in prior)

    def mixture(rounds):
        past = [game.outcomes.index(z) for _, z in rounds]
        return [chance([*past, z]) / chance(past) for z in range(k)]

    sequences = itertools.product(range(k), repeat=3)
    hindsight = sum(chance(zs) * naive.best_loss(game, zs) for zs in sequences)
    best = sum(weight * naive.least_risk(game, p) for weight, p in prior)
    assert naive.best_reply(game, 3, mixture) + hindsight - 3 * best >= solution.total.lower


def test_invariances_and_special_cases():
    game = naive.random_game(1, 2, 2, signals=2)
    assert naive.overlap(solved(game, 3), solved(naive.disguised(game, 0), 3), 3)
    shown = mm.Problem(naive.UNEVEN.loss, feedback=[[0, 1, 2]] * 3)
    assert naive.overlap(solved(shown, 2), solved(naive.UNEVEN, 2))
    assert naive.overlap(solved(P.combinatorial_bandit(2, 1), 3), solved(TWO, 3))
    assert naive.overlap(solved(P.contextual_bandit([[0], [1]]), 3), solved(TWO, 3))


@pytest.mark.parametrize("game", [naive.UNEVEN, P.thresholds(2)], ids=["table", "class"])
def test_newtons_method_agrees_with_the_master(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Responses, "master", None)
        by_newton = solved(game, 3)
    monkeypatch.setattr(scores, "suits", lambda _: False)
    assert naive.overlap(by_newton, solved(game, 3, tol=1e-4))


def test_the_master_takes_over_when_newtons_method_fails(monkeypatch):
    def singular(_):
        raise np.linalg.LinAlgError

    monkeypatch.setattr(CentralPath, "centre", singular)
    assert naive.near(solved(P.prediction(), 5), "0.13312")


def test_an_interval_is_proved_after_the_first_round():
    stages = solve.solve(SeqQuestion(TWO, 6, "stochastic"), F(1, 10**6), Budget())
    assert next(stages).width > F(1, 100)


def test_labelling_point_by_point_is_as_good_as_choosing_a_labelling():
    hypotheses = [[0, 0], [0, 1], [1, 1]]
    outcomes = list(itertools.product(range(2), repeat=2))
    table = [[int(f[x] != y) for x, y in outcomes] for f in [*hypotheses, [1, 0]]]
    plain = mm.Problem(table, reference=[0, 1, 2])
    improper = mm.SupervisedProblem(hypotheses, proper=False)
    assert naive.overlap(solved(improper, 2, tol=1e-4), solved(plain, 2, tol=1e-4))


def extreme_game(seed):
    """Entries from 1e-400 to 1e400, with near ties and rows that are never played."""
    draw = random.Random(seed)
    sizes = [F(10) ** power for power in (-400, -320, -30, -12, 0, 0, 12, 316, 400)]
    size, nudge, spare = draw.choices(sizes, k=3)
    rows, columns = draw.randint(1, 3), draw.randint(1, 3)
    loss = [
        [size * draw.randint(-2, 3) + nudge * draw.randint(0, 1) for _ in range(columns)]
        for _ in range(rows)
    ]
    loss.append([cell + spare * draw.randint(0, 2) for cell in loss[0]])
    feedback = draw.choice([None, [draw.choices("ab", k=columns) for _ in loss]])
    reference = draw.sample(range(len(loss)), draw.randint(1, len(loss)))
    return mm.Problem(loss, feedback=feedback, reference=reference), draw.randint(1, 3)


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 500), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_the_checker_accepts_extreme_games(seeds):
    for seed in seeds:
        game, n = extreme_game(seed)
        try:
            solution = solved(game, n)
        except mm.LimitError as error:  # a comparator may dwarf the value
            solution = mm.verify(error.partial)
        for _, point in solution.prior[:2]:
            assert naive.stochastic_regret(game, n, solution.learner, point) <= solution.total.upper


@pytest.mark.parametrize("size", [F(1, 10**400), F(10**400)], ids=["tiny", "huge"])
def test_any_scale_keeps_its_digits(size):
    scaled = mm.Problem([[size * cell for cell in row] for row in TWO.loss], feedback=TWO.feedback)
    solution = solved(scaled, 2, tol=size / 10**8)
    assert solution.lower <= size / 4 <= solution.upper


@pytest.mark.parametrize(
    "row",
    [[10**12] * 2, [10**400, 0], [0, 10**12]],
    ids=["huge", "past floats", "tied on one side"],
)
@pytest.mark.parametrize("place", [0, 2], ids=["first", "last"])
def test_a_huge_row_that_is_not_needed_changes_nothing(row, place):
    rows = [[0, 3], [1, 0]]
    rows.insert(place, row)
    solution = solved(mm.Problem(rows), 5)
    assert naive.near(solution, "0.21886")
    assert solution.upper - solution.lower <= 1e-6


@pytest.mark.parametrize("price", [F(1, 10), 10**12], ids=["worth paying", "huge"])
def test_a_dominated_row_that_reveals_the_outcome(price):
    game = mm.Problem([[0, 1], [1, 0], [price, 1 + price]], feedback=[[0, 0], [0, 0], [0, 1]])
    solution = solved(game, 4)
    assert solution.upper - solution.lower <= 1e-6
    assert (solution.lower <= F(1, 2) <= solution.upper) == (price > 1)


def test_a_huge_row_that_is_sometimes_best_still_counts_as_a_comparator():
    solution = solved(mm.Problem([[0, 3], [1, 0], [-1, 10**12]]), 5)
    assert naive.near(solution, "1.0000")


@pytest.mark.parametrize("n", [1, 15])
def test_a_row_that_is_always_best_has_no_regret(n):
    assert solved(mm.Problem([[10**12, 10**12], [0, 0]]), n).exact == 0


def test_the_bounds_hold_if_floats_err_as_far_as_they_may(monkeypatch):
    respond, regrets = Counts.respond, Counts.regrets

    def too_high(counts, scores):
        loss, choices = respond(counts, scores)
        return loss * float(1 + counts.rounding() / 2), choices

    def too_low(counts, total, simplices):
        return regrets(counts, total, simplices) - 6 * counts.n * float(counts.rounding())

    monkeypatch.setattr(Counts, "respond", too_high)
    monkeypatch.setattr(Counts, "regrets", too_low)
    solved(APPLE, 3, tol=1e-2)


def test_a_failed_float_program_is_not_the_end(monkeypatch):
    monkeypatch.setattr(FloatProgram, "solve", lambda *_: None)
    total = solved(APPLE, 3, tol=1e-2).total
    assert total.lower <= F(3, 4) <= total.upper


def test_a_width_beyond_floats_is_refused_with_what_was_proved():
    with pytest.raises(mm.LimitError, match="was not reached") as caught:
        solved(APPLE, 1, tol=1e-30)
    total = mm.verify(caught.value.partial).total
    assert total.lower <= F(1, 2) <= total.upper


@pytest.mark.parametrize(
    ("n", "limits", "message"),
    [
        (901, {}, "limited to n = 900"),
        (200, {"memory_limit": 1e6}, "memory_limit"),
        (200, {"time_limit": 0.01}, "time_limit"),
    ],
)
def test_limits(n, limits, message):
    with pytest.raises(mm.LimitError, match=message):
        solved(P.prediction(), n, **limits)


def test_outcomes_that_are_all_alike_leave_nothing_to_search():
    game = mm.Problem([[1, 1], [0, 0]], reference=[0], feedback=[[0, 0], [0, 0]])
    assert naive.near(solved(game, 2), "-1.00000")


def test_comparators_that_are_all_huge_somewhere_still_give_true_bounds():
    game = mm.Problem([[0, 10**400], [10**400, 0], [0, 3], [1, 0]], reference=[0, 1])
    assert naive.near(solved(game, 2), "0.37500")
