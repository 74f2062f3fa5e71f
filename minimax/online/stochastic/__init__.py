"""V^seq against lecture B's stochastic adversary, with full or partial feedback:

    n V^seq = inf_learner sup_P ( E sum_t loss(d_t, z_t) - n min_f L_P(f) ),

where each z_t is drawn i.i.d. from P.

A signal's chance is P(form), for a set of outcomes called its *form*, so a history's likelihood
depends only on the counts s of the forms. Let X[s, d] be the number of histories with counts s,
each weighted by the learner's chance of making its decisions and then d. The learner's expected
loss is

    sum_{s, d} X[s, d] P(forms)^s (loss[d] · P),

a polynomial of degree n in P that is linear in X. The Bayes response to a prior is a dynamic
program over the counts, which gives a lower bound, and the double oracle mixes such responses.
A mixture has the same X as the learner that plays d in proportion to the mixed X[s, d], so that
table is what is returned and bounded.

P matters only through the forms and the differences of losses. So the search runs over the
outcomes' projection on those, cut into simplices, which for K arms has K dimensions, not 2^K - 1.

Under full information each round is a game of V^iid, and Newton's method on the prior finds the
learner several times as fast (`scores`). The bounds are proved in the same way.

`forms` finds the forms, `counts` has the passes over their counts, `simplices` cuts up the
projection, `huge_rows` cuts down rows that nobody needs, and `restricted_game` is the double
oracle's game. The files named `check` are the referee's.
"""
