"""V^iid for a learner with no internal randomness, on tiny games.

**Definition.** As in `statistical.iid`, but the learner is a function from ordered samples to
decisions, which is how lecture A first states it. Its value can be higher than a randomised
learner's.

**Symbols.** A *slot* is a histogram h together with a context. A *sharing* says how many of the
orderings of h go to each action of the context. A *choice* has one sharing for every slot.

**Method.** All orderings of a histogram are equally likely under every P, so only the choice
matters to the risk: the order of the sample serves as a coin. There are finitely many choices, and
they are enumerated. Each is scored by its largest risk over a *pool* of distributions. The one with
the least score is bounded over the whole simplex, and its worst distribution joins the pool. This
ends when the best choice is one that has been bounded already.

**Why it is right.** A choice's risk at any member of the pool is at most its worst risk, so the
least score is a lower bound. No prior would do here, since the minimax theorem needs mixtures: the
proof instead names a distribution for every choice. Any one choice's worst risk is an upper bound.
At the end the best choice's worst distribution is in the pool, so the two are within the tolerance.

**Cost.** A bit has 2^(2^n) learners and fewer choices, but still more than exponentially many.

**Source.** Lecture A (see `statistical.iid`).
"""
