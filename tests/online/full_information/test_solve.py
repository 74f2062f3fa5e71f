import itertools
import math
import random
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minimax as mm
from tests import naive
from tests.naive import ABSTAIN, BETTER, BIT, CYCLIC, LOPSIDED, UNEVEN
from tests.references import experts_recursion, fraction_game, histogram_recursion

experts = mm.problems.experts

KNOWN = {
    "3 experts": (experts(3), "2/3 5/6 1 9/8 5/4 65/48 - - - 441/256"),
    "4 experts": (experts(4), "3/4 1 23/20 4/3 29/20 8/5 - - - 21923/10800"),
    "5 experts": (experts(5), "4/5 11/10 5/4 103/70 193/120 - - - - 667189/297675"),
    "6 experts": (experts(6), "- - - - - 989/525"),
    "lopsided": (LOPSIDED, "3/4 9/8 81/64 81/64 405/256"),
    "abstain": (ABSTAIN, "2/5 2/5 14/25 14/25 414/625"),
    "cyclic": (CYCLIC, "- 2"),
    "uneven": (UNEVEN, "62/37 3332/1369 149496/50653"),
    "better than F": (BETTER, "-1 -2 -3"),
}


def reference(game, n):
    return histogram_recursion(game.loss, n, fraction_game, game.reference)


@pytest.mark.parametrize("name", KNOWN)
def test_known_regrets(name):
    game, regrets = KNOWN[name]
    for n, regret in enumerate(regrets.split(), 1):
        if regret != "-":
            assert mm.seq_value(game, n).total.exact == F(regret)


@pytest.mark.parametrize(("k", "n"), [(3, 5), (4, 6)])
def test_one_of_k_experts_errs(k, n):
    smallest = F(
        sum(min(map(zs.count, range(k))) for zs in itertools.product(range(k), repeat=n)), k**n
    )
    identity = mm.Problem([[int(i == j) for j in range(k)] for i in range(k)])
    assert mm.seq_value(identity, n).total.exact == F(n, k) - smallest


@given(naive.tables(), st.integers(1, 5))
def test_equals_the_naive_recursion(game, n):
    assert mm.verify(mm.seq_value(game, n)).total.exact == reference(game, n)


@given(
    naive.tables(
        3, 3, st.sampled_from([0, 1, 1 + F(1, 10**13), F(1, 10**400), 10**25, -(10**25) + 1])
    ),
    st.integers(1, 4),
)
def test_entries_of_very_different_sizes(game, n):
    expected = reference(game, n)
    assert mm.seq_value(game, n).total.exact == expected
    rough = mm.verify(mm.seq_value(game, n, tol=1e-9))
    assert rough.total.lower <= expected <= rough.total.upper <= rough.total.lower + n * F(1, 10**9)


@given(naive.tables(5, 5, st.integers(0, 1)), st.integers(1, 4))
def test_tied_and_symmetric_tables(game, n):
    assert mm.verify(mm.seq_value(game, n)).total.exact == reference(game, n)


