"""Plays the adversary, and the best response to it."""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Limits
from minimax.base.numbers import Distribution
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import History, Strategies
from minimax.core.question import Question
from minimax.evaluation.forced_regret.proof import Forced
from minimax.evaluation.players.play_table import play_in, state_after, state_names


def strategies(question: Question, proof: Forced, limits: Limits) -> Strategies:
    histories, machine = Histories(question), proof.adversary
    actions = range(len(question.table.loss))

    def learner(history: History) -> object:
        best = proof.responses[state_after(machine, histories.learner(history), history)]
        return histories.shaped([Fraction(action in best) for action in actions])

    def adversary(history: History) -> Distribution:
        outcomes = tuple(z for _, z in histories.adversary(history))
        return play_in(machine, state_after(machine, outcomes, history))

    return Strategies(learner, adversary, state=state_names(machine, histories))


PLAYER = Player(strategies)
