"""Each notion of regret by its definition, on whole histories, and games solved over whole trees.

Decisions and outcomes are positions, and a history is a tuple of (decision, outcome) pairs.
"""

import itertools
from fractions import Fraction as F

import minimax as mm

NOTIONS = ["tracking:1", "tracking:2", "budget:7", "switching:3/2", "swap", "internal", "pseudo"]


class Definition:
    def __init__(self, game, text):
        self.loss, self.comparators = game.loss, game.reference
        self.decisions, self.outcomes = game.decisions, game.outcomes
        self.name, _, number = text.partition(":")
        self.number = F(number or 0)

    def total(self, decisions, history):
        return sum(self.loss[d][z] for d, (_, z) in zip(decisions, history))

    def best(self, history):
        return min(self.total(itertools.repeat(f), history) for f in self.comparators)

    def allowed(self, history):
        if self.name != "budget":
            return self.outcomes
        return [z for z in self.outcomes if self.best((*history, (0, z))) <= self.number]

    def regret(self, history):
        played = [d for d, _ in history]
        own = self.total(played, history)
        if self.name == "tracking":
            paths = itertools.product(self.comparators, repeat=len(history))
            rivals = [path for path in paths if changes(path) <= self.number]
        elif self.name in ("swap", "internal"):
            maps = list(itertools.product(self.decisions, repeat=len(self.decisions)))
            if self.name == "internal":
                maps = [image for image in maps if sum(d != e for d, e in enumerate(image)) <= 1]
            rivals = [[image[d] for d in played] for image in maps]
        else:
            fees = self.number * changes(played) if self.name == "switching" else 0
            return own + fees - self.best(history)
        return own - min(self.total(rival, history) for rival in rivals)

    def as_user(self):
        """The same regret, with the whole history as its state."""

        def step(history, d, z):
            if z not in self.allowed(history):
                return None
            longer = (*history, (d, z))
            return self.regret(longer) - self.regret(history), longer

        return mm.regrets.Regret((), step)

    def over_tree(self, n, combine, history=()):
        """`combine(history, allowed, table)` gives a node's value from its children's."""
        allowed = self.allowed(history)
        if len(history) == n or not allowed:
            return self.regret(history)
        table = [
            [self.over_tree(n, combine, (*history, (d, z))) for z in allowed]
            for d in self.decisions
        ]
        return combine(history, allowed, table)

    def adaptive_value(self, n, randomized=True):
        return self.over_tree(
            n, lambda _, __, table: mm.matrix_game(table, gains=False, randomized=randomized).exact
        )

    def oblivious_value(self, n):
        """A matrix game between all rules from outcomes to decisions, and all sequences."""
        prefixes = [zs for t in range(n) for zs in itertools.product(self.outcomes, repeat=t)]
        sequences = list(itertools.product(self.outcomes, repeat=n))
        table = []
        for choice in itertools.product(self.decisions, repeat=len(prefixes)):
            rule = dict(zip(prefixes, choice))
            histories = [tuple((rule[zs[:t]], zs[t]) for t in range(n)) for zs in sequences]
            table.append([self.regret(history) for history in histories])
        return mm.matrix_game(table, gains=False).exact

    def worst_case(self, n, learner):
        def worst(history, allowed, table):
            return max(mean(learner(history), column) for column in zip(*table))

        return self.over_tree(n, worst)

    def best_reply(self, n, adversary):
        def best(history, allowed, table):
            p = adversary(history)
            assert sum(p[z] for z in allowed) == 1
            return min(mean([p[z] for z in allowed], row) for row in table)

        return self.over_tree(n, best)


def changes(path):
    return sum(a != b for a, b in itertools.pairwise(path))


def mean(chances, values):
    return sum(chance * value for chance, value in zip(chances, values, strict=True))
