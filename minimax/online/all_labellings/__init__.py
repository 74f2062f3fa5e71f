"""V^seq of all binary labellings of m points under the 0-1 loss, with an improper learner.

While there are unseen points, the adversary shows a new one with a random label, or with the wrong
label against a deterministic learner. That costs 1/2 or 1 a round, and some labelling makes no
error. Guessing costs no more than that. In a realizable game a point that was seen costs nothing
afterwards. So if n <= m, or the game is realizable, the total regret is min(n, m) / 2, or
min(n, m) for a deterministic learner.
"""
