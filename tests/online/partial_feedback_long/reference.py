"""Pseudo-regret straight from its definition, and a way to run the engine on small games."""

import itertools
from fractions import Fraction

import numpy as np
from scipy.optimize import linprog

from minimax.base.budget import Budget
from minimax.core.proof import Proved
from minimax.online.partial_feedback_long import certify
from minimax.online.partial_feedback_long.envelope import backward_pass
from minimax.online.partial_feedback_long.model import Model
from minimax.online.partial_feedback_long.proof import HiddenState
from minimax.online.partial_feedback_long.sweeps import Sweeps
from minimax.online.questions import SeqQuestion
from minimax.solution import solution_of
from tests import naive


def worst_pseudo_regret(game, n, learner):
    """The most that an adaptive adversary can make a learner lose against one fixed comparator."""

    def to_come(row, rounds):
        if len(rounds) == n:
            return 0
        play = list(enumerate(learner(naive.seen(game, rounds))))
        return max(
            sum(
                p * (game.loss[d][z] - loss + to_come(row, (*rounds, (d, z)))) for d, p in play if p
            )
            for z, loss in enumerate(row)
        )

    return max(to_come(row, ()) for row in naive.comparators(game))


def pseudo_regret(game, n):
    """The least of that over all learners, as one plain linear program in floats.

    x[h, d] is the chance of the decisions in h and then d, and v[f, h] the regret to come.
    """
    decisions = range(len(game.loss))
    events = sorted({(d, signal) for d in decisions for signal in game.feedback[d]})
    histories = [h for t in range(n) for h in itertools.product(events, repeat=t)]
    rows = naive.comparators(game)
    names = ["value", *(("x", h, d) for h in histories for d in decisions)]
    names += [("v", f, h) for f in range(len(rows)) for h in histories]
    column = {name: i for i, name in enumerate(names)}

    def line(*terms):
        entries = np.zeros(len(names))
        for name, factor in terms:
            if name in column:  # nothing is to come after n rounds
                entries[column[name]] += factor
        return entries

    flows, bounds = [], [line((("v", f, ()), 1), ("value", -1)) for f in range(len(rows))]
    for h in histories:
        before = [(("x", h[:-1], h[-1][0]), -1)] if h else []
        flows.append(line(*((("x", h, d), 1) for d in decisions), *before))
        for (f, row), z in itertools.product(enumerate(rows), range(len(game.outcomes))):
            now = [(("x", h, d), game.loss[d][z] - row[z]) for d in decisions]
            later = [(("v", f, (*h, (d, game.feedback[d][z]))), 1) for d in decisions]
            bounds.append(line(*now, *later, (("v", f, h), -1)))
    signs = [(0 if name[0] == "x" else None, None) for name in names]
    totals = [int(not h) for h in histories]
    return linprog(line(("value", 1)), bounds, [0] * len(bounds), flows, totals, signs).fun


def engine(game, n, gaps, steps=2, slack=None):
    """The engine's own interval, with no other bound, though the exact program could solve it."""
    question = SeqQuestion.ask(game, n, regret=None if gaps else "pseudo")
    model = Model(question.table, n, gaps, Budget())
    if slack is None:
        sweeps = Sweeps(model)
        *_, plan = (sweeps.step(0) for _ in range(steps))
    else:
        plan = backward_pass(model, slack)
    memory, chain = certify.memory_of(model, plan.nodes), certify.chain_of(model, plan.bounds)
    lower = certify.lower_bound(model, chain) * question.table.unit / n
    upper = certify.upper_bound(model, memory) * question.table.unit / n
    steady = (Fraction(1), *[Fraction(0)] * (len(game.loss) - 1))
    proved = Proved(lower, upper, HiddenState(steady, 0, memory, chain))
    return solution_of(question, proved, Budget().limits)
