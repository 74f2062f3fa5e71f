"""The Rademacher complexity of a sample or a distribution, and of the worst of each.

Let g_z be the column of the functions' values at z. The order of a sample does not matter, so for
a histogram h, with B_z a sum of h_z fair signs,

    Rad(h) = (1/n) E max_g sum_z B_z g_z,        Rad(P) = E Rad(H), for H drawn from P^n.

Both are finite sums, and are exact. Rad^worst is the largest Rad(h). It has no short proof from
above, so the check repeats the sums.

Rad(P) is the polynomial in P whose Bernstein coefficients are the Rad(h). So Rad^iid, its maximum,
is at most Rad^worst, and the branch and bound that serves V^iid narrows it from there.

>>> import minimax as mm
>>> print(mm.rademacher(mm.problems.experts(3), 4))
1/4

`sums` has the two sums, in integers. They are the definition, so `solve` and `check` share them.
"""
