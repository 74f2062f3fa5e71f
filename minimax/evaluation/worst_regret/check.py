"""The worst regret of a learner that is a table of states.

The upper bound is the best response to the table, and the lower bound is the regret against the
proof's adversary. Both come from one recursion, in which that adversary has just one choice.

If the proof is `rounded`, every result is rounded to a grid: down for the lower bound, and up for
the upper. Chances are never negative, so each bound stays on its side.
"""

from __future__ import annotations

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Distribution, Indices
from minimax.checking.basics import Bounds, check_play, require
from minimax.checking.game import Game, game_of
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.core.question import Question
from minimax.evaluation.players.check_table import Follower
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.evaluation.worst_regret.check_moves import Exact, Moves, Node, moves_of
from minimax.evaluation.worst_regret.proof import Replies, ScoredStates
from minimax.evaluation.worst_risk.check import flows_of
from minimax.online.partial_feedback.check_learner import events_of
from minimax.online.stochastic import check as stochastic
from minimax.statistical.iid.check import check_allowed

_GRID = 2**200  # the solver leaves room for errors of 2^-54 units
Rounding = Callable[[Exact], Exact]
# A choice of the adversary: the expected increase, and each place that follows with its chance.
Choice = tuple[Exact, Sequence[tuple[Exact, Hashable]]]


def check(question: Question, proof: ScoredStates, budget: Budget) -> Bounds:
    is_score = isinstance(question, WorstRegretQuestion)
    require(is_score, "Claim", "this method only scores an online learner")
    assert isinstance(question, WorstRegretQuestion)
    is_finite = not isinstance(question.problem, ConvexProblem)
    require(is_finite, "Claim", "this method does not apply to a convex game")
    witnesses = [proof.sequence, proof.replies, proof.distribution]
    require(witnesses.count(None) == 2, "Shape", "there must be exactly one witness")
    has_distribution = proof.distribution is not None
    require(has_distribution == question.iid_data, "Shape", "the witness is of the wrong kind")

    if proof.sees_decisions:
        question = question.with_decisions_seen()
    game = game_of(question, budget, listed=question.iid_data)
    learner = Follower(proof.learner, max(events_of(game)[-1]) + 1)
    for state in budget.watch(learner.played()):
        check_play(game, learner.play(state))
    if proof.distribution is not None:
        return _stochastic_bounds(question, game, learner, proof, proof.distribution, budget)

    lowers, uppers = [], []
    for moves in moves_of(question, game, learner, budget):
        lower, upper = _bounds(question, moves, proof, budget)
        lowers.append(lower * moves.unit / question.n)
        uppers.append(upper * moves.unit / question.n)
    return max(lowers), max(uppers)


def _bounds(question: Question, moves: Moves, proof: ScoredStates, budget: Budget) -> Bounds:
    """Totals, for one regret."""
    n = question.n
    # On the grid, a value is a whole number of its steps.
    scale, down, up = (_GRID, math.floor, math.ceil) if proof.rounded else (1, _same, _same)
    if proof.replies is None:
        position_after = _along(proof.sequence or (), n)
        outcomes = proof.sequence or ()
    else:
        is_adaptive = question.adversary == "adaptive"
        require(is_adaptive, "Adversary", "an oblivious one must be a sequence")
        position_after, outcomes = _reacting(proof.replies), proof.replies.outcomes

    def witnessed(place: tuple[int, Node], is_last: bool) -> list[Choice]:
        position, node = place
        if not moves.allowed(node):
            return []
        require(0 <= position < len(outcomes), "Adversary", "it stops before the game does")
        z = outcomes[position]
        require(z in moves.allowed(node), "Adversary", "it plays an outcome that is not allowed")
        children = [] if is_last else moves.children(node, z, apart=proof.replies is not None)
        places = [(p, (position_after(position, a), child)) for a, p, child in children]
        return [(down(scale * moves.cost(node, z)), places)]

    @functools.cache
    def free(node: Node, is_last: bool) -> list[Choice]:
        choices: list[Choice] = []
        for z in moves.allowed(node):
            children = [] if is_last else moves.children(node, z)
            choices.append((up(scale * moves.cost(node, z)), [(p, to) for _, p, to in children]))
        return choices

    lower = _value((0, moves.start), witnessed, n, down, budget)
    if question.adversary == "oblivious" and moves.branches:
        upper = max(_sequences(moves, n, scale, up, budget))
    else:  # An adaptive adversary can do all that an oblivious one can.
        upper = _value(moves.start, free, n, up, budget)
    return Fraction(lower, scale), Fraction(upper, scale)


