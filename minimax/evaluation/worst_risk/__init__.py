"""The worst excess risk of a user's learner, in a finite game.

Under a distribution P the orderings of a sample are equally likely, so only the mean play q(h) over
the samples with the histogram h matters. Against the comparator f, the excess risk is

    sum over h of  Pr[h] · sum over z of  P(z) (l(q(h), z) - l(f, z)),

which is a polynomial in P. Its value at a point is a lower bound, and its Bernstein coefficients on
the cells of a partition give an upper bound, as in `statistical.iid`. The coefficients are exact,
and the search scales them by their own size. If P is confined to a list, each member is tried.
"""
