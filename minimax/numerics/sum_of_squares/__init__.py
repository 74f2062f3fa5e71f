"""Bounds a polynomial on a simplex by adding squares, which needs no cells.

**The bound.** A polynomial of degree N is at most its largest Bernstein coefficient, but that is
usually far too high. For each histogram g of N - 2 draws take any matrix V[g] with k rows. Then

    s(P) = sum_g P^g |V[g]' P|²

is nowhere negative on the simplex, so the largest coefficient of the polynomial plus s is a bound
too. The entry (i, j) of ``Q[g] = V[g] V[g]'`` goes to the one coefficient ``H = g + e_i + e_j``,
divided by the number of orderings of H. Entries off the diagonal may be negative, which is how
adding s lowers the largest coefficient.

**The program.** The best Q solve a semidefinite program. If the coefficients are linear in a
learner, the same program finds the learner too. Its multipliers are, or nearly are, the chances of
the histograms under a least favourable prior.

**Why it is right.** Every V gives a bound. So floats only propose V, which is rounded to integers,
and the largest coefficient is then computed exactly. The best bound may lie above the true maximum.
Writing the polynomial in a higher degree can only lower it.

**Symmetry.** The mean of s over a group of permutations is nowhere negative either, and its
coefficients are the means over orbits. So a symmetric polynomial needs one row for each orbit of H,
and one block for each orbit of g.

**Modules.**

    layout     where each entry of each block goes, and the exact bound
    program    the semidefinite program
    interior   an interior-point method: many digits, for up to a few thousand rows in a piece
    low_rank   an augmented Lagrangian on thin matrices V: a few digits, at any size
    search     which of them runs, and in which degree
    mixtures   the points that the multipliers suggest
    descent    the quasi-Newton method that `low_rank` calls
"""
