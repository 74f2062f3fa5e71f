"""V^iid exactly, as an algebraic number. This method answers ``iid_value(..., tol=0)``.

**Definition.** The game and its symbols are those of `minimax.statistical.iid`. With N = n + 1, let
R_f(q, P) be the excess risk of the learner q over the comparator f, as a form of degree N in P. Its
*slope* towards the outcome z is ``S_f,z = (1/N) dR_f/dP_z``, so that ``R_f = sum_z P_z S_f,z``.

**The saddle point.** A prior has atoms P_i, each with a weight w_i and a comparator f_i. The
*score* of the action a after the histogram h is ``sum_i w_i Pr_i(h) (P_i · loss[a])``. A number v,
a prior and a learner form a saddle point if

1. at each atom, ``S_f_i,z(q, P_i) = v`` for each z that the atom can draw;
2. after each histogram, the learner plays only actions of the least score;
3. ``R_f(q, P) <= v`` for every f and every P.

By 1 the risk at each atom is v, and by 2 no learner does better under the prior, so V^iid >= v. By
3 this learner never does worse, so V^iid = v. The equations in 1 and 2 are polynomials with
rational coefficients. That is why the value is algebraic.

**Method.** Floats only say which entries are 0 and which actions tie. Then four things are proved:

    removals     Dominated rows and interior outcomes go, since they make ridges of equal risk.
    the root     The equations hold at a point in a tiny box: by Krawczyk's test, or exactly,
                 with each unknown written as a polynomial in one algebraic number.
    optimality   Condition 3, by Bernstein coefficients on cells that are split at the atoms.
                 The coefficients that touch v are 0 by condition 1, and the rest have room.
    polynomial   It vanishes at v, by resultants or in the number field, and it is irreducible.

A prior with two atoms is nearly always settled. With more, the degree soon runs into hundreds. The
call then raises `LimitError`, which holds the box around v.

**Modules.** The check is `check`, with `system` for the conditions, `peaks` for the cells and
`elimination` for the resultants. `solve` finds the point with `saddles`, `centring` and `covers`,
and its `polynomial` with `number_field` or `elimination_order`.
"""
