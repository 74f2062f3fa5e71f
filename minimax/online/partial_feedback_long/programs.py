"""The two linear programs of one round, in floats. Their answers are only hints.

Within a round only the belief changes, so each program is built once, and a solve starts from
the last basis. Losses are in multiples of the table's largest entry.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from scipy import sparse

from minimax.base.arrays import Floats, Ints
from minimax.base.budget import Budget
from minimax.numerics.linear.highs import INF, FloatProgram, Option
from minimax.online.partial_feedback_long.model import Model, Stage, cut_prices

DIGITS = 9  # beliefs that agree in so many digits are one
_NOISE = 1e-11  # a weight below this is the solver's rounding
# A warm start takes so few pivots that only a program with this many entries needs a thread.
_THREAD_FROM = 200_000
_BYTES_PER_ENTRY = 150  # in HiGHS, and in the arrays from which the program is built
# The entries are chances and losses of like size, and a warm start must not be undone.
_OPTIONS: dict[str, Option] = {"presolve": "off", "simplex_scale_strategy": 0}
_PRIMAL = 4  # HiGHS's number for the simplex method that suits a change of the objective
# Seconds for a program and for each of its entries, as measured on bandits with two and three arms.
_WORK_TO_BUILD, _WORK_TO_BUILD_ENTRY = 3e-3, 2e-7
_WORK_TO_SOLVE, _WORK_TO_SOLVE_ENTRY = 2e-4, 5e-8


class SearchFailed(Exception):
    """Floats gave no answer. What has been proved so far still stands."""


class Links(NamedTuple):
    """Sparse weights [event, target]. A target is ``j |G| + g``: item j's image under g."""

    event: Ints
    target: Ints
    weight: Floats

    @classmethod
    def of(cls, weights: Floats) -> Links:
        event, target = np.nonzero(weights > _NOISE)
        return cls(event, target, weights[event, target])


class Node(NamedTuple):
    """A state of the learner's memory."""

    belief: Floats  # [state]: what it was made for
    alpha: Floats  # [state]: the most regret to come
    play: Floats  # [d]
    links: Links  # q λ
    flow: Floats  # [state, move]: the adversary's reply


class BeliefBound(NamedTuple):
    """``belief · α >= value`` for every learner."""

    belief: Floats  # [state]
    value: float
    flow: Floats  # [state, move]: π
    links: Links  # μ on the next round's bounds
    convexity_cuts: Links  # μ on the free bounds, where a target is a row of `Model.convexity_cuts`
    play: Floats  # [d]: the learner's reply


Item = TypeVar("Item", Node, BeliefBound)


def posteriors(model: Model, stage: Stage, flow: Floats) -> Floats:
    """[event, next state]: the chance of both, given that the event's decision is taken."""
    result = np.zeros((model.events, len(stage.following)))
    np.add.at(result, (stage.event[None], stage.next[:, :, None]), flow[:, :, None])
    return result


def _arrivals(model: Model, stage: Stage) -> sparse.csr_array:
    """`posteriors` as a matrix [(event, next state), (state, move)]."""
    count = len(stage.following)
    rows = stage.event[None] * count + stage.next[:, :, None]  # [state, move, d]
    columns = np.repeat(np.arange(stage.next.size), rows.shape[2])
    shape = (model.events * count, stage.next.size)
    return sparse.csr_array((np.ones(rows.size), (rows.ravel(), columns)), shape=shape)


def _by_state(stage: Stage) -> sparse.csr_array:
    """[state, (state, move)]: the sum over each state's moves."""
    states, moves = stage.next.shape
    size = states * moves
    return sparse.csr_array((np.ones(size), np.arange(size), np.arange(0, size + 1, moves)))


def _for_each_event(model: Model, block: Floats | sparse.sparray) -> sparse.csr_array:
    """A block diagonal matrix with one copy of `block` for each event."""
    return sparse.csr_array(sparse.block_diag([sparse.coo_array(block)] * model.events))


def _program(model: Model, entries: int, **options: int) -> FloatProgram:
    model.budget.require(entries, "entries in a linear program", _BYTES_PER_ENTRY)
    model.budget.spend(_WORK_TO_BUILD + entries * _WORK_TO_BUILD_ENTRY)
    program = FloatProgram(model.budget, **_OPTIONS, **options)
    program.thread_from = _THREAD_FROM
    return program


def _solved(program: FloatProgram, entries: int, budget: Budget) -> tuple[Floats, Floats]:
    """The variables and the duals at an optimum."""
    budget.spend(_WORK_TO_SOLVE + entries * _WORK_TO_SOLVE_ENTRY)
    solution = program.solve()
    if solution is None:
        raise SearchFailed
    return solution


