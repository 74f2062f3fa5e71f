"""How a proof holds tangent planes. Its keys call a minorant a floor, and the box its walls."""

from __future__ import annotations

from fractions import Fraction

from minimax.core.proof import Play

# A tangent plane: the position of a function among the losses, inequalities and equalities, the
# point of tangency, and a share. The shares of one loss's planes sum to 1, and are multiplied by
# that loss's weight.
Plane = tuple[int, Play, Fraction]
# Planes whose sum lies below a weighted loss throughout the set.
Minorant = tuple[Plane, ...]
# Planes of the constraints that bound each coordinate from above, and then each from below.
BoundingBox = tuple[Minorant, ...]
