import pickle
import random
from fractions import Fraction as F

import pytest
from hypothesis import given, settings

import minimax as mm
from minimax.online.other_regrets import induction
from tests import naive
from tests.online.other_regrets.naive import NOTIONS, Definition
from tests.test_extremes import near, tables

P, R = mm.problems, mm.regrets
SKEWED = mm.Problem([[4, 2, 5], [2, 5, 5]])


def asymmetric(seed, rows, columns, **options):
    """A random table in which no decision is always the best."""
    draw = random.Random(seed)
    while True:
        loss = [[F(draw.randint(0, 10), 2) for _ in range(columns)] for _ in range(rows)]
        game = mm.Problem(loss, **options)
        if mm.seq_value(game, 1) > 0:
            return game


def exact(game, n, regret, **options):
    return mm.verify(mm.seq_value(game, n, regret=regret, tol=0, **options))


@pytest.mark.parametrize(
    ("game", "n", "regret", "total"),
    [
        (P.experts(2), 4, R.swap(), F(20519, 20121)),
        (P.experts(2), 4, R.internal(), F(19, 24)),
        (P.experts(2), 8, R.tracking(1), F(37, 16)),
        (P.experts(2), 8, R.budget(1), F(3, 4)),
        (P.experts(2), 4, R.switching(0.5), F(29, 20)),
        (naive.BIT, 3, R.swap(), F(46, 51)),
        (SKEWED, 4, R.tracking(1), F(2364, 625)),
        (SKEWED, 4, R.budget(4), F(6, 5)),
        (SKEWED, 4, R.switching("1/2"), F(2916607, 1079316)),
    ],
)
def test_known_fractions(game, n, regret, total):
    assert exact(game, n, regret).total == total


@pytest.mark.parametrize(
    ("experts", "n", "regret", "total"),
    [
        (2, 50, "swap", 3.84971320),
        (2, 50, "internal", 3.08440335),
        (2, 40, "tracking:1", 5.73864213),
        (2, 100, "switching:1", 50.17648076),
        (3, 6, "swap", 2.04745043),
        (3, 10, "tracking:1", 3.39219232),
        (3, 33, "budget:10", 2.86635430),
    ],
)
def test_known_decimals(experts, n, regret, total):
    solution = mm.seq_value(P.experts(experts), n, regret=regret)
    assert solution.upper - solution.lower <= 1e-9
    assert float(solution.total) == pytest.approx(total, abs=1e-8)


@pytest.mark.parametrize("text", NOTIONS)
@pytest.mark.parametrize(("rows", "columns"), [(2, 3), (3, 2)])
def test_against_the_whole_tree(text, rows, columns):
    reference = None if rows == 2 or text in ("swap", "internal") else [0, 2]
    game = asymmetric(f"{text}{rows}", rows, columns, reference=reference)
    definition, n = Definition(game, text), 3
    total = definition.adaptive_value(n)
    assert exact(game, n, definition.as_user()).total == total
    for tol in (0, None, F(1, 10**25)):
        solution = mm.verify(mm.seq_value(game, n, regret=text, tol=tol))
        lower, upper = solution.total.lower, solution.total.upper
        assert lower <= total <= upper <= lower + n * (F(1, 10**9) if tol is None else tol)
        if tol is None or not tol:
            assert definition.worst_case(n, solution.learner) <= upper
            assert definition.best_reply(n, solution.adversary) >= lower


@pytest.mark.parametrize("text", NOTIONS)
@pytest.mark.parametrize("adversary", ["adaptive", "oblivious"])
def test_a_deterministic_learner(text, adversary):
    game = asymmetric(text, 3, 2)
    definition = Definition(game, text)
    solution = exact(game, 3, text, randomized=False, adversary=adversary)
    assert solution.total == definition.adaptive_value(3, randomized=False)
    assert definition.worst_case(3, solution.learner) == solution.total.exact

    def answered(history, allowed, table):
        replies = [solution.adversary(history, d).index(1) for d in game.decisions]
        return min(row[allowed.index(z)] for row, z in zip(table, replies))

    assert definition.over_tree(3, answered) == solution.total.exact


@pytest.mark.parametrize("regret", ["tracking:0", "switching:0", "budget:1000", "pseudo"])
@pytest.mark.parametrize("game", [naive.UNEVEN, naive.ABSTAIN, naive.BETTER])
def test_notions_that_are_the_usual_regret(game, regret):
    assert exact(game, 4, regret).exact == mm.seq_value(game, 4).exact


def test_more_switches_than_rounds():
    assert exact(naive.UNEVEN, 3, R.tracking(10**30)).exact == mm.seq_value(naive.UNEVEN, 1).exact


@pytest.mark.parametrize("name", ["tracking:1", "swap", "internal", "switching"])
def test_gains_shifts_scales_and_labels(name):
    loss = [[0, 2, 5], [3, 0, 1]]
    gains = [[7 * z - 3 * loss[d][z] for z in (2, 0, 1, 1)] for d in (1, 0)]
    other = mm.Problem(gains, gains=True, decisions=["b", "a"])
    first, second = ("switching:1", "switching:3") if name == "switching" else (name, name)
    assert exact(other, 3, second).exact == 3 * exact(mm.Problem(loss), 3, first).exact


