"""Plays the strategies that the proof holds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from minimax.base.budget import Limits
from minimax.base.numbers import Distribution, histogram, point_mass
from minimax.core.histories import Histories, Round
from minimax.core.labels import Label
from minimax.core.method import Player
from minimax.core.proof import Strategies
from minimax.core.question import Question
from minimax.evaluation.players.play_table import learner_of
from minimax.evaluation.worst_risk.proof import Scored, Worst
from minimax.online.partial_feedback.play import events_seen, key_of, play_of


def strategies(question: Question, proof: Worst, limits: Limits) -> Strategies:
    histories, outcomes = Histories(question), question.problem.outcomes
    point, sequence = proof.distribution, proof.sequence

    def learner(history: Sequence[Label]) -> object:
        return play_of(proof.learner, histories, history)

    def adversary(history: Sequence[Label]) -> Distribution:
        rounds = histories.adversary(history)
        outcome = sequence[len(rounds)] if sequence else _reply(proof, histories, rounds)
        return point_mass(outcome, len(outcomes))

    own = Strategies(learner, ignores_order=proof.learner.ignores_order)
    if proof.learner.machine is not None:
        own = learner_of(proof.learner.machine, histories)
    if point:
        prior = ((Fraction(1), point),)
        return replace(own, prior=lambda: prior, witness=point)
    witness = tuple(outcomes[z] for z in sequence) if sequence else None
    return replace(own, adversary=adversary, witness=witness)


def _reply(proof: Worst, histories: Histories, rounds: list[Round]) -> int:
    if not isinstance(proof, Scored):
        return 0  # a convex proof that was loaded without its sequence, which `verify` refuses
    key = key_of(proof.learner, events_seen(histories, rounds), len(histories.events))
    counts = histogram((z for _, z in rounds), len(histories.problem.outcomes))
    return proof.replies.get((key, counts), 0)


PLAYER = Player(strategies)
