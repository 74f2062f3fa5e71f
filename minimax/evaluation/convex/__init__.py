"""The worst case of a user's learner in a convex game.

The learner is tabulated and tested as in `evaluation.worst_risk`. Its points are floats as a rule,
so one that lies just outside the set is moved into it, and the claim is about the points that
result. Two things are no longer exact. The loss of a point is known only within a narrow interval.
And the best point in hindsight is a convex minimum, which any point of the set bounds from above,
and a *floor* of tangent planes bounds from below (see `convex.sequential`).

So the upper bound takes the high end of each loss and the floors, and the lower bound takes the
low ends and one good point, the *comparator*, on one witness.

**Against a sequence**, the upper bound is the worst path of `evaluation.worst_risk.paths`, and that
path is the witness. The regret is that of lecture B.

**Under a distribution P**, the learner's expected loss is a polynomial in P, and the least risk is
concave in P. Their difference is bounded cell by cell, as in `convex.iid`. The witness is
the best P that a climb or that search has met.
"""
