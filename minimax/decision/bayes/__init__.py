"""The Bayes risk of a prior, and the risk of a given learner at one parameter.

A prior puts the weight w_θ on each of finitely many parameters θ, its *atoms*. For a table or a
class, a parameter is a distribution P, and the loss is the excess risk ``L_P(a) - min_f L_P(f)``.
A learner who knows the prior can choose for each sample's counts c separately, so

    Bayes risk = sum_c min_a sum_θ w_θ Pr_θ(c) loss(a, θ).

A mean is at most a maximum, so no learner's worst risk is lower. That is how lecture A proves its
no free lunch theorem, and how every lower bound on V^iid is proved here.

>>> import minimax as mm
>>> coins = [("1/2", ["1/4", "3/4"]), ("1/2", ["3/4", "1/4"])]
>>> print(mm.bayes_risk(mm.problems.prediction(), 1, coins))
1/8

`parameters` reads a θ, `posterior` has the masses ``w_θ Pr_θ(c)``, and `losses` has the best a for
each kind of loss. They are the definition, in exact arithmetic, so `solve` and `check` share them.
A convex loss has its minima bounded instead, in `solve_convex` and `check_convex`. `risk` takes the
same sum at one θ, with a solution's own learner in place of the minimum.
"""
