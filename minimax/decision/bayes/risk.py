"""The risk of a solution's learner at one parameter: the quantity whose worst case is the value."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.base.limits import power
from minimax.base.numbers import Distribution
from minimax.checking.basics import dot, whole_numbers
from minimax.convex.sequential.solve import FINEST
from minimax.convex.sets.balls import Infinite, below, exact, searching
from minimax.convex.sets.problem import minima_of
from minimax.core.decisions.counts import Counts, as_shown
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.decisions.rates import RateProblem
from minimax.core.estimation import EstimationProblem
from minimax.core.histories import Histories
from minimax.core.interval import Interval
from minimax.core.labels import Label, Positions
from minimax.core.problem import Problem, as_given
from minimax.core.proof import Play, Strategies
from minimax.core.question import Question, finite
from minimax.core.supervised import SupervisedProblem
from minimax.decision.bayes import losses
from minimax.decision.bayes.losses import Actions, Loss
from minimax.decision.bayes.parameters import losses_at, read_distribution, read_point
from minimax.decision.bayes.posterior import joint_chances
from minimax.decision.bayes.solve_convex import needs_minima
from minimax.decision.questions import DecisionQuestion

_WHERE = "The parameter"

_Statistical = DecisionProblem | RateProblem | EstimationProblem


class _Plays(NamedTuple):
    """The learner makes each play with the chance ``masses[play] / total``."""

    masses: Counter[Play]
    total: int

    def mean(self, loss: Loss, atom: int = 0) -> Fraction:
        costs = (loss.cost({atom: mass}, play) for play, mass in self.masses.items())
        return sum(costs, Fraction(0)) / self.total


def risk_at(
    question: Question, strategies: Strategies, parameter: object, budget: Budget
) -> Interval:
    """The learner's risk at one parameter. It is exact, except in a convex game but Brier's."""
    if not question.takes_sample:
        raise InputError(
            f"This is the {question.describe()}, but risk needs a learner that acts once, on a "
            "sample. To make one of an online learner, use learners.online_to_batch."
        )
    problem: object = question.problem
    if isinstance(question, DecisionQuestion) and isinstance(problem, _Statistical):
        value = _of_a_rule(question, problem, strategies, parameter, budget)
        return Interval(value, value)

    point = read_distribution(question.problem, parameter, _WHERE)
    _require_allowed(question, point)
    if isinstance(question, DecisionQuestion) and isinstance(problem, Problem):
        # The minimax rule of a plain table ignores its sample, and has no comparator.
        play = strategies.learner(problem.outcomes[:1] * question.sizes[0])
        value = Fraction(dot(play, [dot(point, row) for row in as_given(problem)]))
    elif "epsilon" in question.options:
        value = _chance_of_failure(question, strategies, point, budget)
    elif needs_minima(question):
        return _convex(question, _plays(question, strategies, point, budget), point, budget)
    else:
        _, loss = losses.at_distributions(question, [point], budget)
        value = _plays(question, strategies, point, budget).mean(loss)
    return Interval(value, value)


def _of_a_rule(
    question: DecisionQuestion,
    problem: _Statistical,
    strategies: Strategies,
    parameter: object,
    budget: Budget,
) -> Fraction:
    """Where regions of rates overlap, it is the worst of their risks."""
    regions = 1
    if isinstance(problem, DecisionProblem):
        place = Positions(problem.parameters, "parameters")(parameter, _WHERE)
        laws, loss = losses.at_parameters(problem, [place])
    elif isinstance(problem, EstimationProblem):
        laws, loss = losses.at_chances(problem, [read_point(problem, parameter, _WHERE)])
    else:
        rates = read_point(problem, parameter, _WHERE)
        rows = losses_at(problem, rates)
        laws, loss, regions = [losses.coins(rates)], Actions(rows), len(rows)

    def play_after(counts: Counts) -> Play:
        answer = strategies.learner(as_shown(counts))
        return answer if isinstance(answer, tuple) else (answer,)

    joint = joint_chances([Fraction(1)], laws, question.sizes, budget)
    plays = _Plays(Counter(), joint.total)
    for counts, masses in budget.watch(joint.masses.items()):
        plays.masses[play_after(counts)] += masses[0]
    worst = max(plays.mean(loss, region) for region in range(regions))
    return -worst if question.in_gains else worst


def _require_allowed(question: Question, point: Distribution) -> None:
    """Refuse a distribution that the question rules out, as the learner may have no play for it."""
    problem = question.problem
    possible = {z for z, chance in zip(problem.outcomes, point) if chance}
    if (
        question.realizable_data
        and isinstance(problem, SupervisedProblem)
        and _errs(problem, point)
    ):
        raise InputError(
            f"{_WHERE} is {show(point)}, under which every hypothesis errs. This learner is for "
            "realizable data."
        )
    if question.distributions and question.kind == "worst_risk":
        supports = (itertools.compress(problem.outcomes, p) for p in question.distributions)
        if not any(possible.issubset(support) for support in supports):
            raise InputError(
                f"{_WHERE} is {show(point)}, which gives samples on which the learner was not "
                "scored. Pass it to worst_risk among the distributions."
            )


def _errs(problem: SupervisedProblem, point: Distribution) -> bool:
    """Whether every hypothesis errs under this distribution."""
    possible = set(itertools.compress(problem.outcomes, point))
    if problem._listed is None:  # every labelling, so only two labels at one point do not fit
        return len(dict(possible)) < len(possible)
    return not any(possible <= set(zip(problem.points, f)) for f in problem.hypotheses)


def _samples(
    question: Question, strategies: Strategies, point: Distribution, budget: Budget
) -> Iterator[tuple[list[Label], int]]:
    """The samples that the learner tells apart, each with its chance times a constant."""
    outcomes, n = question.problem.outcomes, question.n
    if strategies.ignores_order:
        joint = joint_chances([Fraction(1)], [(point,)], (n,), budget)
        for (counts,), masses in budget.watch(joint.masses.items()):
            yield [z for z, count in zip(outcomes, counts) for _ in range(count)], masses[0]
        return
    weight_of = {z: weight for z, weight in zip(outcomes, whole_numbers(point)[0]) if weight}
    budget.require(power(len(weight_of), n), "ordered samples", 200)
    for sample in budget.watch(itertools.product(weight_of, repeat=n)):
        yield list(sample), math.prod(weight_of[z] for z in sample)


def _plays(
    question: Question, strategies: Strategies, point: Distribution, budget: Budget
) -> _Plays:
    histories, masses = Histories(question), Counter[Play]()
    for sample, mass in _samples(question, strategies, point, budget):
        masses[histories.flat(strategies.learner(sample), "A play")] += mass
    return _Plays(masses, masses.total())


def _chance_of_failure(
    question: Question, strategies: Strategies, point: Distribution, budget: Budget
) -> Fraction:
    """The chance that the output's risk, or its excess risk if agnostic, passes epsilon."""
    problem = finite(question.problem)
    if isinstance(problem, Problem):
        risks = {d: dot(point, row) for d, row in zip(problem.decisions, problem.loss)}
        least = min(risks[f] for f in problem.reference)
    else:
        outputs = problem._outputs
        risks = {f: dot(point, row) for f, row in zip(outputs, problem._losses(outputs))}
        least = 0 if question.realizable else min(risks[f] for f in problem.hypotheses)
    epsilon = question.options["epsilon"]
    failing = {output for output, risk in risks.items() if risk - least > epsilon}

    failure, total = Fraction(0), 0
    for sample, mass in _samples(question, strategies, point, budget):
        play = strategies.learner(sample)
        pairs = zip(play, problem.decisions) if isinstance(problem, Problem) else play
        failure += mass * sum(chance for chance, output in pairs if output in failing)
        total += mass
    return failure / total


def _convex(question: Question, plays: _Plays, point: Distribution, budget: Budget) -> Interval:
    support = [z for z, chance in enumerate(point) if chance]
    lower = upper = Fraction(0)
    with searching():
        minima = minima_of(question, budget)
        least = minima.weighted(point, FINEST)
        for play, mass in budget.watch(plays.masses.items()):
            try:
                at_play = minima.domain.losses(play, support)
            except Infinite:
                raise InputError(
                    f"The risk under {show(point)} is infinite: the learner may play "
                    f"{show(play)}, which rules out an outcome that can occur."
                ) from None
            lower += mass * below(sum(exact(point[z]) * own for z, own in zip(support, at_play)))
            upper += mass * minima.risk(point, play)
    return Interval(lower / plays.total - least.upper, upper / plays.total - least.lower)
