"""Plays the strategies that the proof holds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from minimax.base.budget import Limits
from minimax.base.numbers import Distribution, Histogram, histogram
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import Play, Prior, Strategies, entry, full_prior, spread
from minimax.core.question import Question
from minimax.statistical.iid.proof import Sample, Substituted


def strategies(question: Question, proof: Sample | Substituted, limits: Limits) -> Strategies:
    """The learner and the prior, lifted from the reduced table to the user's."""
    if isinstance(proof, Sample):
        proof = Substituted({}, proof)
    rest, substitutes = proof.rest, proof.substitutes
    histories, reduction = Histories(question), rest.reduction
    outcome_count = len(reduction.classes) + len(substitutes)
    kept = [z for z in range(outcome_count) if z not in substitutes]
    class_of = dict(zip(kept, reduction.classes))

    def learner(sample: Sequence[object]) -> object:
        table, outcomes = question.table, histories.learner(sample)
        counts = histogram(
            [class_of[z] for z in outcomes if z in class_of], len(reduction.outcomes)
        )
        if question.realizable_data and counts not in rest.learner:  # no hypothesis fits the sample
            contexts = table.action_context
            return histories.shaped([Fraction(1, contexts.count(own)) for own in contexts])
        redrawn = [substitutes[z] for z in outcomes if z in substitutes]
        play = _mean_play(rest, counts, redrawn)
        undominated = [a for a in range(len(table.loss)) if a not in proof.actions]
        played = [undominated[a] for a in reduction.actions]
        return histories.shaped(spread(play, played, len(table.loss)))

    def prior() -> Prior:
        atoms = full_prior(rest.prior, reduction)
        return tuple((weight, spread(point, kept, outcome_count)) for weight, point in atoms)

    return Strategies(learner, prior=prior, ignores_order=True)


def _mean_play(proof: Sample, counts: Histogram, substitutes: list[Distribution]) -> Play:
    """The mean play after a sample with these counts, and one more draw from each substitute."""
    if not substitutes:
        return entry(proof.learner, counts)
    chance_of = {counts: Fraction(1)}
    for substitute in substitutes:
        support = [(z, p) for z, p in zip(proof.reduction.classes, substitute) if p]
        following: dict[Histogram, Fraction] = defaultdict(Fraction)
        for h, chance in chance_of.items():
            for z, p in support:
                following[(*h[:z], h[z] + 1, *h[z + 1 :])] += chance * p
        chance_of = following
    parts = [[chance * p for p in entry(proof.learner, h)] for h, chance in chance_of.items()]
    return tuple(sum(column, Fraction(0)) for column in zip(*parts))


PLAYER = Player(strategies)
