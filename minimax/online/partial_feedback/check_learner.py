"""The worst case of a learner that is a table of plays, under partial feedback.

All results are totals, in the table's units.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.errors import show
from minimax.base.numbers import Indices, histogram
from minimax.checking.basics import require
from minimax.checking.game import Game
from minimax.core.proof import Play
from minimax.online.partial_feedback.check_hidden import Hidden
from minimax.online.partial_feedback.proof import Tabulated

Exact = Fraction | int
Node = tuple[Indices, Indices]  # a history, and the adversary's state


def _play(game: Game, learner: Tabulated, history: Indices) -> Play:
    key = histogram(history, max(game.events[-1]) + 1) if learner.ignores_order else history
    known = key in learner.plays
    # The message is made only on failure, since this runs for every history.
    failure = "" if known else f"the state {show(key)} can be reached, but it is missing"
    require(known, "Strategies", failure)
    return learner.plays[key]


def _following(game: Game, history: Indices, play: Play, z: int) -> list[tuple[Exact, Indices]]:
    """The histories that can follow when this outcome occurs, each after its chance."""
    actions, _ = game.contexts[game.outcome_context[z]]
    return [(play[a], (*history, game.events[a][z])) for a in actions if play[a]]


def against_adaptive(hidden: Hidden, start: Indices, learner: Tabulated, budget: Budget) -> Exact:
    """The largest regret that an adversary who sees the whole past can force."""
    game = hidden.game

    # Forwards: the nodes that can be reached in each round.
    layers: list[set[Node]] = [{((), start)}]
    for t in range(hidden.n - 1):
        reached = set()
        for history, state in budget.watch(layers[-1]):
            play = _play(game, learner, history)
            for z, step in hidden.steps(state, t).items():
                reached |= {
                    (longer, step.state) for _, longer in _following(game, history, play, z)
                }
        if not reached:
            break
        layers.append(reached)

    # Backwards: the regret to come. A node that is not listed lies past the last round.
    values: dict[Node, Exact] = {}
    for t, layer in reversed(list(enumerate(layers))):
        later, values = values, {}
        for history, state in budget.watch(layer):
            play, regrets = _play(game, learner, history), []
            for z, step in hidden.steps(state, t).items():
                children = _following(game, history, play, z) if later else []
                afterwards = sum(p * later[longer, step.state] for p, longer in children)
                regrets.append(game.cost(play, z) - step.leader_loss + afterwards)
            values[history, state] = max(regrets, default=0)
    return values[(), start]


def against_oblivious(hidden: Hidden, learner: Tabulated, budget: Budget) -> Exact:
    """The largest regret over every sequence of outcomes that lasts until the game is over."""
    game = hidden.game

    def regrets() -> Iterator[Exact]:
        # The start of a sequence: its length, its state, its regret, and each history's chance.
        starts: list[tuple[int, Indices, Exact, dict[Indices, Exact]]]
        starts = [(0, hidden.start(), 0, {(): 1})]
        while starts:
            t, state, regret, chances = starts.pop()
            # joint[history][action] is the chance of the history and then of the action.
            joint = {
                history: tuple(chance * p for p in _play(game, learner, history))
                for history, chance in budget.watch(chances.items())
            }
            mean_play = [sum(column) for column in zip(*joint.values())]
            steps = hidden.steps(state, t)
            if not steps:
                yield regret
            for z, step in budget.watch(steps.items()):
                total = regret + game.cost(mean_play, z) - step.leader_loss
                if t + 1 == hidden.n:
                    yield total
                    continue
                branches = (_following(game, history, play, z) for history, play in joint.items())
                after = {longer: chance for branch in branches for chance, longer in branch}
                starts.append((t + 1, step.state, total, after))

    return max(regrets())
