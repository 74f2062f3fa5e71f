"""Any notion of regret under full information, against an adversary who sees past decisions.

A notion is a *machine*. In state s, the decision d and the outcome z add ``increase(s, d, z)`` to
the regret, and lead to the state ``next(s, d, z)``. Some outcomes may be forbidden. The regret
still to come after t of the n rounds is

    W_n(s) = 0,    W_t(s) = min_q max_z  sum_d q[d] (increase(s, d, z) + W_{t+1}(next(s, d, z))),

over the allowed z, and 0 if there is none. Both players know the state, since both see the past
decisions and outcomes, and the future depends on nothing else. So this is the backward induction of
lecture A, with the state in place of the history, and the total regret is W_0(start).

A deterministic learner has a single d in place of q, and its adversary answers that d.

If the next state never depends on d, the adversary's optimal strategy looks at past outcomes only,
so an oblivious adversary does as well. Otherwise `minimax.online.other_regrets_oblivious` has that
game.

Pseudo-regret, ``max_f E[loss - loss of f]``, is at most the usual regret for every pair of
strategies. An oblivious adversary can draw the whole sequence first, and with it the best f. So
under full information the two have one minimax value, and the machine of the usual regret serves.

A proof holds both players' plays in each round and state. Each player's plays, against the other's
best replies, give one bound.
"""
