"""A small solution for each method of proof."""

import importlib
from pathlib import Path

import minimax as mm
from tests.naive import ABSTAIN, CYCLIC, LOPSIDED

P, L = mm.problems, mm.learners
LABELLED = mm.Problem(
    [[0, 1, 1], [1, 0, 0], [0, 1, 1]],
    decisions=["é", (1, None), "1/2"],
    outcomes=[None, "1", 10**30],
)
MARKET = P.portfolio([(2, "1/2"), ("1/2", 2)])

SAMPLES = {
    "recursion": lambda: mm.seq_value(CYCLIC, 3),
    "recursion_merged": lambda: mm.seq_value(LABELLED, 2),
    "recursion_capped": lambda: mm.seq_value(P.prediction(), 24, tol=0.01),
    "recursion_realizable": lambda: mm.seq_value(
        P.thresholds(3), 2, randomized=False, realizable=True
    ),
    "equilibrium": lambda: mm.matrix_game([[0, 3], [1, 0]], gains=False),
    "sample": lambda: mm.iid_value(LOPSIDED, 3, tol=1e-4),
    "sample_exact": lambda: mm.iid_value(ABSTAIN, 2),
    "sample_confined": lambda: mm.iid_value(
        LOPSIDED, 2, distributions=[("1/3", "2/3"), ("9/10", "1/10")]
    ),
    "assignment": lambda: mm.iid_value(P.prediction(), 2, randomized=False),
    "pac": lambda: mm.pac_value(P.thresholds(2), 2, "1/3"),
    "majority_vote": lambda: mm.iid_value(P.all_functions(4), 2),
    "fresh_points": lambda: mm.seq_value(P.all_functions(4), 2),
    "sequence_form_adaptive": lambda: mm.seq_value(P.apple_tasting(), 3),
    "sequence_form_oblivious": lambda: mm.seq_value(P.bandit(2), 2, adversary="oblivious"),
    "counts": lambda: mm.seq_value(P.apple_tasting(), 3, adversary="stochastic", tol=1e-3),
    "scored_sequence": lambda: mm.worst_regret(LOPSIDED, L.hedge(LOPSIDED, 1), 3),
    "scored_replies": lambda: mm.worst_regret(P.bandit(2), L.exp3(P.bandit(2), 1), 2),
    "scored_stochastic": lambda: mm.worst_regret(
        P.bandit(2), L.exp3(P.bandit(2), 1), 2, adversary="stochastic", tol=1e-3
    ),
    "scored_risk": lambda: mm.worst_risk(LOPSIDED, L.online_to_batch(L.erm(LOPSIDED)), 2, tol=1e-3),
    "convex_recursion": lambda: mm.seq_value(MARKET, 2),
    "convex_sample": lambda: mm.iid_value(P.log_loss(), 1, tol=1e-2),
    "convex_sample_variance_2": lambda: mm.iid_value(P.square_loss(), 2, tol=1e-3),
    "convex_sample_variance": lambda: mm.iid_value(P.square_loss(), 1, tol=1e-3),
    "dirichlet_rule": lambda: mm.iid_value(P.brier(3), 4),
    "scored_convex_regret": lambda: mm.worst_regret(MARKET, L.gradient_descent(MARKET, 0.2), 2),
    "scored_convex_risk": lambda: mm.worst_risk(
        P.log_loss(), L.add_beta(P.log_loss(), 1), 2, tol=1e-2
    ),
}

# A method's folder may hold further samples of its own.
for path in sorted(Path(__file__).parent.glob("*/*/samples.py")):
    subject, method = path.parts[-3:-1]
    SAMPLES |= importlib.import_module(f"tests.{subject}.{method}.samples").SAMPLES


def saved(name):
    """The sample's certificate, in the format version in which it was first written."""
    (path,) = (Path(__file__).parent / "data").glob(f"version*/{name}.json")
    return path
