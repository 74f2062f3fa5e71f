"""Scoring a user's own learner or adversary.

A minimax value is ``inf_learner sup_adversary`` of a regret or a risk. With one player fixed, a
single optimisation is left, and it bounds the value from one side:

    worst regret  = sup_adversary  E regret(learner, adversary) / n   >=  V^seq
    worst risk    = sup_P          E L(y) - min_f L(f)                >=  V^iid
    forced regret = inf_learner    E regret(learner, adversary) / n   <=  V^seq

The user's function is first written out as a table of states and plays. A certificate holds that
table, so checking it runs none of the user's code.

**Read** `players` **first**, and then `worst_regret`. ::

    players        what the methods share: a function becomes a table of states
    worst_regret   a learner of a finite online game: backward induction over its states
    worst_risk     a learner on a sample: the largest value of a polynomial in P
    worst_pac      a learner on a sample: the largest chance that its output fails
    forced_regret  an adversary: the best reply to it
    convex         a learner of a convex game
"""
