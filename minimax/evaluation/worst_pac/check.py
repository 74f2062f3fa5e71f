"""The worst chance of failure of the table of plays in the proof.

Its chance of failure under the proof's distribution is the lower bound. The upper bound is found as
for the learner of a proof of a PAC value.
"""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, dot
from minimax.checking.histograms import chances
from minimax.core.method import Checker
from minimax.core.proof import entry
from minimax.evaluation.players.check_table import mean_plays
from minimax.evaluation.questions import WorstPacQuestion
from minimax.evaluation.worst_pac.proof import ScoredPac
from minimax.statistical.iid.check import check_allowed, check_covers
from minimax.statistical.pac.check import failures, whole_outputs, worst_failure


def check(question: WorstPacQuestion, proof: ScoredPac, budget: Budget) -> Bounds:
    game, n = whole_outputs(question, budget), question.n
    threshold = question.epsilon / game.unit
    check_allowed(question, game, proof.distribution)
    check_covers(game, proof.covers, (), budget)
    means = mean_plays(proof.learner, game, n, budget)

    fails = failures(game, threshold, proof.distribution)
    chance_of, scale = chances(proof.distribution, n, budget=budget)
    terms = (chance * dot(entry(means, h), fails) for h, chance in chance_of.items())
    lower = Fraction(sum(budget.watch(terms)), scale)
    return lower, worst_failure(game, n, threshold, means, proof.covers, proof.pieces, budget)


CHECKER = Checker(check, (WorstPacQuestion,), frozenset({"sorted_histories"}))
