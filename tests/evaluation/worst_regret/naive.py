"""Each notion of regret from its definition, on histories of (decision, outcome) positions."""

import itertools
import random
from fractions import Fraction as F

import minimax as mm
from tests.naive import seen


def random_machine(seed, size, states=3):
    """A learner or an adversary that respects no symmetry, and sometimes rules a choice out."""

    def update(state, item):
        return random.Random(repr((seed, state, item))).randrange(states)

    def play(state):
        draw = random.Random(repr((seed, state)))
        weights = [draw.randint(0, 3) for _ in range(size - 1)] + [1]
        return [F(weight, sum(weights)) for weight in weights]

    return mm.learners.stateful(0, update, play)


def plain(learner):
    return lambda history: learner(history)


def changes(decisions):
    return sum(a != b for a, b in itertools.pairwise(decisions))


def total(game, decisions, outcomes):
    return sum(game.loss[d][z] for d, z in zip(decisions, outcomes))


def regret(game, notion, rounds, comparator=None):
    name, _, number = notion.partition(":")
    own, outcomes = [d for d, _ in rounds], [z for _, z in rounds]
    every = range(len(game.decisions))
    fixed = [d for d in every if game.decisions[d] in game.reference]
    rivals = [[f] * len(own) for f in (fixed if comparator is None else [comparator])]
    if name == "tracking":
        paths = itertools.product(fixed, repeat=len(own))
        rivals = [path for path in paths if changes(path) <= int(number)]
    if name in ("swap", "internal"):
        maps = itertools.product(every, repeat=len(every))
        most = 1 if name == "internal" else len(every)
        rivals = [[m[d] for d in own] for m in maps if sum(m[d] != d for d in every) <= most]
    fee = F(number) * changes(own) if name == "switching" else 0
    return total(game, own, outcomes) + fee - min(total(game, path, outcomes) for path in rivals)


def allowed(game, notion, outcomes):
    name, _, number = notion.partition(":")
    rows = [row for d, row in zip(game.decisions, game.loss) if d in game.reference]
    return name != "budget" or min(sum(row[z] for z in outcomes) for row in rows) <= F(number)


def against(game, n, learner, notion, moves, comparator=None, rounds=()):
    """The regret when the adversary takes the worst of ``moves(rounds)``."""
    past = [z for _, z in rounds]
    choices = [z for z in range(len(game.outcomes)) if allowed(game, notion, [*past, z])]
    if len(rounds) == n or not choices:
        return regret(game, notion, rounds, comparator)
    play = learner(seen(game, rounds))

    def value(z):
        branches = [(p, (*rounds, (d, z))) for d, p in enumerate(play) if p]
        return sum(p * against(game, n, learner, notion, moves, comparator, r) for p, r in branches)

    return max((value(z) for z in choices if z in moves(rounds)), default=-(10**9))


def comparators(game, notion):
    if notion != "pseudo":
        return [None]
    return [game.decisions.index(f) for f in game.reference]


def worst_regret(game, n, learner, notion, adversary):
    outcomes = range(len(game.outcomes))
    strategies = [lambda rounds: outcomes]
    if adversary == "oblivious":
        sequences = itertools.product(outcomes, repeat=n)
        strategies = [lambda rounds, zs=zs: [zs[len(rounds)]] for zs in sequences]
    pairs = itertools.product(strategies, comparators(game, notion))
    return max(against(game, n, learner, notion, moves, f) for moves, f in pairs)
