import functools
import itertools
import math
import pickle
import random
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget, Limits
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.evaluation.worst_regret import solve, stochastic
from minimax.solution import solution_of
from tests import naive as usual
from tests.evaluation.worst_regret import naive
from tests.evaluation.worst_regret.naive import plain, random_machine
from tests.naive import BIT

P, L = mm.problems, mm.learners
BANDIT = P.bandit(2)
TABLE = [[0, 3, 1], [2, 0, "1/2"]]
GAMES = {
    "outcomes": mm.Problem(TABLE),
    "signals": mm.Problem(TABLE, feedback=[["a", "b", "a"], ["a", "a", "b"]]),
}
NOTIONS = ["tracking:1", "budget:1", "switching:1/2", "swap", "internal", "pseudo"]


@pytest.fixture
def floats(monkeypatch):
    """Small jobs are rounded too."""
    monkeypatch.setattr(solve, "FEW_NODES", 0)
    monkeypatch.setattr(stochastic, "FEW_NODES", 0)


@pytest.mark.parametrize("adversary", ["adaptive", "oblivious"])
@pytest.mark.parametrize("notion", ["", *NOTIONS])
@pytest.mark.parametrize("name", GAMES)
def test_every_regret_against_its_definition(name, notion, adversary, floats):
    game, learner = GAMES[name], random_machine(len(notion), 2)
    expected = naive.worst_regret(game, 3, learner, notion, adversary)
    asked = {"adversary": adversary, "regret": notion or None}
    worst = mm.verify(mm.worst_regret(game, learner, 3, tol=0, **asked))
    assert worst.total == expected == mm.worst_regret(game, plain(learner), 3, tol=0, **asked).total
    rounded = mm.verify(mm.worst_regret(game, learner, 3, tol=1e-9, **asked))
    assert rounded.lower < worst.exact < rounded.upper

    def moves(rounds):
        return [worst.adversary(rounds).index(1)]

    attained = [
        naive.against(game, 3, worst.learner, notion, moves, f)
        for f in naive.comparators(game, notion)
    ]
    assert max(attained) == expected and worst.table()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("signals", [None, 2])
def test_a_machine_scores_as_its_function_does(seed, signals, floats):
    game = usual.random_game(seed, signals=signals) if signals else usual.random_game(seed)
    learner = random_machine(seed, len(game.decisions))
    for adversary in ("adaptive", "oblivious"):
        one, other = (
            mm.worst_regret(game, f, 3, adversary=adversary) for f in (learner, plain(learner))
        )
        assert (mm.verify(one).exact, one.witness) == (other.exact, other.witness)
    for tol in (1e-5, 1e-20):
        worst = mm.verify(mm.worst_regret(game, learner, 3, adversary="stochastic", tol=tol))
        attained = usual.stochastic_regret(game, 3, learner, worst.witness)
        assert worst._proof.rounded == (tol == 1e-5)
        assert worst.total.lower <= attained <= worst.total.upper
        assert usual.overlap(
            worst, mm.worst_regret(game, plain(learner), 3, adversary="stochastic")
        )


def test_a_users_regret_is_scored_and_saved_as_a_table(tmp_path):
    def step(state, guess, bit):  # the mistakes, and 1/2 for each change
        return (guess != bit) + F(state not in (None, guess), 2), guess

    learner, mine = random_machine(1, 2), mm.regrets.Regret(None, step)
    for adversary in ("adaptive", "oblivious"):
        worst = mm.worst_regret(BIT, learner, 4, regret=mine, adversary=adversary, tol=0)
        worst.save(tmp_path / "proof.json")
        assert mm.verify(tmp_path / "proof.json") == pickle.loads(pickle.dumps(worst))
    alternate = L.stateful(0, lambda last, _: 1 - last, lambda last: [last, 1 - last])
    assert mm.worst_regret(BIT, alternate, 4, regret=mine).total == F(11, 2)


def test_what_is_forbidden_after_a_decision_needs_an_adaptive_adversary():
    def step(last, guess, bit):
        return None if bit == last else (int(guess != bit), guess)

    rule, coin = mm.regrets.Regret(None, step), lambda history: ["1/2", "1/2"]
    assert mm.verify(mm.worst_regret(BIT, coin, 3, regret=rule)).total == F(3, 2)
    with pytest.raises(mm.InputError, match="Use an adaptive adversary"):
        mm.worst_regret(BIT, coin, 3, regret=rule, adversary="oblivious")


