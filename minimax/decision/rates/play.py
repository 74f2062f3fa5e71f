"""Plays a rule for rates. A parameter is a rate, or a tuple with one for each sample."""

from __future__ import annotations

from minimax.base.budget import Limits
from minimax.core.method import Player
from minimax.core.proof import Strategies
from minimax.decision.questions import DecisionQuestion
from minimax.decision.rates.proof import RateRisk
from minimax.decision.rules.play import rule_strategies


def strategies(question: DecisionQuestion, proof: RateRisk, limits: Limits) -> Strategies:
    if question.statistical.samples == 1:
        return rule_strategies(question, proof.rule, [(a.weight, a.rates[0]) for a in proof.prior])
    return rule_strategies(question, proof.rule, [(a.weight, a.rates) for a in proof.prior])


PLAYER = Player(strategies)
