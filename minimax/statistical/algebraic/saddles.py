"""From strategies that are nearly optimal to a saddle point with as many digits as are wanted.

Nothing here is proved. So the constants, which were found on random tables, decide only how often
the check is offered the right saddle.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
from flint import arb, arb_mat, ctx

from minimax.base.arrays import Floats
from minimax.base.budget import Budget
from minimax.base.numbers import Histogram, orderings
from minimax.checking.game import Game
from minimax.numerics.rounding import simplest
from minimax.statistical.algebraic.proof import Saddle
from minimax.statistical.algebraic.system import System, as_fraction, exactly

# Pairs (zero, radius): a chance up to `zero` is taken for 0, and atoms within `radius` for one.
_GUESSES = ((1e-5, 3e-3), (1e-7, 3e-4), (1e-3, 3e-2))
ZERO = 1e-9  # once Newton's method has ended, a condition this small is taken for 0
_CONVERGED = 1e-13  # residuals in floats get no smaller
_STEPS = 40  # of Newton's method, which needs about three for each set of equations
_RANK = 1e-8  # a smaller part of a derivative is a direction of equal optima
_NUDGE = 1e-30  # Im f(x + i nudge) / nudge is the derivative, with no cancellation


@dataclass(frozen=True)
class Rough:
    """A value, a prior and a learner in floats."""

    value: float
    weights: Floats  # [atom]
    atoms: Floats  # [atom, outcome]
    learner: Mapping[Histogram, Floats]


def guesses(game: Game, n: int, rough: Rough, budget: Budget) -> Iterator[System]:
    """Saddles in floats that meet every condition, from guesses at which chances are truly 0."""
    seen = []
    for zero, radius in _GUESSES:
        merged = _merged(rough, zero, radius)
        system = system_of(game, n, merged, budget)
        regrets = conditions_of(system)
        # A play that is far from a Bayes response is only the solver's smoothing, or its rounding.
        learner = {}
        for h, play in merged.learner.items():
            is_near = [abs(regrets[system.scores[h, a]]) < radius for a in range(len(play))]
            learner[h] = play * (play > zero) * is_near
        system = system_of(game, n, replace(merged, learner=learner), budget)
        supports = [bool(entry) for entry in system.listed]
        if supports not in seen and (found := newton(system)):
            seen.append(supports)
            yield found


def _merged(rough: Rough, zero: float, radius: float) -> Rough:
    """The rough saddle with near atoms joined, and light atoms and tiny coordinates left out."""
    weights: list[float] = []
    atoms: list[Floats] = []
    for i in np.argsort(-rough.weights, kind="stable"):
        weight, atom = rough.weights[i], rough.atoms[i]
        near = [j for j, other in enumerate(atoms) if np.abs(atom - other).max() < radius]
        if near:
            j = near[0]
            atoms[j] = (weights[j] * atoms[j] + weight * atom) / (weights[j] + weight)
            weights[j] += weight
        elif weight > zero:
            weights.append(weight)
            atoms.append(atom)
    points = np.array(atoms)
    return replace(rough, weights=np.array(weights), atoms=points * (points > zero))


def system_of(game: Game, n: int, rough: Rough, budget: Budget) -> System:
    """The saddle in which every chance that is not 0 may vary. The largest is each one's rest."""
    comparators = []
    for atom in rough.atoms:
        allowed = [f for f in range(len(game.reference)) if not np.delete(atom, game.face(f)).any()]
        losses = shares(game, game.reference) @ atom
        comparators.append(min(allowed, key=losses.__getitem__, default=0))
    prior = tuple(zip(_fractions(rough.weights), map(_fractions, rough.atoms)))
    learner = {h: _fractions(play) for h, play in rough.learner.items()}
    saddle = Saddle(Fraction(rough.value), prior, tuple(comparators), learner, (), ())

    system = System(game, n, saddle, budget)
    rests = tuple(max(places, key=system.listed.__getitem__) for places in system.distributions)
    chances = {place for place, entry in enumerate(system.listed) if entry}
    unknowns = tuple(sorted({0} | chances - set(rests)))
    return moved(System(game, n, replace(saddle, unknowns=unknowns, rests=rests), budget), {})


def shares(game: Game, rows: Sequence[Sequence[int]]) -> Floats:
    """Losses as shares of the table's largest entry."""
    return np.array([[loss / game.largest for loss in row] for row in rows])


def _fractions(floats: Floats) -> tuple[Fraction, ...]:
    return tuple(map(Fraction, floats.tolist()))


def moved(system: System, changes: Mapping[int, Fraction], fixed: Sequence[int] = ()) -> System:
    """The system with some unknowns at new values, and with those in `fixed` no longer unknown."""
    saddle = system.saddle
    values = [changes.get(place, system.listed[place]) for place in saddle.unknowns]
    point = system.point(system.entries(values, Fraction))
    saddle = replace(
        saddle,
        value=point.value,
        prior=tuple(zip(point.weights, map(tuple, point.atoms))),
        learner={h: tuple(play) for h, play in point.learner.items()},
        unknowns=tuple(place for place in saddle.unknowns if place not in fixed),
    )
    return System(system.game, system.n, saddle, system.budget)


