"""Steps of projected gradient descent, in floats."""

from __future__ import annotations

import numpy as np

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.errors import InputError
from minimax.convex.sets.balls import Infinite, exact, searching
from minimax.convex.sets.domain import Domain
from minimax.core.conic import Solver
from minimax.core.expressions import ConvexProgram

_FARTHEST = 1e12  # in widths of the set: from there, a float keeps four digits of the projection
_TOO_FAR = (
    "Gradient descent reached a point too far outside the set to project in floats. "
    "Use a smaller step, or a start in the set."
)


class Descent:
    def __init__(self, program: ConvexProgram, budget: Budget) -> None:
        with searching():
            self.domain = Domain(program, budget)
            self._block = self.domain.block([])
        self.centre = self.domain.centre
        # Distances are measured in the user's coordinates, so the frame's sizes weigh them.
        sizes = self._block.frame.sizes
        self._curvatures = self._padded((sizes / sizes.max()) ** 2)
        self._solver = Solver.of(self._block, budget, self._curvatures)

    def project(self, point: Floats) -> Floats:
        """The nearest point of the set. The conic solver is only needed if an inequality binds."""
        domain, frame = self.domain, self._block.frame
        with searching():
            self._require_near(point)
            if domain.equalities:
                normals = np.array([g.linear for g in domain.equalities], dtype=float)
                constants = np.array([g.constant for g in domain.equalities], dtype=float)
                point = point - np.linalg.pinv(normals) @ (normals @ point + constants)
            if domain.contains(domain.flattened(domain.rounded(point))):
                return point
            target = self._padded((point - frame.origin) / frame.sizes)
            answer = self._solver.solve(-self._curvatures * target)
        if "Solved" not in answer.status:
            raise InputError(_TOO_FAR)
        return frame.points(answer.variables)

    def step(self, point: Floats, outcome: int, size: float) -> Floats:
        with searching():
            at = [exact(x) for x in self.domain.rounded(point)]
            try:
                _, slope = self.domain.functions[outcome].tangent(at)
            except Infinite:
                raise InputError(
                    "Gradient descent reached a point of infinite loss. Use a smaller step."
                ) from None
            gradient = np.array([float(slope.get(i, 0)) for i in range(len(point))])
            return self.project(point - size * gradient)

    def _padded(self, entries: Floats) -> Floats:
        """The entries, followed by zeros for the auxiliary variables."""
        return np.pad(entries, (0, self._block.size - len(entries)))

    def _require_near(self, point: Floats) -> None:
        distance = np.abs(point - self._block.frame.origin).max()
        if not distance <= _FARTHEST * self.domain.scale:
            raise InputError(_TOO_FAR)