def test_a_learner_is_not_asked_about_forbidden_histories():
    game = P.experts(3)

    def halving(history):
        alive = [all(losses[f] == 0 for losses in history) for f in range(3)]
        return [F(a, sum(alive)) for a in alive]

    for learner in (halving, L.ignores_order(halving)):
        worst = mm.verify(mm.worst_regret(game, learner, 3, regret="budget:0"))
        assert worst.total == F(5, 6)


def test_a_game_that_ends_early_or_never_starts():
    game, first = mm.Problem([[1, 2], [2, 1]]), lambda history: [1, 0]
    worst = mm.verify(mm.worst_regret(game, first, 9, regret="budget:2"))
    assert (worst.total.exact, worst.witness) == (2, (1, 1))
    with pytest.raises(mm.InputError, match="ends the game"):
        worst.adversary([1, 1])
    nothing = mm.verify(mm.worst_regret(game, first, 2, regret="budget:0"))
    assert (nothing.exact, nothing.witness) == (0, ())


@pytest.mark.parametrize("regret", [None, "tracking:1", "budget:1"])
def test_an_improper_learner_scores_as_its_mixture(regret):
    game = P.thresholds(2)
    table = game.to_table()
    one, other = (mm.worst_regret(g, L.erm(g), 3, regret=regret, tol=0) for g in (game, table))
    assert mm.verify(one).exact == other.exact


def test_all_labellings_need_not_be_listed():
    game = P.all_functions(22)
    coins = L.stateful(None, lambda state, example: None, lambda state: [["1/2", "1/2"]] * 22)
    assert mm.verify(mm.worst_regret(game, coins, 1)).exact == F(1, 2)


@pytest.mark.parametrize("notion", ["tracking:1", "swap", "switching:1"])
def test_the_optimal_learner_scores_the_value(notion):
    best = mm.seq_value(GAMES["outcomes"], 3, regret=notion, tol=0)
    assert mm.worst_regret(best.problem, best.learner, 3, regret=notion, tol=0).exact == best.exact


@pytest.mark.parametrize("adversary", ["adaptive", "oblivious"])
def test_a_learner_may_see_its_decisions(adversary):
    game, learner = GAMES["outcomes"], random_machine(5, 2)
    with_pairs = mm.Problem(TABLE, feedback=[game.outcomes] * 2)
    asked = {"regret": "switching:1", "adversary": adversary, "tol": 0}
    worst = mm.verify(mm.worst_regret(game, L.sees_decisions(learner), 3, **asked))
    assert worst.total == naive.worst_regret(with_pairs, 3, learner, "switching:1", adversary)
    assert worst == mm.worst_regret(game, worst.learner, 3, **asked)
    assert {row["round"] for row in worst.table() if row["player"] == "learner"} == {1, 2, 3}


def test_decisions_are_not_seen_where_there_are_none():
    learner = L.sees_decisions(lambda history: [1, 0])
    for score in (
        lambda: mm.worst_regret(BANDIT, learner, 2),
        lambda: mm.worst_regret(P.thresholds(2), learner, 2),
        lambda: mm.worst_regret(P.brier(2), learner, 2),
        lambda: mm.worst_risk(BIT, learner, 2),
        lambda: L.sees_decisions(L.hedge(BIT, 1)),
    ):
        with pytest.raises(mm.InputError, match="decisions"):
            score()


def test_pseudo_regret_lies_between_the_optimum_and_the_regret():
    best = mm.seq_value(BANDIT, 4, regret="pseudo")
    for learner in (L.exp3(BANDIT, 0.5), L.tsallis_inf(BANDIT)):
        pseudo = mm.verify(mm.worst_regret(BANDIT, learner, 4, regret="pseudo"))
        assert best < pseudo < mm.worst_regret(BANDIT, learner, 4)


@pytest.mark.parametrize("scale", [F(10) ** 400, F(10) ** -400, 10**18], ids=["huge", "tiny", "18"])
@pytest.mark.parametrize("regret", [None, "swap", "pseudo"])
@pytest.mark.parametrize("name", GAMES)
def test_scaling_the_losses_scales_the_score(name, regret, scale, floats):
    game, learner = GAMES[name], random_machine(3, 2)
    scaled = mm.Problem([[scale * x for x in row] for row in game.loss], feedback=game.feedback)
    expected = scale * mm.worst_regret(game, learner, 3, regret=regret, tol=0).exact
    worst = mm.verify(mm.worst_regret(scaled, learner, 3, regret=regret, tol=scale / 10**9))
    assert worst.lower <= expected <= worst.upper
    # Entries that are far apart leave floats no room.
    wild = mm.Problem([[0, scale, 1], [2, 0, 0]], feedback=game.feedback)
    mm.verify(mm.worst_regret(wild, learner, 3, regret=regret, tol=1e-9))


