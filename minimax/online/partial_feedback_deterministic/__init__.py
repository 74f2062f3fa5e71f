"""V^seq under partial feedback, for a learner that has no coin.

The adversary can foresee every decision, so an oblivious one is as strong as an adaptive one, and
the regret is the largest over the sequences of outcomes. The learner cannot tell apart those that
give the same signals. So in effect the adversary chooses only the signals, and at the end names the
worst sequence that agrees with them.

What the learner must remember is then R[s]: for each hidden state s, the largest regret so far of a
sequence that agrees with the signals and leads to s. The regret is a maximum over the comparators,
and maxima commute, so s need only be one comparator. In a realizable game it is dropped once no
such sequence fits it. Under a budget, s is the gaps with the leader's total, as in
`partial_feedback`. If the decision d shows the signal e, then

    R'[s'] = max ( R[s] + loss[d, z] - m )   over all s, and z that show e and lead from s to s',

where m is the leader's loss. Adding a constant to R adds it to the value. So a state is the vector
of *deficits* ``max R - R[s]``, and with r rounds left

    W_0 = 0,    W_r(R) = min_d max_e ( max R' - max R + W_{r-1}(R') ).

For a class that is a maximum over the points. If a budget ends the game at some s, the adversary
may also settle for that s, which is worth minus its deficit. The number of states is polynomial
in n.

`knowledge` moves a state, and `solve` runs the recursion. The proof is W at every state.
"""
