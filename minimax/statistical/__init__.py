"""Statistical learning: V^iid, the least excess risk that a learner can guarantee.

Nature picks a distribution P over the outcomes. The learner sees n independent draws, and outputs a
decision y. With L(y) the expected loss of y under P, lecture A defines

    V^iid = inf_learner sup_P ( E L(y) - min_f L(f) ).

The comparator f ranges over the reference class F, and the bracketed difference is the *excess
risk*. The PAC value has ``Pr[L(y) - min_f L(f) > epsilon]`` in its place.

**Read** `iid` **first.** It bounds the infimum by a prior, and the supremum by cells.

`questions` says what can be asked, and `minimax.routes` picks the method::

    iid            a randomised learner: a search in floats, and a Bernstein bound
    algebraic      the same value exactly, as the root of a proved polynomial
    deterministic  a learner with no coin, on tiny games: a search over all such learners
    no_free_lunch  the class of all binary labellings, which is never listed
    pac            the chance of failure, on realizable data or on any

A continuum of decisions is the subject of `minimax.convex`.
"""