def test_long_horizons():
    game, n = P.experts(2), 200
    hedge = L.hedge(game, math.sqrt(8 * math.log(2) / n))
    rounded, exact = mm.worst_regret(game, hedge, n, tol=1e-9), mm.worst_regret(game, hedge, n)
    assert rounded.lower < exact.exact < rounded.upper < math.sqrt(math.log(2) / (2 * n))
    assert exact.learner.ignores_order
    assert not mm.worst_regret(BIT, random_machine(0, 2, states=50), 4).learner.ignores_order


def test_the_wrong_adversary_is_refused():
    with pytest.raises(mm.InputError, match="needs an adaptive or oblivious adversary"):
        mm.worst_regret(BIT, L.erm(BIT), 2, regret="swap", adversary="stochastic")
    same = mm.worst_regret(BIT, L.erm(BIT), 2, regret="pseudo", adversary="stochastic")
    assert same == mm.worst_regret(BIT, L.erm(BIT), 2, adversary="stochastic")


def test_a_reacting_adversary_needs_the_decisions():
    worst = mm.worst_regret(BIT, lambda history: [1, 0], 3, regret="swap")
    with pytest.raises(mm.InputError, match="reacts to decisions"):
        worst.adversary([0])
    with pytest.raises(mm.InputError, match="cannot occur"):
        worst.adversary([(1, 0)])


@pytest.mark.parametrize("adversary", ["adaptive", "oblivious", "stochastic"])
def test_the_limits_hold(adversary):
    learner = L.thompson_sampling(BANDIT)
    with pytest.raises(mm.LimitError, match="time_limit"):
        mm.worst_regret(BANDIT, learner, 9, adversary=adversary, time_limit=1e-9)
    with pytest.raises(mm.LimitError, match="memory_limit"):
        mm.worst_regret(BANDIT, learner, 500, adversary=adversary)


def realizable_regret(game, learner, n):
    """The largest expected loss above the target's, over every target and sequence of points."""

    def loss(history, x, y):
        play, column = learner(history), game.labels.index(y)
        if game.proper:
            guesses = [game.labels.index(f[x]) for f in game.hypotheses]
            return sum(p * game.loss[guess][column] for p, guess in zip(play, guesses))
        return sum(p * row[column] for p, row in zip(play[x], game.loss))

    def regret(examples):
        own = sum(loss(examples[:t], x, y) for t, (x, y) in enumerate(examples))
        return own - sum(game.loss[y][y] for _, y in examples)

    sequences = itertools.product(game.points, repeat=n)
    pairs = itertools.product(sequences, game.hypotheses)
    return max(regret(tuple((x, f[x]) for x in points)) for points, f in pairs)


@pytest.mark.parametrize("proper", [False, True], ids=["improper", "proper"])
@pytest.mark.parametrize("seed", range(4))
def test_realizable_regret_against_its_definition(seed, proper):
    draw = random.Random(seed)
    rows = [[draw.randrange(3) for _ in range(3)] for _ in range(4)]
    loss = [[y + (guess != y) * draw.randint(0, 4) for y in range(3)] for guess in range(3)]
    game = mm.SupervisedProblem(rows, proper=proper, loss=loss)
    machines = [random_machine(seed + x, 4 if proper else 3) for x in game.points]

    def learner(history):
        assert any(all(f[x] == y for x, y in history) for f in rows)
        return machines[0](history) if proper else [own(history) for own in machines]

    for adversary in ("adaptive", "oblivious"):
        worst = mm.verify(mm.worst_regret(game, learner, 3, adversary=adversary, realizable=True))
        assert worst.total.exact == realizable_regret(game, learner, 3)


@pytest.mark.parametrize("randomized", [True, False], ids=["randomized", "deterministic"])
def test_the_optimal_learner_has_the_optimal_mistake_bound(randomized):
    best = mm.seq_value(P.thresholds(4), 3, realizable=True, randomized=randomized)
    worst = mm.worst_regret(best.problem, best.learner, 3, realizable=True)
    assert worst.exact == best.exact


