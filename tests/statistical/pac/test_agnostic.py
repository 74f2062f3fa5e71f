"""The agnostic PAC value, against its definition and known answers."""

import itertools
import math
import random
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.numerics.linear.highs import FloatProgram
from minimax.statistical.pac import failure
from tests import naive

P = mm.problems
TABLE = mm.Problem([[0, 3, 1], [2, 0, 2], [1, 1, 0]])


def agnostic(game, n, epsilon, **options):
    return mm.verify(mm.pac_value(game, n, epsilon, realizable=False, **options))


def rows_of(game):
    """Each output's losses, by what the learner calls it, and the comparators' losses."""
    if isinstance(game, mm.Problem):
        rows = dict(zip(game.decisions, game.loss))
        return rows, [rows[f] for f in game.reference]
    outputs = game.hypotheses if game.proper else game.decisions
    rows = {f: [game.loss[f[x]][y] for x, y in game.outcomes] for f in outputs}
    return rows, [rows[f] for f in game.hypotheses]


def failing(game, p, epsilon):
    rows, comparators = rows_of(game)
    least = min(naive.dot(p, row) for row in comparators)
    return {output for output, row in rows.items() if naive.dot(p, row) - least > epsilon}


def play_after(solution, zs):
    game = solution.problem
    play = solution.learner([game.outcomes[z] for z in zs])
    return list(zip(play, game.decisions)) if isinstance(game, mm.Problem) else play


def random_table(seed):
    draw = random.Random(seed)
    cells = [[F(draw.randint(-4, 4), 4) for _ in range(3)] for _ in range(4)]
    return mm.Problem(cells, gains=seed % 2 == 0, reference=range(2 + seed % 3))


