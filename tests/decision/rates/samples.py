import minimax as mm

P = mm.problems
COSTLY = P.treatment_choice((0, "1/20"))
TEST = P.testing((0, "2/5"), ("1/2", 1))

SAMPLES = {
    "rate_risk": lambda: mm.minimax_risk(COSTLY, (1, 2), tol=1e-3),
    "rate_risk_tangent": lambda: mm.minimax_risk(P.treatment_choice(), 1),
    "rate_rule": lambda: mm.worst_risk(TEST, mm.learners.fixed_test(TEST, "9/20"), 40),
}
