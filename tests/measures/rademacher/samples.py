import minimax as mm

SAMPLES = {
    "rademacher_given": lambda: mm.rademacher(mm.problems.experts(3), 2, distribution=["1/8"] * 8),
    "rademacher_sample": lambda: mm.rademacher(mm.problems.thresholds(3), 3, of="hypotheses"),
    "rademacher_distribution": lambda: mm.rademacher(
        mm.problems.experts(3), 3, kind="iid", tol=0.01
    ),
}
