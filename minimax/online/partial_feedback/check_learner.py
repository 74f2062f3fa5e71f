"""The worst case of a learner that is a table of plays, with signals or with full information.

Regret is the learner's expected loss less the best comparator's loss in hindsight. The second term
depends only on how often each outcome occurred. All results are totals, in the table's units.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.errors import show
from minimax.base.numbers import Indices, Rows
from minimax.checking.basics import require
from minimax.checking.game import Game
from minimax.core.proof import Play
from minimax.online.partial_feedback.proof import Tabulated

Exact = Fraction | int
Node = tuple[Indices, Indices]  # the learner's key, and how often each outcome has occurred


def events_of(game: Game) -> Rows:
    """The number of what the learner sees, by ``[action][outcome]``.

    With full information an event is the outcome. With signals it is an action together with one
    of its signals, and these pairs are numbered action by action.
    """
    if game.signals is None:
        return (tuple(range(game.outcome_count)),) * len(game.loss)
    events, used = [], 0
    for signals in game.signals:
        events.append(tuple(used + signal for signal in signals))
        used += max(signals) + 1
    return tuple(events)


class Walk:
    """Follows a tabulated learner from key to key."""

    def __init__(self, game: Game, learner: Tabulated) -> None:
        self.game, self.learner = game, learner
        self.events = events_of(game)
        event_count = max(self.events[-1]) + 1
        self.start: Indices = (0,) * event_count if learner.ignores_order else ()

    def play(self, key: Indices) -> Play:
        known = key in self.learner.plays
        # The message is made only on failure, since this runs for every history.
        failure = "" if known else f"the state {show(key)} can be reached, but it is missing"
        require(known, "Strategies", failure)
        return self.learner.plays[key]

    def extended(self, key: Indices, event: int) -> Indices:
        if self.learner.ignores_order:
            return _one_more(key, event)
        return (*key, event)

    def following(self, key: Indices, outcome: int) -> list[tuple[Exact, Indices]]:
        """The keys that can follow when this outcome occurs, each after its chance."""
        if self.game.signals is None:
            return [(1, self.extended(key, outcome))]
        return [
            (chance, self.extended(key, self.events[action][outcome]))
            for action, chance in enumerate(self.play(key))
            if chance
        ]


def against_adaptive(
    game: Game,
    n: int,
    learner: Tabulated,
    budget: Budget,
    moves: Callable[[Node], Iterable[int]] | None = None,
) -> Fraction:
    """The largest regret that an adversary who sees the whole past can force.

    If `moves` is given, it lists the outcomes that the adversary may choose at each node.
    """
    walk = Walk(game, learner)

    def branches(node: Node) -> Iterator[tuple[int, list[tuple[Exact, Node]]]]:
        """Each outcome that may be chosen, with the nodes that follow it and their chances."""
        key, counts = node
        for outcome in moves(node) if moves else range(game.outcome_count):
            more = _one_more(counts, outcome)
            yield outcome, [(p, (longer, more)) for p, longer in walk.following(key, outcome)]

    # Forwards: the nodes that can be reached in each round.
    layers = [{(walk.start, (0,) * game.outcome_count)}]
    for _ in range(n):
        reached: set[Node] = set()
        for node in budget.watch(layers[-1]):
            for _, children in branches(node):
                reached.update(child for _, child in children)
        layers.append(reached)

    # Backwards: the learner's loss to come, less the best comparator's loss in the whole game.
    best = functools.cache(game.best)
    values = {node: -best(node[1]) for node in budget.watch(layers.pop())}
    for layer in reversed(layers):
        later, values = values, {}
        for node in budget.watch(layer):
            play = walk.play(node[0])
            values[node] = max(
                game.cost(play, outcome) + sum(p * later[child] for p, child in children)
                for outcome, children in branches(node)
            )
    (value,) = values.values()
    return Fraction(value)


def against_oblivious(
    game: Game, n: int, learner: Tabulated, budget: Budget, only: Indices | None = None
) -> Fraction:
    """The largest regret over every sequence of n outcomes, or the regret on the `only` one."""
    walk = Walk(game, learner)

    def regrets() -> Iterator[Exact]:
        # A prefix of a sequence: its counts, the learner's expected loss, and each key's chance.
        prefixes: list[tuple[Indices, Exact, dict[Indices, Exact]]]
        prefixes = [((0,) * game.outcome_count, 0, {walk.start: 1})]
        while prefixes:
            counts, loss, chances = prefixes.pop()
            played = sum(counts)
            # joint[key][action] is the chance of being at the key and then taking the action.
            joint = {
                key: [chance * p for p in walk.play(key)]
                for key, chance in budget.watch(chances.items())
            }
            mean_play = [sum(column) for column in zip(*joint.values())]
            for outcome in budget.watch([only[played]] if only else range(game.outcome_count)):
                more = _one_more(counts, outcome)
                total = loss + game.cost(mean_play, outcome)
                if played + 1 == n:
                    yield total - game.best(more)
                else:
                    prefixes.append((more, total, _next_chances(walk, chances, joint, outcome)))

    return Fraction(max(regrets()))


def _next_chances(
    walk: Walk, chances: dict[Indices, Exact], joint: dict[Indices, list[Fraction]], outcome: int
) -> dict[Indices, Exact]:
    """Each key's chance after one more round with this outcome."""
    if walk.game.signals is None:
        return {walk.extended(key, outcome): chance for key, chance in chances.items()}
    after: dict[Indices, Exact] = defaultdict(int)
    for key, actions in joint.items():
        for action, chance in enumerate(actions):
            if chance:
                after[walk.extended(key, walk.events[action][outcome])] += chance
    return after


def _one_more(counts: Indices, position: int) -> Indices:
    return (*counts[:position], counts[position] + 1, *counts[position + 1 :])
