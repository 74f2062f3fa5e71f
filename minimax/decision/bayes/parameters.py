"""Reading a parameter, and a prior on some, as `Solution.prior` writes them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution, distribution, listed, rational
from minimax.core.decisions.rates import RateProblem
from minimax.core.estimation import EstimationProblem
from minimax.core.histories import is_vector
from minimax.core.labels import by_label
from minimax.core.question import AnyProblem

Point = tuple[Fraction, ...]  # a distribution, or a rate for each sample
Parameter = TypeVar("Parameter")


def read_prior(
    prior: object, read: Callable[[object, str], Parameter]
) -> tuple[tuple[Fraction, Parameter], ...]:
    """The ``(weight, parameter)`` pairs that have weight. A mapping has the parameters as keys."""
    if isinstance(prior, Mapping):
        prior = [(weight, parameter) for parameter, weight in prior.items()]
    pairs = listed(prior, "prior")
    if not pairs or not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise InputError(
            f"prior is {show(pairs)}, but it must be a list of (weight, parameter) pairs, like "
            "`Solution.prior`. For a table or a class, a parameter is a distribution."
        )
    parameters = [read(given, f"The parameter of prior[{i}]") for i, (_, given) in enumerate(pairs)]
    weights = distribution([weight for weight, _ in pairs], len(pairs), "The prior's weights")
    return tuple((weight, parameter) for weight, parameter in zip(weights, parameters) if weight)


def read_distribution(problem: AnyProblem, given: object, where: str) -> Distribution:
    outcomes = problem.outcomes
    return distribution(by_label(given, outcomes, "outcomes", where), len(outcomes), where)


def read_point(problem: RateProblem | EstimationProblem, given: object, where: str) -> Point:
    """The rate of each sample, or the chances of more than two symbols."""
    if isinstance(problem, EstimationProblem) and problem.symbols > 2:
        symbols = problem.observations
        return distribution(by_label(given, symbols, "symbols", where), len(symbols), where)
    entries = listed(given, where) if is_vector(given) else [given]
    rates = tuple(rational(rate, where) for rate in entries)
    if len(rates) != problem.samples:
        wanted = "one rate" if problem.samples == 1 else f"{problem.samples} rates"
        raise InputError(f"{where} is {show(given)}, but it must be {wanted} of success.")
    if not any(_holds(box, rates) for box in problem._boxes):
        raise InputError(
            f"{where} is {show(given)}, which lies outside the problem's ranges of rates: "
            f"{show(list(problem._boxes))}."
        )
    return rates


def losses_at(problem: RateProblem, rates: Point) -> list[tuple[Fraction, ...]]:
    """Each action's loss, for each region that holds these rates and has losses of its own."""
    rows = []
    for box, loss in problem.regions:
        if _holds(box, rates):
            row = [c + sum(s * p for s, p in zip(slopes, rates)) for c, *slopes in loss]
            best = min(row) if problem.regret else 0
            rows.append(tuple(entry - best for entry in row))
    return list(dict.fromkeys(rows))


def _holds(box: Sequence[tuple[Fraction, Fraction]], rates: Point) -> bool:
    return all(low <= rate <= high for (low, high), rate in zip(box, rates))
