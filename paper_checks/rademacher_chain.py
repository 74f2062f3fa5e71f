"""V^iid <= 2 Rad^iid <= 2 Rad^worst <= 2 Rad^seq, and V^seq <= 2 Rad^seq, for any table.

These are the bounds by symmetrisation, on the comparators' losses. Massart's lemma on trees then
gives Rad^seq <= (Δ/2) sqrt(2 ln |F| / n), where Δ is the largest range of a column.
"""

import minimax as mm
from minimax.measures.bounds import massart
from paper_checks import at_most, table_games


def check(quick):
    games = [("three experts", mm.problems.experts(3)), *table_games(1 if quick else 20)]
    for name, game in games:
        rows = {row for d, row in zip(game.decisions, game.loss) if d in game.reference}
        span = max(max(column) - min(column) for column in zip(*rows))
        for n in (4,) if quick else range(1, 9):
            iid, worst, seq = (
                mm.rademacher(game, n, kind=kind) for kind in ("iid", "worst", "sequential")
            )
            case = f"{name}, n = {n}"
            yield at_most(f"{case}: V^iid", mm.iid_value(game, n, tol=1e-6), 2 * iid)
            yield at_most(f"{case}: Rad^iid", iid, worst)
            yield at_most(f"{case}: Rad^worst", worst, seq)
            yield at_most(f"{case}: V^seq", mm.seq_value(game, n), 2 * seq)
            yield at_most(f"{case}: Rad^seq", seq, massart(len(rows), span, n))
