import functools
import math
import pickle
import random
from fractions import Fraction as F

import numpy as np
import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.evaluation.questions import WorstRiskQuestion
from minimax.evaluation.worst_risk.solve import solve
from tests import naive
from tests.naive import BIT, UNEVEN

P, L = mm.problems, mm.learners


def erratic(size, order=True):
    """A learner that respects no symmetry, and sometimes rules a decision out."""

    def learner(history):
        draw = random.Random(repr(list(history) if order else sorted(history)))
        weights = [draw.randint(0, 3) for _ in range(size - 1)] + [1]
        return [F(weight, sum(weights)) for weight in weights]

    return learner if order else L.ignores_order(learner)


@pytest.mark.parametrize("order", [True, False])
@pytest.mark.parametrize(
    "game",
    [naive.CYCLIC, naive.disguised(BIT, 0), P.bandit(2), naive.random_game(2, signals=2)],
    ids=["cyclic", "disguised", "bandit", "signals"],
)
def test_worst_regret_against_the_definition(game, order):
    learner = erratic(len(game.decisions), order)
    for adversary in ("adaptive", "oblivious"):
        worst = mm.verify(mm.worst_regret(game, learner, 3, adversary=adversary))
        assert worst.total.exact == naive.worst_regret(game, 3, learner, adversary)

        def choose(rounds, value, worst=worst):
            return value(
                worst.adversary([(game.decisions[d], game.outcomes[z]) for d, z in rounds]).index(1)
            )

        assert naive.regret_against(game, 3, learner, choose) == worst.total.exact
    worst = mm.verify(mm.worst_regret(game, learner, 3, adversary="stochastic"))
    assert naive.stochastic_regret(game, 3, learner, worst.witness) == worst.total.lower
    assert (
        max(naive.stochastic_regret(game, 3, learner, p) for p in naive.grid(len(game.outcomes), 3))
        <= worst.total.upper
    )


@pytest.mark.parametrize("order", [True, False])
@pytest.mark.parametrize("tol", [None, 1e-30])
@pytest.mark.parametrize(
    "game", [UNEVEN, naive.ABSTAIN, naive.disguised(BIT, 0)], ids=["uneven", "abstain", "disguised"]
)
def test_worst_risk_against_the_definition(game, order, tol):
    learner = erratic(len(game.decisions), order)
    worst = mm.verify(mm.worst_risk(game, learner, 3, tol=tol))
    assert naive.excess_risk(game, 3, learner, worst.witness) == worst.lower
    assert (
        max(naive.excess_risk(game, 3, learner, p) for p in naive.grid(len(game.outcomes), 9))
        <= worst.upper
    )
    assert worst.prior == ((1, worst.witness),)


def test_a_learner_is_asked_only_about_samples_that_can_occur():
    game = P.thresholds(2, proper=True)

    def first_consistent(sample):
        f = next(i for i, f in enumerate(game.hypotheses) if all(f[x] == y for x, y in sample))
        return [i == f for i in game.decisions]

    assert mm.verify(mm.worst_risk(game, first_consistent, 2, realizable=True)).exact == F(
        4, 27
    )  # max p (1-p)^2
    listed = mm.verify(
        mm.worst_risk(game, first_consistent, 2, distributions=[("1/2", 0, 0, "1/2")])
    )
    assert listed.exact == F(1, 8)


def test_horizons_in_the_hundreds():
    assert mm.worst_regret(BIT, L.follow_the_leader(BIT), 200).total.exact == 50
    assert naive.near(mm.worst_risk(BIT, L.erm(BIT), 100), "0.0170155248")
    tuned = mm.worst_regret(BIT, L.hedge(BIT, math.sqrt(8 * math.log(2) / 200)), 200)
    assert mm.seq_value(BIT, 200).exact < tuned.exact < math.sqrt(math.log(2) / 400)


def test_floats_are_normalised():
    thirds = mm.worst_regret(UNEVEN, lambda history: np.full(3, 1 / 3), 2)
    assert thirds.exact == mm.worst_regret(UNEVEN, lambda history: ["1/3"] * 3, 2).exact
    assert (
        sum(mm.worst_regret(BIT, lambda history: np.float32([0.1, 0.9]) * 1.0000001, 1).learner([]))
        == 1
    )


@pytest.mark.parametrize(
    "play",
    [[0.5, 0.6], [F(1, 2), F(1, 3)], [-1, 2], [1], [math.nan, 1], None, "ab", {0: 1, 1: 0}],
    ids=repr,
)
def test_what_is_no_distribution_names_the_history(play):
    with pytest.raises(mm.InputError, match=r"after the history \(1, 0\)"):
        mm.worst_regret(BIT, lambda history: play if history == (1, 0) else [1, 0], 3)


def test_a_scored_lambda_pickles():
    worst = pickle.loads(
        pickle.dumps(
            mm.worst_regret(BIT, lambda history: [len(history) % 2, 1 - len(history) % 2], 2)
        )
    )
    assert (worst.exact, worst.learner([0])) == (F(1, 2), (1, 0))


