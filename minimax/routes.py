"""The one table that says which method answers which question.

The routes that fit a question are tried in order, until one reaches the tolerance. A method's
modules are imported when they are first needed, which keeps ``import minimax`` quick.
"""

from __future__ import annotations

import functools
import importlib
from collections.abc import Callable
from dataclasses import dataclass

from minimax.base.errors import InputError
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.finite import DecisionProblem
from minimax.core.decisions.rates import RateProblem
from minimax.core.estimation import EstimationProblem
from minimax.core.families import family_of
from minimax.core.method import Checker, Player, Solver
from minimax.core.problem import Problem
from minimax.core.proof import Proof
from minimax.core.question import Question
from minimax.core.supervised import SupervisedProblem
from minimax.decision.bayes.questions import BayesQuestion, BayesRuleQuestion
from minimax.decision.questions import MatrixQuestion, RiskQuestion, WorstRuleQuestion
from minimax.evaluation.questions import (
    ForcedQuestion,
    WorstPacQuestion,
    WorstRegretQuestion,
    WorstRiskQuestion,
)
from minimax.measures.questions import RademacherQuestion
from minimax.online.questions import GeometricQuestion, SeqQuestion
from minimax.statistical.questions import IidQuestion, PacQuestion

_imported = functools.cache(importlib.import_module)

Condition = Callable[[Question], bool]


@dataclass(frozen=True)
class Route:
    question: type[Question]
    method: str  # its package, whose modules declare what `core.method` describes
    conditions: tuple[Condition, ...] = ()
    options: tuple[str, ...] = ()  # the added options that the method knows
    only_exact: bool = False  # whether it is taken only for tol=0

    def fits(self, question: Question) -> bool:
        if not isinstance(question, self.question):
            return False
        holds = all(condition(question) for condition in self.conditions)
        return holds and question.added_options.issubset(self.options)

    @property
    def proofs(self) -> tuple[type[Proof], ...]:
        return _imported(f"minimax.{self.method}.proof").PROOFS

    @property
    def solver(self) -> Solver[Question]:
        return _imported(f"minimax.{self.method}.solve").SOLVER

    @property
    def player(self) -> Player[Question, Proof]:
        return _imported(f"minimax.{self.method}.play").PLAYER

    @property
    def checker(self) -> Checker[Question, Proof]:
        return _imported(f"minimax.{self.method}.check").CHECKER


def convex(question: Question) -> bool:
    return isinstance(question.problem, ConvexProblem)


def finite(question: Question) -> bool:
    return not convex(question)


def closed_form(question: Question) -> bool:
    """Whether the game is log loss or Brier's loss."""
    problem = question.problem
    return isinstance(problem, ConvexProblem) and family_of(problem._program) is not None


def no_closed_form(question: Question) -> bool:
    return not closed_form(question)


def problem_is(kind: type) -> Condition:
    return lambda question: isinstance(question.problem, kind)


def iid_data(question: Question) -> bool:
    return question.iid_data


def any_sequence(question: Question) -> bool:
    return not question.iid_data


def signals(question: Question) -> bool:
    return question.partial_feedback


def outcomes_seen(question: Question) -> bool:
    return not question.partial_feedback


def randomized(question: Question) -> bool:
    return question.randomized


def deterministic(question: Question) -> bool:
    return not question.randomized


def unconfined(question: Question) -> bool:
    return not question.distributions


def oblivious(question: Question) -> bool:
    return question.adversary == "oblivious"


def other_regret(question: Question) -> bool:
    return "regret" in question.added_options


def points_to_spare(question: Question) -> bool:
    """Whether the class is all binary labellings, on enough points for a short argument."""
    problem = question.problem
    if not (isinstance(problem, SupervisedProblem) and problem._is_all_binary_functions):
        return False
    if question.online:
        return question.realizable or question.n <= len(problem.points)
    return question.n < len(problem.points) and not question.distributions


def on_trees(question: Question) -> bool:
    return isinstance(question, RademacherQuestion) and question.over == "sequential"


def on_samples(question: Question) -> bool:
    return not on_trees(question)


