"""The one-inclusion graph predictor.

On a set of points, the *vertices* are the labellings that the class gives to them. An *edge* joins
those that agree everywhere but at one point, and an *orientation* picks one *head* for each edge.
A vertex's *out-degree* is the number of its edges that have another head.

To label a new point, take the graph on that point and the sample's. The labellings that fit the
sample form one edge, and its head gives the prediction. Among n + 1 examples, the learner then errs
on at most as many as the target's out-degree, if each is predicted from the others. All orders are
equally likely, so the risk is at most that degree over n + 1.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from minimax.base.numbers import Indices
from minimax.core.labels import Label
from minimax.core.stateful import Stateful
from minimax.core.supervised import SupervisedProblem
from minimax.core.traits import Traits
from minimax.evaluation.questions import UserLearner
from minimax.learners.version_space import VersionSpace, surely
from minimax.problems.names import takes_a_name

Seen = tuple[frozenset[int], int]  # the points of the sample, and the hypotheses alive
Edge = tuple[int, Indices]  # the place at which its vertices differ, and their other labels


@takes_a_name
def one_inclusion(problem: SupervisedProblem) -> UserLearner:
    """Predict by an orientation of the one-inclusion graph that has the least largest out-degree.

    For two labels that degree is at most the VC dimension d, so on n realizable examples the
    expected error is at most ``d / (n + 1)``. Where several orientations are best, the order of the
    labels settles which is taken. If no hypothesis fits the sample, it predicts the first label. A
    new set of points costs a few passes over its graph.

    Parameters
    ----------
    problem
        A class with an improper learner, and any number of labels.

    Returns
    -------
    callable
        A deterministic learner, whose state is the points seen and the hypotheses alive.

    Raises
    ------
    InputError, LimitError
        As in `halving`.

    Examples
    --------
    >>> import minimax as mm
    >>> game = mm.problems.thresholds(3)
    >>> mm.worst_risk(game, mm.learners.one_inclusion(game), 3, realizable=True) <= 1 / 4
    True
    """
    return _OneInclusion(problem)


class _OneInclusion(Stateful[Seen]):
    _traits = Traits(ignores_order=True, sees_signals=False, is_ours=True)
    _has_finite_states = True

    def __init__(self, problem: object) -> None:
        self._space = VersionSpace(problem, "one_inclusion")
        self._heads: dict[Indices, dict[Edge, Indices]] = {}  # for each set of points
        self.start = (frozenset(), self._space.everything)

    def update(self, state: Seen, seen: Label) -> Seen:
        points, alive = state
        point, label = self._space.example(seen)
        return points | {point}, alive & self._space.agreeing[point][label]

    def play(self, state: Seen) -> object:
        seen, alive = state
        labels = [0] * len(self._space.agreeing)
        if alive:
            fitting = self._space.members(alive)[0]  # they all agree on the points seen
            labels = [self._predict(x, seen, fitting) for x in range(len(labels))]
        return surely(labels, self._space.problem)

    def _predict(self, point: int, seen: frozenset[int], fitting: Indices) -> int:
        if point in seen:
            return fitting[point]
        points = tuple(sorted(seen | {point}))
        if points not in self._heads:
            self._heads[points] = orient(tuple(f[x] for x in points) for f in self._space.rows)
        place = points.index(point)
        edge = _edge(tuple(fitting[x] for x in points), place)
        return self._heads[points][edge][place]


def _edge(vertex: Indices, place: int) -> Edge:
    return place, vertex[:place] + vertex[place + 1 :]


def orient(labellings: Iterable[Indices]) -> dict[Edge, Indices]:
    """The head of each edge, such that the largest out-degree is least.

    Turning the edges along a path from one vertex, from head to head, lowers its out-degree by 1
    and raises that of the path's end. If a vertex of the largest degree D has no path to a degree
    below D - 1, then the vertices that it reaches hold the heads of all their edges. No orientation
    gives them fewer outgoing edges in all, so one of them must have the degree D.
    """
    edges_of = {v: [_edge(v, place) for place in range(len(v))] for v in sorted(set(labellings))}
    heads: dict[Edge, Indices] = {}
    degree: dict[Indices, int] = defaultdict(int)
    for vertex, edges in edges_of.items():
        for edge in edges:
            degree[vertex] += heads.setdefault(edge, vertex) != vertex

    while True:
        start = max(degree, key=degree.__getitem__)
        came_from: dict[Indices, tuple[Indices, Edge] | None] = {start: None}
        queue = [start]
        for vertex in queue:
            for edge in edges_of[vertex]:
                if heads[edge] not in came_from:
                    came_from[heads[edge]] = vertex, edge
                    queue.append(heads[edge])
        end = min(queue, key=degree.__getitem__)
        if degree[end] >= degree[start] - 1:
            return heads
        degree[start] -= 1
        degree[end] += 1
        while step := came_from[end]:
            end, edge = step
            heads[edge] = end
