"""Plays the strategies that the proof holds."""

from __future__ import annotations

import functools
from dataclasses import replace

from minimax.base.budget import Limits
from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution, point_mass
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.problem import Problem
from minimax.core.proof import History, Strategies
from minimax.core.question import Question
from minimax.evaluation.players.play_table import against_distribution, against_sequence, learner_of
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.evaluation.worst_regret.proof import Replies, ScoredStates


def strategies(question: Question, proof: ScoredStates, limits: Limits) -> Strategies:
    if proof.sees_decisions and isinstance(question, WorstRegretQuestion):
        with_pairs = question.with_decisions_seen()
        return replace(_strategies(with_pairs, proof), played_as=with_pairs)
    return _strategies(question, proof)


def _strategies(question: Question, proof: ScoredStates) -> Strategies:
    histories = Histories(question)
    learner = learner_of(proof.learner, histories)
    if proof.replies is not None:
        return replace(learner, adversary=functools.partial(_reply, proof.replies, histories))
    if proof.sequence is not None:
        return against_sequence(learner, proof.sequence, histories)
    return against_distribution(learner, proof.distribution)


def _reply(replies: Replies, histories: Histories, history: History) -> Distribution:
    """The adversary's play, which reacts to the learner's decisions."""
    position = 0
    for action, outcome in _moves(histories, history):
        position = replies.after(position, action, outcome)
        if position < 0:
            raise InputError(
                f"The history {show(history)} cannot occur with this learner, or it ends the game."
            )
    return point_mass(replies.outcomes[position], len(histories.problem.outcomes))


def _moves(histories: Histories, history: History) -> list[tuple[int, int]]:
    """The positions of the action and of the outcome in each round."""
    if histories.events.partial:
        return histories.moves(history)
    problem, rounds = histories.problem, histories.adversary(history)
    is_label = isinstance(problem, Problem) and None in problem.decisions
    if not is_label and any(decision is None for decision, _ in rounds):
        raise InputError("This adversary reacts to decisions. Give (decision, outcome) pairs.")
    return [(histories.actions(decision)[0], outcome) for decision, outcome in rounds]


PLAYER = Player(strategies)
