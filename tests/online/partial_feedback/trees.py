"""Whole game trees under partial feedback, with no states, no merging and no symmetry.

A round has three moves. The adversary shows a point, the learner decides, and the adversary, who
has not seen that decision, picks an outcome at the point. A table has just one point, ``None``.
"""

import functools
import itertools

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

import minimax as mm


class Tree:
    def __init__(self, problem, n, realizable=False, limit=None):
        self.problem, self.n, self.realizable, self.limit = problem, n, realizable, limit
        self.is_class = isinstance(problem, mm.SupervisedProblem)
        self.sees_point = self.is_class and not problem.proper
        self.allowed = functools.cache(self.allowed)

    def point(self, z):
        return z[0] if self.sees_point else None

    def decisions(self, point):
        if self.sees_point:
            return [(point, guess) for guess in self.problem.labels]
        return self.problem.decisions

    def guess(self, d, x):
        problem = self.problem
        return d[1] if self.sees_point else problem.hypotheses[d][problem.points.index(x)]

    def cost(self, guess, y):
        return self.problem.loss[self.problem.labels.index(guess)][self.problem.labels.index(y)]

    def cell(self, table, d, z):
        return table[self.problem.decisions.index(d)][self.problem.outcomes.index(z)]

    def loss(self, d, z):
        if self.is_class:
            return self.cost(self.guess(d, z[0]), z[1])
        return self.cell(self.problem.loss, d, z)

    def event(self, d, z):
        if not self.is_class:
            return d, self.cell(self.problem.feedback, d, z)
        (x, y), guess = z, self.guess(d, z[0])
        if self.problem.feedback == "bandit":
            told = "right" if guess == y else "wrong"
        else:
            told = y if guess == self.problem.labels[1] else None
        return d, (told if self.sees_point else (x, told))

    def labellings(self):
        return [dict(zip(self.problem.points, f)) for f in self.problem.hypotheses]

    def best(self, zs):
        if self.is_class:
            return min(sum(self.cost(f[x], y) for x, y in zs) for f in self.labellings())
        return min(sum(self.loss(f, z) for z in zs) for f in self.problem.reference)

    def allowed(self, zs):
        """The outcomes that may follow. With none, the game is over."""

        def may_occur(longer):
            if self.realizable:
                return any(all(f[x] == y for x, y in longer) for f in self.labellings())
            return self.limit is None or self.best(longer) <= self.limit

        return [z for z in self.problem.outcomes if len(zs) < self.n and may_occur((*zs, z))]

    def sequences(self, zs=()):
        longer = [whole for z in self.allowed(zs) for whole in self.sequences((*zs, z))]
        return longer or [zs]

    def deterministic_value(self, plays=None):
        """`plays` are the outcomes so far that look alike, each with the learner's loss on them."""
        plays = plays or [((), 0)]
        values = [loss - self.best(zs) for zs, loss in plays if not self.allowed(zs)]
        moves = [(zs, loss, z) for zs, loss in plays for z in self.allowed(zs)]
        for point in {self.point(z) for _, _, z in moves}:
            by_decision = []
            for d in self.decisions(point):
                alike = {}
                for zs, loss, z in moves:
                    if self.point(z) == point:
                        longer = (*zs, z), loss + self.loss(d, z)
                        alike.setdefault(self.event(d, z), []).append(longer)
                by_decision.append(max(map(self.deterministic_value, alike.values())))
            values.append(min(by_decision))
        return max(values)

    def value(self, adversary):
        """The sequence form's linear program, in floats."""
        number, flows, rows = {"value": 0, "one": 1}, {}, []

        def column(*key):
            return number.setdefault(key, len(number))

        def reach(seen):
            return column("x", seen[:-1], seen[-1][0]) if seen else number["one"]

        def choices(seen, z):
            own = [(d, column("x", seen, d)) for d in self.decisions(self.point(z))]
            flows[seen, self.point(z)] = [(reach(seen), -1), *((x, 1) for _, x in own)]
            return own

        def regret(seen, zs, sequence):
            """The terms of the regret to come, weighted by the learner's chance of these events."""
            if not self.allowed(zs):
                return [(reach(seen), -self.best(zs))]

            def after(z):
                return [
                    term
                    for d, x in choices(seen, z)
                    for term in [
                        (x, self.loss(d, z)),
                        *regret((*seen, self.event(d, z)), (*zs, z), sequence),
                    ]
                ]

            if sequence:
                return after(sequence[len(zs)])
            own = column("v", seen, zs)
            rows.extend([[(own, -1), *after(z)] for z in self.allowed(zs)])
            return [(own, 1)]

        for sequence in self.sequences() if adversary == "oblivious" else [None]:
            rows.append([(0, -1), *regret((), (), sequence)])

        def matrix(lists):
            places, values = zip(*itertools.chain(*lists))
            starts = np.cumsum([0, *map(len, lists)])
            shape = (len(lists), len(number))
            return sparse.csr_array((np.array(values, float), places, starts), shape)

        equations = [[(1, 1)], *flows.values()]
        ranges = [(0, None) if key[0] == "x" else (None, None) for key in number]
        cost, ones = np.eye(1, len(number))[0], np.eye(1, len(equations))[0]
        return linprog(cost, matrix(rows), [0] * len(rows), matrix(equations), ones, ranges).fun

    def worst_case(self, learner, adversary):
        def regret(seen, zs, sequence):
            if not self.allowed(zs):
                return -self.best(zs)
            play = learner(seen)

            def after(z):
                chances = play[self.problem.points.index(z[0])] if self.sees_point else play
                return sum(
                    p * (self.loss(d, z) + regret((*seen, self.event(d, z)), (*zs, z), sequence))
                    for d, p in zip(self.decisions(self.point(z)), chances)
                    if p
                )

            return after(sequence[len(zs)]) if sequence else max(map(after, self.allowed(zs)))

        sequences = self.sequences() if adversary == "oblivious" else [None]
        return max(regret((), (), sequence) for sequence in sequences)

    def best_reply(self, adversary, plays=(((), 1),)):
        """`plays` are the ``(decision, outcome)`` histories that look alike, with their chances."""
        total, moves = 0, []
        for rounds, weight in plays:
            zs = tuple(z for _, z in rounds)
            if not self.allowed(zs):
                total -= weight * self.best(zs)
                continue
            drawn = [(z, p) for z, p in zip(self.problem.outcomes, adversary(rounds)) if p]
            assert all(z in self.allowed(zs) for z, _ in drawn)
            moves += [(rounds, weight * p, z) for z, p in drawn]
        for point in {self.point(z) for _, _, z in moves}:
            costs = []
            for d in self.decisions(point):
                cost, alike = 0, {}
                for rounds, weight, z in moves:
                    if self.point(z) == point:
                        cost += weight * self.loss(d, z)
                        alike.setdefault(self.event(d, z), []).append(((*rounds, (d, z)), weight))
                costs.append(cost + sum(self.best_reply(adversary, own) for own in alike.values()))
            total += min(costs)
        return total


def options_of(tree):
    regret = None if tree.limit is None else mm.regrets.budget(tree.limit)
    return {"realizable": tree.realizable, "regret": regret}
