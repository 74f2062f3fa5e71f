import minimax as mm

P = mm.problems

SAMPLES = {
    "deficits": lambda: mm.seq_value(P.bandit(2), 3, randomized=False, regret="budget:1"),
    "deficits_class": lambda: mm.seq_value(
        P.thresholds(3).with_feedback("apple"), 3, randomized=False, realizable=True
    ),
}
