"""Plays the strategies that the proof holds."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from minimax.base.budget import Limits
from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution, point_mass
from minimax.core.convex import ConvexProblem
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import History, Strategies
from minimax.core.question import Question
from minimax.evaluation.players.play_table import learner_of
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.evaluation.worst_regret.proof import Replies, ScoredStates


def strategies(question: Question, proof: ScoredStates, limits: Limits) -> Strategies:
    if proof.sees_decisions and isinstance(question, WorstRegretQuestion):
        with_pairs = question.with_decisions_seen()
        return replace(_strategies(with_pairs, proof), played_as=with_pairs)
    return _strategies(question, proof)


def _strategies(question: Question, proof: ScoredStates) -> Strategies:
    histories, outcomes = Histories(question), question.problem.outcomes
    learner = learner_of(proof.learner, histories)
    if proof.distribution is not None:
        prior = ((Fraction(1), proof.distribution),)
        return replace(learner, prior=lambda: prior, witness=proof.distribution)

    def adversary(history: History) -> Distribution:
        if proof.replies is not None:
            return point_mass(_reply(proof.replies, histories, history), len(outcomes))
        played = len(histories.adversary(history))
        if played >= len(proof.sequence or ()):
            raise InputError(f"The worst sequence ends the game after {played} rounds or fewer.")
        assert proof.sequence is not None
        return point_mass(proof.sequence[played], len(outcomes))

    witness = None if proof.sequence is None else tuple(outcomes[z] for z in proof.sequence)
    return replace(learner, adversary=adversary, witness=witness)


def _reply(replies: Replies, histories: Histories, history: History) -> int:
    """The outcome after the learner's decisions. The adversary's own outcomes follow from them."""
    assert not isinstance(histories.problem, ConvexProblem)
    position, decisions = 0, histories.problem.decisions
    for decision, _ in histories.adversary(history):
        if decision is None and None not in decisions:
            raise InputError("This adversary reacts to decisions. Give (decision, outcome) pairs.")
        position = replies.following[position][histories.actions(decision)[0]]
        if position < 0:
            raise InputError(
                f"The history {show(history)} cannot occur with this learner, or it ends the game."
            )
    return replies.outcomes[position]


PLAYER = Player(strategies)
