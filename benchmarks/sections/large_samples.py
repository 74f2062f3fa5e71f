"""V^iid of large random tables, of realizable games, and of a class as a course would ask for it.

Each seed is a job of its own, so ``--only`` can pick a row, or a seed of every row. The solver was
not tuned on these seeds.
"""

import minimax as mm
from benchmarks.jobs import Job, iid, table

SEEDS = range(100, 110)
P = mm.problems


def compare_thresholds():
    """What ``minimax compare thresholds:4 -n 1-4`` computes."""
    for n in range(1, 5):
        mm.seq_value(P.thresholds(4), n)
        solution = mm.iid_value(P.thresholds(4), n)
    return solution


def jobs():
    for size, n in ((4, 50), (5, 20), (6, 10), (7, 5)):
        for seed in SEEDS:
            solve = iid(table(size, seed), n, tol=1e-9, time_limit=60)
            yield Job(f"1e-09, {size}x{size}, n = {n}; seed {seed}", solve, within=20)
    for points, n in ((2, 100), (3, 30)):
        solve = iid(P.thresholds(points), n, realizable=True)
        yield Job(f"realizable, {points} thresholds, n = {n}", solve, within=10, check=True)
    yield Job("compare, 4 thresholds, n = 1 to 4", compare_thresholds, within=15)
