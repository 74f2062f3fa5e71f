import itertools
import random
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from tests.naive import BIT

P, L = mm.problems, mm.learners
BANDIT = P.bandit(2)
SCORES = {
    "one round": lambda learner: mm.worst_regret(BIT, learner, 1),
    "adaptive": lambda learner: mm.worst_regret(BIT, learner, 4),
    "stochastic": lambda learner: mm.worst_regret(BIT, learner, 4, adversary="stochastic"),
    "bandit": lambda learner: mm.worst_regret(BANDIT, learner, 3),
    "risk": lambda learner: mm.worst_risk(BIT, learner, 3),
    "convex": lambda learner: mm.worst_regret(P.brier(2), learner, 3),
}


def chance(p):
    return [p, 1 - p]


@pytest.mark.parametrize(
    "declare", [L.ignores_order, lambda learner: learner], ids=["declared", "plain"]
)
@pytest.mark.parametrize("score", SCORES)
def test_a_learner_that_draws_or_counts_its_calls_is_refused(score, declare):
    draw, calls = random.Random(1), itertools.count(1)
    for learner in (lambda _: chance(draw.randint(0, 1)), lambda _: chance(F(1, next(calls)))):
        with pytest.raises(mm.InputError, match=r"at one call and .* random numbers.* a state"):
            SCORES[score](declare(learner))


@pytest.mark.parametrize("seed", range(6))
def test_one_tie_that_is_broken_by_a_draw_is_found(seed):
    draw = random.Random(seed)

    @L.ignores_order
    def majority(sample):
        lead = len(sample) - 2 * sum(sample)
        return chance(int(lead > 0) if lead else draw.randint(0, 1))

    with pytest.raises(mm.InputError, match="random numbers"):
        mm.worst_risk(BIT, majority, 300)


def test_a_state_that_is_right_only_when_called_in_turn_is_refused():
    ones = []

    def learner(history):
        if not history:
            ones.clear()
        ones.extend(history[-1:])
        return chance(F(1, 1 + sum(ones)))

    with pytest.raises(mm.InputError, match="keeps a state"):
        mm.worst_regret(BIT, learner, 10)


def test_a_learner_that_reuses_its_array_is_a_function_all_the_same():
    play = np.zeros(2)

    def learner(history):
        play[:] = chance(len(history) % 2)
        return play

    assert mm.worst_regret(BIT, learner, 2).exact == F(1, 2)


def switches(history):
    return sum(a != b for a, b in itertools.pairwise(history))


@pytest.mark.parametrize(
    ("learner", "n"),
    [
        (lambda history: chance(sum(history[-1:])), 3),
        (lambda history: chance(F(1, 1 + switches(history))), 4),  # alike after the reverse
        (lambda history: chance(int(history == (0, 1, 1, 0))), 5),
        (lambda history: chance(int(len(history) > 30 and switches(history) > 1)), 40),
    ],
    ids=["the last outcome", "switches", "one history", "only long ones"],
)
def test_a_false_declaration_is_refused(learner, n):
    with pytest.raises(mm.InputError, match="declares that it ignores order"):
        mm.worst_regret(BIT, L.ignores_order(learner), n)
    with pytest.raises(mm.InputError, match="declares that it ignores order"):
        mm.worst_risk(BIT, L.ignores_order(learner), n - 1)


def test_the_refusal_shows_both_plays_from_the_tolerance_on():
    def wobbling(size):
        return L.ignores_order(lambda history: chance(0.5 + size * (history == (1, 0))))

    assert mm.worst_regret(BIT, wobbling(5e-10), 3).exact == F(1, 2)
    shown = r"\(1/2, 1/2\) after the history \(0, 1\) and \(0.500000002.*after \(1, 0\). Drop"
    with pytest.raises(mm.InputError, match=shown):
        mm.worst_regret(BIT, wobbling(2e-9), 3)


@pytest.mark.parametrize("adversary", ["adaptive", "oblivious", "stochastic"])
def test_exp3_does_not_ignore_order(adversary):
    with pytest.raises(mm.InputError, match="declares that it ignores order"):
        mm.worst_regret(BANDIT, L.ignores_order(L.exp3(BANDIT, 1)), 6, adversary=adversary)


