"""Classes with feedback, and budgets, against whole game trees."""

from fractions import Fraction as F

import pytest

import minimax as mm
from tests.online.partial_feedback.games import NAMED, TREES, constants
from tests.online.partial_feedback.trees import options_of

P = mm.problems
BOTH = pytest.mark.parametrize("adversary", ["oblivious", "adaptive"])


@BOTH
@pytest.mark.parametrize("name", TREES)
def test_the_value_and_the_strategies_are_those_of_the_tree(name, adversary):
    tree = TREES[name]
    options = options_of(tree) | {"adversary": adversary}
    solution = mm.verify(mm.seq_value(tree.problem, tree.n, **options))
    total = solution.total.exact
    assert float(total) == pytest.approx(tree.value(adversary), abs=1e-7)
    assert tree.worst_case(solution.learner, adversary) == total
    assert tree.best_reply(solution.adversary) == total
    rough = mm.verify(mm.seq_value(tree.problem, tree.n, tol=1e-9, **options))
    assert rough.lower <= solution.exact <= rough.upper


@BOTH
@pytest.mark.parametrize("randomized", [True, False], ids=["randomised", "deterministic"])
def test_the_optimal_learner_can_be_scored(randomized, adversary):
    options = {"adversary": adversary, "realizable": True}
    best = mm.seq_value(NAMED, 3, randomized=randomized, **options)
    assert mm.worst_regret(NAMED, best.learner, 3, **options).exact == best.exact


@pytest.mark.parametrize("n", range(1, 8))
def test_two_constants_under_apple_tasting(n):
    solution = mm.seq_value(constants(2, "apple"), n, adversary="oblivious", realizable=True)
    assert mm.verify(solution).total.exact == F(n, n + 1)


@BOTH
@pytest.mark.parametrize("regret", [None, "pseudo", "budget:1"])
@pytest.mark.parametrize("proper", [False, True], ids=["improper", "proper"])
def test_a_class_is_the_same_game_as_its_table(proper, regret, adversary):
    problem = P.thresholds(2, proper).with_feedback("apple")
    options = {"adversary": adversary, "regret": regret, "tol": 0}
    solution = mm.verify(mm.seq_value(problem, 2, **options))
    assert solution.exact == mm.seq_value(problem.to_table(), 2, **options).exact


@BOTH
def test_special_cases_and_invariances(adversary):
    def value(problem, **options):
        return mm.seq_value(problem, 3, adversary=adversary, **options).exact

    thresholds = P.thresholds(2)
    # With two labels, whether a prediction was right tells the label.
    assert value(thresholds.with_feedback("bandit")) == value(thresholds)
    assert value(constants(2, "apple")) == value(P.apple_tasting())
    assert value(NAMED, realizable=True) == value(NAMED, regret="budget:0")
    assert value(P.bandit(2), regret="budget:3") == value(P.bandit(2))
    repeated = mm.SupervisedProblem([[0, 0, 0], [1, 1, 1], [1, 0, 1], [0, 0, 0]], feedback="apple")
    assert value(repeated, realizable=True) == value(NAMED, realizable=True)


def test_the_closed_form_of_all_labellings_is_for_full_information():
    problem = P.all_functions(1)
    assert mm.seq_value(problem, 2, realizable=True).total == F(1, 2)
    assert mm.seq_value(problem.with_feedback("apple"), 2, realizable=True).total == F(2, 3)


def test_histories_that_cannot_occur():
    solution = mm.seq_value(NAMED, 3, realizable=True)
    tasted = ("green", "ripe"), "ripe"
    assert solution.learner([tasted])[0] == (0, 1)  # then the red one is ripe too
    with pytest.raises(mm.InputError, match="cannot occur"):
        solution.learner([tasted, (("red", "ripe"), "rotten")])
    with pytest.raises(mm.InputError, match="in round 2, which is forbidden"):
        solution.adversary([(("red", "ripe"), ("red", label)) for label in NAMED.labels])
    with pytest.raises(mm.InputError, match="at different points"):
        solution.adversary([(("red", "ripe"), ("green", "ripe"))])
    ended = mm.seq_value(mm.Problem([[1, 2], [2, 1]], feedback=[[0, 0]] * 2), 3, regret="budget:1")
    with pytest.raises(mm.InputError, match="the game is over"):
        ended.adversary([(0, 0)])


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(lambda game: mm.seq_value(game, 2, adversary="stochastic"), id="stochastic"),
        pytest.param(lambda game: mm.iid_value(game, 2), id="iid_value"),
        pytest.param(lambda game: mm.pac_value(game, 2, "1/4"), id="pac_value"),
    ],
)
def test_no_other_value_ignores_the_feedback(call):
    with pytest.raises(mm.InputError, match="The class has apple feedback"):
        call(NAMED)


def test_other_regrets_need_full_information():
    with pytest.raises(mm.InputError, match="must be pseudo or a budget"):
        mm.seq_value(NAMED, 2, regret="tracking:1")
    with pytest.raises(mm.InputError, match="with full information"):
        mm.geometric_value(NAMED, "1/2")


@pytest.mark.parametrize("options", [{}, {"realizable": True}, {"regret": "budget:1"}], ids=str)
def test_a_long_game_is_refused_for_its_size(options):
    with pytest.raises(mm.LimitError, match=r"needs about .* Use a smaller n, or raise") as caught:
        mm.seq_value(NAMED, 60, **options)
    assert caught.value.partial is None


def test_a_budget_that_is_soon_used_up_allows_any_horizon():
    game = mm.Problem([[1, 2], [2, 1]], feedback=[[0, 0], [0, 1]])
    long, short = (mm.verify(mm.seq_value(game, n, regret="budget:2")) for n in (1000, 3))
    assert long.total.exact == short.total.exact
