import minimax as mm

P = mm.problems

SAMPLES = {
    "sequence_form_class": lambda: mm.seq_value(
        P.thresholds(2).with_feedback("apple"), 2, realizable=True
    ),
    "sequence_form_budget": lambda: mm.seq_value(
        P.apple_tasting(), 3, adversary="oblivious", regret="budget:1"
    ),
}
