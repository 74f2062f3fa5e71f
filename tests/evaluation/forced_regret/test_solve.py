import itertools
from fractions import Fraction as F

import pytest

import minimax as mm
from tests import naive
from tests.evaluation.worst_regret.naive import plain, random_machine
from tests.naive import BIT

P, L = mm.problems, mm.learners


def by_definition(game, adversary, n, learner=None):
    """The mean over all sequences, with the best decision or the learner's after each prefix."""
    total = 0
    for zs in itertools.product(range(len(game.outcomes)), repeat=n):
        pasts = [tuple(game.outcomes[z] for z in zs[:t]) for t in range(n)]
        chance = 1
        for past, z in zip(pasts, zs):
            chance = chance and chance * adversary(past)[z]
        if not chance:
            continue
        total -= chance * naive.best_loss(game, zs)
        for past in pasts:
            risks = [sum(p * x for p, x in zip(adversary(past), row)) for row in game.loss]
            total += chance * (risks[learner(past).index(1)] if learner else min(risks))
    return total


@pytest.mark.parametrize("seed", range(6))
def test_against_the_definition(seed):
    game = naive.ABSTAIN if seed == 0 else naive.random_game(seed)
    adversary = random_machine(seed, len(game.outcomes))
    forced = mm.verify(mm.forced_regret(game, adversary, 3))
    assert forced.total == by_definition(game, adversary, 3)
    assert forced.total == by_definition(game, forced.adversary, 3, forced.learner)
    assert forced == mm.forced_regret(game, plain(adversary), 3)
    assert forced <= mm.seq_value(game, 3)


@pytest.mark.parametrize(
    "game", [naive.LOPSIDED, P.experts(3), P.thresholds(2), P.all_functions(2)]
)
def test_the_optimal_adversary_forces_the_value(game):
    best = mm.seq_value(game, 3)
    assert mm.verify(mm.forced_regret(game, best.adversary, 3)).exact == best.exact


def test_a_coin_with_no_state_reaches_long_horizons():
    coin = L.stateful(None, lambda state, bit: None, lambda state: [0.5, 0.5])
    assert mm.forced_regret(BIT, coin, 60).exact == mm.seq_value(BIT, 60).exact


@pytest.mark.parametrize(("ranks", "value"), [({1, 3}, F(25, 16)), ({1, 3, 5}, F(49, 32))])
def test_five_experts(ranks, value):
    game = P.experts(5)

    def play(totals):
        order = sorted(range(5), key=totals.__getitem__)
        chosen = tuple(int(order.index(f) + 1 in ranks) for f in range(5))
        return [F(z in (chosen, tuple(1 - x for x in chosen)), 2) for z in game.outcomes]

    adversary = L.stateful((0,) * 5, lambda totals, z: tuple(map(sum, zip(totals, z))), play)
    assert mm.verify(mm.forced_regret(game, adversary, 5)).total == value


@pytest.mark.parametrize("scale", [F(10) ** 400, F(10) ** -400, -1], ids=["huge", "tiny", "gains"])
def test_scales_and_gains(scale):
    table, adversary = [[0, 3], [1, 0]], random_machine(2, 2)
    game = mm.Problem([[scale * x + 1 for x in row] for row in table], gains=scale < 0)
    expected = abs(scale) * mm.forced_regret(mm.Problem(table), adversary, 4).exact
    assert mm.verify(mm.forced_regret(game, adversary, 4)).exact == expected


@pytest.mark.parametrize(
    ("game", "adversary", "message"),
    [
        (P.bandit(2), lambda history: [1, 0, 0, 0], "needs full information"),
        (P.brier(2), lambda history: [1, 0], "needs a finite game"),
        (BIT, "adaptive", "must be a function"),
        (BIT, lambda: [1, 0], "adversary is"),
        (BIT, lambda history: [1, 1], r"adversary's play after the history \(\)"),
    ],
)
def test_a_mistake_is_named(game, adversary, message):
    with pytest.raises(mm.InputError, match=message):
        mm.forced_regret(game, adversary, 2)


def test_a_history_that_the_adversary_never_makes():
    forced = mm.forced_regret(BIT, lambda history: [1, 0], 3)
    assert (forced.exact, forced.learner([0])) == (0, (1, 0))
    with pytest.raises(mm.InputError, match="cannot occur"):
        forced.learner([1])


def test_the_time_limit_holds():
    with pytest.raises(mm.LimitError, match="time_limit"):
        mm.forced_regret(BIT, random_machine(0, 2), 3, time_limit=1e-9)
