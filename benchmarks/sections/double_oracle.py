"""Default calls of the games that the double oracle plays, and two checks that must be quick."""

import functools
import random

import minimax as mm
from benchmarks.jobs import Job, iid, seq

P = mm.problems
# Tables of 5 by 6 at n = 6, 8 by 8 at n = 1, 8 by 6 at n = 2, and 5 by 8 at n = 9.
SEEDS = (9, 2, 6, 11)


def drawn(seed):
    """A table with entries 0 to 9, whose size and horizon are drawn too."""
    draw = random.Random(seed)
    rows, columns, n = draw.randint(2, 8), draw.randint(2, 8), draw.randint(1, 10)
    return [[draw.randint(0, 9) for _ in range(columns)] for _ in range(rows)], n


def jobs():
    largest, _ = drawn(2)
    for table, n in (*map(drawn, SEEDS), (largest, 10)):
        size = f"{len(table)} by {len(table[0])}, n = {n}"
        yield Job(f"default, stochastic, {size}", seq(table, n, adversary="stochastic"), within=60)
        agnostic = functools.partial(mm.pac_value, mm.Problem(table), n, 1, realizable=False)
        yield Job(f"default, agnostic PAC at 1, {size}", agnostic, within=60)
    linear = P.linear([[-1, -1, -2], [-2, 3, 2], [-3, -1, 1], [0, 1, -3]])
    yield Job("default, V^iid, 4 linear losses on a ball, n = 3", iid(linear, 3), within=60)

    # Each of these checks should take less time than its solve.
    yield Job("default, V^iid, log loss, n = 50", iid(P.log_loss(), 50), check=True)
    two_arms = seq(P.bandit(2), 24, adversary="stochastic")
    yield Job("default, 2 arms, stochastic, n = 24", two_arms, check=True)
