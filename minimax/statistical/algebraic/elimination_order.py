"""Chooses which unknown to eliminate next, and gives up where the resultants grow too large."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping

from flint import fmpq_mpoly

from minimax.statistical.algebraic.elimination import Eliminator, size_of
from minimax.statistical.algebraic.proof import Steps

_TERM = 5 * 10**4  # the work of factoring and enclosing, for each term of a resultant

Live = Mapping[int, fmpq_mpoly]  # the polynomials that are still in use, by their positions


def derivation(
    eliminator: Eliminator, work: float, surplus: int | None = None, last: Collection[int] = ()
) -> tuple[Steps, fmpq_mpoly] | None:
    """Steps to a polynomial in the value alone or, for a surplus condition, in the spare unknown.

    One *pivot* polynomial removes an unknown from all the others. The cheapest pair is taken each
    time, but the unknowns in `last` wait for the rest. The result is ``None`` past so much `work`.
    """
    known, spare = eliminator.start(surplus)
    target = 0 if surplus is None else eliminator.spare
    steps: list[tuple[int, int, int]] = []
    live, first_step = dict(enumerate(known)), len(known)
    while True:
        unknowns = {i: _unknowns(polynomial) for i, polynomial in live.items()}
        for i, own in unknowns.items():
            if own == {target}:
                return _needed(steps, first_step, i), live[i]
        if not any(target in own for own in unknowns.values()):
            return None

        others = set().union(*unknowns.values()) - {target}
        users = {x: [i for i in live if x in unknowns[i]] for x in sorted(others)}
        # An unknown that only one polynomial has takes that one with it, at no cost.
        ready = [x for x in users if x not in last or len(users[x]) == 1] or list(users)
        costs = {(i, x): _cost(live, i, users[x], x) for x in ready for i in users[x]}
        eliminator.budget.check()
        pivot, x = min(costs, key=costs.__getitem__)
        work -= costs[pivot, x]
        if work < 0:
            return None
        for j in users[x]:
            del live[j]
            if j != pivot:
                steps.append((pivot, j, x))
                known.append(eliminator.eliminate(known[pivot], known[j], x, spare))
                if known[-1] not in live.values():
                    live[len(known) - 1] = known[-1]


def _unknowns(polynomial: fmpq_mpoly) -> set[int]:
    return {x for x, degree in enumerate(polynomial.degrees()) if degree > 0}


def _cost(live: Live, pivot: int, users: list[int], x: int) -> float:
    """The work of all the resultants that remove x with this pivot."""
    sizes = [size_of(live[pivot], live[j], x) for j in users if j != pivot]
    return sum(size.work + _TERM * size.terms if size.fits else math.inf for size in sizes)


def _needed(steps: list[tuple[int, int, int]], first_step: int, last: int) -> Steps:
    """The steps on which one polynomial rests, renumbered."""
    needed = {last}
    for place in range(last, first_step - 1, -1):
        if place in needed:
            needed.update(steps[place - first_step][:2])
    kept = sorted(needed | set(range(first_step)))
    number = {place: i for i, place in enumerate(kept)}
    chosen = (steps[place - first_step] for place in kept[first_step:])
    return tuple((number[i], number[j], x) for i, j, x in chosen)
