"""How far V^iid reaches with no `tol`, by outcomes and n.

No row of these random tables is dominated, and no outcome is interior, so nothing makes them
smaller. A width that is marked as short came with a `LimitError`.
"""

import itertools

import minimax as mm
from benchmarks.jobs import Job, iid, table

HORIZONS = {
    2: (1000, 5000),
    3: (100, 200),
    4: (20, 50),
    5: (10, 20),
    6: (5, 10),
    7: (3, 5, 10),
    8: (2, 3, 5, 10),
    10: (1, 2),
}


def irreducible(size):
    """The first table from seed 100 on of which the solver keeps every row and outcome."""
    from minimax.base.budget import Budget
    from minimax.statistical.iid.reduce import reduced
    from minimax.statistical.questions import IidQuestion

    for seed in itertools.count(100):
        loss = table(size, seed)
        kept = reduced(IidQuestion.ask(mm.Problem(loss), 1), Budget()).table
        if len(kept.loss) == kept.outcome_count == size:
            return loss


def jobs():
    for size, horizons in HORIZONS.items():
        loss = irreducible(size)
        for n in horizons:
            yield Job(f"{size} outcomes, n = {n}", iid(loss, n), within=20 if size <= 6 else 60)
