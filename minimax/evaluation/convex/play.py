"""Plays the strategies that the proof holds."""

from __future__ import annotations

from minimax.base.budget import Limits
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import Strategies
from minimax.core.question import Question
from minimax.evaluation.convex.proof import ScoredConvex
from minimax.evaluation.players.play_table import against_distribution, against_sequence, learner_of


def strategies(question: Question, proof: ScoredConvex, limits: Limits) -> Strategies:
    histories = Histories(question)
    learner = learner_of(proof.learner, histories)
    if proof.distribution is None:
        return against_sequence(learner, proof.sequence or (), histories)
    return against_distribution(learner, proof.distribution)


PLAYER = Player(strategies)