def test_a_long_false_declaration_under_partial_feedback():
    def late(history):
        return chance(F(1, 3) if len(history) == 7 and history[3] == (0, 0) else F(1, 2))

    with pytest.raises(mm.InputError, match="declares that it ignores order"):
        mm.worst_regret(BANDIT, L.ignores_order(late), 8)


def test_only_orders_that_the_learner_can_meet_are_tried():
    def in_turn(history):
        assert [arm for arm, _ in history] == [t % 2 for t in range(len(history))]
        return chance(1 - len(history) % 2)

    assert mm.worst_regret(BANDIT, L.ignores_order(in_turn), 9).exact == F(5, 9)


def test_the_declaration_is_mentioned_only_to_a_learner_that_passes_the_test():
    def refusal(game, learner):
        with pytest.raises(mm.LimitError) as caught:
            mm.worst_regret(game, learner, 40)
        return str(caught.value)

    assert "ignores_order" in refusal(BIT, lambda history: chance(F(1, 1 + sum(history))))
    assert "ignores_order" not in refusal(BIT, lambda history: chance(sum(history[-1:])))
    assert "ignores_order" not in refusal(BANDIT, L.exp3(BANDIT, 1))


def laplace(history):
    return chance(F(history.count(0) + 1, len(history) + 2))


def laplace_but_after(exception):
    return L.ignores_order(lambda history: [1, 0] if history == exception else laplace(history))


DECLARED = {
    "sequences": lambda learner, n: mm.worst_regret(BIT, learner, n + 1),
    "stochastic": lambda learner, n: mm.worst_regret(BIT, learner, n + 1, adversary="stochastic"),
    "sample": lambda learner, n: mm.worst_risk(BIT, learner, n),
    "convex": lambda learner, n: mm.worst_regret(P.brier(2), learner, n + 1),
    "adversary": lambda player, n: mm.forced_regret(BIT, player, n + 1),
}


@pytest.mark.parametrize("score", DECLARED.values(), ids=DECLARED)
def test_one_exception_among_thousands_of_histories_is_found(score):
    with pytest.raises(mm.InputError, match="declares that it ignores order"):
        score(laplace_but_after((0, 1, 1, 0, 1, 0, 0, 0, 1, 1)), 10)


@pytest.mark.parametrize("score", DECLARED.values(), ids=DECLARED)
def test_a_claim_that_was_not_tested_on_every_history_says_so(score, tmp_path):
    assert "sorted" not in repr(score(L.ignores_order(laplace), 4))
    worst = score(laplace_but_after((0, 1) * 7), 14)
    worst.save(tmp_path / "proof.json")
    for solution in (worst, mm.load(tmp_path / "proof.json")):
        assert "on sorted histories" in repr(solution) and solution.options["sorted_histories"]


def test_a_learner_that_commits_to_an_alternation_is_refused_at_any_horizon():
    def committing(history):
        alternates = len(history) >= 12 and switches(history[:12]) == 11
        return chance(history[-1]) if alternates else laplace(history)

    with pytest.raises(mm.InputError, match="declares that it ignores order"):
        mm.worst_regret(BIT, L.ignores_order(committing), 17)


def test_the_table_is_that_of_the_learner_on_sorted_histories():
    def learner(history):  # the order shows only in the twelfth digit
        return chance(F(1, 2) + F(history != tuple(sorted(history)), 10**12))

    worst = mm.worst_regret(BIT, L.ignores_order(learner), 6)
    assert worst.learner([1, 0, 1, 0]) == (F(1, 2), F(1, 2))


def test_no_claim_rests_on_the_declaration_of_a_known_learner_or_a_machine():
    ones = L.stateful(0, lambda total, bit: total + bit, lambda total: chance(F(1, 1 + total)))
    for learner in (L.erm(BIT), mm.seq_value(BIT, 16).learner, L.ignores_order(ones)):
        assert "sorted_histories" not in mm.worst_regret(BIT, learner, 16).options
    assert mm.worst_risk(BIT, L.ignores_order(ones), 16).options["sorted_histories"]
