"""Plays a rule for finitely many parameters, and names the prior's atoms."""

from __future__ import annotations

from minimax.base.budget import Limits
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.method import Player
from minimax.core.proof import Strategies
from minimax.decision.finite.proof import FiniteRisk
from minimax.decision.questions import DecisionQuestion
from minimax.decision.rules.play import rule_strategies


def strategies(question: DecisionQuestion, proof: FiniteRisk, limits: Limits) -> Strategies:
    atoms = zip(proof.prior, question.problem_as(DecisionProblem).parameters)
    return rule_strategies(question, proof.rule, [(w, theta) for w, theta in atoms if w])


PLAYER = Player(strategies)
