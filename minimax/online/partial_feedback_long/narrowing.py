"""Which bound to work on next, for each of the three values, and when to stop."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.limits import power
from minimax.core.proof import Proved
from minimax.core.question import Question
from minimax.core.table import Table
from minimax.online.partial_feedback import size
from minimax.online.partial_feedback_long.envelope import Envelope
from minimax.online.partial_feedback_long.known import Known
from minimax.online.partial_feedback_long.model import Model
from minimax.online.partial_feedback_long.programs import Plan, SearchFailed
from minimax.online.partial_feedback_long.sweeps import Sweeps

_MOST_FOR_ENVELOPE = 3  # comparators. With more, an envelope has too many vertices.
_CHEAP_STATES = 10**6  # with full information, so many states take a few seconds
# Where the exact program fits, it gets a game with many states in a round, and a width below
# `_FINE` of the largest entry. `_ROUGH` is proved first, in case the exact program is cut short.
_FEW_STATES = 300
_FINE, _ROUGH = Fraction(1, 1000), Fraction(1, 50)
_FINE_FOR_PSEUDO = Fraction(1, 10**6)  # which narrows far more quickly
_SIDE_SHARE = Fraction(1, 100)  # of `tol`, for the bound from full information
_OPENING_STEPS = 2  # on pseudo-regret, before the gaps are listed: their number may be past a limit
# Oblivious regret keeps the distance between its two neighbours, whatever is done. Pseudo-regret
# is narrowed to this share of that distance before a `tol` below the distance is given up.
_LAST_SHARE = 0.01


def intervals(question: Question, table: Table, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    if size.fits(question, budget):
        if _most_states(table, question.n) > _FEW_STATES:
            return
        largest = table.largest * table.unit
        fine = _FINE_FOR_PSEUDO if size.is_pseudo(question) else _FINE
        if tol < fine * largest:
            tol = _ROUGH * largest
    known = Known(question, table, budget)
    for _ in _steps(known, tol):
        yield known.proved
        if known.width <= tol:
            return


def _steps(known: Known, tol: Fraction) -> Iterator[None]:
    """Improves `known`, and pauses after each step."""
    question, table = known.question, known.table
    yield
    is_cheap = question.n * _most_states(table, question.n) <= _CHEAP_STATES
    if is_cheap:
        known.try_full_information(tol * _SIDE_SHARE)
        yield

    pseudo = _Search(Model(table, question.n, False, known.budget))
    if question.adversary == "oblivious":
        yield from _oblivious(known, pseudo, tol, has_lower=is_cheap)
    elif size.is_pseudo(question):
        while plan := pseudo.improve(known.as_total(tol)):
            known.try_learner(pseudo.model, plan)
            known.try_facts(pseudo.model, plan)
            yield
    else:
        yield from _adaptive(known, pseudo, tol)


def _most_states(table: Table, n: int) -> int:
    """A bound on a round's gaps, which depend on the counts of the columns, and include a 0."""
    columns, comparators = len(set(zip(*table.reference))), len(table.reference)
    by_gaps = comparators * power(n * table.max_gap_step // 2 + 1, comparators - 1)
    return min(power(n + 1, columns - 1), by_gaps)


def _oblivious(known: Known, pseudo: _Search, tol: Fraction, has_lower: bool) -> Iterator[None]:
    wanted = target = known.as_total(tol)
    while plan := pseudo.improve(target):
        known.try_learner(pseudo.model, plan)
        yield
        if not has_lower:
            known.try_full_information(tol * _SIDE_SHARE)
            has_lower = True
            yield
        distance = plan.lower - known.as_total(known.lower)
        if distance > wanted and plan.width <= _LAST_SHARE * distance:
            return
        target = max(wanted - distance, _LAST_SHARE * distance / 2)


def _adaptive(known: Known, pseudo: _Search, tol: Fraction) -> Iterator[None]:
    target = known.as_total(tol)

    def borrow() -> bool:
        """Raise the lower end by pseudo-regret, if that could still gain a part of `tol`."""
        if pseudo.plan and pseudo.plan.upper < known.as_total(known.lower) + target / 4:
            return False
        plan = pseudo.improve(target / 4)
        if plan:
            known.try_facts(pseudo.model, plan)
        return plan is not None

    for _ in range(_OPENING_STEPS):
        if borrow():
            yield
    gaps = _Search(Model(known.table, known.question.n, True, known.budget))
    while plan := gaps.improve(target):
        known.try_learner(gaps.model, plan)
        known.try_facts(gaps.model, plan)
        yield
        if borrow():
            yield
    while borrow():
        yield


class _Search:
    """The method that suits a model, with its latest plan."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.plan: Plan | None = None
        self._method: Envelope | Sweeps | None = Sweeps(model)
        if not model.gaps and len(model.table.reference) <= _MOST_FOR_ENVELOPE:
            self._method = Envelope(model)

    def improve(self, target: float) -> Plan | None:
        """One step towards this width, or ``None`` once progress has stalled."""
        if self._method is None or self._method.stalled:
            return None
        try:
            self.plan = self._method.step(target)
        except SearchFailed:
            self._method = None
            return None
        return self.plan
