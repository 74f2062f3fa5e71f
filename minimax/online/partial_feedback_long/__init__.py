"""V^seq under partial feedback at long horizons, as a proved interval.

The adversary sees everything, and holds a state s that the learner cannot see. A round costs
``c[s, z, d]``, leads to the state ``next[s, z]``, and shows the *event* e, which is the decision d
with its signal.

- For the usual regret, s is the vector of *gaps* behind the leader, and c is the learner's loss
  less the growth of the leader's.
- For pseudo-regret, s is a comparator f that is chosen first, and c is ``loss[d, z] - loss[f, z]``.

Let α(s) be the most regret to come that the adversary can force on a given learner from s.

**Upper bound.** The learner has a finite memory. Each *node* of it has a play q and, for each
event, chances λ of the next round's nodes. Even an adversary that sees the node gets at most

    α(s) = max_z sum_d q[d] (c[s, z, d] + sum_j λ[e, j] α_j(next[s, z])).

**Lower bound.** A *belief bound* says that ``b · α >= v`` for every learner. Let the adversary draw
(s, z) from a *flow* π whose marginal is the *belief* b. If the next state's weights after each
event are ``sum_j μ[e, j] b_j``, with μ >= 0 and the beliefs b_j of the next round's bounds, then

    v = min_d (π · c[:, :, d] + sum_{e of d} sum_j μ[e, j] v_j).

Some bounds about gaps are free: the *convexity cuts*. α is a maximum of expected maxima of linear
functions of the gaps, so it is convex. It rises by at most x if no gap falls by more than x.
Hence ``α(a) + α(b) - 2 α(s) >= min_f (2 s_f - a_f - b_f)`` for any three states.

The best node for a belief, and the best bound about it, are each one linear program.

The four values are in order, so each lends bounds to its neighbours:

    full information <= oblivious <= pseudo-regret <= adaptive.

`model` lists the states and `programs` has the linear programs. `envelope` and `sweeps` choose the
beliefs, and `certify` rounds the result to integers and bounds it. `best_bounds` keeps the best of
each end, and `narrowing` has the schedule.

The first bounds need no search: both players repeat one play, or the adversary plays as under full
information. Those also serve the games that the search does not, while an exact method runs:
classes, budgets and deterministic learners.
"""
