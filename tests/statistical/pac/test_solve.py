import itertools
from fractions import Fraction as F

import pytest

import minimax as mm
from tests import naive

P = mm.problems
PAIR = mm.SupervisedProblem([[0, 0], [0, 1]])


@pytest.mark.parametrize("epsilon", [F(1, 2), F(1, 3), F(1, 4), 0, 9])
@pytest.mark.parametrize(
    "game", [P.thresholds(3), naive.random_class(4, labels=3, size=4, proper=True)]
)
def test_pac_strategies_against_the_definition(game, epsilon):
    solution, k = mm.verify(mm.pac_value(game, 2, epsilon)), len(game.outcomes)
    samples = list(itertools.product(range(k), repeat=2))

    def fails(labelling, p):
        return (
            sum(chance * game.loss[labelling[x]][y] for chance, (x, y) in zip(p, game.outcomes))
            > epsilon
        )

    outputs = game.hypotheses if game.proper else game.decisions
    scores = (
        [sum(w * naive.likelihood(p, zs) * fails(f, p) for w, p in solution.prior) for f in outputs]
        for zs in samples
    )
    assert sum(map(min, scores)) == solution.lower
    for f, marginal in itertools.product(game.hypotheses, naive.grid(len(game.points), 12)):
        p = [marginal[x] * (f[x] == y) for x, y in game.outcomes]
        plays = (
            (zs, solution.learner([game.outcomes[z] for z in zs]))
            for zs in samples
            if naive.likelihood(p, zs)
        )
        assert (
            sum(naive.likelihood(p, zs) * w * fails(g, p) for zs, play in plays for w, g in play)
            <= solution.upper
        )


def test_the_float_of_a_third_is_a_third():
    solution = mm.pac_value(P.all_functions(3), 1, 1 / 3)
    assert solution.lower <= F(7, 12) <= solution.upper


def test_pac_sample_complexity():
    assert (
        mm.sample_complexity(PAIR, "1/4", delta=0.05, realizable=True) == 9
    )  # (3/4)^n / 2 <= 1/20


def test_a_chance_below_the_range_of_floats_is_not_called_zero():
    assert mm.verify(mm.pac_value(P.thresholds(2), 40, 1 - F(1, 10**9))).upper > F(1, 10**360)


@pytest.mark.parametrize("scale", [F(10) ** 400, F(10) ** -400], ids=["huge", "tiny"])
def test_scaling_the_loss_and_epsilon_together(scale):
    game = mm.SupervisedProblem(PAIR.hypotheses, loss=[[0, scale], [scale, 0]])
    solution = mm.verify(mm.pac_value(game, 2, scale / 4))
    assert solution.lower <= F(3, 4) ** 2 / 2 <= solution.upper


def test_a_piece_that_is_thinner_than_any_float():
    epsilon = F(10) ** -400
    solution = mm.verify(mm.pac_value(PAIR, 3, epsilon))
    assert solution.lower <= (1 - epsilon) ** 3 / 2 <= solution.upper


def test_a_learner_that_cannot_fail_has_the_exact_value_0():
    assert mm.verify(mm.pac_value(PAIR, 2, 1)).exact == 0


def test_a_realizable_game_holds_only_the_samples_that_can_occur():
    solution = mm.verify(mm.pac_value(P.thresholds(2), 30, "1/10"))
    assert len(solution._proof.learner) == 3 * 30 + 1