class LearnerProgram:
    """Minimises ``belief · α``. The variables are α[state], q[d] and q λ[event, target]."""

    def __init__(self, model: Model, stage: Stage, later: Sequence[Node]) -> None:
        self.model, self.stage = model, stage
        states, _, decisions = stage.cost.shape
        alphas = np.zeros((1, len(stage.following)))  # after the last round
        if later:
            alphas = model.with_images(np.array([node.alpha for node in later]), stage.following)
        targets = len(alphas)
        self._entries = stage.cost.size * targets
        self._program = _program(model, self._entries, simplex_strategy=_PRIMAL)

        columns = states + decisions + model.events * targets
        self._program.add_columns(np.zeros(columns), free=np.arange(columns) < states)
        # α[s] is at least what each move costs now and later.
        now = sparse.csr_array(stage.float_cost.reshape(-1, decisions))
        afterwards = _arrivals(model, stage).T @ _for_each_event(model, alphas.T)
        self._program.add_rows(sparse.hstack([_by_state(stage).T, -now, -afterwards]), lower=0)
        # The weights of an event sum to the chance of its decision, and those chances sum to 1.
        sums = np.zeros((model.events + 1, columns))
        for event, decision in enumerate(model.owner):
            start = states + decisions + event * targets
            sums[event, start : start + targets] = 1
            sums[event, states + decision] = -1
        sums[-1, states : states + decisions] = 1
        totals = np.append(np.zeros(model.events), 1)
        self._program.add_rows(sums, totals, totals)

    def solve(self, belief: Floats, at_most: Floats | None = None, doubt: float = 1e-7) -> Node:
        """The best node for a belief, among those whose α is within `at_most`.

        Each state gets the weight `doubt` on top, so that none is neglected for nothing.
        """
        states, moves, decisions = self.stage.cost.shape
        if at_most is None:
            at_most = np.full(states, INF)
        self._program.set_cost(belief + doubt)
        self._program.bound_columns(-INF, at_most)
        x, duals = _solved(self._program, self._entries, self.model.budget)
        weights = x[states + decisions :].reshape(self.model.events, -1)
        flow = duals[: states * moves].reshape(states, moves).clip(0)
        play = x[states : states + decisions].clip(0)
        return Node(belief, x[:states].copy(), play, Links.of(weights), flow)


class AdversaryProgram:
    """Maximises v. The variables are v, π[state, move] and μ[event, target or cut]."""

    def __init__(self, model: Model, stage: Stage, later: Sequence[BeliefBound]) -> None:
        self.model, self.stage = model, stage
        decisions = stage.cost.shape[2]
        count = len(stage.following)
        beliefs, values = np.eye(count), np.zeros(count)  # after the last round
        if later:
            beliefs = model.with_images(
                np.array([bound.belief for bound in later]), stage.following
            )
            values = np.repeat([bound.value for bound in later], len(model.group))
        self._targets = len(values)

        triples = model.convexity_cuts(stage.following)
        self._entries = model.events * (beliefs.size + triples.size) + 2 * stage.cost.size
        self._program = _program(model, self._entries)
        signs = np.tile([-2.0, 1.0, 1.0], len(triples))
        places = (triples.ravel(), np.repeat(np.arange(len(triples)), 3))
        signed = sparse.coo_array((signs, places), shape=(count, len(triples)))
        prices = (cut_prices(triples, stage.following) / stage.largest).astype(float)
        bounds = sparse.hstack([sparse.coo_array(beliefs.T), signed])  # [next state, bound]
        worth = np.concatenate([values, prices])  # [bound]

        owns = np.arange(decisions)[:, None] == model.owner  # [d, event]
        now = stage.float_cost.reshape(-1, decisions).T
        rows = sparse.block_array(
            [
                # π has the belief as its marginal.
                [None, _by_state(stage), None],
                # Each posterior is a combination of bounds.
                [None, _arrivals(model, stage), -_for_each_event(model, bounds)],
                # Each decision costs at least v.
                [-np.ones((decisions, 1)), now, np.kron(owns, worth)],
            ]
        )
        is_v = np.arange(rows.shape[1]) == 0
        self._program.add_columns(-1.0 * is_v, free=is_v)
        upper = np.zeros(rows.shape[0])
        upper[-decisions:] = INF
        self._program.add_rows(rows, 0, upper)

    def solve(self, belief: Floats) -> BeliefBound:
        """The best bound about a belief."""
        states, moves, decisions = self.stage.cost.shape
        self._program.fix_rows(belief)
        x, duals = _solved(self._program, self._entries, self.model.budget)
        flow = x[1 : 1 + states * moves].reshape(states, moves).clip(0)
        weights = x[1 + states * moves :].reshape(self.model.events, -1)
        links, cuts = map(Links.of, np.hsplit(weights, [self._targets]))
        return BeliefBound(belief, float(x[0]), flow, links, cuts, duals[-decisions:].clip(0))


class Plan(NamedTuple):
    """Nodes and bounds for every round. The first round has one of each."""

    nodes: list[list[Node]]
    bounds: list[list[BeliefBound]]

    @classmethod
    def empty(cls, n: int) -> Plan:
        """A plan with nothing in it. Its lists for the time after the last round stay empty."""
        return cls([[] for _ in range(n + 1)], [[] for _ in range(n + 1)])

    @property
    def lower(self) -> float:
        """An estimate, like `upper`: a total in multiples of the table's largest entry."""
        return self.bounds[0][0].value

    @property
    def upper(self) -> float:
        return float(self.nodes[0][0].alpha[0])

    @property
    def width(self) -> float:
        return self.upper - self.lower


def in_order(model: Model, stage: Stage, beliefs: Floats) -> tuple[Floats, Ints]:
    """Each belief's image that leans furthest one way, and an order with like neighbours."""
    images = model.with_images(beliefs, stage.states).reshape(len(beliefs), len(model.group), -1)
    leans = images @ model.lean(stage.states)  # [belief, g]
    chosen = images[np.arange(len(beliefs)), leans.argmin(axis=1)]
    return chosen, leans.min(axis=1).argsort()


def distinct(model: Model, stage: Stage, beliefs: Floats) -> Floats:
    """One belief of each orbit, in that order."""
    images, _ = in_order(model, stage, beliefs)
    _, firsts = np.unique(images.round(DIGITS), axis=0, return_index=True)
    chosen, order = in_order(model, stage, images[firsts])
    return chosen[order]
