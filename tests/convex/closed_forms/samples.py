import minimax as mm

P = mm.problems

SAMPLES = {
    "maximum_likelihood": lambda: mm.seq_value(P.portfolio([(0, 2), (1, 0)]), 3),
    "shrinkage": lambda: mm.seq_value(P.brier(3), 3),
}
