import pytest

import minimax as mm
from tests import naive
from tests.online.partial_feedback.games import NAMED, TREES, constants
from tests.online.partial_feedback.trees import Tree, options_of

P = mm.problems
TABLES = {f"table {seed}": Tree(naive.random_game(seed, signals=2), 3) for seed in range(6)}


def solved(problem, n, **options):
    return mm.verify(mm.seq_value(problem, n, randomized=False, **options))


@pytest.mark.parametrize("name", TREES | TABLES)
def test_the_value_and_the_learner_are_those_of_the_tree(name):
    tree = (TREES | TABLES)[name]
    solution = solved(tree.problem, tree.n, **options_of(tree))
    assert solution.total.exact == tree.deterministic_value()
    assert tree.worst_case(solution.learner, "adaptive") == solution.total.exact


@pytest.mark.parametrize("count", [2, 3, 5])
def test_constants_under_bandit_feedback(count):
    for n in range(1, count + 3):
        assert solved(constants(count, "bandit"), n, realizable=True).total == min(n, count - 1)


def test_special_cases_and_invariances():
    game = naive.random_game(1, signals=2)
    value = solved(game, 5).exact
    assert solved(game, 5, adversary="oblivious").exact == value
    assert solved(game, 5, regret="pseudo").exact == value
    assert solved(naive.disguised(game, 0), 5).exact == 3 * value
    shown = mm.Problem(naive.UNEVEN.loss, feedback=[[0, 1, 2]] * 3)
    for regret in (None, "budget:4"):
        assert solved(shown, 6, regret=regret).exact == solved(naive.UNEVEN, 6, regret=regret).exact


def test_the_adversary_has_signals_and_no_outcomes():
    solution = solved(constants(3, "bandit"), 2, realizable=True)
    with pytest.raises(mm.InputError, match="chooses only the signals"):
        solution.adversary([], (0,))
    first, *_ = (row for row in solution.table() if row["player"] == "signal")
    assert [name for name in first if "wrong" in name or "right" in name] == [
        f"((0, {guess}), wrong)" for guess in range(3)
    ]


def test_a_history_that_cannot_occur():
    history = [(("red", "ripe"), label) for label in NAMED.labels]
    with pytest.raises(mm.InputError, match="cannot occur"):
        solved(NAMED, 3, realizable=True).learner(history)


def test_a_limit_leaves_the_steady_bounds():
    for limit in ({"memory_limit": 1e6}, {"time_limit": 1e-3}):
        with pytest.raises(mm.LimitError, match=next(iter(limit))) as caught:
            mm.seq_value(P.bandit(3), 200, randomized=False, **limit)
        partial = mm.verify(caught.value.partial)
        assert (partial.lower, partial.upper) == (0, 1)
        assert mm.seq_value(P.bandit(3), 200, randomized=False, tol=1, **limit).upper == 1
        assert sum(partial.adversary([], 0)) == max(partial.learner([])) == 1
