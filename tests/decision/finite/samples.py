import minimax as mm

FORECAST = mm.DecisionProblem(
    [[5, 0, 1], [0, 4, 2], [2, 2, 2]],
    [["1/2", "1/2", 0], ["1/5", "1/2", "3/10"], [0, "1/4", "3/4"]],
    gains=True,
    actions=["sow", "wait", (1, 2)],
    parameters=["dry", "mild", "wet"],
)

SAMPLES = {
    "finite_risk": lambda: mm.minimax_risk(FORECAST, 2),
    "finite_rule": lambda: mm.worst_risk(FORECAST, mm.learners.maximum_likelihood(FORECAST), 2),
}
