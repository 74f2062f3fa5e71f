"""Convex games with i.i.d. data. `convex.sequential` defines the losses and their minorants.

**The game.** Nature picks a distribution P over the k outcomes. The learner sees n draws from it
and picks a point w. Its excess risk is ``E L_P(w) - phi(P)``, where L_P is the mean loss under P
and ``phi(P) = min_w L_P(w)`` is the least risk. V^iid is the least worst case of that. Randomising
never helps, and neither does the order of the sample, so a learner is one point for each histogram.
A stochastic adversary in the online game is the same game, averaged over the sizes 0 to n - 1.

**The search** is a double oracle. Against finitely many distributions the best learner is one conic
program, whose duals are a prior. The distributions that are worst for that learner then join it.

**The lower bound** is the prior's Bayes value. After each histogram, no point beats a minorant of
the loss that the posterior expects, and each distribution's least risk is at most that of a point.

**The upper bound** is the learner's worst case. Its expected loss is a polynomial in P, which on a
cell of the simplex lies below its largest Bernstein coefficient. Since phi is concave, on a cell it
lies above the plane through its values at the vertices, and that plane is subtracted from the
coefficients. If the losses are squared distances, phi is at least a variance, which is a polynomial
itself and is subtracted instead.

**An exact family.** For Brier's loss and the square loss, a rule of constant risk is also Bayes for
a Dirichlet prior. When n is a square its numbers are rational, and the value is exact:

>>> import minimax as mm
>>> print(mm.iid_value(mm.problems.square_loss(), 4))
1/36

**The modules.** `solve` chooses between `dirichlet` and the double oracle's `restricted_game`,
whose upper bounds come from `excess_risk`. `check` derives both again, with its own `risks`.
"""