@pytest.mark.parametrize(("n", "epsilon"), [(0, F(1, 4)), (1, 0), (2, F(1, 4)), (3, F(1, 8))])
@pytest.mark.parametrize(
    "game",
    [
        *map(random_table, range(4)),
        mm.SupervisedProblem([[0, 0], [0, 1], [1, 1]], loss=[[0, 1], ["1/2", 0]], proper=True),
        mm.SupervisedProblem([[0, 1], [1, 0]], loss=[[0, 1], ["1/2", 0]]),
    ],
)
def test_both_strategies_against_the_definition(game, n, epsilon):
    solution, k = agnostic(game, n, epsilon), len(game.outcomes)
    plays = {zs: play_after(solution, zs) for zs in itertools.product(range(k), repeat=n)}

    atoms = [(w, p, failing(game, p, epsilon)) for w, p in solution.prior]
    bayes = 0
    for zs in plays:
        joint = [(w * naive.likelihood(p, zs), bad) for w, p, bad in atoms]
        bayes += min(sum(w for w, bad in joint if f in bad) for f in rows_of(game)[0])
    assert bayes == solution.lower

    for p in naive.grid(k, 16 // k):
        bad = failing(game, p, epsilon)
        chances = (naive.likelihood(p, zs) * w for zs in plays for w, f in plays[zs] if f in bad)
        assert sum(chances) <= solution.upper


@pytest.mark.parametrize("n", [0, 1, 4, 7, 200])
def test_a_coin_is_a_majority_vote_at_the_edge(n):
    """The worst bias is just past epsilon / 2, so the supremum is a limit."""
    p = F(11, 20)
    chances = [math.comb(n, h) * p**h * (1 - p) ** (n - h) for h in range(n + 1)]
    error = sum(map(min, chances, reversed(chances))) / 2
    solution = agnostic(P.prediction(), n, "1/10")
    assert solution.lower <= error <= solution.upper
    assert n == 0 or solution.lower < error


def test_three_classes():
    assert naive.near(agnostic(P.prediction(3), 10, "1/10", tol=1e-10), "0.502205184")


@pytest.mark.slow
def test_proper_thresholds():
    game = mm.SupervisedProblem(P.thresholds(3).hypotheses, proper=True)
    assert naive.near(agnostic(game, 5, "1/10", tol=1e-7), "0.604786")


def test_an_excess_of_exactly_epsilon_is_no_failure():
    assert agnostic(P.prediction(), 0, 1).exact == 0
    assert agnostic(P.prediction(), 0, 1 - F(1, 10**400)).lower == F(1, 2)


def test_a_decision_outside_the_reference_class_may_be_safe():
    hedged = mm.Problem([[0, 2], [2, 0], [1, 1]], reference=[0, 1])
    assert agnostic(hedged, 1, 1, tol=0).exact == 0


@pytest.mark.parametrize("seed", range(2))
def test_a_disguise_changes_nothing(seed):
    rows = [[row[z] + 7 * z for z in (2, 0, 1, 0)] for row in TABLE.loss]
    random.Random(seed).shuffle(rows)
    disguised = mm.Problem([*rows, rows[0]])
    assert naive.overlap(agnostic(TABLE, 3, "1/3"), agnostic(disguised, 3, "1/3"))


@pytest.mark.parametrize("proper", [True, False])
def test_a_class_and_its_table(proper):
    game = mm.SupervisedProblem([[0, 0], [0, 1], [1, 1]], proper=proper)
    assert naive.overlap(agnostic(game, 1, "1/4"), agnostic(game.to_table(), 1, "1/4"))


@pytest.mark.parametrize("scale", [F(10) ** 400, F(10) ** -400], ids=["huge", "tiny"])
def test_extreme_entries(scale):
    scaled = mm.Problem([[scale * cell for cell in row] for row in TABLE.loss])
    assert naive.overlap(agnostic(scaled, 2, scale / 3), agnostic(TABLE, 2, "1/3"))
    lopsided = agnostic(mm.Problem([[0, scale], [1, 0]]), 2, min(scale, 1) / 2)
    assert lopsided.upper - lopsided.lower <= 1e-6


def test_a_search_that_prunes_hard_reaches_the_same_value(monkeypatch):
    game = naive.random_game(1, 5, 4)
    thorough = agnostic(game, 1, "1/2")
    monkeypatch.setattr(failure, "_SEARCH_WORK", 0)
    monkeypatch.setattr(failure, "_AT_ONCE", 100)
    assert naive.overlap(thorough, agnostic(game, 1, "1/2"))


def test_a_wide_tolerance_leaves_most_of_the_simplex_uncut():
    draw = random.Random(2)
    game = mm.Problem([[draw.randint(0, 9) for _ in range(7)] for _ in range(7)])
    solution = agnostic(game, 1, 1, tol=0.3)
    assert len(solution._proof.pieces) < 20_000


def test_an_interval_is_proved_before_the_first_master(monkeypatch):
    def too_slow(*_):
        raise mm.LimitError("The time ran out.")

    monkeypatch.setattr(FloatProgram, "solve", too_slow)
    with pytest.raises(mm.LimitError) as caught:
        agnostic(TABLE, 2, "1/3")
    assert 0 < mm.verify(caught.value.partial).lower < caught.value.partial.upper < 1


def test_only_the_agnostic_value_names_its_option():
    game = P.thresholds(1)
    assert dict(mm.pac_value(game, 1, "1/4", realizable=True).options) == {"epsilon": F(1, 4)}
    assert agnostic(game, 1, "1/4").options["realizable"] is False


def test_a_sweep_keeps_the_two_values_apart(tmp_path):
    asked = {"kind": "pac", "epsilon": "1/4", "output": tmp_path / "rows.csv"}
    (first,) = mm.sweep(["thresholds:1"], [1], **asked)
    (second,) = mm.sweep(["thresholds:1"], [1], realizable=False, **asked)
    assert (first["value"], round(second["value"], 6)) == (0, 0.375)


@pytest.mark.parametrize(
    ("game", "realizable", "message"),
    [(TABLE, True, "realizable=False"), (P.log_loss(), False, "convex"), (TABLE, 2, "realizable")],
)
def test_bad_arguments(game, realizable, message):
    with pytest.raises(mm.InputError, match=message):
        mm.pac_value(game, 1, "1/4", realizable=realizable)


@pytest.mark.parametrize(
    ("n", "limit"), [(10**5, {}), (1, {"time_limit": 1e-4}), (1, {"memory_limit": 10**5})]
)
def test_limits(n, limit):
    with pytest.raises(mm.LimitError):
        mm.pac_value(naive.random_game(0, 12, 9), n, "1/7", realizable=False, **limit)


def test_a_default_call_whose_proofs_are_far_too_long_gives_up_early(monkeypatch):
    monkeypatch.setattr(failure, "_CELL_WORK", 2e-3)
    draw = random.Random(2)
    game = mm.Problem([[draw.randint(0, 9) for _ in range(8)] for _ in range(8)])
    with pytest.raises(mm.LimitError, match="has stalled") as caught:
        agnostic(game, 1, 1)
    assert mm.verify(caught.value.partial).upper < 1
