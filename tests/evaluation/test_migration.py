"""Saved proofs that list an online learner by its histories keep their ends and their plays."""

import itertools
import json
from fractions import Fraction as F
from pathlib import Path

import pytest

import minimax as mm
from minimax.base.numbers import histogram
from minimax.core.histories import Events
from tests.samples import saved

FILES = {
    **{name: saved(f"scored_{name}") for name in ("sequence", "replies", "stochastic")},
    "convex": saved("scored_convex_regret"),
    "replies to counts": Path(__file__).with_name("scored_replies_to_counts.json"),
}


def key_of(data, events, size):
    return histogram(events, size) if data["proof"]["learner"]["ignores_order"] else tuple(events)


@pytest.mark.parametrize("path", FILES.values(), ids=FILES)
def test_the_ends_and_the_learners_plays_are_the_files(path):
    data, solution = json.loads(path.read_text()), mm.load(path)
    assert (solution.lower, solution.upper) == (F(data["lower"]), F(data["upper"]))
    plays = {tuple(key): tuple(map(F, play)) for key, play in data["proof"]["learner"]["plays"]}
    labels, met = Events(solution.problem, solution._question.partial_feedback).labels, set()
    for length in range(solution.n):
        for events in itertools.product(range(len(labels)), repeat=length):
            met.add(key := key_of(data, events, len(labels)))
            assert solution.learner([labels[event] for event in events]) == plays[key]
    assert met == set(plays)


@pytest.mark.parametrize("name", ["replies", "replies to counts"])
def test_the_adversary_replies_as_the_file_says_after_every_history(name):
    data, solution = json.loads(FILES[name].read_text()), mm.load(FILES[name])
    replies = {tuple(map(tuple, node)): z for node, z in data["proof"]["replies"]}
    game, events = solution.problem, Events(solution.problem, True)
    moves = list(itertools.product(range(len(game.decisions)), range(len(game.outcomes))))
    for length in range(solution.n):
        for rounds in itertools.product(moves, repeat=length):
            key = key_of(data, [events.seen(*move) for move in rounds], len(events))
            counts = histogram([z for _, z in rounds], len(game.outcomes))
            history = [(game.decisions[d], game.outcomes[z]) for d, z in rounds]
            assert solution.adversary(history).index(1) == replies[key, counts]


DAMAGES = {
    "no first play": (lambda proof: proof["learner"]["plays"].pop(0), "no first play"),
    "a later play is missing": (lambda proof: proof["learner"]["plays"].pop(), "leads to no state"),
    "a short play": (lambda proof: proof["learner"]["plays"][1][1].pop(), "different lengths"),
    "a short key": (lambda proof: proof["learner"]["plays"][-1][0].pop(0), "count each|first play"),
    "no witness": (lambda proof: proof.update(sequence=None), "neither a sequence"),
}


@pytest.mark.parametrize(("damage", "message"), DAMAGES.values(), ids=DAMAGES)
def test_a_damaged_file_is_refused(damage, message, tmp_path):
    data = json.loads(FILES["sequence"].read_text())
    damage(data["proof"])
    (tmp_path / "proof.json").write_text(json.dumps(data))
    with pytest.raises(mm.CertificateError, match=message):
        mm.load(tmp_path / "proof.json")