def rough_of(system: System) -> Rough:
    value, weights, atoms, learner = system.point([float(x) for x in system.listed])
    return Rough(
        value, np.array(weights), np.array(atoms), {h: np.array(q) for h, q in learner.items()}
    )


def _unknowns(system: System) -> Floats:
    return np.array([float(system.listed[place]) for place in system.saddle.unknowns])


def _scales(system: System) -> Floats:
    """What each condition is divided by: a score is measured against its histogram's chance."""
    rough = rough_of(system)
    chance = {h: rough.weights @ (rough.atoms**h).prod(1) * orderings(h) for h in system.samples}
    return np.array([1.0] * len(system.slopes) + [chance[h] or 1.0 for h, _ in system.scores])


def conditions_of(system: System) -> Floats:
    return np.array(system.conditions(_unknowns(system).tolist(), float)) / _scales(system)


def _linearised(system: System, x: Floats) -> tuple[Floats, Floats]:
    """The conditions at x, and ``[condition, unknown]``: their derivatives."""
    nudged = np.array(system.conditions(list(x[:, None] + 1j * _NUDGE * np.eye(len(x))), float))
    nudged /= _scales(system)[:, None]
    return nudged[:, 0].real, nudged.imag / _NUDGE


def newton(system: System) -> System | None:
    """The nearest solution of the equations, if there is one that meets every condition."""
    x, rows = _unknowns(system), system.equations
    for _ in range(_STEPS):
        conditions, jacobian = _linearised(system, x)
        if np.abs(conditions[rows]).max() < _CONVERGED:
            if conditions.min() > -ZERO:
                found = moved(system, dict(zip(system.saddle.unknowns, _fractions(x))))
                return found if min(found.listed[1:]) >= 0 else None
            # The solver's strategies pressed against this condition, so it joins the equations.
            rows = [*rows, int(conditions.argmin())]
        # A small chance takes a small part of each step, and so stays positive.
        sizes = np.sqrt(np.abs(np.append(1, x[1:])))
        x = x - sizes * np.linalg.lstsq(jacobian[rows] * sizes, conditions[rows], _RANK)[0]
        if np.abs(x[1:]).max(initial=0) > 1:
            break
    return None


def squared(system: System, room: float) -> tuple[System, list[int], list[int]]:
    """A system with one solution, the equations that isolate it, and the other conditions at 0.

    Where optima are many, the entries that are free become simple fractions. None moves by more
    than `room` times itself.
    """
    x, unknowns = _unknowns(system), system.saddle.unknowns
    conditions, jacobian = _linearised(system, x)
    zeros = np.flatnonzero(np.abs(conditions) < ZERO)

    # The value and the atoms stay unknown if they can, and then the largest of the other chances.
    atoms = {place for atom in system.places.atoms for place in atom} | {0}
    sizes = [1 if place in atoms else 1e-3 * size for place, size in zip(unknowns, x)]
    columns = sorted(_independent(jacobian[zeros].T, np.array(sizes)))
    rows = _independent(jacobian[zeros][:, columns], np.ones(len(zeros)))
    equations = sorted(zeros[rows].tolist())

    free = [place for j, place in enumerate(unknowns) if j not in columns]
    slack = Fraction(room)
    simple = {
        p: simplest(system.listed[p] * (1 - slack), system.listed[p] * (1 + slack)) for p in free
    }
    return moved(system, simple, free), equations, sorted(set(zeros.tolist()) - set(equations))


def _independent(vectors: Floats, preference: Floats) -> list[int]:
    """A basis among the vectors. Each is the longest that is left, times its preference."""
    chosen: list[int] = []
    while (lengths := np.linalg.norm(vectors, axis=1)).max() > 100 * _RANK:
        best = int(np.argmax(lengths * preference * (lengths > 100 * _RANK)))
        direction = vectors[best] / lengths[best]
        vectors = vectors - np.outer(vectors @ direction, direction)
        chosen.append(best)
    return chosen


def refined(system: System, equations: Sequence[int], bits: int) -> System | None:
    """The same saddle, with its unknowns right to well over so many binary places."""
    places = bits + 64
    if len(equations) != len(system.saddle.unknowns):
        return None
    with ctx.workprec(places + 64):
        x = [arb(exactly(system.listed[place])).mid() for place in system.saddle.unknowns]
        for _ in range(_STEPS):
            conditions = system.conditions(x)
            residuals = arb_mat([[conditions[i]] for i in equations]).mid()
            jacobian = system.jacobian(x, equations).mid()
            step = jacobian.solve(residuals, nonstop=True, algorithm="approx").entries()
            x = [(old - change).mid() for old, change in zip(x, step)]
            if not all(abs(change) < 1 for change in step):
                return None
            if all(abs(change) < arb(2) ** -(places // 2 + 16) for change in step):
                break  # the digits double with each step, so this one gave them all
        else:
            return None
    values = [Fraction(math.floor(as_fraction(each.fmpq()) * 2**places), 2**places) for each in x]
    return moved(system, dict(zip(system.saddle.unknowns, values)))
