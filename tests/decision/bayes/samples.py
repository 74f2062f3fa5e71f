import minimax as mm

P = mm.problems
COINS = [("1/3", ["1/4", "3/4"]), ("2/3", [1, 0])]

SAMPLES = {
    "bayes": lambda: mm.bayes_risk(mm.Problem([[0, 3], [1, 0]]), 2, COINS),
    "bayes_rule": lambda: mm.bayes_risk(P.estimation("absolute"), 2, {"1/4": "1/2", 1: "1/2"}),
    "bayes_convex": lambda: mm.bayes_risk(P.log_loss(), 1, COINS),
}
