import minimax as mm

SAMPLES = {"fixed_point": lambda: mm.geometric_value(mm.problems.experts(2), "1/2", tol=1e-2)}
