"""V^iid of a randomised learner, for a finite table or a hypothesis class.

**Definition.** Nature picks a distribution P over k outcomes. The learner sees n independent draws
and outputs a decision y. With L the expected loss under P and f a comparator, lecture A defines

    V^iid = inf_learner sup_P ( E L(y) - min_f L(f) ).

**Symbols.**

    z, a, f    an outcome, an action and a comparator, as positions in the integer table
    h          the histogram of a sample: how often each outcome was drawn
    e_z        the histogram of one draw of z
    q[h, a]    the chance that the learner plays a after a sample with histogram h
    N          n + 1: the sample, and the draw on which the learner is scored

**Method.** The order of an i.i.d. sample says nothing about P, so the table q is all that there is
to a randomised learner. Against one f its excess risk is ``E c[H]``, where H is the histogram of N
draws and

    c[H] = sum_z (H_z / N) ( sum_a q[H - e_z, a] loss[a, z] - loss[f, z] ).

That is a polynomial of degree N in P, and c holds its Bernstein coefficients. A double oracle
(`numerics.double_oracle`) alternates between a linear program, which finds the best q against
finitely many distributions, and a search for the distributions that are worst for that q.

**Why it is right.** No learner's worst case is below its mean under a prior over P, so any prior's
Bayes risk is a lower bound. It is computed exactly. Any learner's largest risk is an upper bound,
and branch and bound on the coefficients proves it. Floats only propose the prior and the learner.
The two bounds can be brought together because the risk is linear in q, so that the minimax theorem
applies. The value is often irrational, and the answer is then an interval.

The worst risk is convex in q and a symmetry of the table keeps it, so some optimal learner is
symmetric. The variables are therefore orbits of pairs (h, a), and one f of each orbit is enough.

**Many outcomes.** The number of cells grows exponentially with k. Past six outcomes the upper bound
may instead come from adding squares to the risk (`numerics.sum_of_squares`), where one semidefinite
program finds the learner and the squares together. Before that, an outcome whose column is a
mixture of the others plus a constant is removed, since the learner can draw a substitute for it.

**Modules.** `solve` puts these steps in order:

    substitutes  the removal of interior outcomes
    effort       when to use cells, and when squares
    space        the variables, and a prior's exact Bayes risk
    dominance    keeps huge rows that nobody needs from setting the scale of the floats
    risk         the coefficients c, and a learner's worst case
    arena        the game in floats, as the double oracle plays it
    snap         proves a rational value
    polish       reaches thirty digits and more, with the derivatives in `slopes`
    rational     the double oracle in exact arithmetic, for small games that defeat floats
    relaxation   the game as a semidefinite program; `squares` rounds its solution
    priors       the prior to which that program's multipliers lead

`statistical.pac` and `statistical.deterministic` are variants of this game.

**Source.** Lecture A: Haipeng Luo, CSCI 678, Theoretical Machine Learning, Lecture 1 (Fall 2024).
"""
