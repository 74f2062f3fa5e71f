import itertools
import random
from fractions import Fraction as F

import pytest

import minimax as mm
from tests import naive

P, L = mm.problems, mm.learners


def erratic(outputs):
    """A learner that depends on the order of the sample, and respects no symmetry."""

    def learner(sample):
        draw = random.Random(repr(sample))
        weights = [draw.randint(0, 2) for _ in outputs[1:]] + [1]
        return [(F(weight, sum(weights)), y) for weight, y in zip(weights, outputs)]

    return learner


def failure(game, n, learner, epsilon, point, realizable):
    """The chance of failure under one distribution, from its definition."""

    def risk(labelling):
        return sum(p for p, (x, y) in zip(point, game.outcomes) if labelling[x] != y)

    base = 0 if realizable else min(map(risk, game.hypotheses))
    total = 0
    for zs in itertools.product(range(len(point)), repeat=n):
        if chance := naive.likelihood(point, zs):
            play = learner(tuple(game.outcomes[z] for z in zs))
            total += chance * sum(p for p, y in play if risk(y) - base > epsilon)
    return total


def fits(game, point):
    seen = [outcome for outcome, p in zip(game.outcomes, point) if p]
    return any(all(f[x] == y for x, y in seen) for f in game.hypotheses)


@pytest.mark.parametrize("n", [0, 2])
@pytest.mark.parametrize("proper", [False, True], ids=["improper", "proper"])
@pytest.mark.parametrize("realizable", [True, False], ids=["realizable", "agnostic"])
def test_against_the_definition(realizable, proper, n):
    game, epsilon = P.thresholds(2, proper=proper), F(2, 7)
    learner = erratic(game.hypotheses if proper else game.decisions)
    worst = mm.verify(mm.pac_value(game, n, epsilon, realizable=realizable, learner=learner))
    assert failure(game, n, learner, epsilon, worst.witness, realizable) == worst.lower
    points = [point for point in naive.grid(4, 6) if not realizable or fits(game, point)]
    assert max(failure(game, n, learner, epsilon, p, realizable) for p in points) <= worst.upper
    assert worst.upper - worst.lower <= 1e-6


def test_erm_draws_one_hypothesis_and_not_a_label_for_each_point():
    """With no data, half of the constants are wrong everywhere, and a mixed labelling is not."""
    constants = mm.SupervisedProblem([[0, 0], [1, 1]])
    worst = mm.verify(mm.pac_value(constants, 0, "1/4", learner="erm"))
    assert worst.lower == F(1, 2) and naive.near(worst, "0.50000")
    assert worst.learner([]) == ((F(1, 2), (0, 0)), (F(1, 2), (1, 1)))
    with pytest.raises(mm.InputError, match=r"return \(chance, labelling\) pairs"):
        mm.pac_value(constants, 0, "1/4", learner=lambda sample: [["1/2", "1/2"]] * 2)


@pytest.mark.parametrize("name", ["erm", "hedge:1", "fixed_share:1:1/4"])
def test_a_mixture_of_hypotheses_fails_as_the_proper_learner_does(name):
    one, other = (mm.pac_value(P.thresholds(2, p), 2, "1/3", learner=name) for p in (False, True))
    assert float(mm.verify(one)) == pytest.approx(float(mm.verify(other)), abs=1e-6)


def test_a_play_that_is_random_at_one_point_has_one_meaning():
    def by_point(sample):
        return [[1, 0], ["1/3", "2/3"]]

    def whole(sample):
        return [("1/3", (0, 0)), ("2/3", (0, 1))]

    one, other = (mm.pac_value("thresholds:2", 1, "1/2", learner=f) for f in (by_point, whole))
    assert one.learner([(0, 0)]) == other.learner([(0, 0)])


def test_a_proper_learner_outputs_only_hypotheses():
    with pytest.raises(mm.InputError, match="not among the labellings"):
        mm.pac_value(P.thresholds(2, proper=True), 1, "1/2", learner=lambda sample: [(1, (1, 0))])


@pytest.mark.parametrize(
    ("game", "realizable"),
    [("thresholds:2", True), (naive.LOPSIDED, False)],
    ids=["class", "table"],
)
def test_the_optimal_learner_scores_the_value_and_erm_no_less(game, realizable):
    best = mm.pac_value(game, 3, "1/3", realizable=realizable)
    own = mm.verify(mm.pac_value(game, 3, "1/3", realizable=realizable, learner=best.learner))
    erm = mm.pac_value(game, 3, "1/3", realizable=realizable, learner="erm")
    assert naive.overlap(best, own) and best.lower <= erm.upper


def test_the_sample_complexity_of_erm():
    """The worst case hides a point of chance just above 1/4, on which ERM then tosses a coin."""
    asked = {"delta": "1/10", "realizable": True, "learner": "erm"}
    n = mm.sample_complexity("all_functions:2", "1/4", **asked)
    chance = [(F(3, 4) ** m + F(1, 4) ** m) / 2 for m in (n - 1, n)]
    assert chance[1] <= F(1, 10) < chance[0]


def test_a_tie_with_delta_is_reached():
    """The worst chance is (1 - epsilon)^n, which no distribution attains."""
    asked = {"delta": "1/8", "realizable": True, "learner": "one_inclusion"}
    assert mm.sample_complexity("thresholds:2", "1/2", **asked) == 3


def test_a_sweep_scores_learners_beside_the_optimum():
    best, erm = mm.sweep("thresholds:2", [2], kind="pac", epsilon="1/3", learners=["erm"])
    assert (erm["kind"], erm["options"]) == ("worst_pac", "epsilon = 1/3, learner erm")
    assert best["value"] <= erm["value"] + 1e-6


def test_the_chance_at_the_witness_can_be_asked_for():
    worst = mm.pac_value(P.thresholds(2, proper=True), 2, "1/4", learner="erm")
    assert worst.risk(worst.witness).exact == worst.lower
