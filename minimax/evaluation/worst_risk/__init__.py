"""The worst case of a user's learner in a finite game.

The learner is fixed, so only the adversary has anything to choose. Write q(h) for the learner's
play after the history h, l(q, z) for its expected loss on the outcome z, and best(c) for the least
loss of a comparator on outcomes with the counts c.

**The table.** `tabulation` calls the learner after each history that can occur. A *key* of the
table is the history or, if the learner declares that it ignores order, its histogram. No other
merge or symmetry is used, since a user's learner need not respect any. `audit` calls it again, to
catch a learner that is no function of its key. All that is proved is about the table.

**A learner with a state** is tabulated by `explorer`, as a machine. On a sample, and in a convex
game, its key is the state with the counts. Finite online games are left to
`evaluation.worst_regret`.

**Full information** (`paths`). The learner's decisions do not change what it sees, so an adaptive
adversary does no better than a fixed sequence. The total regret still to come is

    R(h) = max over z of  l(q(h), z) + R(h, z),      R(h) = -best(counts of h) after n rounds.

**Partial feedback** (`signals`). Now the key does not determine the counts, and the next key is
random. Against an adaptive adversary the same recursion runs on pairs (key, counts), with a mean
over the learner's decision. An oblivious adversary cannot see that decision, so every sequence is
tried, with the chance of each key carried along.

**Independent outcomes** (`independent`). Under a distribution P, the regret or the excess risk
against one comparator is a polynomial in P. Its value at a point is a lower bound, and its
Bernstein coefficients on the cells of a partition give an upper bound, as in `online.stochastic`
and `statistical.iid`.

The first two are exact, in fractions. Regret and excess risk are those of lecture A.
"""
