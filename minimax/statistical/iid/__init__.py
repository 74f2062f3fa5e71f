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

That is a polynomial of degree N in P, and c holds its Bernstein coefficients.

**From the formula to the code.** The two ends of the answer are these:

    sum_P prior(P) [ sum_h min_a Pr(h) L(a) - min_f L(f) ]   <=   V^iid   <=   max_f sup_P E c[H]
                `Space.lower_bound`                                        `Faces.exact_upper`

On the left, a prior over P takes the place of the supremum, and the infimum over learners is then a
minimum for each h, computed exactly. On the right, one learner takes the place of the infimum.
`Risk.exact` makes its coefficients c, and branch and bound on them proves the supremum.

**Why it is right.** No learner's worst case is below its mean under a prior, so the left side is a
lower bound for any prior, and the right side is an upper bound for any learner. Floats only propose
the two. They can be brought together because the risk is linear in q, so that the minimax theorem
applies. The value is often irrational, and the answer is then an interval.

The worst risk is convex in q and a symmetry of the table keeps it, so some optimal learner is
symmetric. The variables are therefore orbits of pairs (h, a), and one f of each orbit is enough.

**The steps** are in `solve`, in this order:

1. `reduce` removes dominated rows (`dominance`) and interior outcomes (`substitutes`). `variables`
   lists the learner's unknowns, on the `samples` that can occur.
2. `search` finds a prior and a learner in floats, and has `restricted_game` and `risk` prove their
   bounds. It runs Newton's method on the prior: read `scores`, `smoothing`, `central_path` and
   `prior_step`, with its `derivatives`. `peaks` finds the worst P, `newcomers` weighs them, and
   `tidy` cleans the result. If that stalls, the linear program of `restricted_game` takes over.
3. `rationalise` tries to prove that the value is a fraction.
4. `refine` goes past the digits of floats, by `newton` (with `slopes`) or else by `exact_oracle`.
   After a single draw, steps 3 and 4 may bound the risk by `quadratic`.

**Many outcomes.** The number of cells in the branch and bound grows exponentially with k. Past six
outcomes the upper bound may instead come from adding squares to the risk: see `many_outcomes`. One
semidefinite program (`relaxation`) finds the learner and the `squares` together, and its
multipliers lead to `priors`.

`statistical.pac` and `statistical.deterministic` are variants of this game.

**Source.** Lecture A: Haipeng Luo, CSCI 678, Theoretical Machine Learning, Lecture 1 (Fall 2024).
"""
