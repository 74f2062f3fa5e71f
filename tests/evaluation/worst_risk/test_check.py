import functools
from fractions import Fraction as F

import pytest

import minimax as mm
from minimax.evaluation.players.table import Recorded
from tests.forgery import rejects, relabelled
from tests.naive import LOPSIDED

L, HALF = mm.learners, (F(1, 2), F(1, 2))
LEARNERS = {"histograms": L.erm(LOPSIDED), "orderings": L.online_to_batch(L.erm(LOPSIDED))}


@functools.cache
def solved(job):
    return mm.worst_risk(LOPSIDED, LEARNERS[job], 2)


def rejects_plays(message, job, plays):
    rejects(message, solved(job), learner=Recorded(job == "histograms", plays))


def test_a_convex_game_needs_the_other_method():
    rejects(
        "not apply to a convex game", relabelled(solved("orderings"), problem=mm.problems.brier(2))
    )


@pytest.mark.parametrize("point", [(F(1), F(1)), None], ids=["too heavy", "missing"])
def test_a_damaged_witness(point):
    rejects("not a distribution", solved("histograms"), distribution=point)


@pytest.mark.parametrize(
    ("job", "key", "play", "message"),
    [
        pytest.param("histograms", (1, 1, 0), HALF, "does not count each outcome", id="long key"),
        pytest.param("histograms", (3, -1), HALF, "negative count", id="negative count"),
        pytest.param("orderings", (0, -1), HALF, "not a sequence of outcomes", id="no outcome"),
        pytest.param("orderings", (0, 1), (F(0), F(0)), "not a distribution", id="no play"),
    ],
)
def test_a_damaged_entry(job, key, play, message):
    rejects_plays(message, job, {**solved(job)._proof.learner.plays, key: play})


def test_a_missing_ordering():
    plays = dict(solved("orderings")._proof.learner.plays)
    del plays[1, 0]
    rejects_plays("an ordering of a sample is missing", "orderings", plays)


def test_a_false_sample_size():
    rejects("no play for samples of some size", relabelled(solved("histograms"), n=3))


@pytest.mark.parametrize("job", LEARNERS)
def test_no_play_may_be_left_out(job):
    plays = solved(job)._proof.learner.plays
    for missing in plays:
        rejects_plays(None, job, {key: play for key, play in plays.items() if key != missing})


def test_a_worse_witness_proves_less():
    rejects("Lower bound", solved("histograms"), distribution=(F(1), F(0)))


@pytest.mark.parametrize("job", LEARNERS)
def test_the_check_keeps_its_time_limit(job):
    with pytest.raises(mm.LimitError, match="time_limit"):
        mm.verify(solved(job), time_limit=1e-9)
