"""Chooses the beliefs when there are many states: by following the game forwards.

A forward sweep draws a few posteriors in each round. A backward sweep then solves both programs at
these, and again at the beliefs of all the nodes and bounds that are in use. A node that is solved
again may not get worse in any state, so neither bound falls back by much.
"""

from __future__ import annotations

import itertools
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from minimax.base.arrays import Floats
from minimax.online.partial_feedback_long.model import Model, Stage
from minimax.online.partial_feedback_long.programs import (
    AdversaryProgram,
    BeliefBound,
    Item,
    LearnerProgram,
    Node,
    Plan,
    SearchFailed,
    distinct,
    in_order,
    posteriors,
)

# These were tuned on bandits with two arms. Only the speed depends on them.
_MORE_DRAWS = 10  # each sweep draws so many more posteriors a round than the one before
_LEARNER_SHARE = 0.65  # of the reply to the learner's node, in the flow that is followed
_STRAY = 0.03  # of moves at random in that flow, so that no state is ruled out for good
_DOUBT = 1e-4  # the weight that a node gives to states that its belief rules out
_EXPLORE = 0.1  # added to each decision's chance, since the learner may yet change its mind
_RARE = 1e-4  # a bound that is reached less often than this is dropped
_SELDOM = 0.02  # added to each decision's chance in that count, so that no event loses all bounds
_UNSEEN = 1e-7  # an event with less chance has no posterior
_LEEWAY = 1e-8  # on a node's old α: ten times the tolerance of the linear programs
# Progress has stalled if this many sweeps together have kept more than this share of the width.
_PATIENCE, _PROGRESS = 3, 0.93


class Sweeps:
    """A plan that is improved again and again."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._plan: Plan | None = None
        self._widths: list[float] = []
        self._random = np.random.default_rng(0)  # so that a job always gives the same interval

    @property
    def stalled(self) -> bool:
        if len(self._widths) <= _PATIENCE:
            return False
        earlier, latest = min(self._widths[:-_PATIENCE]), min(self._widths[-_PATIENCE:])
        return latest > _PROGRESS * earlier - _LEEWAY

    def step(self, target: float) -> Plan:
        model = self.model
        if self._plan is None:
            # With a bound about each single state, every posterior can be matched.
            largest = max(len(stage.states) for stage in model.stages)
            model.budget.require(largest**2 * len(model.group), "chances", 8 * model.events)
            beliefs = [np.eye(len(stage.states)) for stage in model.stages]
            kept = Plan.empty(model.n)
        else:
            beliefs = self._forwards(self._plan, _MORE_DRAWS * len(self._widths))
            nodes, bounds = self._plan
            kept = Plan(_in_use(model, nodes, 0), _in_use(model, bounds, _RARE))
        self._plan = self._backwards(beliefs, kept)
        self._widths.append(self._plan.width)
        return self._plan

    def _forwards(self, plan: Plan, draws: int) -> list[Floats]:
        """New beliefs [belief, state] for each round."""
        model = self.model
        beliefs = [np.ones((1, 1))]
        for t, stage in enumerate(model.stages[:-1]):
            learner = LearnerProgram(model, stage, plan.nodes[t + 1])
            adversary = AdversaryProgram(model, stage, plan.bounds[t + 1])
            branches = [
                _branches(
                    model, stage, learner.solve(belief, None, _DOUBT), adversary.solve(belief)
                )
                for belief in beliefs[t]
            ]
            found = np.vstack([branch.beliefs for branch in branches])
            weights = np.concatenate([branch.weights for branch in branches])
            found, order = in_order(model, model.stages[t + 1], found)
            # Evenly spaced draws from the sorted posteriors cover them better than separate ones.
            spots = (np.arange(draws) + self._random.random()) / draws * weights.sum()
            drawn = np.searchsorted(weights[order].cumsum()[:-1], spots)
            beliefs.append(found[order[np.unique(drawn)]])
        return beliefs

    def _backwards(self, beliefs: list[Floats], kept: Plan) -> Plan:
        model = self.model
        plan = Plan.empty(model.n)
        for t, stage in reversed(list(enumerate(model.stages))):
            model.budget.check(done=1 - t / model.n)
            new = distinct(model, stage, beliefs[t])
            learner = LearnerProgram(model, stage, plan.nodes[t + 1])
            plan.nodes[t] = _nodes(learner, new, kept.nodes[t], model.lean(stage.states))

            adversary = AdversaryProgram(model, stage, plan.bounds[t + 1])
            every = np.vstack([new, *(bound.belief for bound in kept.bounds[t])])
            if not _cuts_join_all(model, stage):
                every = np.vstack([every, np.eye(len(stage.states))])
            plan.bounds[t] = [adversary.solve(belief) for belief in distinct(model, stage, every)]
        return plan


def _cuts_join_all(model: Model, stage: Stage) -> bool:
    """If so, any posterior can be matched without a bound about each single state."""
    s, a, b = model.convexity_cuts(stage.states).T
    size, direct = len(stage.states), a == b
    graph = coo_array((np.ones(direct.sum()), (s[direct], a[direct])), shape=(size, size))
    parts, _ = connected_components(graph, connection="strong")
    return bool(parts == 1)


def _nodes(program: LearnerProgram, new: Floats, kept: list[Node], lean: Floats) -> list[Node]:
    if len(lean) == 1:  # one node is best
        return [program.solve(np.ones(1))]
    tasks: list[tuple[Floats, Floats | None]] = [(belief, None) for belief in new]
    tasks += [(node.belief, node.alpha + _LEEWAY) for node in kept]
    nodes = []
    for belief, at_most in sorted(tasks, key=lambda task: task[0] @ lean):
        try:
            nodes.append(program.solve(belief, at_most, _DOUBT))
        except SearchFailed:  # rounding has put the old α just out of reach
            nodes.append(program.solve(belief, None, _DOUBT))
    return nodes


class _Branches(NamedTuple):
    beliefs: Floats  # [branch, next state]
    weights: Floats  # [branch]: how much a new node and bound there are worth


def _branches(model: Model, stage: Stage, node: Node, bound: BeliefBound) -> _Branches:
    """The posteriors that follow one belief.

    Each program's adversary exploits the errors of its own side, so a mixture is a better guide.
    """
    flow = _LEARNER_SHARE * node.flow / node.flow.sum() + (1 - _LEARNER_SHARE) * bound.flow
    flow = (1 - _STRAY) * flow + _STRAY * node.belief[:, None] / flow.shape[1]
    joint = posteriors(model, stage, flow)
    chances = joint.sum(axis=1)
    play = (node.play + bound.play) / 2 + _EXPLORE
    seen = chances > _UNSEEN
    return _Branches(joint[seen] / chances[seen, None], (chances * play[model.owner])[seen])


def _in_use(model: Model, layers: list[list[Item]], rare: float) -> list[list[Item]]:
    """The nodes, or the bounds, that the first one leads to with more than this weight."""
    kept = []
    reach = np.ones(1)
    for layer, following in itertools.pairwise(layers):
        used = np.flatnonzero(reach > rare)
        kept.append([layer[j] for j in used])
        arriving = np.zeros(len(following))
        for j in used if following else ():
            links = layer[j].links
            weights = links.weight * (layer[j].play + _SELDOM)[model.owner[links.event]]
            np.add.at(arriving, links.target // len(model.group), reach[j] * weights)
        reach = arriving
    return kept
