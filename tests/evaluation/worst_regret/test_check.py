import functools
import itertools
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.budget import Budget
from minimax.evaluation.worst_regret.check import check
from tests.evaluation.worst_regret.samples import SAMPLES
from tests.forgery import forged, rejects, relabelled
from tests.naive import BIT, LOPSIDED

JOBS = ["sequence", "swap", "budget", "pseudo", "stochastic", "realizable"]


@functools.cache
def solved(job):
    return SAMPLES[f"scored_states_{job}"]()


def bounds(solution, **fields):
    return check(solution._question, forged(solution, **fields)._proof, Budget())


def test_a_convex_game_needs_the_other_method():
    convex = relabelled(solved("sequence"), problem=mm.problems.brier(2))
    rejects("not apply to a convex game", convex)


DAMAGES = {
    "two witnesses": ("swap", {"sequence": (0, 0, 0)}, "exactly one witness"),
    "a distribution": ("sequence", {"sequence": None, "distribution": (1, 0)}, "the wrong kind"),
    "too long": ("sequence", {"sequence": (0, 1, 0, 1)}, "more than n outcomes"),
    "too short": ("sequence", {"sequence": (0, 1)}, "stops before the game does"),
    "no outcome": ("sequence", {"sequence": (0, 1, -1)}, "not allowed"),
    "past the budget": ("budget", {"sequence": (1, 0, 0, 1)}, "not allowed"),
    "two labels for a point": ("realizable", {"sequence": (0, 1, 0)}, "not allowed"),
    "labels that no threshold gives": ("realizable", {"sequence": (1, 1, 4)}, "not allowed"),
    "too heavy": ("stochastic", {"distribution": (F(1),) * 4}, "not a distribution"),
}


@pytest.mark.parametrize(("job", "change", "message"), DAMAGES.values(), ids=DAMAGES)
def test_a_damaged_witness(job, change, message):
    rejects(message, solved(job), **change)


def test_a_mistake_bound_is_no_bound_on_other_data():
    rejects("leads to no state", relabelled(solved("realizable"), realizable=False))


def test_an_oblivious_adversary_may_not_reply():
    rejects("must be a sequence", relabelled(solved("swap"), adversary="oblivious"))


def test_an_oblivious_adversary_must_know_what_is_forbidden():
    def step(last, guess, bit):
        return None if (last, bit) == (1, 1) else (0, guess)

    worst = mm.worst_regret(BIT, lambda h: ["1/2", "1/2"], 2, regret=mm.regrets.Regret(0, step))
    oblivious = relabelled(worst, adversary="oblivious")
    rejects("hidden from an oblivious", oblivious, replies=None, sequence=(0, 0))


def test_a_worse_witness_proves_less():
    lower, upper = bounds(solved("sequence"), sequence=(0, 0, 0))
    assert lower == 0 < upper


@pytest.mark.parametrize("adversary", ["adaptive", "oblivious", "stochastic"])
@pytest.mark.parametrize("feedback", [None, LOPSIDED.loss], ids=["outcomes", "signals"])
def test_rounding_goes_outwards(adversary, feedback):
    """Chances over 7, 11 and 15 lie on no binary grid, so every rounding moves its number."""
    game = mm.Problem(LOPSIDED.loss, feedback=feedback)
    for n, top in itertools.product((1, 2, 3), (1, 2)):

        def learner(history, top=top):
            p = F(top + len(set(history)), 7 + 4 * len(history))
            return [p, 1 - p]

        worst = mm.worst_regret(game, learner, n, adversary=adversary, tol=1e-30)
        (lower, upper), (low, high) = bounds(worst), bounds(worst, rounded=True)
        assert lower - F(1, 2**100) < low < lower <= upper < high < upper + F(1, 2**100)


def test_a_mean_over_the_learners_decisions_is_rounded_outwards():
    """Only one branch has a cost, which is whole, so the mean is all that is rounded."""

    def step(first, guess, bit):
        return int(first == 0), guess

    regret = mm.regrets.Regret(None, step)
    worst = mm.worst_regret(BIT, lambda h: [1, 0] if h else ["1/3", "2/3"], 2, regret=regret)
    low, high = bounds(worst, rounded=True)
    assert low < worst.exact == F(1, 6) < high


def test_plays_with_no_short_common_denominator_are_checked_exactly():
    def learner(history):
        p = F(1, 2**2500 + 2 * sum(history) + 1) + F(1, 3)
        return [p, 1 - p]

    worst = mm.worst_regret(LOPSIDED, learner, 3)
    assert bounds(worst) == (worst.exact, worst.exact)


@pytest.mark.parametrize("job", JOBS)
def test_the_check_keeps_its_time_limit(job):
    with pytest.raises(mm.LimitError, match="time_limit"):
        mm.verify(solved(job), time_limit=1e-9)
