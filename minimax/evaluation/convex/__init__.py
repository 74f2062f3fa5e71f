"""The worst case of a user's learner in a convex game.

The learner is tabulated and tested as in `evaluation.players`. Its points are floats as a rule,
so one that lies just outside the set is moved into it, and the claim is about the points that
result. Two things are no longer exact. The loss of a point is known only within a narrow interval.
And the best point in hindsight is a convex minimum, which any point of the set bounds from above,
and a *minorant* of tangent planes bounds from below (see `convex.sequential`).

So the upper bound takes the high end of each loss and the minorants, and the lower bound takes the
low ends and one good point, the *comparator*, on one witness.

**Against a sequence**, the total regret still to come at a node, with the state s and the counts c,
is R(s, c) = max over z of loss(s, z) + R(next node), and minus the best loss on c after n rounds.
That gives the upper bound, and its path is the witness. The regret is that of lecture B.

**Under a distribution P**, the learner's expected loss is a polynomial in P, and the least risk is
concave in P. Their difference is bounded cell by cell, as in `convex.iid`. The witness is
the best P that a climb or that search has met.
"""
