"""The limited-memory BFGS method, with no constraints. It finds good points and proves nothing.

SciPy's version also handles bounds, which makes a step on 10^5 variables cost more than the
functions that are minimised here. It also takes no scale for the variables. On rescaled variables
it reached the same widths, and whole jobs took 1.1 to 1.6 times as long.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from scipy.linalg.blas import daxpy

from minimax.base.arrays import Floats
from minimax.base.budget import Budget

Objective = Callable[[Floats], tuple[float, Floats]]  # a value and its gradient

_SUFFICIENT = 1e-4  # the share of the predicted fall that a step must achieve, as is customary
_SHRINK = 0.3  # a step that fails is cut to this share...
_TRIES = 20  # ...at most so often
_NOISE = 1e-15  # a rise this small is rounding, in a function of size 1
# The work of a step with its objective, in seconds: see `Budget.spend`.
_STEP_WORK, _ENTRY_WORK = 5e-4, 1e-7


def descend(
    objective: Objective, start: Floats, curvature: Floats, steps: int, memory: int, budget: Budget
) -> Floats:
    """A lower point than `start`. `curvature` is a positive guess at the Hessian's diagonal."""
    budget.check()
    point = start
    value, gradient = objective(point)
    inverse = 1 / curvature
    scale = 1.0
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=memory)
    for _ in range(steps):
        budget.spend(_STEP_WORK + _ENTRY_WORK * len(point))
        move = _direction(gradient, scale * inverse, history)
        for _ in budget.watch(range(_TRIES)):
            trial = point + move
            new_value, new_gradient = objective(trial)
            if new_value <= value + _SUFFICIENT * (gradient @ move) + _NOISE:
                break
            move *= _SHRINK
        else:
            break
        change = new_gradient - gradient
        bend = float(move @ change)
        if bend > _NOISE**2:  # otherwise the estimate of the Hessian would not stay positive
            history.append((move, change, bend))
            scale = bend / float(change @ (inverse * change))
        point, value, gradient = trial, new_value, new_gradient
    return point


def _direction(
    gradient: Floats, inverse: Floats, history: deque[tuple[Floats, Floats, float]]
) -> Floats:
    """Minus the gradient, times the estimate of the inverse Hessian: the two-loop recursion."""
    direction = -gradient
    shares = []
    for move, change, bend in reversed(history):
        shares.append(move @ direction / bend)
        direction = daxpy(change, direction, a=-shares[-1])
    direction *= inverse
    for move, change, bend in history:
        direction = daxpy(move, direction, a=shares.pop() - change @ direction / bend)
    return direction