@pytest.mark.parametrize("regret", ["tracking:1", "budget:1", "pseudo"])
def test_an_improper_learner_plays_point_by_point(regret):
    game = mm.SupervisedProblem([[0, 1], [1, 1], [0, 0]], loss=[[0, 2], [1, 0]])
    solution, plain = exact(game, 2, regret), exact(game.to_table(), 2, regret)
    assert solution.exact == plain.exact
    on_labellings = zip(plain.learner([(0, 1)]), game.decisions)
    chance = sum(p for p, labelling in on_labellings if labelling[1] == 0)
    assert solution.learner([(0, 1)])[1] == (chance, 1 - chance)
    assert "1 -> 0" in solution.table()[0]
    pure = exact(game, 2, regret, randomized=False)
    assert sum(pure.adversary([], (1, 0))) == 1


def test_a_budget_of_0_is_the_realizable_game():
    game = P.thresholds(3)
    assert exact(game, 3, "budget:0").exact == mm.seq_value(game, 3, realizable=True).exact


def test_a_proper_learner_has_every_notion():
    game = mm.SupervisedProblem([[0, 1], [1, 1], [0, 0]], proper=True)
    assert exact(game, 2, "swap").exact == exact(game.to_table(), 2, "swap").exact


@pytest.mark.parametrize("tol", [0, None])
def test_a_game_that_is_over_early(tol):
    game = mm.Problem([[2, 3], [3, 2]])
    assert abs(float(mm.verify(mm.seq_value(game, 5, regret="budget:1", tol=tol)))) < 1e-9
    solution = mm.verify(mm.seq_value(game, 5, regret="budget:2", tol=tol))
    assert float(solution.total) == pytest.approx(0.5)
    assert {row["round"] for row in solution.table()} == {1}
    with pytest.raises(mm.InputError, match="the game is over"):
        solution.adversary([0])
    with pytest.raises(mm.InputError, match="round 2, which is forbidden"):
        solution.learner([0, 0])


@pytest.mark.parametrize("regret", ["tracking:1", "swap", "internal", "switching", "budget"])
def test_entries_of_any_size(regret):
    @settings(max_examples=6)
    @given(tables())
    def solve_and_verify(table):
        game, notion = mm.Problem(table), regret
        if regret in ("switching", "budget"):
            notion = getattr(R, regret)(table[0][0] + table[1][1])
        rough = mm.verify(mm.seq_value(game, 2, regret=notion, tol=near(game) / 10**6))
        assert rough.lower <= exact(game, 2, notion).exact <= rough.upper

    solve_and_verify()


def test_histories_need_decisions_only_where_they_matter():
    tracking, swap = exact(naive.LOPSIDED, 3, "tracking:1"), exact(naive.LOPSIDED, 3, "swap")
    assert tracking.learner([1, 0]) == tracking.learner([(0, 1), (1, 0)])
    assert swap.learner([(0, 1)]) != swap.learner([(1, 1)])
    for strategy in (swap.learner, swap.adversary, swap.value):
        with pytest.raises(mm.InputError, match=r"Give \(decision, outcome\) pairs"):
            strategy([1])
    with pytest.raises(mm.InputError, match="the game ends after n = 3"):
        tracking.learner([0, 0, 0])


@pytest.mark.parametrize("options", [{"tol": 0}, {}, {"tol": 1e-20}, {"randomized": False}])
def test_the_regret_still_to_come(options):
    solution, history = mm.seq_value(SKEWED, 3, regret="swap", **options), ((1, 0),)
    definition = Definition(SKEWED, "swap")

    def value(history, allowed, table):
        return mm.matrix_game(table, gains=False, randomized="randomized" not in options).exact

    to_come = definition.over_tree(3, value, history) - definition.regret(history)
    found = solution.value(history)
    assert found.lower <= to_come <= found.upper
    assert found.upper - found.lower <= 3 * options.get("tol", 1e-9)
    assert solution.value(history * 3) == 0


def test_the_table_names_each_state_by_a_history():
    game = mm.Problem(naive.LOPSIDED.loss, decisions=["walk", "ride"], outcomes=["dry", "wet"])
    solution = exact(game, 3, "switching:1")
    (row,) = [
        row
        for row in solution.table()
        if row["player"] == "learner" and "after (walk, dry) x2" in row["state"]
    ]
    assert (row["walk"], row["ride"]) == solution.learner([("walk", "dry")] * 2)


def test_a_solution_holds_no_code():
    solution = exact(naive.BIT, 2, R.Regret(0, lambda state, d, z: (d ^ z, state)))
    assert pickle.loads(pickle.dumps(solution)) == solution


@pytest.mark.parametrize(
    ("game", "n", "regret"),
    [(P.experts(2), 10**6, "pseudo"), (P.experts(3), 10**4, "swap"), (P.experts(2), 10**6, "swap")],
)
def test_a_huge_game_is_refused(game, n, regret):
    with pytest.raises(mm.LimitError, match="The job needs about"):
        mm.seq_value(game, n, regret=regret)


def test_fractions_that_are_too_long_leave_an_interval(monkeypatch):
    monkeypatch.setattr(induction, "_LONGEST_BITS", 20)
    with pytest.raises(mm.LimitError, match="binary digits") as caught:
        exact(naive.BIT, 7, "swap")
    assert mm.verify(caught.value.partial).upper - caught.value.partial.lower < 1e-9


def test_the_time_limit_is_kept():
    with pytest.raises(mm.LimitError, match="time_limit"):
        mm.seq_value(P.experts(3), 6, regret="swap", time_limit=1e-6)
