"""The minimax risk of a `RateProblem`, and the worst risk of a user's rule in one.

**Definition.** Sample i has n_i draws at the success rate p_i. Nature picks a region and a point p
of its box. A rule sees the successes x, whose chance P_p(x) is a product of binomial chances, and
takes action a with chance q[x, a]. With l_a the region's affine loss,

    R(q, p) = sum_x P_p(x) sum_a q[x, a] l_a(p),        value = min_q sup_p R(q, p).

A *piece* is a region or, for regret, a region and an action c, with the losses l_a - l_c. Regret is
the largest of these over c, so the supremum is over the pieces, each on its whole box. There R is a
polynomial of degree n_i + 1 in p_i.

**Method.** The double oracle of `numerics.double_oracle` alternates between a linear program,
which finds the best rule against finitely many points, and a search for that rule's worst points.
It starts from the Bayes rule of a broad prior, which also decides the counts that those points make
rare. Last, atoms of the prior are merged and dropped for as long as the tolerance allows.

**Why it is right.** Any prior's Bayes risk is a lower bound, and any rule's largest risk is an
upper bound. Branch and bound on tensor Bernstein coefficients proves the latter over the whole
continuum. The solver computes both in floats, with rounding bounds that `model` derives. The check
computes them again in integers. The risk is linear in q, so the two can be brought together.

**Modules.**

    model            the pieces, and the two proved bounds
    dominance        huge actions that nobody needs
    master           the linear program
    restricted_game  the game as the double oracle plays it
    atoms            a prior with no needless atoms
    rationalise      proves a rational value

**Source.** This is Wald's minimax risk. Lecture A's V^iid is another case of it.
"""
