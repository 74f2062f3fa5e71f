"""A user's learner in a finite game: its regret or risk against the witness, and its worst case."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction
from typing import Any

from minimax.model.claim import Claim
from minimax.model.histories import Events
from minimax.model.numbers import Histogram, histogram
from minimax.model.proofs.base import Play, entry
from minimax.model.proofs.counts import Forms
from minimax.model.proofs.sample import orderings
from minimax.model.proofs.tabulated import Scored, Tabulated
from minimax.model.table import Indices
from minimax.verify import feedback, sample, stochastic
from minimax.verify.basics import check_play, require, whole_numbers
from minimax.verify.cells import plus


def check(claim: Claim, proof: Scored) -> tuple[Fraction, Fraction]:
    table, learner, point = claim.table, proof.learner, proof.distribution
    for play in learner.plays.values():
        check_play(table, play)
    iid_data = not claim.online or claim.options.adversary == "stochastic"
    require((point is not None) == iid_data, "Shape", "the witness is of the wrong kind")
    if point is None:
        lower, upper = _regret(claim, proof)
    elif claim.online:
        sample.check_allowed(claim, table, point)
        forms = Forms(table)
        flows = _flows(claim, forms, learner)
        lower, scale = (
            stochastic.regret(claim, forms, flows, point),
            whole_numbers(x for f in flows.values() for x in f)[1],
        )
        whole = {counts: [int(x * scale) for x in flow] for counts, flow in flows.items()}
        upper = stochastic.worst(claim, forms, whole, scale, proof.simplices, lower)
    else:
        sample.check_allowed(claim, table, point)
        means = _means(claim, learner)
        lower = sample.risk(table, claim.n, means, point)
        upper = sample.worst_risk(claim, table, means, proof.covers, (), lower)
    return lower * table.unit / claim.rounds, upper * table.unit / claim.rounds


def _regret(claim: Claim, proof: Scored) -> tuple[Fraction, Fraction]:
    outcomes, sequence = range(claim.table.width), proof.sequence
    require(all(z in outcomes for z in (*(sequence or ()), *proof.replies.values())), "Adversary", "no such outcome")
    blind = claim.partial_feedback and claim.options.adversary == "oblivious"
    upper = (feedback.against_oblivious if blind else feedback.against_adaptive)(claim, proof.learner)
    if sequence is None:
        require(claim.options.adversary == "adaptive", "Adversary", "an oblivious one must be a sequence")
        return feedback.against_adaptive(claim, proof.learner, lambda node: [proof.replies.get(node, 0)]), upper
    require(len(sequence) == claim.n, "Adversary", "the sequence must have n outcomes")
    return feedback.against_oblivious(claim, proof.learner, sequence), upper


def _flows(claim: Claim, forms: Forms, learner: Tabulated) -> dict[Histogram, list[Any]]:
    events, size = Events(claim.problem, claim.partial_feedback), len(claim.table.loss)
    owner = {events.seen(a, z): a for a in range(size) for z in range(claim.table.width)}
    flows: dict[Histogram, list[Any]] = defaultdict(lambda: [0] * size)
    reach: dict[tuple[Indices, Histogram], Any] = {(learner.key((), len(events)), (0,) * len(forms.sets)): 1}
    for _ in range(claim.n):
        following: dict[tuple[Indices, Histogram], Any] = defaultdict(int)
        for (key, counts), weight in reach.items():
            play = entry(learner.plays, key)
            flows[counts] = [flow + weight * p for flow, p in zip(flows[counts], play)]
            for event, form in enumerate(forms.of_event):
                if chance := play[owner[event]] if events.partial else 1:
                    following[learner.extended(key, event), plus(counts, form, int(form > 0))] += weight * chance
        reach = following
    return flows


def by_histogram(claim: Claim, learner: Tabulated, length: int) -> dict[Histogram, list[Play]]:
    """For each histogram of this size, the plays after its orderings, which are all equally likely."""
    width, groups = len(claim.problem.outcomes), defaultdict(list)
    for key, play in learner.plays.items():
        if learner.ignores_order:
            require(len(key) == width and min(key) >= 0, "Learner", "a key is not a histogram")
        else:
            require(all(0 <= z < width for z in key), "Learner", "a key is not a sequence of outcomes")
        if sum(counts := key if learner.ignores_order else histogram(key, width)) == length:
            groups[counts].append(play)
    complete = learner.ignores_order or all(len(plays) == orderings(h) for h, plays in groups.items())
    require(complete, "Learner", "an ordering of a sample is missing")
    return dict(groups)


def _means(claim: Claim, learner: Tabulated) -> dict[Histogram, Play]:
    groups = by_histogram(claim, learner, claim.n)
    require(groups, "Learner", "it has no play for a sample of size n")
    return {h: tuple(Fraction(sum(column), len(plays)) for column in zip(*plays)) for h, plays in groups.items()}
