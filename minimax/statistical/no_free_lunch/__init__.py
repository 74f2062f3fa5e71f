"""V^iid of all binary labellings of m points, without listing the 2^m of them.

**Definition.** This is V^iid as in `statistical.iid`, for the class of lecture A's no free lunch
theorem: every labelling of m points by 0 and 1, under the 0-1 loss, with an improper learner.

**Symbols.** At one point, a is the mass of the comparator's label and b that of the other label. A
and B count them in the sample. In a realizable game b is 0. And ``g(p) = p (1 - p)^n / 2``.

**Lower bound.** The lecture's prior draws a labelling uniformly, and makes the points equally
likely. A learner must guess at a point that it has not seen, so the Bayes risk is ``m g(1/m)``.

**Upper bound.** The learner takes a majority vote at each point, with a fair coin for ties. Its
excess risk is the sum over the points of

    phi(a, b) = (a - b) (Pr[B > A] + Pr[B = A] / 2).

Suppose that phi lies below the tangent ``g(1/m) + g'(1/m) (a + b - 1/m)`` on the whole triangle of
(a, b). The masses sum to 1, so summing over the points cancels the second term, and

    V^iid = m g(1/m) = (1 - 1/m)^n / 2.

**Why it is right.** The tangent inequality is false for small m, such as m = 3 at n = 2. So it is
proved afresh for each (m, n), by branch and bound in integers with no slack. Where that fails,
nothing is claimed, and the general solver takes over.

**Source.** Lecture A (see `statistical.iid`) has the prior, in its proof of the no free lunch
theorem.
"""
