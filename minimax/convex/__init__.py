"""Convex games, as in lecture B: the decision is a point w of a compact convex set.

Each of finitely many outcomes z has a convex loss. By Jensen's inequality a random point is no
better than its mean, so the learner plays one point in each round:

    V^seq = << min_{w_t} max_{z_t} >>_{t = 1..n}
                (1 / n) ( sum_t loss(w_t, z_t) - min_w sum_t loss(w, z_t) ).

V^iid is defined as in `minimax.statistical`, and the questions are those of the finite games.

**Read** `sequential` **first.** ::

    sets          what the methods share: a minimum, bounded by a point and by tangent planes
    sequential    V^seq: backward induction over the counts of the outcomes
    closed_forms  V^seq of log loss and of Brier's loss, for which that recursion is solved
    iid           V^iid, and V^seq against i.i.d. outcomes: a double oracle
"""
