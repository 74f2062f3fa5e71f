"""The PAC value: the least worst-case chance that the learner's output has a risk above epsilon.

**Definition.** Nature picks a *target* f from the class and a distribution P of examples that f
labels rightly. The learner sees n independent examples and outputs a whole labelling y, which
*fails* if its risk L(y) exceeds epsilon. The value is

    inf_learner sup_(f, P) Pr[ L(y) > epsilon ].

So n examples suffice for (epsilon, delta)-PAC learning exactly if the value is at most delta.

The *agnostic* value lets P be any distribution, and an output fails if its excess risk
``L(y) - min_f L(f)`` exceeds epsilon. It needs no hypothesis class: the outputs may be the rows of
any table.

**Symbols.** As in `statistical.iid`, but an action is an output, and ``q[h, a]`` is its chance
after a sample with histogram h. The *threshold* is epsilon in the units of the integer table.

**Method.** For one target, P ranges over a simplex with a vertex for each point. An output's risk
is linear in P, so it fails on one side of a hyperplane. Splitting edges where those hyperplanes
cross them cuts the simplex into *pieces*, inside each of which the same outputs fail (`pieces`).
There the chance of failure is the polynomial

    sum_h Pr[h] sum_(a fails) q[h, a],

which is linear in q. From here on the double oracle runs as for V^iid (`restricted_game`).

In the agnostic game each comparator f takes the part of the target, over the whole simplex, with
the hyperplanes ``L(y) - L(f) = epsilon``. The chance of failure is the largest of these, since more
outputs fail against a better comparator. For the same reason a cell is dropped once another
comparator is better throughout it.

The pieces are far too many to list. But on any cell, the same sum over the outputs that fail
*somewhere* in it is an upper bound. So a cell is cut only while that is too high (`failure`).

**Why it is right.** On its hyperplane an output does not fail, so the chance on a piece's boundary
is at most the piece's polynomial. The supremum is therefore the largest of the polynomials' maxima
over the closed pieces, and branch and bound proves an upper bound on that. It is usually a limit
that no P attains, so the prior's atoms are moved strictly inside their pieces. The prior's exact
Bayes value is then a lower bound. The value jumps as epsilon varies, so epsilon must be exact.

**Source.** Lecture A (see `statistical.iid`), on PAC learning.
"""