ROUTES = (
    Route(MatrixQuestion, "decision.matrix", options=("regret", "randomized")),
    Route(SeqQuestion, "online.all_labellings", (any_sequence, points_to_spare)),
    Route(SeqQuestion, "online.full_information", (finite, any_sequence, outcomes_seen)),
    Route(SeqQuestion, "online.other_regrets", (other_regret, outcomes_seen), options=("regret",)),
    Route(
        SeqQuestion,
        "online.other_regrets_oblivious",
        (other_regret, outcomes_seen, oblivious, randomized),
        ("regret",),
    ),
    Route(
        SeqQuestion, "online.partial_feedback_long", (any_sequence, signals), options=("regret",)
    ),
    Route(SeqQuestion, "online.partial_feedback", (any_sequence, signals, randomized), ("regret",)),
    Route(
        SeqQuestion, "online.partial_feedback_deterministic", (signals, deterministic), ("regret",)
    ),
    Route(SeqQuestion, "online.stochastic", (finite, iid_data)),
    Route(SeqQuestion, "convex.closed_forms", (closed_form, any_sequence)),
    Route(SeqQuestion, "convex.sequential", (convex, no_closed_form, any_sequence)),
    Route(SeqQuestion, "convex.iid", (convex, iid_data)),
    Route(GeometricQuestion, "online.geometric", options=("regret",)),
    Route(IidQuestion, "statistical.no_free_lunch", (randomized, points_to_spare)),
    Route(IidQuestion, "statistical.algebraic", (finite, randomized, unconfined), only_exact=True),
    Route(IidQuestion, "statistical.iid", (finite, randomized)),
    Route(IidQuestion, "statistical.deterministic", (finite, deterministic)),
    Route(IidQuestion, "convex.iid", (convex,)),
    Route(PacQuestion, "statistical.pac", options=("realizable",)),
    Route(RiskQuestion, "decision.estimation", (problem_is(EstimationProblem),)),
    Route(WorstRuleQuestion, "decision.estimation", (problem_is(EstimationProblem),)),
    Route(RiskQuestion, "decision.matrix", (problem_is(Problem),)),
    Route(RiskQuestion, "decision.finite", (problem_is(DecisionProblem),)),
    Route(RiskQuestion, "decision.rates", (problem_is(RateProblem),)),
    Route(WorstRuleQuestion, "decision.finite", (problem_is(DecisionProblem),)),
    Route(WorstRuleQuestion, "decision.rates", (problem_is(RateProblem),)),
    Route(
        WorstRegretQuestion,
        "evaluation.worst_regret",
        (finite,),
        options=("regret", "realizable", "sorted_histories"),
    ),
    Route(WorstRegretQuestion, "evaluation.convex", (convex,), options=("sorted_histories",)),
    Route(WorstRiskQuestion, "evaluation.worst_risk", (finite,), options=("sorted_histories",)),
    Route(WorstRiskQuestion, "evaluation.convex", (convex,), options=("sorted_histories",)),
    Route(WorstPacQuestion, "evaluation.worst_pac", options=("sorted_histories",)),
    Route(ForcedQuestion, "evaluation.forced_regret", options=("sorted_histories",)),
    Route(BayesQuestion, "decision.bayes"),
    Route(BayesRuleQuestion, "decision.bayes"),
    Route(RademacherQuestion, "measures.rademacher", (on_samples,)),
    Route(RademacherQuestion, "measures.sequential_rademacher", (on_trees,)),
)

QUESTIONS = {route.question.kind: route.question for route in ROUTES}


def routes_for(question: Question, exact: bool = False) -> list[Route]:
    allowed = [route for route in ROUTES if exact or not route.only_exact]
    fitting = [route for route in allowed if route.fits(question)]
    if not fitting:
        raise InputError(
            f"There is no solver for the {question.describe()}, of {question.problem!r}. "
            "docs/support.md lists which call takes which problem."
        )
    return fitting


def route_of(proof: Proof) -> Route:
    """A route to the method that plays and checks this kind of proof."""
    return next(route for route in ROUTES if type(proof) in route.proofs)


def methods() -> dict[str, type[Proof]]:
    """Every kind of proof, by its name in a certificate."""
    return {proof.method: proof for route in ROUTES for proof in route.proofs}
