"""A game that ends after each round with chance h, for any notion of regret that is a machine.

Round t + 1 is played with chance ``g^t``, where ``g = 1 - h``. The future looks the same in every
round, so in the notation of `minimax.online.other_regrets` the value is V(start), for the fixed
point of

    (T V)(s) = min_q max_z  sum_d q[d] (increase(s, d, z) + g V(next(s, d, z))).

*Any V gives bounds.* Suppose that in every state the learner's play holds each outcome to
``V(s) + r``, with r >= 0. Adding this up over the rounds, with weights ``g^t``, its expected regret
is at most ``V(start) + r / h``. The adversary's plays give a lower bound in the same way.

*Finitely many states.* A budget has finitely many, and so must a user's notion. In the others, gaps
grow without bound, so each bound comes from a smaller game. For the upper one, a rival that falls
more than a *gap* G behind is forgiven the rest, which can only raise the regret of a history. For
the lower one it is dropped, which can only lower it. Such a rival is unlikely to lead again before
the game ends, so the two bounds meet exponentially fast as G grows. A state that takes very many
rounds to reach is not listed at all: no round changes the regret by more than some B, so it is
worth at most ``B / h`` either way.

*Symmetry.* If the comparators are the decisions, and permuting them only permutes the columns, then
the usual regret's gaps can be sorted.

A proof holds, for each player, the states of its game, a V, and its play in each state.
"""
