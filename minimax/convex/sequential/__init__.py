"""Lecture B's online convex game, over the whole continuum of decisions.

**The game.** In each of n rounds the learner picks a point w of a compact convex set, the adversary
picks one of k outcomes z, and the learner loses f_z(w), where each f_z is convex. Its regret is its
total loss less that of the best fixed point in hindsight. By Jensen's inequality a random point is
never better than its mean, so the learner does not randomise, and it does not matter whether the
adversary sees w.

**The recursion.** The best point in hindsight depends only on the histogram h of the outcomes, and
so does the regret that is still to come:

    W_n(h) = -min_w sum_z h_z f_z(w)
    W_t(h) = min_w max_z ( f_z(w) + W_{t+1}(h + e_z) ),        V^seq = W_0(0) / n.

There are C(n + k, k) histograms, and each takes one small convex program.

**The proof.** A conic solver's answer is only a hint. A minimum is bounded from above by a point
that is proved to lie in the set. It is bounded from below by a *minorant*: a sum of tangent planes
whose slopes nearly cancel. What is left of the slope is charged against the size of the set, which
a *bounding box* of the constraints' tangent planes proves. All of this is evaluated in rationals
and in balls, which are intervals that surely hold the true value. So the answer is an interval.

**An example.** With the square loss on [0, 1] and n = 1, the best point in hindsight loses nothing.
The point 1/2 loses 1/4 on either outcome. The tangents of ``w^2`` and ``(w - 1)^2`` at 1/2 have
slopes 1 and -1, so their mean is the constant 1/4, which no point beats against a fair coin.

>>> import minimax as mm
>>> round(float(mm.seq_value(mm.problems.square_loss(), 1)), 9)
0.25

**The modules.** `solve` runs the recursion, unless `convex.closed_forms` has solved it, and `check`
runs it again. Each single minimum is bounded in `convex.sets`.
"""
