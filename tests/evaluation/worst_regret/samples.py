import minimax as mm
from tests.naive import LOPSIDED

P, L = mm.problems, mm.learners
BANDIT = P.bandit(2)
REPEAT = L.stateful(0, lambda last, bit: bit, lambda last: ["1/4", "3/4"] if last else [1, 0])

SAMPLES = {
    "scored_states_sequence": lambda: mm.worst_regret(LOPSIDED, REPEAT, 3),
    "scored_states_swap": lambda: mm.worst_regret(LOPSIDED, REPEAT, 3, regret="swap"),
    "scored_states_budget": lambda: mm.worst_regret(LOPSIDED, REPEAT, 4, regret="budget:1"),
    "scored_states_pseudo": lambda: mm.worst_regret(BANDIT, L.ucb(BANDIT), 3, regret="pseudo"),
    "scored_states_stochastic": lambda: mm.worst_regret(
        BANDIT, L.thompson_sampling(BANDIT), 2, adversary="stochastic", tol=1e-3
    ),
    "scored_states_realizable": lambda: mm.worst_regret(
        "thresholds:3", "halving", 3, realizable=True
    ),
    "scored_machine_risk": lambda: mm.worst_risk(LOPSIDED, REPEAT, 2, tol=1e-3),
    "scored_machine_convex": lambda: mm.worst_regret(P.brier(2), REPEAT, 3, tol=1e-3),
}
