"""Textbook learners, in the form that `worst_regret` and `worst_risk` take.

A *learner* is a function from a history to a play. A *history* is a tuple of the outcomes so far
or, under partial feedback, of ``(decision, signal)`` pairs. A *play* is a probability for each
decision, a distribution over the labels at each point for an improper learner of a class, or a
point of the set in a convex game. A learner returns its probabilities and draws nothing itself,
and it keeps nothing between calls. All but `online_to_batch` are `stateful`, with the smallest
state that serves.

Where a learner computes in floats, what is scored, and proved, is the learner whose plays are the
printed digits of those floats.

A *rule*, for a statistical problem, is a function of the counts: see `worst_risk`.

For further reading: F. Orabona, A Modern Introduction to Online Learning, arXiv 1912.13213.
"""

from minimax.learners.bandits import exp3, tsallis_inf
from minimax.learners.conversion import online_to_batch
from minimax.learners.convex import add_beta, gradient_descent
from minimax.learners.declarations import ignores_order, sees_decisions, stateful
from minimax.learners.halfspaces import perceptron
from minimax.learners.leaders import erm, follow_the_leader, follow_the_perturbed_leader, hedge
from minimax.learners.one_inclusion_graph import one_inclusion
from minimax.learners.rules import empirical_success, fixed_test, maximum_likelihood
from minimax.learners.stochastic import thompson_sampling, ucb
from minimax.learners.tracking import fixed_share
from minimax.learners.version_space import halving, standard_optimal

__all__ = [
    "add_beta",
    "empirical_success",
    "erm",
    "exp3",
    "fixed_share",
    "fixed_test",
    "follow_the_leader",
    "follow_the_perturbed_leader",
    "gradient_descent",
    "halving",
    "hedge",
    "ignores_order",
    "maximum_likelihood",
    "one_inclusion",
    "online_to_batch",
    "perceptron",
    "sees_decisions",
    "standard_optimal",
    "stateful",
    "thompson_sampling",
    "tsallis_inf",
    "ucb",
]
