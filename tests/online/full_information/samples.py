"""Recursions that were first saved as arrays."""

import minimax as mm
from tests.naive import CYCLIC, UNEVEN

P = mm.problems

SAMPLES = {
    "recursion_arrays": lambda: mm.seq_value(CYCLIC, 3),
    "recursion_arrays_floats": lambda: mm.seq_value(UNEVEN, 3, tol=1e-9),
    "recursion_arrays_contexts": lambda: mm.seq_value(P.thresholds(2), 2, realizable=True),
}
