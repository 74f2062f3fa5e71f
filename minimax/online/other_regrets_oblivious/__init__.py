"""A regret that depends on the learner's decisions, against an adversary who sees none of them.

This is not the game of `minimax.online.other_regrets`. There the adversary knows the state of the
notion's machine. Here it fixes the outcomes in advance, so it knows only a distribution of that
state.

A *node* is a sequence h of outcomes. The learner knows h and the state s, and needs no more. Let
``x[h, s, d]`` be the chance that it is in s and plays d, if the outcomes begin with h. These
chances form a flow, and the regret of any sequence is linear in them. So the value is that of

    min v[empty]    subject to    v[h] >= sum_{s, d} x[h, s, d] increase(s, d, z) + v[h z],
                                  sum_d x[h z, s', d] = sum of x[h, s, d] with next(s, d, z) = s',

for each h and each allowed z, where v is 0 once the game is over, and the flow starts at 1. The
duals of the first constraints are the chances of the adversary's sequences. There are ``|Z|^t``
nodes in round t + 1, so this is for small n.

A proof holds the learner's play for each node and state, and the adversary's for each node.
"""
