"""Single minima of log loss and Brier's loss, without the conic solver.

In both, the best point against a distribution is that distribution. The losses' tangents there have
slopes that cancel, for log loss with the help of the constraints that are tight.
"""

from __future__ import annotations

from fractions import Fraction

from minimax.base.arrays import Floats
from minimax.base.numbers import Distribution
from minimax.convex.sets.balls import above, accumulate, exact
from minimax.convex.sets.domain import Domain
from minimax.convex.sets.minima import Minima, Minimum
from minimax.convex.sets.planes import Minorant
from minimax.core.families import Family, point_of
from minimax.core.proof import Play

_MINIMUM_WORK = 2e-4  # seconds for each outcome: see `Budget.spend`


class FamilyMinima(Minima):
    def __init__(self, domain: Domain, family: Family) -> None:
        super().__init__(domain)
        self.family = family
        # The outcome that each coordinate is the chance of.
        self._outcomes = list(point_of(range(self.k), family.corners, family.dimension))
        # As log loss is usually spelled, its minorant falls by the scale in every coordinate.
        self._usual_level = None
        if family.loss == "log" and self.k == family.dimension:
            self._usual_level = self._levelling(-family.scale)

    def hints(self, weights: Floats) -> Floats:
        return weights[:, self._outcomes]

    def weighted(self, weights: Distribution, width: Fraction) -> Minimum:
        self.domain.budget.spend(_MINIMUM_WORK * self.k)
        point = tuple(weights[z] for z in self._outcomes)
        minorant = tuple((z, point, Fraction(1)) for z, weight in enumerate(weights) if weight)
        if self.family.loss == "log":
            minorant += self._tight_facets(weights, point)
        if self._usual_level:
            position, share = self._usual_level
            minorant += ((position, point, share),)
        constant, slope = self.domain.landscape.combined(minorant, weights)
        if self.k == self.family.dimension and slope.get(0, 0) != 0:
            position, share = self._levelling(above(slope[0]))
            level = ((position, point, share),)
            shift, tilt = self.domain.landscape.combined(level, weights)
            minorant, constant = minorant + level, constant + shift
            accumulate(slope, exact(1), tilt)
        lower = self.plane_value(constant, slope)
        return Minimum(lower, self.risk(weights, point), point, weights, minorant)

    def _tight_facets(self, weights: Distribution, point: Play) -> Minorant:
        """Each loss with weight falls by the scale towards its corner. These do so for the rest."""
        planes = []
        for weight, corner in zip(weights, self.family.corners):
            if not weight:
                position = self.family.facets[corner]
                facet = self.program.inequalities[position]
                at_corner = facet.constant + (*facet.linear, Fraction(0))[corner]
                planes.append((self.k + position, point, self.family.scale / -at_corner))
        return tuple(planes)

    def _levelling(self, rate: Fraction) -> tuple[int, Fraction]:
        """The equality "the coordinates sum to 1", and its share that cancels this slope."""
        equalities = enumerate(self.program.equalities, self.k + len(self.program.inequalities))
        position, equality = next((i, g) for i, g in equalities if g.constant)
        return position, rate / equality.constant
