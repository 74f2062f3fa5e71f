"""The Bayes risk of a convex game, from one proved minimum for each sample and for each atom."""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Budget
from minimax.convex.sequential.solve import FINEST
from minimax.convex.sets.balls import searching
from minimax.convex.sets.problem import minima_of
from minimax.core.convex import ConvexProblem
from minimax.core.families import family_of
from minimax.core.proof import Proved
from minimax.core.question import Question
from minimax.decision.bayes.check_convex import predictions
from minimax.decision.bayes.proof import BayesRule, ConvexBayesRule
from minimax.decision.bayes.questions import AnyBayesQuestion


def needs_minima(question: Question) -> bool:
    """Whether the game is convex, and not Brier's, whose risks are rational."""
    if not isinstance(question.problem, ConvexProblem):
        return False
    family = family_of(question.problem._program)
    return family is None or family.loss != "brier"


def solve(question: AnyBayesQuestion, tol: Fraction, budget: Budget) -> Proved:
    width = (tol or FINEST) / 2  # for the learner's minima, and again for the comparators'
    lower = upper = Fraction(0)
    plays, minorants, comparators = {}, {}, []
    with searching():
        minima = minima_of(question, budget)
        for counts, chance, following in predictions(question, budget):
            best = minima.weighted(following, width)
            plays[counts], minorants[counts] = best.point, best.minorant
            lower += chance * best.lower
            upper += chance * best.upper
        for weight, atom in question.prior:
            best = minima.weighted(atom, width)
            comparators.append((best.point, best.minorant))
            lower -= weight * best.upper
            upper -= weight * best.lower
        weighted = ([weight * chance for chance in atom] for weight, atom in question.prior)
        mean = tuple(sum(column, Fraction(0)) for column in zip(*weighted))
        rule = BayesRule(plays, minima.weighted(mean, width).point)
    return Proved(
        lower, upper, ConvexBayesRule(rule, minorants, (*comparators,), minima.domain.bounding_box)
    )
