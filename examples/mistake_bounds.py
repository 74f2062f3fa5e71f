"""How many mistakes do the course's algorithms make on realizable data, and on which sequence?"""

import math

import minimax as mm

# A class on which the majority misleads, so that Halving errs more often than it must.
rows = ["0000", "0010", "0110", "0111", "1000", "1001", "1010", "1100"]
game, n = mm.SupervisedProblem([[int(label) for label in row] for row in rows]), 4

print(f"Littlestone dimension {mm.littlestone_dimension(game)}, log2 |F| = {math.log2(len(rows))}")
for name in ("standard_optimal", "halving", "follow_the_leader"):
    worst = mm.worst_regret(game, name, n, realizable=True)
    print(f"{name:<18} {worst.total:.3f} mistakes on {worst.witness}")
print(f"{'best randomised':<18} {mm.seq_value(game, n, realizable=True).total:.3f} mistakes")
