"""The worst regret of a user's learner in a finite game, for any notion of regret.

The learner is a machine: in the state s it plays q(s), and what it then sees leads to its next
state. The regret is a machine too: in its state r, the decision a and the outcome z bring an
increase and a next state. For the usual regret, r is the comparators' gaps behind the leader. A
*node* is a pair (s, r), and histories with the same node have the same future. `graph` lists the
nodes of each round. On realizable data, r is the set of hypotheses that have not erred.

**An adaptive adversary** (`adaptive`) knows the node. The total regret still to come is

    R(s, r) = max over z of  sum over a of q(s)[a] * (increase(r, a, z) + R(next node)),

and 0 when the rounds are over or no outcome is allowed. If the next node never depends on a, as
under full information with the usual regret, the best replies make one fixed sequence.

**An oblivious adversary** (`oblivious`) is otherwise weaker. All its sequences are tried, with the
chance of each node carried along.

**Pseudo-regret** fixes the comparator before the game. So it is the largest of the values against
single comparators, each of which needs no state r. It differs from the usual regret only where the
outcomes can depend on the decisions: under partial feedback, against an adaptive adversary.

**A stochastic adversary** (`stochastic`). The chance of a history depends on P only through its
counts, so the regret is a polynomial in P, which is bounded as in `online.stochastic`.

Each is computed in fractions if the job is small or an exact value is asked for, and otherwise in
floats with a bound on their rounding. The check uses fractions, or rounds them outwards to a grid.
All that is proved is about the machine's table, which is in the certificate.
"""
