import minimax as mm

estimation = mm.problems.estimation

SAMPLES = {
    "dirichlet_estimator": lambda: mm.minimax_risk(estimation("square", symbols=3), 2),
    "estimator_exact": lambda: mm.minimax_risk(estimation("absolute"), 1),
    "estimator_bounded": lambda: mm.minimax_risk(estimation("square", within=("1/10", "3/5")), 3),
    "estimator_symmetric": lambda: mm.minimax_risk(estimation("absolute", symbols=3), 0),
    "scored_estimator": lambda: mm.worst_risk(
        estimation("absolute"), lambda counts: counts[1] / 2, 2
    ),
}
