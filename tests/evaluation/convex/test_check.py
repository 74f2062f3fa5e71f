import functools
from dataclasses import replace
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.base.arrays import Integers
from minimax.base.budget import Budget
from minimax.convex.sets.enclosures import DecisionSet
from minimax.evaluation.convex.check import check
from minimax.evaluation.players.table import Recorded
from tests.forgery import rejects, relabelled

GAME = mm.problems.square_loss()
SCORES = {
    "sequence": mm.worst_regret,
    "stochastic": functools.partial(mm.worst_regret, adversary="stochastic"),
    "sample": mm.worst_risk,
}


@functools.cache
def solved(job):
    return SCORES[job](GAME, "add_beta:1", 2, tol=1e-3)


def test_a_finite_game_needs_the_other_method():
    finite = relabelled(solved("sequence"), problem=mm.problems.prediction())
    rejects("not apply to a finite game", finite)


def test_a_damaged_witness():
    rejects("witness is of the wrong kind", solved("sequence"), distribution=(F(1), F(0)))
    rejects("must have n outcomes", solved("sequence"), sequence=None)
    rejects("no outcome", solved("sequence"), sequence=(0, -1))
    rejects("not a distribution", solved("sample"), distribution=(F(1), F(1)))


def test_a_false_sample_size():
    rejects("no play for samples of some size", relabelled(solved("sample"), n=3))


def test_every_point_after_a_sample_counts():
    plays = solved("sample")._proof.learner.plays
    for key in plays:
        without = {other: play for other, play in plays.items() if other != key}
        for damaged in (without, {**plays, key: (F(2),)}):
            rejects(None, solved("sample"), learner=Recorded(True, damaged))


@pytest.mark.parametrize("job", ["sequence", "stochastic"])
@pytest.mark.parametrize("state", range(3))
def test_every_point_of_a_machine_counts(job, state):
    machine = solved(job)._proof.learner.machine
    for field, value in (("denominators", 0), ("numerators", 9)):
        array = getattr(machine, field).exact()
        array[state] = value
        damaged = Recorded(False, {}, replace(machine, **{field: Integers(array)}))
        rejects(None, solved(job), learner=damaged)


def test_a_learner_of_sequences_is_a_machine():
    rejects("must be a machine", solved("sequence"), learner=Recorded(False, {(): (F(0),)}))


@pytest.mark.parametrize("job", SCORES)
def test_each_bound_takes_its_own_end_of_a_loss(job, monkeypatch):
    """The learner's losses are given wider intervals, and the comparator's are left as they are."""
    question, proof, losses = solved(job)._question, solved(job)._proof, DecisionSet.losses
    lower, upper = check(question, proof, Budget())

    def widened(game, point, needed):
        by = 0 if point is proof.comparator else F(1, 10)
        return [(low - by, high + by) for low, high in losses(game, point, needed)]

    monkeypatch.setattr(DecisionSet, "losses", widened)
    low, high = check(question, proof, Budget())
    assert low <= lower - F(1, 11) and high >= upper + F(1, 11)


def test_each_bound_takes_its_own_bound_on_the_best_loss(monkeypatch):
    question, proof = solved("sequence")._question, solved("sequence")._proof
    lower, upper = check(question, proof, Budget())
    at_least, at_most = DecisionSet.at_least, DecisionSet.at_most
    monkeypatch.setattr(DecisionSet, "at_least", lambda *given: at_least(*given) - 1)
    monkeypatch.setattr(DecisionSet, "at_most", lambda *given: at_most(*given) + 2)
    assert check(question, proof, Budget()) == (lower - 2, upper + 1)
