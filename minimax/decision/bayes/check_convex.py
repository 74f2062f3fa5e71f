"""Checks the Bayes risk of a convex game: the learner's mean loss less the comparators'.

Each is a sum of minima. A point bounds a minimum from above, and a minorant from below.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.checking.basics import Bounds, dot, require, whole_numbers
from minimax.convex.sets.enclosures import decision_set, frequencies
from minimax.core.convex import ConvexProblem
from minimax.core.decisions.counts import Counts
from minimax.core.proof import entry
from minimax.decision.bayes.posterior import joint_chances
from minimax.decision.bayes.proof import ConvexBayesRule
from minimax.decision.bayes.questions import AnyBayesQuestion


def check(question: AnyBayesQuestion, proof: ConvexBayesRule, budget: Budget) -> Bounds:
    is_convex = isinstance(question.problem, ConvexProblem)
    require(is_convex, "Claim", f"the method {proof.method!r} needs a convex game")
    require(len(proof.comparators) == len(question.prior), "Prior", "an atom has no comparator")
    lower = upper = Fraction(0)
    with decision_set(question, proof.bounding_box, budget) as game:
        game.losses(proof.rule.otherwise, needed=[False] * game.k)  # it must lie in the set
        for counts, chance, following in predictions(question, budget):
            lower += chance * game.at_least(entry(proof.minorants, counts), following)
            upper += chance * game.at_most(entry(proof.rule.plays, counts), following)
        for (weight, atom), (point, minorant) in zip(question.prior, proof.comparators):
            lower -= weight * game.at_most(point, atom)
            upper -= weight * game.at_least(minorant, atom)
    return lower, upper


def predictions(
    question: AnyBayesQuestion, budget: Budget
) -> Iterator[tuple[Counts, Fraction, Distribution]]:
    """The counts that can occur, with their chance, and the law of the next outcome given them."""
    weights, atoms = zip(*question.prior)
    joint = joint_chances(weights, [(atom,) for atom in atoms], question.sizes, budget)
    numerators, _ = whole_numbers(chance for atom in atoms for chance in atom)
    k = len(atoms[0])
    for done, (counts, masses) in enumerate(joint.masses.items()):
        budget.check(done / len(joint.masses))
        following = [
            int(dot(masses.values(), (numerators[atom * k + z] for atom in masses)))
            for z in range(k)
        ]
        yield counts, Fraction(sum(masses.values()), joint.total), frequencies(following)
