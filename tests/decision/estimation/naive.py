"""The definitions, written out in fractions."""

import itertools
import math
from fractions import Fraction as F

import numpy as np
from scipy.optimize import linprog


def all_counts(k, n):
    return [h for h in itertools.product(range(n + 1), repeat=k) if sum(h) == n]


def vector(value):
    return value if isinstance(value, tuple | list) else (value,)


def chance(counts, parameter):
    chances = parameter if isinstance(parameter, tuple) else (1 - parameter, parameter)
    ways = math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))
    return ways * math.prod(p**count for p, count in zip(chances, counts))


def risk(problem, rule, n, parameter):
    power = 2 if problem.loss == "square" else 1
    total = 0
    for counts in all_counts(problem.symbols, n):
        errors = [a - p for a, p in zip(vector(rule(counts)), vector(parameter), strict=True)]
        total += chance(counts, parameter) * sum(abs(error) ** power for error in errors)
    return total


def bayes_risk(problem, prior, n):
    """The prior's weights need not sum to 1."""
    total = 0
    for counts in all_counts(problem.symbols, n):
        masses = [weight * chance(counts, parameter) for weight, parameter in prior]
        for truths in zip(*(vector(parameter) for _, parameter in prior)):
            pairs = list(zip(masses, truths))
            if problem.loss == "absolute":  # some atom is a median
                total += min(sum(m * abs(x - a) for m, x in pairs) for a in set(truths))
            elif sum(masses):
                mean = sum(m * x for m, x in pairs) / sum(masses)
                total += sum(m * (x - mean) ** 2 for m, x in pairs)
    return total / sum(weight for weight, _ in prior)


def grid(problem, steps):
    if problem.symbols > 2:
        return [tuple(F(x, steps) for x in h) for h in all_counts(problem.symbols, steps)]
    low, high = problem.within
    return [low + (high - low) * F(i, steps) for i in range(steps + 1)]


def grid_value(problem, n, steps):
    """A coin's minimax absolute risk on a grid of rates, with a variable for each error."""
    rates = np.array(grid(problem, steps), dtype=float)
    chances = np.array([[chance((n - x, x), p) for x in range(n + 1)] for p in rates])
    size = chances.size
    estimates, truths = np.tile(np.eye(n + 1), (len(rates), 1)), rates.repeat(n + 1)
    risks = np.kron(np.eye(len(rates)), np.ones(n + 1)) * chances.ravel()
    rows = [
        [estimates, -np.eye(size), np.zeros((size, 1))],
        [-estimates, -np.eye(size), np.zeros((size, 1))],
        [np.zeros((len(rates), n + 1)), risks, -np.ones((len(rates), 1))],
    ]
    limits = np.concatenate([truths, -truths, np.zeros(len(rates))])
    return linprog(np.eye(n + size + 2)[-1], np.block(rows), limits).fun
