"""A smooth version of the Bayes risk, whose maximum over priors Newton's method can find.

The Bayes risk, ``sum_groups min_a s[a]`` less the comparators' loss, has a kink wherever two
actions tie. It also says nothing about the samples that the prior rules out, where the learner must
still play well. Three small terms, each in proportion to a *size*, mend that:

- A barrier on the learner replaces each minimum by ``min_q ( q · s - r sum_a log q[a] )``. The
  minimiser is ``q[a] = r / slack[a]``, where the slacks are the scores less one number.
- A diffuse prior, of weight size / scale, adds to the scores. The *scale* is about the value.
- A barrier on the prior, ``sum log weight + sum log mass``, keeps every unknown positive.

At the smooth maximum, q is a learner whose risk at the atoms is within about a third of the size
of the prior's Bayes risk. So both become optimal as the size falls to 0.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Floats
from minimax.statistical.iid.scores import Atoms, Scores

# Each barrier's share of the size. On random tables, a factor of 3 in any one of them changes the
# number of steps by a sixth at most.
_BY_CHANCE = 0.35  # on the learner, spread over the samples as the prior has them
_EVENLY = 0.07  # on the learner, spread evenly, for the samples that the prior rules out
_ON_WEIGHT = 1e-3  # on one atom's weight; it is small, since there may be hundreds
_ON_POINT = 4e-4  # on one atom's masses together; a stronger one pulls light atoms off their peaks
_ROOT_STEPS = 4  # Newton steps that make the plays sum to 1; they converge fast from the start


class Response(NamedTuple):
    """The smooth Bayes learner against a prior."""

    value: float  # the smooth Bayes risk, with every term
    plays: Floats  # [slot, group]
    slacks: Floats  # [slot, group]
    scores: Floats  # [slot, group], without the diffuse prior


class Smoothing:
    """The three terms, for priors near `atoms`."""

    def __init__(self, scores: Scores, atoms: Atoms, size: float, scale: float) -> None:
        self.scores, self.size, self.scale = scores, size, scale
        self.on_weight = _ON_WEIGHT * size
        self.on_mass = _ON_POINT * size / scores.risk.k
        self.diffuse = size / scale * scores.diffuse
        self.group_chances = scores.group_chances(atoms.mixture)

    def on_plays(self, group_chances: Floats, shares: Floats) -> Floats:
        """``[group]``: r, the weight of the barrier on the learner."""
        return self.size * (_BY_CHANCE * group_chances + _EVENLY * shares) / len(self.diffuse)

    def response(self, atoms: Atoms) -> Response:
        scores = self.scores.of(atoms.mixture)
        barrier = self.on_plays(self.group_chances, self.scores.shares)
        least, plays, slacks = soft_minima(scores + self.diffuse, barrier)
        value = least - self.scores.base(atoms).sum()
        value += self.on_weight * np.log(atoms.weights).sum()
        value += self.on_mass * np.log(atoms.masses[atoms.is_movable]).sum()
        return Response(value, plays, slacks, scores)


def soft_minima(scores: Floats, barrier: Floats) -> tuple[float, Floats, Floats]:
    """The sum over groups of ``min_q ( q · s - r sum log q )``, less a constant, with q and r / q.

    In units of r, a slack is an action's excess over the least score, plus an offset of at least 1.
    The reciprocal of the plays' sum is concave and nearly linear in that offset.
    """
    least = scores.min(axis=0)
    excess = (scores - least) / barrier
    offset = np.ones(len(barrier))
    for _ in range(_ROOT_STEPS):
        plays = 1 / (excess + offset)
        total = plays.sum(axis=0)
        offset += total * (total - 1) / np.einsum("sg,sg->g", plays, plays)
    slacks = excess + offset
    plays = 1 / slacks
    value = least.sum() + barrier @ (np.log(slacks).sum(axis=0) - offset)
    return float(value), plays / plays.sum(axis=0), slacks * barrier
