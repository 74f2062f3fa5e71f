"""The worst regret of a learner that is a table of states.

The upper bound is the best response to the table, and the lower bound is the regret against the
proof's adversary. Both come from one recursion, in which that adversary has just one choice.

If the proof is `rounded`, every result is rounded to a grid: down for the lower bound, and up for
the upper. Chances are never negative, so each bound stays on its side.
"""

from __future__ import annotations

import functools
import math
import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from minimax.base.budget import Budget
from minimax.checking.basics import Bounds, require
from minimax.checking.game import game_of
from minimax.core.convex import ConvexProblem
from minimax.core.method import Checker
from minimax.evaluation.players.check_table import Follower
from minimax.evaluation.questions import WorstRegretQuestion
from minimax.evaluation.worst_regret.check_moves import Moves, Node, moves_of
from minimax.evaluation.worst_regret.check_stochastic import stochastic_bounds
from minimax.evaluation.worst_regret.proof import GRID, ScoredStates

Exact = Fraction | int
Divide = Callable[[Exact, int], Exact]
Place = TypeVar("Place", bound=Hashable)

_COMMON_BITS = 4096  # up to this length, sums over one denominator are quicker than fractions


class Arithmetic(NamedTuple):
    """Totals are held times `scale`, and each quotient is rounded by `down` or by `up`."""

    scale: int
    down: Divide
    up: Divide


class Choices(NamedTuple, Generic[Place]):
    """The adversary's choices at one place. Costs and chances are times the `denominator`."""

    denominator: int
    costs: Iterable[Exact]  # [choice]: the expected increase in regret
    following: Sequence[Place]  # none in the last round
    # [choice]: the position in `following` of each place that it can lead to, after its chance.
    # Without this, each choice leads surely to the place at its own position.
    chances: list[list[tuple[int, int]]] | None = None


