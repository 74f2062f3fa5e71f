"""The Perceptron."""

from __future__ import annotations

from fractions import Fraction

from minimax.base.errors import InputError, show
from minimax.base.frames import AnyTable, is_frame, read_frame
from minimax.base.numbers import rational
from minimax.core.histories import Events
from minimax.core.labels import Label, aligned, rectangle
from minimax.core.stateful import Stateful
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import dot
from minimax.core.traits import Traits
from minimax.evaluation.questions import UserLearner
from minimax.learners.version_space import improper_class, surely
from minimax.problems.names import takes_a_name

Vector = tuple[Fraction, ...]


@takes_a_name
def perceptron(problem: SupervisedProblem, features: AnyTable | None = None) -> UserLearner:
    """Predict the second label where ``w · x > 0``, and add or subtract x after a mistake.

    The weights w start at 0, and are exact. If no x is longer than R, and some unit vector
    separates the examples with the margin γ, there are at most ``(R / γ)²`` mistakes. A call costs
    one pass over the features.

    Parameters
    ----------
    problem
        A class with two labels and an improper learner.
    features
        ``features[point]``, the vector x of each point. By default a point that is a tuple of
        numbers is its own vector, and a number t has the vector ``(t, 1)``, so that any threshold
        can be learned.

    Returns
    -------
    callable
        A deterministic learner, whose state is the weights.

    Raises
    ------
    InputError
        For any other problem, or if the points do not have vectors of one length.

    Examples
    --------
    >>> import minimax as mm
    >>> game = mm.problems.thresholds(3)
    >>> print(mm.worst_regret(game, mm.learners.perceptron(game), 30, realizable=True).total)
    5
    """
    game = improper_class(problem, "perceptron")
    if len(game.labels) != 2:
        raise InputError(f"perceptron needs two labels, but the class has {len(game.labels)}.")
    where = "features"
    if is_frame(features):  # its rows are named by the points
        features = aligned(features, where, game.points, read_frame(features, where).columns)
    elif features is None:
        features = [x if isinstance(x, tuple) else (x, 1) for x in game.points]
        where = "the points, which stand for perceptron's features"
    rows = rectangle(features, where)
    if len(rows) != len(game.points):
        raise InputError(f"features is {show(features)}, but it must have a row for each point.")
    return _Perceptron(game, [tuple(rational(x, f"An entry of {where}") for x in r) for r in rows])


class _Perceptron(Stateful[Vector]):
    _traits = Traits(sees_signals=False, is_ours=True)
    _has_finite_states = True  # on finitely many points the weights stay bounded, on a lattice

    def __init__(self, problem: SupervisedProblem, features: list[Vector]) -> None:
        self._problem, self._features, self._events = problem, features, Events(problem, False)
        self.start = (Fraction(0),) * len(features[0])

    def update(self, state: Vector, seen: Label) -> Vector:
        point, label = divmod(self._events.position(seen, "history"), 2)
        x = self._features[point]
        error = label - (dot(state, x) > 0)  # 0, or the sign of the right label
        return tuple(w + error * entry for w, entry in zip(state, x))

    def play(self, state: Vector) -> object:
        return surely([int(dot(state, x) > 0) for x in self._features], self._problem)
