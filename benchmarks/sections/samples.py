"""V^iid of random tables and its check, for ``python -m benchmarks.against``.

Each seed is a job of its own, so ``--only`` can pick a row, or a seed of every row. The solver was
not tuned on these seeds.
"""

import functools

import minimax as mm
from benchmarks.jobs import Job, iid, table

SEEDS = range(100, 110)
TIME_LIMIT = 15  # for one value, so that a version which stalls gives a ratio that is too low


def compare(size, last, seed):
    """What ``minimax compare`` computes. The result is the last value of V^iid."""
    problem = mm.Problem(table(size, seed))
    for n in range(1, last + 1):
        mm.seq_value(problem, n)
        try:
            solution = mm.iid_value(problem, n, tol=1e-9, time_limit=TIME_LIMIT)
        except mm.LimitError as error:
            if n == last:
                raise
            solution = error.partial
    return solution


def start_up():
    """Load the solvers, which takes as long as a small job and happens once in a program."""
    compare(3, 1, 0)


def check(name, solve):
    """A job that verifies a solution whose strategies have been made beforehand."""
    solved = functools.cache(solve)
    return Job(name, lambda: mm.verify(solved()), prepare=lambda: solved()._proof)


def jobs():
    for size, last in ((4, 20), (5, 8)):
        for seed in SEEDS:
            name = f"compare, {size}x{size}, n = 1 to {last}; seed {seed}"
            yield Job(name, functools.partial(compare, size, last, seed), prepare=start_up)
    for size, n in ((5, 6), (6, 3), (8, 3)):
        for seed in SEEDS:
            solve = iid(table(size, seed), n, tol=1e-9, time_limit=4 * TIME_LIMIT)
            yield Job(f"value, {size}x{size}, n = {n}; seed {seed}", solve, prepare=start_up)
    for size, n in ((6, 3), (4, 20)):
        for seed in SEEDS:
            solve = iid(table(size, seed), n, tol=1e-9, time_limit=4 * TIME_LIMIT)
            yield check(f"verify, {size}x{size}, n = {n}; seed {seed}", solve)
