"""Plays the best response to a prior."""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Budget, Limits
from minimax.base.numbers import histogram
from minimax.core.decisions.counts import every_count, how_many, runs_of
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.histories import Histories
from minimax.core.labels import Label
from minimax.core.method import Player
from minimax.core.proof import History, Strategies
from minimax.decision.bayes.proof import BayesRule, ConvexBayesRule
from minimax.decision.bayes.questions import AnyBayesQuestion, BayesRuleQuestion
from minimax.decision.rules.play import rule_strategies

_COUNTS_BYTES = 100  # of a run in the table of a rule


def strategies(
    question: AnyBayesQuestion, proof: BayesRule | ConvexBayesRule, limits: Limits
) -> Strategies:
    rule = proof.rule if isinstance(proof, ConvexBayesRule) else proof
    if isinstance(question, BayesRuleQuestion):
        return _of_a_statistical_problem(question, rule, Budget(limits))
    histories, k = Histories(question), len(question.problem.outcomes)

    def learner(sample: History) -> object:
        counts = histogram(histories.learner(sample), k)
        return histories.shaped(rule.plays.get((counts,), rule.otherwise))

    return Strategies(learner, prior=lambda: question.prior, ignores_order=True)


def _of_a_statistical_problem(
    question: BayesRuleQuestion, rule: BayesRule, budget: Budget
) -> Strategies:
    problem, k = question.problem, len(question.problem.observations)
    prior: list[tuple[Fraction, Label]]
    if isinstance(problem, DecisionProblem):
        prior = [(w, theta) for w, theta in zip(question.weights, problem.parameters) if w]
    else:
        prior = [(w, point[0] if len(point) == 1 else point) for w, point in question.prior]
    budget.require(how_many(question.sizes, k), "counts", _COUNTS_BYTES)
    every = budget.watch(every_count(question.sizes, k))
    plays = runs_of(rule.plays.get(counts, rule.otherwise) for counts in every)
    return rule_strategies(question, plays, prior)


PLAYER = Player(strategies)
