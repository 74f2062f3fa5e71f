"""Plays the learner that the proof holds."""

from __future__ import annotations

from minimax.base.budget import Limits
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import Strategies
from minimax.core.question import Question
from minimax.evaluation.players.play_table import against_distribution, learner_of
from minimax.evaluation.worst_pac.proof import ScoredPac


def strategies(question: Question, proof: ScoredPac, limits: Limits) -> Strategies:
    return against_distribution(learner_of(proof.learner, Histories(question)), proof.distribution)


PLAYER = Player(strategies)
