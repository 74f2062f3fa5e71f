"""V^seq of log loss and of Brier's loss, where the recursion of `convex.sequential` is solved.

In both games the learner predicts a distribution p over k outcomes. W_t(h) is the regret still to
come after t rounds with the histogram h, and ``W_t(h) = min_p max_z (f_z(p) + W_{t+1}(h + e_z))``.
The best p makes all k terms equal. The adversary draws from that same p, against which p is the
best reply, so the two bounds meet.

**Log loss,** ``-ln p_z``. A round gives ``exp W_t(h) = sum_z exp W_{t+1}(h + e_z)``, with p
proportional to the terms. At the end, ``exp W_n`` is the sequence's largest likelihood. So the
total regret is the logarithm of Shtarkov's sum

    C(k, n) = sum over all sequences of prod_z (h_z / n)^h_z,

and p is the *normalised maximum likelihood* (`likelihood`).

**Brier's loss,** ``|p - e_z|^2``. By induction W_t(h) is ``a_t |h|^2`` plus a constant, where

    a_n = 1 / n,        a_t = a_{t+1} + a_{t+1}^2.

The best p is ``a_{t+1} h + (1 - t a_{t+1}) / k``, which *shrinks* the frequencies towards uniform.
It is a distribution, since ``a_t <= 1 / t``. The total regret is ``(1 - 1/k) sum_t a_t``
(`shrinkage`). The square loss on [0, 1] is half of Brier's for two outcomes.

`core.families` recognises both games, and `check_family` does so again for the checks.

>>> import minimax as mm
>>> print(f"{mm.seq_value(mm.problems.log_loss(10), 50).total:.4f}")
13.2376
"""
