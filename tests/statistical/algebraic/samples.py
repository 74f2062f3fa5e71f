"""Small algebraic values: one in a number field, and one by resultants after removals."""

import minimax as mm

# The last row is dominated, and the last outcome is interior.
PADDED = mm.Problem([[0, 6, 3], [2, 0, 1], [3, 7, 5]])

SAMPLES = {
    "algebraic_field": lambda: mm.iid_value(mm.problems.prediction(), 3, tol=0),
    "algebraic_resultants": lambda: mm.iid_value(PADDED, 3, tol=0),
}