def check(question: WorstRegretQuestion, proof: ScoredStates, budget: Budget) -> Bounds:
    is_finite = not isinstance(question.problem, ConvexProblem)
    require(is_finite, "Claim", "this method does not apply to a convex game")
    witnesses = [proof.sequence, proof.replies, proof.distribution]
    require(witnesses.count(None) == 2, "Shape", "there must be exactly one witness")
    has_distribution = proof.distribution is not None
    require(has_distribution == question.iid_data, "Shape", "the witness is of the wrong kind")

    if proof.sees_decisions:
        question = question.with_decisions_seen()
    game = game_of(question, budget, listed=question.iid_data or question.realizable)
    learner = Follower(proof.learner, max(map(max, game.events)) + 1)
    learner.check_plays(game, budget)
    if proof.distribution is not None:
        return stochastic_bounds(question, game, learner, proof, proof.distribution, budget)

    arithmetic = Arithmetic(GRID, operator.floordiv, lambda above, below: -(-above // below))
    if not proof.rounded:
        arithmetic = Arithmetic(_common_denominator(learner), _exactly, _exactly)
    lowers, uppers = [], []
    for moves in moves_of(question, game, learner, budget):
        unit = moves.unit / (arithmetic.scale * question.n)
        lowers.append(unit * _against_witness(question, moves, proof, arithmetic, budget))
        uppers.append(unit * _against_any(question, moves, arithmetic, budget))
    return max(lowers), max(uppers)


def _common_denominator(learner: Follower) -> int:
    """A scale that makes every cost whole, or 1 if that is long. Any scale gives true bounds."""
    common = 1
    for denominator in set(learner.denominators) - {0}:
        common = math.lcm(common, denominator)
        if common.bit_length() > _COMMON_BITS:
            return 1
    return common


def _exactly(above: Exact, below: int) -> Exact:
    """The quotient, as an integer if `below` divides one."""
    if isinstance(above, int) and not above % below:
        return above // below
    return Fraction(above) / below


def _against_witness(
    question: WorstRegretQuestion,
    moves: Moves,
    proof: ScoredStates,
    arithmetic: Arithmetic,
    budget: Budget,
) -> Exact:
    """A lower bound on the total regret against the proof's adversary."""
    replies = proof.replies
    if replies is None:
        outcomes = proof.sequence or ()
        require(len(outcomes) <= question.n, "Adversary", "the sequence has more than n outcomes")
    else:
        is_adaptive = question.adversary == "adaptive"
        require(is_adaptive, "Adversary", "an oblivious one must be a sequence")
        outcomes = replies.outcomes

    def choices(place: tuple[int, Node], is_last: bool) -> Choices[tuple[int, Node]]:
        position, node = place
        if not moves.allowed(node):
            return Choices(1, [], [])
        require(0 <= position < len(outcomes), "Adversary", "it stops before the game does")
        z = outcomes[position]
        require(z in moves.allowed(node), "Adversary", "it plays an outcome that is not allowed")
        following: list[tuple[int, Node]] = []
        chances = []
        for action, weight, child in [] if is_last else moves.children(node, z):
            chances.append((weight, len(following)))
            later = replies.after(position, action, z) if replies else position + 1
            following.append((later, child))
        return Choices(moves.denominator(node), [moves.costs(node)[z]], following, [chances])

    return _value((0, moves.start), choices, question.n, arithmetic.scale, arithmetic.down, budget)


def _against_any(
    question: WorstRegretQuestion, moves: Moves, arithmetic: Arithmetic, budget: Budget
) -> Exact:
    """An upper bound on the total regret against every adversary."""
    if question.adversary == "oblivious" and moves.branches:
        return max(_sequences(moves, question.n, arithmetic.scale, arithmetic.up, budget))

    def choices(node: Node, is_last: bool) -> Choices[Node]:
        if not moves.allowed(node):
            return Choices(1, [], [])
        denominator, costs = moves.denominator(node), moves.costs(node)
        if is_last or not moves.branches:
            return Choices(
                denominator, costs.values(), [] if is_last else moves.only_children(node)
            )
        following: list[Node] = []
        chances = []
        for z in costs:
            children = moves.children(node, z)
            chances.append([(p, i) for i, (_, p, _) in enumerate(children, len(following))])
            following += [child for _, _, child in children]
        return Choices(denominator, costs.values(), following, chances)

    # An adaptive adversary can do all that an oblivious one can.
    return _value(moves.start, choices, question.n, arithmetic.scale, arithmetic.up, budget)


def _value(
    start: Place,
    choices: Callable[[Place, bool], Choices[Place]],
    n: int,
    scale: int,
    divide: Divide,
    budget: Budget,
) -> Exact:
    """The most that the choices at each place can bring in n rounds. With none, the game ends."""
    # A place recurs in many rounds, so it gets a number, and its choices are worked out once.
    places, numbers = [start], {start: 0}

    def number_of(place: Place) -> int:
        number = numbers.setdefault(place, len(places))
        if number == len(places):
            places.append(place)
        return number

    @functools.cache
    def numbered(number: int, is_last: bool) -> Choices[int]:
        """A place's choices, with numbers for the places, and with the costs on the scale."""
        budget.check()
        denominator, costs, following, chances = choices(places[number], is_last)
        scaled = tuple([divide(scale * cost, denominator) for cost in costs])
        return Choices(denominator, scaled, tuple(map(number_of, following)), chances)

    layers = [{0}]
    while len(layers) < n and layers[-1]:
        budget.check()
        layers.append(set().union(*[numbered(number, False).following for number in layers[-1]]))

    values: dict[int, Exact] = {}
    while layers:
        is_last = len(layers) == n
        later, values = values, {}
        for number in budget.watch(layers.pop()):
            denominator, costs, following, chances = numbered(number, is_last)
            if not following:
                values[number] = max(costs, default=0)
            elif chances is None:
                values[number] = max(map(operator.add, costs, map(later.__getitem__, following)))
            else:
                sums = [sum([p * later[following[i]] for p, i in own]) for own in chances]
                means = [divide(total, denominator) for total in sums]
                values[number] = max(map(operator.add, costs, means))
    return values[0]


def _sequences(moves: Moves, n: int, scale: int, up: Divide, budget: Budget) -> Iterator[Exact]:
    """The regret on every sequence. The nodes' chances are exact, since an increase has a sign."""
    # A prefix of a sequence: its length, the expected regret on it, and each node's chance.
    prefixes: list[tuple[int, Exact, dict[Node, Fraction]]] = [(0, 0, {moves.start: Fraction(1)})]
    children = functools.cache(moves.children)
    while prefixes:
        played, so_far, reach = prefixes.pop()
        allowed, *others = {moves.allowed(node) for node in reach}
        require(not others, "Regret", "what it forbids is hidden from an oblivious adversary")
        if not allowed:
            yield so_far
            continue
        shares = {node: chance / moves.denominator(node) for node, chance in reach.items()}
        for z in budget.watch(allowed):
            cost = sum(share * moves.costs(node)[z] for node, share in shares.items())
            regret = so_far + up(scale * cost, 1)
            if played + 1 == n:
                yield regret
                continue
            following: dict[Node, Fraction] = defaultdict(Fraction)
            for node, share in budget.watch(shares.items()):
                for _, weight, child in children(node, z):
                    following[child] += share * weight
            prefixes.append((played + 1, regret, following))


CHECKER = Checker(
    check, (WorstRegretQuestion,), frozenset({"regret", "realizable", "sorted_histories"})
)
