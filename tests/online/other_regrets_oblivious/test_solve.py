from fractions import Fraction as F

import pytest
from hypothesis import given, settings

import minimax as mm
from tests import naive
from tests.online.other_regrets.naive import Definition
from tests.online.other_regrets.test_solve import asymmetric
from tests.test_extremes import tables

P, R = mm.problems, mm.regrets


def oblivious(game, n, regret):
    return mm.verify(mm.seq_value(game, n, regret=regret, adversary="oblivious", tol=0))


@pytest.mark.parametrize(
    ("game", "n", "regret", "total"),
    [
        (naive.BIT, 3, "swap", F(29, 34)),
        (P.experts(2), 2, "switching:1/2", F(3, 4)),
        (P.experts(2), 5, "switching:1", F("1.578125")),
    ],
)
def test_known_values(game, n, regret, total):
    assert oblivious(game, n, regret).total == total


@pytest.mark.parametrize("text", ["swap", "internal", "switching:1/2", "tracking:1"])
@pytest.mark.parametrize(("rows", "columns", "n"), [(2, 2, 3), (3, 3, 2)])
def test_against_every_rule_and_sequence(text, rows, columns, n):
    game = asymmetric(4, rows, columns)
    definition = Definition(game, text)
    total = definition.oblivious_value(n)
    assert total > 0
    assert oblivious(game, n, text).total == oblivious(game, n, definition.as_user()).total == total


def test_the_strategies_attain_the_value():
    definition, solution = Definition(naive.BIT, "swap"), oblivious(naive.BIT, 3, "swap")
    assert definition.best_reply(3, solution.adversary) == F(29, 34)
    assert solution.adversary([0, 1]) == solution.adversary([(1, 0), (0, 1)])

    def against(sequence):
        def combine(history, allowed, table):
            column = [row[sequence[len(history)]] for row in table]
            return naive.dot(solution.learner(history), column)

        return definition.over_tree(3, combine)

    assert max(against([k >> t & 1 for t in range(3)]) for k in range(8)) == F(29, 34)
    rows = {(row["player"], row["state"]): (row["0"], row["1"]) for row in solution.table()}
    assert rows["learner", "after (1, 0)"] == solution.learner([(1, 0)])
    assert rows["adversary", "after 1"] == solution.adversary([1])
    with pytest.raises(mm.InputError, match="no value of its own"):
        solution.value([])


def test_a_users_regret_may_forbid_outcomes_and_end_the_game():
    def step(state, d, z):
        ones, last = state
        if ones == 1:
            return None
        return (d != z) + (last not in (None, d)), (z, d)

    solution = oblivious(naive.BIT, 2, R.Regret((0, None), step))
    # Never switching loses 1 on "0, 1", and so does every other pair of guesses.
    assert solution.total == 1
    assert len(solution.table()) > 1
    longer = oblivious(naive.BIT, 3, R.Regret((0, None), step))
    with pytest.raises(mm.InputError, match="where it is forbidden"):
        longer.adversary([1, 0])


def test_it_cannot_know_what_past_decisions_forbid():
    regret = R.Regret(0, lambda last, d, z: None if last and z else (d ^ z, d))
    assert mm.seq_value(naive.BIT, 2, regret=regret, tol=0).total == F(3, 4)
    with pytest.raises(mm.InputError, match="according to past decisions"):
        oblivious(naive.BIT, 2, regret)


@settings(max_examples=6)
@given(tables())
def test_entries_of_any_size(table):
    game = mm.Problem(table)
    assert oblivious(game, 2, "swap") <= mm.seq_value(game, 2, regret="swap", tol=0)


def test_a_long_game_is_refused():
    with pytest.raises(mm.LimitError, match="or an adaptive adversary"):
        oblivious(P.experts(3), 50, "swap")
