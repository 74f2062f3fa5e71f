"""Estimation: ``min_a max_P R(a, P)``, where ``R(a, P) = sum_h Pr_P(h) sum_i |a[h, i] - P_i|^r``.

Here h is the counts of n draws from P, i runs over the chances that are estimated, and r is 1 or 2.
The loss is convex in the estimate, so a rule gains nothing by drawing it at random.

*Lower bound.* Under a prior, the best estimate after h is the posterior mean (r = 2) or a posterior
median (r = 1). No rule's worst risk is below that rule's mean risk, the *Bayes risk*.

*Upper bound.* Under square loss a rule's risk is a polynomial in P. Under absolute loss it is
``sum_t |g_t(P)|``, with a polynomial ``g_t = Pr_P(h) (a[h, i] - P_i)`` for each term t = (h, i).
A polynomial is a mean of its Bernstein coefficients, so on a cell the risk is at most the largest
of the sums ``sum_t |c_t[H]|``. Smaller cells make that bound sharp.

*Symmetry.* Renaming the symbols changes nothing, and the risk is convex in the rule. So some
minimax rule commutes with renaming, and its risk need only be bounded where P_0 >= P_1 >= ....

- ``space``: the parameter's range, and the terms that share an estimate
- ``bayes``: a prior's Bayes risk, and a shorter prior
- ``upper_bounds``: a rule's worst risk, with ``magnitudes`` for a sum of absolute values
- ``restricted_game``: what the double oracle needs; ``square`` and ``absolute`` do the rest
- ``rationalise``: a try for an exact value
- ``dirichlet``: the closed form for square loss with no bound on the chances
- ``scoring``: the worst risk of a user's rule
"""
