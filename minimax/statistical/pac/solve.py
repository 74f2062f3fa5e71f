"""The PAC value, by the double oracle over pieces of the simplex, and one learner's worst case."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.base.numbers import Distribution
from minimax.core.method import Solver
from minimax.core.proof import Cells, Prior, Proved
from minimax.core.table import Table
from minimax.numerics.bernstein.simplex.ascent import Atom, Climber
from minimax.numerics.double_oracle import FINEST, ProvedBound, double_oracle
from minimax.numerics.histograms import exact_probabilities
from minimax.numerics.integers import over_common
from minimax.statistical.iid.proof import Cover
from minimax.statistical.iid.risk import Risk
from minimax.statistical.iid.samples import Samples
from minimax.statistical.iid.variables import Space, reduced_table
from minimax.statistical.pac.failure import Failure
from minimax.statistical.pac.proof import Pac
from minimax.statistical.pac.restricted_game import Failures, Guarantee
from minimax.statistical.questions import PacQuestion


def solve(question: PacQuestion, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """Ever narrower intervals, down to `tol` or until floats are exhausted."""
    table, reduction = reduced_table(question, budget, occurring=True)
    space = Space(table, reduction, question.n, budget, occurring=True)
    game = Failures(space, question.epsilon / table.unit, budget)

    def proved(lower: ProvedBound[Prior], upper: ProvedBound[Guarantee]) -> Proved:
        proof = functools.partial(_proof, space, lower.evidence, upper.evidence)
        return Proved(lower.value, upper.value, proof)

    # Even the first master may be slow, so blind guessing and an even prior are proved before it.
    upper, _ = game.upper(game.guessing, known_value=1, slack=1, give_up_above=math.inf)
    yield proved(game.first_lower(), upper)

    for stage in double_oracle(game, min(tol, Fraction(1))):
        yield proved(stage.lower, min(stage.upper, upper, key=lambda bound: bound.value))


def _proof(space: Space, prior: Prior, guarantee: Guarantee, budget: Budget) -> Pac:
    plays, bound = guarantee
    return Pac(space.reduction, space.plays(plays, budget), prior, bound.covers, bound.pieces)


class WorstFailure(NamedTuple):
    point: Distribution
    lower: Fraction  # the exact chance of failure at that point
    upper: Fraction
    covers: tuple[Cover, ...]  # these two prove `upper`, as in a `Pac` proof
    pieces: tuple[Cells, ...]


def worst_failure(
    table: Table,
    n: int,
    threshold: Fraction,
    plays: Exacts,
    width: Fraction,
    budget: Budget,
    samples: Samples | None = None,
) -> Iterator[WorstFailure]:
    """Ever narrower bounds on the largest chance of failure of ``plays[sample, output]``.

    Its rows are those of `samples`, or of all the histograms.
    """
    failure = Failure(Risk(table, n, range(len(table.reference)), samples), threshold, budget)
    climber = Climber(failure.k, failure.degree, budget=budget)
    floats = plays.astype(float)
    last_slack = max(float(min(width, Fraction(1))), FINEST) / 2
    slack = 1.0  # the first bound needs no branching
    starts: list[Atom] = []
    while True:
        height, atom = climber.peaks(failure.coefficients(floats), starts)[0]
        point, fails = failure.inside(*atom)
        target = failure.known[atom.piece].target
        weights, scale = over_common([point[z] for z in failure.risk.faces[target]])
        after_samples = plays[failure.risk.rows[target]][:, fails].sum(axis=1)
        lower = Fraction(exact_probabilities(weights, n, budget) @ after_samples) / scale**n

        missed = height + slack / 2
        found = failure.bound(plays, known_value=height, slack=slack, give_up_above=missed)
        yield WorstFailure(point, lower, found.value, found.covers, found.pieces)
        is_settled = slack == last_slack and all(value <= missed for value, _ in found.met)
        if is_settled or found.value - lower <= width:
            return
        slack = last_slack
        starts = [atom, *(atom for _, atom in found.met)]


SOLVER = Solver(solve)
