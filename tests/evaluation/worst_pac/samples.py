import minimax as mm

SAMPLES = {
    "scored_pac": lambda: mm.pac_value("thresholds:2", 2, "1/3", learner="erm", tol=1e-3),
}
