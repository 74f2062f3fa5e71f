"""Exact and proved minimax values of small learning games.

The names in ``__all__``, with those of `problems`, `learners`, `regrets` and `plots`, are the
public interface. Every other module is private.
"""

from minimax import learners, plots, problems, regrets
from minimax.api.bayes import bayes_risk
from minimax.api.complexity import sample_complexity
from minimax.api.decision import matrix_game, minimax_risk
from minimax.api.evaluation import forced_regret, worst_regret, worst_risk
from minimax.api.measures import rademacher
from minimax.api.online import geometric_value, seq_value
from minimax.api.statistical import iid_value, pac_value
from minimax.api.verification import load, verify
from minimax.base.errors import CertificateError, InputError, LimitError, MinimaxError
from minimax.core.algebraic import Algebraic
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.decisions.rates import RateProblem
from minimax.core.problem import Problem
from minimax.core.supervised import SupervisedProblem
from minimax.export.efg import write_efg
from minimax.export.graph import game_graph
from minimax.export.results import to_csv, to_latex
from minimax.measures.classification import classify
from minimax.measures.dimensions import (
    ds_dimension,
    fat_shattering,
    littlestone_dimension,
    natarajan_dimension,
    vc_dimension,
)
from minimax.measures.growth import covering_number, growth
from minimax.page import to_html
from minimax.solution import Solution
from minimax.sweeps import sweep
from minimax.tables.read import read_table

__version__ = "0.2.0"
__all__ = [
    "Algebraic",
    "CertificateError",
    "ConvexProblem",
    "DecisionProblem",
    "InputError",
    "LimitError",
    "MinimaxError",
    "Problem",
    "RateProblem",
    "Solution",
    "SupervisedProblem",
    "bayes_risk",
    "classify",
    "covering_number",
    "ds_dimension",
    "fat_shattering",
    "forced_regret",
    "game_graph",
    "geometric_value",
    "growth",
    "iid_value",
    "learners",
    "littlestone_dimension",
    "load",
    "matrix_game",
    "minimax_risk",
    "natarajan_dimension",
    "pac_value",
    "plots",
    "problems",
    "rademacher",
    "read_table",
    "regrets",
    "sample_complexity",
    "seq_value",
    "sweep",
    "to_csv",
    "to_html",
    "to_latex",
    "vc_dimension",
    "verify",
    "worst_regret",
    "worst_risk",
    "write_efg",
]
