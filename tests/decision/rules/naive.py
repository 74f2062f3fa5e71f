"""Risks straight from their definition, over ordered samples where that is affordable."""

import itertools
import math
from fractions import Fraction as F

import numpy as np
from scipy.optimize import linprog


def least_worst_risk(chances, losses):
    """One program in floats, for ``chances[parameter, sample]`` and ``losses[parameter, a]``."""
    chances, losses = np.array(chances, dtype=float), np.array(losses, dtype=float)
    samples, actions = chances.shape[1], losses.shape[1]
    risks = (chances[:, :, None] * losses[:, None]).reshape(len(chances), -1)
    totals = np.kron(np.eye(samples), np.ones(actions))
    return linprog(
        np.append(np.zeros(samples * actions), 1),
        A_ub=np.column_stack([risks, -np.ones(len(risks))]),
        b_ub=np.zeros(len(risks)),
        A_eq=np.column_stack([totals, np.zeros(samples)]),
        b_eq=np.ones(samples),
        bounds=[(0, 1)] * (samples * actions) + [(None, None)],
    ).fun


def measured(losses, regret):
    return [loss - min(losses) * regret for loss in losses]


def finite_value(problem, n, parameters=None):
    """In losses. `parameters` are the positions to which nature is confined."""
    chosen = range(len(problem.parameters)) if parameters is None else parameters
    laws, columns = problem.likelihood, list(zip(*problem.loss))
    chances = [[math.prod(s) for s in itertools.product(laws[i], repeat=n)] for i in chosen]
    return least_worst_risk(chances, [measured(columns[i], problem.regret) for i in chosen])


def every_success(sizes):
    return list(itertools.product(*(range(n + 1) for n in sizes)))


def chance(successes, sizes, rates):
    terms = zip(successes, sizes, rates)
    return math.prod(math.comb(n, x) * p**x * (1 - p) ** (n - x) for x, n, p in terms)


def rate_losses(problem, region, rates):
    rows = problem.regions[region].loss
    losses = [row[0] + sum(s * p for s, p in zip(row[1:], rates)) for row in rows]
    return measured(losses, problem.regret)


def rate_risk(problem, rule, sizes, region, rates):
    losses, total = rate_losses(problem, region, rates), 0
    for successes in every_success(sizes):
        counts = tuple((n - x, x) for x, n in zip(successes, sizes))
        play = rule(counts if len(sizes) > 1 else counts[0])
        total += chance(successes, sizes, rates) * sum(q * loss for q, loss in zip(play, losses))
    return total


def grid(problem, steps):
    """(region, rates) pairs."""
    for region, (box, _) in enumerate(problem.regions):
        axes = [{low + (high - low) * F(i, steps) for i in range(steps + 1)} for low, high in box]
        yield from ((region, rates) for rates in itertools.product(*map(sorted, axes)))


def value_against(problem, sizes, points):
    """In losses, if nature is confined to these (region, rates) pairs."""
    floats = [[float(p) for p in rates] for _, rates in points]
    chances = [[chance(x, sizes, rates) for x in every_success(sizes)] for rates in floats]
    return least_worst_risk(chances, [rate_losses(problem, *point) for point in points])
