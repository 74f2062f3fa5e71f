"""Both strategies, whose plays are computed when they are asked for."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import replace

from minimax.base.budget import Budget, Limits
from minimax.base.errors import CertificateError
from minimax.base.numbers import Distribution, Histogram, histogram
from minimax.convex.closed_forms import likelihood, shrinkage
from minimax.convex.closed_forms.proof import MaximumLikelihood, Shrinkage
from minimax.convex.sequential.play import learner_of
from minimax.core.convex import ConvexProblem
from minimax.core.families import family_of, point_of
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import Play, Strategies
from minimax.core.question import Question

_REMEMBERED = 4096  # plays, since the two players make the same one


def strategies(
    question: Question, proof: MaximumLikelihood | Shrinkage, limits: Limits
) -> Strategies:
    """Both players' strategies. Each play is computed on request, within the limits."""
    problem, n = question.problem, question.n
    family = family_of(problem._program) if isinstance(problem, ConvexProblem) else None
    # A certificate may be loaded and played without being checked.
    if family is None or family.corners != proof.corners or not question.online:
        raise CertificateError("Strategies: the proof holds no closed form for this game.")
    histories, quiet = Histories(question), replace(limits, progress=False)

    @functools.cache
    def weights() -> list[int]:
        return shrinkage.weights(n, Budget(quiet))

    @functools.lru_cache(_REMEMBERED)
    def chances(counts: Histogram) -> Distribution:
        if isinstance(proof, Shrinkage):
            return shrinkage.chances(counts, weights())
        return likelihood.chances(counts, n, Budget(quiet))

    def point(counts: Histogram) -> Play:
        return point_of(chances(counts), family.corners, family.dimension)

    def adversary(history: Sequence[object], *decision: object) -> Distribution:
        outcomes = [z for _, z in histories.adversary(history)]
        return chances(histogram(outcomes, len(problem.outcomes)))

    return Strategies(learner_of(question, point), adversary, ignores_order=True)


PLAYER = Player(strategies)