def test_an_improper_learner_scores_as_its_mixture_of_hypotheses():
    game = P.thresholds(2)
    table = game.to_table()
    assert (
        mm.verify(mm.worst_regret(game, L.erm(game), 3)).exact
        == mm.worst_regret(table, L.erm(table), 3).exact
    )
    assert naive.overlap(
        mm.verify(mm.worst_risk(game, L.erm(game), 2)), mm.worst_risk(table, L.erm(table), 2)
    )


@pytest.mark.parametrize("far", [10**316, 10**400, F(1, 10**400)], ids=["316", "400", "-400"])
@pytest.mark.parametrize("tol", [None, 1e-6])
def test_a_row_that_is_neither_played_nor_a_comparator_changes_nothing(far, tol):
    plain = mm.Problem([[0, 5], [1, 0]])
    padded = mm.Problem([[0, 5], [1, 0], [far, far]], reference=[0, 1])
    worst = mm.verify(mm.worst_risk(padded, L.erm(padded), 5, tol=tol))
    assert worst.lower <= F("0.177602691") and F("0.177602689") <= worst.upper
    assert worst.upper - worst.lower <= (tol or 1e-9)
    expected, found = (
        mm.verify(mm.worst_regret(game, L.erm(game), 5, adversary="stochastic", tol=tol))
        for game in (plain, padded)
    )
    assert naive.overlap(expected, found) and found.upper - found.lower <= 1e-6


@pytest.mark.parametrize("scale", [1, F(1, 10**9)], ids=["plain", "tiny"])
def test_a_huge_comparator_does_not_widen_the_default(scale):
    rows = [[0, 3], [1, 0], [10**12, 10**12]]
    plain, padded = (mm.Problem([[scale * x for x in row] for row in rows[:m]]) for m in (2, 3))
    for score in (mm.worst_risk, functools.partial(mm.worst_regret, adversary="stochastic")):
        worst = mm.verify(score(padded, L.erm(padded) if score is mm.worst_risk else leader, 5))
        expected = score(plain, lambda history: leader(history)[:2], 5)
        assert naive.overlap(worst, expected) and worst.upper - worst.lower <= 3 * scale / 10**6
    assert naive.near(mm.worst_risk(padded, "erm", 5) / scale, "0.2067")


def leader(history):
    return [*L.erm(naive.LOPSIDED)(history), 0]


def test_a_long_search_comes_after_a_coarse_one():
    question = WorstRiskQuestion.ask(mm.Problem([[0, 2, 5, 1], [3, 0, 1, 2]]), 3)
    question = question.of(L.erm(question.problem))
    stages = list(solve(question, F(1, 10**9), Budget()))
    assert len(stages) == 3 and stages[1].width <= stages[1].lower / 1000
    assert all(naive.overlap(stage, stages[-1]) for stage in stages)


def wild_game(draw):
    """Entries from 1e-400 to 1e400, with near ties, signals at times, and rows outside F."""
    powers = draw.sample([-400, -316, -100, -17, 0, 0, 17, 100, 316, 400], draw.randint(1, 3))

    def entry():
        return sum(draw.randint(-1, 3) * F(10) ** power for power in powers if draw.random() < 0.7)

    rows, columns = draw.randint(2, 3), draw.randint(2, 3)
    loss = [[entry() for _ in range(columns)] for _ in range(rows)]
    reference = draw.sample(range(rows), draw.randint(1, rows))
    feedback = loss if draw.random() < 0.3 else None
    return mm.Problem(loss, reference=reference, feedback=feedback)


def solve_and_verify(seed):
    draw = random.Random(seed)
    game, n = wild_game(draw), draw.randint(1, 3)
    rate = draw.choice([0, 1, "1/3", "1e-400", "1e400"])
    batch = draw.choice([L.erm(game), L.hedge(game, rate), L.online_to_batch(L.hedge(game, rate))])
    online = L.exp3(game, rate, draw.choice([0, 0.1])) if game.feedback else batch

    worst = mm.verify(mm.worst_risk(game, batch, n))
    assert naive.excess_risk(game, n, worst.learner, worst.witness) == worst.lower
    worst = mm.verify(mm.worst_regret(game, online, n, adversary="stochastic"))
    for adversary in ("oblivious", "adaptive"):
        stronger = mm.verify(mm.worst_regret(game, online, n, adversary=adversary))
        assert worst.lower <= stronger.exact
        worst = stronger


@pytest.mark.parametrize("seed", range(12))
def test_the_checker_accepts_scores_at_every_scale(seed):
    solve_and_verify(seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12, 300))
def test_the_checker_accepts_many_scores_at_every_scale(seed):
    solve_and_verify(seed)


def test_the_witness_is_the_first_worst_sequence():
    assert mm.worst_regret(BIT, L.follow_the_leader(BIT), 4).witness == (0, 1, 0, 0)


@pytest.mark.parametrize("adversary", ["adaptive", "oblivious", "stochastic"])
def test_a_job_past_the_memory_limit_is_refused(adversary):
    game = P.bandit(2)
    with pytest.raises(mm.LimitError, match="memory_limit"):
        mm.worst_regret(game, L.exp3(game, 1), 40, adversary=adversary)


def test_a_realizable_game_is_sized_by_the_samples_that_can_occur():
    worst = mm.worst_risk("thresholds:2", "erm", 60, realizable=True, memory_limit=5e7)
    assert 0 < mm.verify(worst).lower < F(1, 61)