@pytest.mark.parametrize("n", [40, 75, 120])
def test_ties_are_settled_at_every_length_of_number(n):
    two = [F(m * math.comb(m - 1, m // 2), 2**m) for m in (n, n + 1)]
    assert mm.seq_value(experts(3), n).total.exact == F(2, 3) * sum(two)


@pytest.mark.parametrize("digits", [0, 8, 15, 17, 24, 30, 40])
@pytest.mark.parametrize("seed", range(4))
def test_near_ties_and_numbers_that_outgrow_two_words(digits, seed):
    draw = random.Random(seed)
    table = [
        [draw.randint(0, 2) + F(draw.randint(0, 1), 10**digits) for _ in range(4)] for _ in range(3)
    ]
    game, n = mm.Problem(table), 4 if digits else 16
    assert mm.seq_value(game, n).total.exact == reference(game, n)


def test_four_experts_equal_the_recursion_on_sorted_gaps():
    assert mm.seq_value(experts(4), 13).total.exact == experts_recursion(4, 13, fraction_game)


@pytest.mark.parametrize("seed", range(6))
def test_relabelling_repeating_shifting_and_scaling(seed):
    game = [naive.random_game(seed), CYCLIC, experts(3)][seed % 3]
    assert mm.seq_value(naive.disguised(game, seed), 6).exact == 3 * mm.seq_value(game, 6).exact


@pytest.mark.parametrize(
    "game", [CYCLIC, ABSTAIN, experts(3), naive.disguised(CYCLIC, 0), naive.random_game(2, 4, 2)]
)
def test_strategies_attain_the_value(game):
    solution = mm.seq_value(game, 3)
    assert naive.worst_regret(game, 3, solution.learner) == solution.total.exact
    assert naive.best_reply(game, 3, solution.adversary) == solution.total.exact


@pytest.mark.parametrize("tol", [F(1, 100), F(1, 10**9), F(1, 10**30)])
@pytest.mark.parametrize(("game", "n"), [(experts(3), 60), (LOPSIDED, 150), (UNEVEN, 12)])
def test_an_interval_holds_the_exact_value(game, n, tol):
    solution = mm.verify(mm.seq_value(game, n, tol=tol))
    assert solution.lower <= mm.seq_value(game, n).exact <= solution.upper <= solution.lower + tol


def test_a_capped_learner_keeps_its_bound_far_past_the_cap():
    solution = mm.seq_value(experts(3), 80, tol=1e-3)
    assert solution._proof.cap < 30
    outcomes = [(0, 1, 1)] * 30 + [(1, 0, 1)] * 50
    loss = sum(naive.dot(solution.learner(outcomes[:t]), z) for t, z in enumerate(outcomes))
    assert loss - 30 <= solution.total.upper


@given(naive.tables(3, 3), st.integers(1, 4))
def test_deterministic_learner(game, n):
    solution = mm.verify(mm.seq_value(game, n, randomized=False))
    assert (
        solution.total.exact
        == naive.deterministic_regret(game, n)
        == naive.worst_regret(game, n, solution.learner)
    )
    for decisions in itertools.product(game.decisions, repeat=n):
        rounds = []
        for d in decisions:
            rounds.append((d, solution.adversary(rounds, d).index(1)))
        assert (
            sum(game.loss[d][z] for d, z in rounds) - naive.best_loss(game, [z for _, z in rounds])
            >= solution.total.exact
        )


@given(naive.tables(5, 5, st.sampled_from([0, 1, -2, 1 + F(1, 10**13), 10**25])))
def test_matrix_game(game):
    solution = mm.verify(mm.matrix_game(game.loss, gains=False))
    assert solution.exact == fraction_game(game.loss, [0] * len(game.outcomes))
    assert (
        max(naive.dot(solution.learner([]), column) for column in zip(*game.loss)) == solution.exact
    )
    assert min(naive.dot(solution.adversary([]), row) for row in game.loss) == solution.exact


def test_histories_are_checked():
    solution = mm.seq_value(BIT, 2)
    for history, cause in (
        ([2], "not among the outcomes"),
        ([0, 0], "ends after n = 2"),
        ("0", "must be a list"),
    ):
        with pytest.raises(mm.InputError, match=cause):
            solution.learner(history)
    assert solution.adversary([0]) == solution.adversary([(1, 0)])
    with pytest.raises(mm.InputError, match="history"):
        solution.adversary([2])


def test_the_advice_on_long_decimals_is_the_same_in_every_phase(clock):
    game = mm.Problem([[0, 0.123456789012345], [0.987654321098765, 0], [0.4, 0.077777777777771]])
    mm.seq_value(game, 6)
    looks = round(clock.now / clock.tick)
    assert looks > 50
    for allowed in range(1, looks - 5, 3):
        with pytest.raises(mm.LimitError, match="so pass a tol such as 1e-9"):
            mm.seq_value(game, 6, time_limit=allowed * clock.tick)


def test_no_tolerance_is_suggested_for_a_deterministic_learner():
    with pytest.raises(mm.LimitError, match=r"seconds\. Use a smaller n, or raise"):
        mm.seq_value(naive.UNEVEN, 30, randomized=False, time_limit=1e-4)