def test_all_labellings_force_a_mistake_at_each_point():
    assert mm.verify(mm.worst_regret("all_functions:3", "halving", 5, realizable=True)).total == 3


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        pytest.param(BIT, {}, "needs a SupervisedProblem", id="a table"),
        pytest.param("thresholds:2", {"adversary": "stochastic"}, "worst_risk", id="stochastic"),
        pytest.param("thresholds:2", {"regret": "tracking:1"}, "usual regret", id="tracking"),
    ],
)
def test_realizable_data_do_not_go_with_everything(game, options, message):
    with pytest.raises(mm.InputError, match=message):
        mm.worst_regret(game, "erm", 2, realizable=True, **options)


def regret_under_feedback(game, learner, n, realizable, moves, seen=(), examples=()):
    """The whole tree of an improper learner's game, where the adversary picks among `moves`."""
    errors = [sum(f[x] != y for x, y in examples) for f in game.hypotheses]
    if realizable and min(errors):
        return -math.inf
    if len(examples) == n:
        return -min(errors)

    def value(x, y):
        total = 0
        for guess, p in zip(game.labels, learner(seen)[x]):
            bandit, apple = "right" if guess == y else "wrong", y if guess else None
            event = (x, guess), bandit if game.feedback == "bandit" else apple
            past = (*seen, event), (*examples, (x, y))
            if p:
                later = regret_under_feedback(game, learner, n, realizable, moves, *past)
                total += p * ((guess != y) + later)
        return total

    return max(value(x, y) for x, y in moves(len(examples)))


@pytest.mark.parametrize("realizable", [False, True], ids=["agnostic", "realizable"])
@pytest.mark.parametrize(("feedback", "labels"), [("bandit", 3), ("apple", 2)])
def test_a_class_with_feedback_against_the_whole_tree(feedback, labels, realizable, floats):
    game = mm.SupervisedProblem([[0, 1], [1, 1], [labels - 1, 0]], feedback=feedback)
    machines = [random_machine(x, labels) for x in game.points]

    def learner(history):
        return [own(history) for own in machines]

    n, tree = 5 - labels, functools.partial(regret_under_feedback, game, functools.cache(learner))
    sequences = itertools.product(game.outcomes, repeat=n)
    expected = {
        "adaptive": tree(n, realizable, lambda t: game.outcomes),
        "oblivious": max(tree(n, realizable, lambda t, zs=zs: [zs[t]]) for zs in sequences),
    }
    for (adversary, total), tol in itertools.product(expected.items(), (0, 1e-9)):
        asked = {"adversary": adversary, "realizable": realizable, "tol": tol}
        worst = mm.verify(mm.worst_regret(game, learner, n, **asked))
        assert worst.total.lower <= total <= worst.total.upper
        x, y = game.outcomes[worst.adversary([]).index(1)]
        assert sum(worst.adversary([((x, labels - 1), (x, y))])) == 1


def test_a_proper_class_with_feedback_scores_as_its_table():
    game = mm.SupervisedProblem([[0, 0], [0, 1], [1, 1]], feedback="apple", proper=True)
    one, other = (mm.worst_regret(g, random_machine(2, 3), 3) for g in (game, game.to_table()))
    assert mm.verify(one).exact == other.exact and one.table()


@pytest.mark.parametrize("options", [{"regret": "pseudo"}, {"adversary": "stochastic"}], ids=repr)
def test_a_class_with_feedback_has_only_the_usual_regret(options):
    game = mm.SupervisedProblem([[0], [1]], feedback="bandit")
    with pytest.raises(mm.InputError, match="to_table"):
        mm.worst_regret(game, "halving", 2, **options)


def test_the_allowance_for_rounding_grows_with_the_rounds():
    tenth = L.stateful(0, lambda state, bit: 0, lambda state: ["1/10", "9/10"])
    game = mm.Problem([[0], [1]])  # in floats, adding 0.9 up 600 times loses dozens of roundings
    worst = mm.verify(mm.worst_regret(game, tenth, 600, tol=1e-9))
    assert worst.lower < F(9, 10) < worst.upper


@pytest.mark.parametrize("adversary", ["adaptive", "oblivious"])
def test_an_interval_in_floats_comes_before_a_slow_exact_value(adversary, floats):
    question = WorstRegretQuestion.ask(BANDIT, 4, adversary).of(L.exp3(BANDIT, 1))
    first, exact = solve.solve(question, F(0), Budget())
    assert 0 < first.lower < exact.lower == exact.upper < first.upper < 1
    mm.verify(solution_of(question, first, Limits()))
