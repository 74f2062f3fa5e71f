"""Chooses the beliefs when there are few states: at the vertices of the learner's envelope.

What a round can achieve is a concave function of the belief b. The nodes so far bound it from above
by their *envelope*, ``min_j b · α_j``. Its values at their beliefs bound it from below by their
concave hull. The two bounds are furthest apart at a vertex of the envelope, so nodes are added
there until they are within a `slack`. The belief bounds are made at the same beliefs. One pass
from the last round to the first then ends with a width of n slacks at most.
"""

from __future__ import annotations

import math

import numpy as np
from scipy.spatial import ConvexHull, HalfspaceIntersection, QhullError

from minimax.base.arrays import Floats
from minimax.online.partial_feedback_long.model import Model, Stage
from minimax.online.partial_feedback_long.programs import (
    DIGITS,
    AdversaryProgram,
    LearnerProgram,
    Node,
    Plan,
    SearchFailed,
    distinct,
)

_UPRIGHT = 1e-7  # a face whose unit normal rises by less is a wall of the simplex
_FIRST_SLACK = 0.04  # of the largest entry: a few nodes a round, for a first answer at once
_LEAST_SLACK = 1e-8  # ten times the tolerance of the linear programs
_LARGEST_STEP = 16  # from one slack to the next, which takes four times the nodes on a line
_AIM = 0.75  # the width is only roughly in proportion to the slack, and a near miss costs a pass
_MOST_NODES = 4000  # with their images. Beyond that, one round takes minutes.


class Envelope:
    """Passes with ever less slack."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.stalled = False
        self._slack = _FIRST_SLACK
        self._width: float | None = None

    def step(self, target: float) -> Plan:
        if self._width is not None:
            # Go in equal steps, so that no pass is spent just above the target.
            factor = max(self._width / max(target, _LEAST_SLACK), 1) / _AIM
            steps = math.ceil(math.log(factor, _LARGEST_STEP))
            self._slack = max(self._slack / factor ** (1 / steps), _LEAST_SLACK)
        plan = backward_pass(self.model, self._slack)
        self.stalled = self._slack <= _LEAST_SLACK or plan.width <= _LEAST_SLACK
        self._width = plan.width
        return plan


def backward_pass(model: Model, slack: float) -> Plan:
    """A plan that loses at most `slack` a round."""
    plan = Plan.empty(model.n)
    for t, stage in reversed(list(enumerate(model.stages))):
        model.budget.check(done=1 - t / model.n)
        learner = LearnerProgram(model, stage, plan.nodes[t + 1])
        plan.nodes[t] = _fill(model, stage, learner, slack)
        beliefs = distinct(model, stage, np.array([node.belief for node in plan.nodes[t]]))
        adversary = AdversaryProgram(model, stage, plan.bounds[t + 1])
        plan.bounds[t] = [adversary.solve(belief) for belief in beliefs]
    return plan


def _fill(model: Model, stage: Stage, program: LearnerProgram, slack: float) -> list[Node]:
    """Nodes whose envelope is within `slack` of their hull."""
    size = len(stage.states)
    first = np.vstack([np.eye(size), np.full(size, 1 / size)])
    nodes = [program.solve(belief) for belief in distinct(model, stage, first)]
    tried: set[bytes] = set()
    known = 0
    while size > 1 and known < len(nodes):
        known = len(nodes)
        if known * len(model.group) > _MOST_NODES:
            raise SearchFailed
        alphas = model.with_images(np.array([node.alpha for node in nodes]), stage.states)
        beliefs = model.with_images(np.array([node.belief for node in nodes]), stage.states)
        try:
            vertices = distinct(model, stage, _vertices(alphas))
            hull = _hull(beliefs, (alphas * beliefs).sum(axis=1), vertices)
        except QhullError:
            raise SearchFailed from None

        envelope = (vertices @ alphas.T).min(axis=1)
        for v in np.flatnonzero(envelope > hull + slack):
            # A neighbour's new node may have closed the gap, and rounding may keep it open.
            if envelope[v] > hull[v] + slack and vertices[v].tobytes() not in tried:
                tried.add(vertices[v].tobytes())
                nodes.append(program.solve(vertices[v]))
                envelope = np.minimum(envelope, vertices @ nodes[-1].alpha)
    return nodes


def _hull(beliefs: Floats, values: Floats, places: Floats) -> Floats:
    """The least concave function above these values, at some places."""
    size = beliefs.shape[1]
    # A point is a belief without its last entry, and a height. One below gives the hull a volume.
    below = np.append(np.full(size - 1, 1 / size), values.min() - 1)
    faces = ConvexHull(np.vstack([np.column_stack([beliefs[:, :-1], values]), below])).equations
    tops = faces[faces[:, -2] > _UPRIGHT]  # a row (a, c) says a · point + c <= 0
    heights = -(places[:, :-1] @ tops[:, :-2].T + tops[:, -1]) / tops[:, -2]
    return heights.min(axis=1)


def _vertices(alphas: Floats) -> Floats:
    """The beliefs at the vertices of ``min_j b · alphas[j]``, the simplex's corners among them."""
    count, size = alphas.shape
    lowest = alphas.min() - 2
    # A point is (b without its last entry, a height y), and a row (a, c) says a · point + c <= 0.
    below = np.column_stack([alphas[:, -1:] - alphas[:, :-1], np.ones(count), -alphas[:, -1]])
    box = -np.eye(size + 1)  # b >= 0, then y >= lowest, then the last entry of b
    box[-2, -1] = lowest
    box[-1, :-2] = 1
    inside = np.append(np.full(size - 1, 1 / size), lowest + 1)
    points = HalfspaceIntersection(np.vstack([below, box]), inside).intersections
    beliefs = np.column_stack([points[:, :-1], 1 - points[:, :-1].sum(axis=1)])
    return beliefs.round(DIGITS).clip(0) + 0.0  # the sum turns -0.0 into 0.0
