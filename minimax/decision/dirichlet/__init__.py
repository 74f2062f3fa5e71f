"""Estimation under square loss with no bound on the chances, by the rule of constant risk.

The risk ``E |a - P|^2`` is the excess risk of Brier's loss, so this is the game of
`convex.iid.dirichlet`, which has the argument. The rule adds ``sqrt(n) / k`` to each count,
and its risk is ``(1 - 1/k) / (1 + sqrt(n))^2`` at every P. A coin's rate has half of that.

The least favourable prior is a Dirichlet distribution. ``play`` lists a finite one in its place.
"""
