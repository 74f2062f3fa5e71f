import minimax as mm

SAMPLES = {
    "dirichlet_estimator": lambda: mm.minimax_risk(mm.problems.estimation("square", symbols=3), 2)
}
