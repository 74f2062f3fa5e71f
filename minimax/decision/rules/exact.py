"""The game against finitely many parameters, in exact arithmetic. `groups` gives the method."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, common_denominator
from minimax.core.decisions.counts import Runs
from minimax.core.proof import Play
from minimax.decision.rules.groups import Groups, as_groups, as_runs, merged, refined
from minimax.numerics import histograms as hist
from minimax.numerics.linear import exact_lp

_FEW_COUNTS = 32  # with no more, each has its own group from the start
_MANY_GROUPS = 40  # with more, those that play alike are joined
_INT_BYTES = 40  # an integer without its digits, and the pointer to it
_ENTRY_BYTES = 400  # a fraction in the program and its copies, without their digits
_BITS_AT_ONCE = 2**22  # of products between two looks at the budget


class Parameter(NamedTuple):
    losses: Sequence[Fraction]  # [action]
    chances: Exacts  # [counts], over `total`
    total: int

    @classmethod
    def of(
        cls,
        losses: Sequence[Fraction],
        laws: Sequence[Distribution],
        sizes: Sequence[int],
        budget: Budget,
    ) -> Parameter:
        """`laws` has the law of one draw in each sample."""
        denominators = [common_denominator(law) for law in laws]
        bits = sum(n * common.bit_length() for n, common in zip(sizes, denominators))
        counts = math.prod(hist.count(len(law), n) for law, n in zip(laws, sizes))
        budget.require(counts, "exact chances", _INT_BYTES + bits / 7)  # 30 bits take 4 bytes
        chances, total = np.ones(1, dtype=object), 1
        for law, common, n in zip(laws, denominators, sizes):
            own = hist.exact_probabilities([int(p * common) for p in law], n, budget)
            chances = np.concatenate([chance * own for chance in budget.watch(chances)])
            total *= common**n
        return cls(losses, chances, total)


class Equilibrium(NamedTuple):
    """The Bayes risk of the weights is `lower`, and the worst risk of the rule is `upper`."""

    lower: Fraction
    upper: Fraction
    rule: Runs
    weights: Distribution


def equilibria(
    parameters: Sequence[Parameter], budget: Budget, start: Groups | None = None
) -> Iterator[Equilibrium]:
    """The best strategies so far, until their bounds meet. `start` is a guess at the groups."""
    counts = len(parameters[0].chances)
    weights = (Fraction(1, len(parameters)),) * len(parameters)
    lower, actions = bayes(parameters, weights, budget)
    groups = np.zeros(counts, dtype=np.intp) if start is None else start
    if counts <= _FEW_COUNTS:
        groups = np.arange(counts)
    best = (lower, weights)
    before: Fraction | None = None  # the last round's upper bound
    while True:
        groups = refined(groups, actions)
        plays, upper, weights = _restricted_game(parameters, groups, budget)
        lower, actions = bayes(parameters, weights, budget)
        if lower >= best[0]:
            best = (lower, weights)
        yield Equilibrium(best[0], upper, as_runs(groups, plays), best[1])
        if best[0] == upper:
            return
        # Joining only after progress keeps the loop finite: no set of groups can come back.
        if len(plays) > _MANY_GROUPS and (before is None or upper < before):
            groups = merged(groups, plays)
        before = upper


def bayes(
    parameters: Sequence[Parameter], weights: Distribution, budget: Budget
) -> tuple[Fraction, NDArray[np.intp]]:
    """A prior's Bayes risk, and a Bayes action for each of the counts."""
    atoms = [(weight, theta) for weight, theta in zip(weights, parameters) if weight]
    factors = [[weight * loss / theta.total for loss in theta.losses] for weight, theta in atoms]
    common = math.lcm(*(factor.denominator for row in factors for factor in row))
    whole = np.array([[int(factor * common) for factor in row] for row in factors], dtype=object)

    step = 1 + _BITS_AT_ONCE // (whole.size * (common.bit_length() + 64))
    risk, actions = 0, []
    for start in budget.watch(range(0, len(parameters[0].chances), step)):
        chances = np.array([theta.chances[start : start + step] for _, theta in atoms])
        scores = chances.T @ whole  # [counts, action]
        actions.append(scores.argmin(axis=1))
        risk += scores.min(axis=1).sum()
    return Fraction(risk, common), np.concatenate(actions)


def risks(parameters: Sequence[Parameter], rule: Runs, budget: Budget) -> list[Fraction]:
    """The rule's risk at each parameter."""
    groups, plays = as_groups(rule)
    result = []
    for theta, masses in zip(parameters, _masses(parameters, groups, budget)):
        losses = (sum(q * loss for q, loss in zip(play, theta.losses) if q) for play in plays)
        total = sum(mass * loss for mass, loss in budget.watch(zip(masses, losses)))
        result.append(Fraction(total) / theta.total)
    return result


def without_needless(
    parameters: Sequence[Parameter], solved: Equilibrium, budget: Budget
) -> Distribution:
    """A least favourable prior from which no atom can be left out.

    An atom that is needed stays needed when others leave, so one pass is enough.
    """
    prior = {i: weight for i, weight in enumerate(solved.weights) if weight}
    groups, _ = as_groups(solved.rule)
    for doubted in sorted(prior, key=prior.__getitem__):
        others = [i for i in prior if i != doubted]
        if doubted not in prior or not others:
            continue
        for found in equilibria([parameters[i] for i in others], budget, groups):
            if found.upper < solved.lower:
                break
            if found.lower >= solved.lower:
                prior = {i: weight for i, weight in zip(others, found.weights) if weight}
                break
    return tuple(prior.get(i, Fraction(0)) for i in range(len(parameters)))


def _masses(parameters: Sequence[Parameter], groups: Groups, budget: Budget) -> Iterator[Exacts]:
    """For each parameter, the chance of each group, over its total."""
    order = np.argsort(groups, kind="stable")
    starts = np.searchsorted(groups[order], np.arange(groups.max() + 1))
    return (np.add.reduceat(theta.chances[order], starts) for theta in budget.watch(parameters))


def _restricted_game(
    parameters: Sequence[Parameter], groups: Groups, budget: Budget
) -> tuple[list[Play], Fraction, Distribution]:
    """The best play for each group, the worst risk of that rule, and the duals.

    The variables are the chance of each action in each group, and last the worst risk v.
    """
    actions, size = len(parameters[0].losses), int(groups.max()) + 1
    digits = max(theta.total for theta in parameters).bit_length()
    budget.require(size * actions * len(parameters), "entries in a program", _ENTRY_BYTES + digits)
    # HiGHS proposes good bases only for entries of a moderate size.
    unit = max(abs(loss) for theta in parameters for loss in theta.losses) or Fraction(1)

    v = size * actions
    program = exact_lp.ExactProgram(size=v + 1, cost={v: 1}, free=frozenset({v}))
    for theta, masses in zip(parameters, _masses(parameters, groups, budget)):
        gains = [-loss / unit for loss in theta.losses]
        chances = (Fraction(mass, theta.total) for mass in budget.watch(masses))
        row = [chance * gain for chance in chances for gain in gains]
        program.add(dict(enumerate([*row, 1])), 0)  # v - risk >= 0
    firsts = range(0, v, actions)
    for first in firsts:
        program.add(dict.fromkeys(range(first, first + actions), 1), 1, equal=True)

    x, duals = exact_lp.optimum(program, budget)
    plays = [tuple(x[first : first + actions]) for first in firsts]
    return plays, x[v] * unit, tuple(duals[: len(parameters)])
