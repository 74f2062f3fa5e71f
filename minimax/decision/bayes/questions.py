"""The questions of a Bayes risk: for a game of the lectures, and for a statistical problem."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution, distribution
from minimax.core import display
from minimax.core.arguments import COARSE, EXACT, read_problem
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.counts import Sizes
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.decisions.rates import RateProblem
from minimax.core.estimation import EstimationProblem
from minimax.core.labels import Positions
from minimax.core.proof import Prior
from minimax.core.question import Question, horizon
from minimax.decision.bayes.parameters import losses_at, read_distribution, read_point, read_prior
from minimax.decision.questions import DecisionQuestion, read_sizes


@dataclass(frozen=True)
class BayesQuestion(Question):
    """The least mean excess risk, when the distribution is drawn from a known prior."""

    prior: Prior

    kind = "bayes"
    title = "Bayes excess risk"

    @classmethod
    def ask(cls, problem: object, n: object, prior: object) -> Self:
        game = read_problem(problem)
        return cls(
            game, horizon(n, 0), read_prior(prior, functools.partial(read_distribution, game))
        )

    @property
    def sizes(self) -> Sizes:
        return (self.n,)

    def usual_width(self) -> Fraction:
        return COARSE if isinstance(self.problem, ConvexProblem) else EXACT

    def setting(self) -> list[str]:
        return [f"a prior on {display.count(len(self.prior), 'distribution')}"]


@dataclass(frozen=True)
class BayesRuleQuestion(DecisionQuestion):
    """The least mean loss of a rule, when the parameter is drawn from a known prior."""

    problem: DecisionProblem | RateProblem | EstimationProblem
    prior: Prior = ()  # on points, if the parameters are a continuum
    weights: Distribution = ()  # of each parameter, if they are finitely many

    kind = "bayes_rule"
    title = "Bayes risk"

    @classmethod
    def ask(cls, problem: object, n: object, prior: object = (), weights: object = ()) -> Self:
        if not isinstance(problem, DecisionProblem | RateProblem | EstimationProblem):
            raise InputError(f"problem is {show(problem)}, which is no statistical problem.")
        sizes = read_sizes(n, problem.samples)
        if isinstance(problem, DecisionProblem):
            return cls(problem, sizes, weights=_weights(problem, prior, weights))
        atoms = read_prior(prior, functools.partial(read_point, problem))
        for _, rates in atoms:
            if isinstance(problem, RateProblem) and len(losses_at(problem, rates)) > 1:
                raise InputError(
                    f"The prior has the rates {show(rates)}, which lie in several regions whose "
                    "losses differ. So it does not say which loss is meant. Move that atom, or "
                    "list the parameters with their losses in a DecisionProblem."
                )
        return cls(problem, sizes, prior=atoms)

    def usual_width(self) -> Fraction:
        return EXACT

    def setting(self) -> list[str]:
        atoms = len(self.prior) + sum(map(bool, self.weights))
        return [f"a prior on {display.count(atoms, 'parameter')}", *super().setting()]


AnyBayesQuestion = BayesQuestion | BayesRuleQuestion


def _weights(problem: DecisionProblem, prior: object, saved: object) -> Distribution:
    """A user names the parameters by their labels, and a certificate has a weight for each."""
    if saved:
        return distribution(saved, len(problem.parameters), "weights")
    weights = [Fraction(0)] * len(problem.parameters)
    for weight, place in read_prior(prior, Positions(problem.parameters, "parameters")):
        weights[place] += weight
    return tuple(weights)
