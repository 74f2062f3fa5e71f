"""Lists the nodes, chooses between fractions and floats, and finds the best response."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.limits import power
from minimax.core.method import Solver
from minimax.core.proof import Proved
from minimax.evaluation.players.audit import audited
from minimax.evaluation.players.explorer import Explorer
from minimax.evaluation.players.size import require_room
from minimax.evaluation.players.table import PlayerTable
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.evaluation.worst_regret import adaptive, oblivious
from minimax.evaluation.worst_regret.graph import Graph, graph_of, has_branches
from minimax.evaluation.worst_regret.plays import FEW_NODES, in_floats, in_fractions, in_integers
from minimax.evaluation.worst_regret.proof import ScoredStates
from minimax.evaluation.worst_regret.regrets import regrets_of

Respond = Callable[[Graph, PlayerTable, bool, Budget], tuple[Fraction, ScoredStates]]

_LARGEST = 2**900  # a total regret below this, in its units, is far from overflow
_MOST_ROUNDINGS = 2**40  # so few that their errors do not compound by more than a thousandth
# Sequences are tried one by one and not stored. Counting this many bytes for each makes the default
# memory limit refuse at once what would take hours.
_SEQUENCE_BYTES = 100


def solve(question: WorstRegretQuestion, tol: Fraction, budget: Budget) -> Iterable[Proved]:
    """The proved intervals, from a plain function that calls the user's code at once.

    A generator would turn a `StopIteration` from the user's code into another error.
    """
    question = question.as_played()
    question.table_within(budget)
    learner = Explorer(question, budget)
    if not (question.partial_feedback or question.realizable or question.regret):
        require_room(learner)  # every sequence of outcomes can occur
    if question.iid_data:
        # The import loads SciPy, which the other adversaries do not need.
        from minimax.evaluation.worst_regret.stochastic import worst_distribution

        return worst_distribution(question, learner, tol, budget)
    return _against_sequences(question, learner, tol, budget)


def _against_sequences(
    question: WorstRegretQuestion, learner: Explorer, tol: Fraction, budget: Budget
) -> Iterable[Proved]:
    game, sees_decisions = question.table, learner.traits.sees_decisions
    regrets = regrets_of(question, budget)
    if not regrets[0].allowed(0).any():  # the game ends before it starts
        learner.weights(0)
        proof = ScoredStates(audited(learner), False, (), sees_decisions=sees_decisions)
        return [Proved(Fraction(0), Fraction(0), proof)]
    tries_all = question.adversary == "oblivious" and has_branches(question, regrets[0])
    if tries_all:
        budget.require(
            power(game.outcome_count, question.n), "sequences of outcomes", _SEQUENCE_BYTES
        )
    graphs = [graph_of(question, learner, regret, budget) for regret in regrets]
    machine = audited(learner)

    unit = regrets[0].unit / question.n  # from a total in the regret's units, to the user's
    error = _float_error(graphs, tries_all)

    def bounds(respond: Respond, error: Fraction) -> Proved:
        """The bounds from one kind of response: in floats with this error, or exact without."""
        responses = [respond(graph, machine, bool(error), budget) for graph in graphs]
        regret, proof = max(responses, key=lambda response: response[0])
        proof = replace(proof, sees_decisions=sees_decisions)
        return Proved((regret - error) * unit, (regret + error) * unit, proof)

    def intervals() -> Iterator[Proved]:
        """Ever narrower intervals. Floats go first, as fractions and all sequences are slow."""
        floats_will_do = 2 * error * unit <= tol
        if error and tries_all:
            greedy = bounds(functools.partial(_fixed_sequence, greedy=True), error)
            yield replace(greedy, upper=bounds(_reacting, error).upper)
        elif error and graphs[0].branches and not floats_will_do:
            yield bounds(_reacting, error)
        respond = _fixed_sequence if tries_all else _reacting
        yield bounds(respond, error if floats_will_do else Fraction(0))

    return intervals()


def _float_error(graphs: list[Graph], tries_all: bool) -> Fraction:
    """A bound on the error of a total in floats, or 0 if the job is small or floats lack the range.

    For a fixed adversary the total is a sum of increases, each times a product of chances, and the
    sizes of these terms add up to at most S = n times the largest increase. If no term meets more
    than m roundings of u = 2^-53, the error is at most 1.001 m u S. Rounding is monotone, so the
    maximum in floats is at least each adversary's total in floats, and it equals that of the one
    that is chosen. So the same bound holds for the worst case and for the witness.

    The bound 2 m u S leaves m u S / 2 > 2^-54 to spare. That covers the check's rounding, and
    underflow: fewer than 2^60 operations, each off by 2^-1074 times at most `_LARGEST`.
    """
    count = oblivious.roundings if tries_all else adaptive.roundings  # the first is never less
    roundings = max(map(count, graphs))
    size = max(len(graph.layers) * graph.regret.largest for graph in graphs)
    error = Fraction(2 * roundings * size, 2**53)
    is_sound = size < _LARGEST and roundings < _MOST_ROUNDINGS
    is_large = max(graph.size for graph in graphs) > FEW_NODES
    return error if is_sound and is_large else Fraction(0)


def _fixed_sequence(
    graph: Graph, machine: PlayerTable, rounded: bool, budget: Budget, greedy: bool = False
) -> tuple[Fraction, ScoredStates]:
    plays = in_floats(machine, budget) if rounded else in_fractions(machine, budget)
    regret, sequence = oblivious.worst_sequence(graph, plays, greedy, budget)
    return regret, ScoredStates(machine, rounded, sequence=sequence)


def _reacting(
    graph: Graph, machine: PlayerTable, rounded: bool, budget: Budget
) -> tuple[Fraction, ScoredStates]:
    if rounded:
        plays = in_floats(machine, budget)
    elif graph.branches:
        plays = in_fractions(machine, budget)
    else:  # chances are added and never multiplied, so one denominator serves
        plays = in_integers(machine, budget)
    regret, choices = adaptive.best_response(graph, plays, budget)
    replies = adaptive.replies_of(graph, choices, budget)
    if graph.branches:
        return regret, ScoredStates(machine, rounded, replies=replies)
    return regret, ScoredStates(machine, rounded, sequence=replies.outcomes)


SOLVER = Solver(solve)