def _same(value: Exact) -> Exact:
    return value


def _along(sequence: Indices, n: int) -> Callable[[int, int], int]:
    require(len(sequence) <= n, "Adversary", "the sequence has more than n outcomes")
    return lambda position, action: position + 1


def _reacting(replies: Replies) -> Callable[[int, int], int]:
    return lambda position, action: replies.following[position][action]


def _value(
    start: Hashable,
    choices: Callable[..., Iterable[Choice]],
    n: int,
    rounded: Rounding,
    budget: Budget,
) -> Exact:
    """The most that the choices at each place can bring in n rounds. With none, the game ends."""
    layers = [{start}]
    while len(layers) < n and layers[-1]:
        reached: set[Hashable] = set()
        for place in budget.watch(layers[-1]):
            for _, children in choices(place, False):
                reached.update([child for _, child in children])
        layers.append(reached)

    values: dict[Hashable, Exact] = {}
    while layers:
        is_last = len(layers) == n
        later, values = values, {}
        for place in budget.watch(layers.pop()):
            totals = [
                cost + rounded(sum([p * later[child] for p, child in children]))
                for cost, children in choices(place, is_last)
            ]
            values[place] = max(totals, default=0)
    return values[start]


def _sequences(moves: Moves, n: int, scale: int, up: Rounding, budget: Budget) -> Iterator[Exact]:
    """The regret on every sequence. The nodes' chances are exact, since an increase has a sign."""
    # A prefix of a sequence: its length, the expected regret on it, and each node's chance.
    prefixes: list[tuple[int, Exact, dict[Node, Exact]]] = [(0, 0, {moves.start: 1})]
    while prefixes:
        played, so_far, reach = prefixes.pop()
        allowed, *others = {moves.allowed(node) for node in reach}
        require(not others, "Regret", "what it forbids is hidden from an oblivious adversary")
        if not allowed:
            yield so_far
        for z in budget.watch(allowed):
            cost = sum(chance * moves.cost(node, z) for node, chance in reach.items())
            regret = so_far + up(scale * cost)
            if played + 1 == n:
                yield regret
                continue
            following: dict[Node, Exact] = defaultdict(int)
            for node, chance in budget.watch(reach.items()):
                for _, p, child in moves.children(node, z):
                    following[child] += chance * p
            prefixes.append((played + 1, regret, following))


def _stochastic_bounds(
    question: Question,
    game: Game,
    learner: Follower,
    proof: ScoredStates,
    point: Distribution,
    budget: Budget,
) -> Bounds:
    """No loss of the `FormGame` is negative, so the regret rises with each of the flows."""
    check_allowed(question, game, point)
    forms, n = stochastic.form_game(game, budget), question.n
    if proof.rounded:
        low = flows_of(game, forms, n, learner, budget, _on_grid(math.floor))
        high = flows_of(game, forms, n, learner, budget, _on_grid(math.ceil))
    else:
        low = high = flows_of(game, forms, n, learner, budget)
    lower = stochastic.regret_under(forms, low, n, point, budget)
    upper = stochastic.worst_regret(forms, high, n, proof.simplices, lower, budget)
    return lower * game.unit / n, upper * game.unit / n


def _on_grid(whole: Callable[[Exact], int]) -> Rounding:
    return lambda value: Fraction(whole(value * _GRID), _GRID)


CHECKER = Checker(check, (WorstRegretQuestion,), options=frozenset({"regret"}))
