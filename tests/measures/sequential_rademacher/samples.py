import minimax as mm

SAMPLES = {"rademacher_tree": lambda: mm.rademacher(mm.problems.experts(3), 4, kind="sequential")}
