"""The schedule: which bound to work on next, for each of the three values, and when to stop.

1. The steady bounds come first, and then the lower bound of full information, if that is cheap.
2. The search narrows pseudo-regret, whose hidden states are few. For pseudo-regret that is all.
3. Oblivious regret has no search of its own. It takes its upper end from pseudo-regret.
4. Adaptive regret is searched over the gaps. That is slow, so it takes turns with pseudo-regret,
   which raises the lower end for as long as it can.

The search stops at `tol`, or once it has stalled. If the exact program fits and will do better, the
search stops at a rough interval, which stands if that program is cut short.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import MOST_WORK, Budget
from minimax.base.limits import power
from minimax.core.proof import Proved
from minimax.online.partial_feedback import size
from minimax.online.partial_feedback_long.best_bounds import BestBounds
from minimax.online.partial_feedback_long.envelope import Envelope
from minimax.online.partial_feedback_long.model import Model
from minimax.online.partial_feedback_long.programs import Plan, SearchFailed
from minimax.online.partial_feedback_long.sweeps import Sweeps
from minimax.online.questions import SeqQuestion

_MOST_FOR_ENVELOPE = 3  # comparators. With more, an envelope has too many vertices.
_CHEAP_STATES = 10**6  # with full information, so many states take a few seconds
_FEW_STATES = 300  # in a round. With more, the search is slower than any exact program that fits.
# Widths, as shares of the largest entry. The search takes too long to get below a fine one.
_ROUGH = Fraction(1, 50)
_FINE = Fraction(1, 1000)
_FINE_FOR_PSEUDO = Fraction(1, 10**6)
_SIDE_SHARE = Fraction(1, 100)  # of `tol`, for the bound from full information
_PSEUDO_SHARE = 1 / 4  # of `tol`: a smaller gain in adaptive regret's lower end is not worth a step
_OPENING_STEPS = 2  # on pseudo-regret, before the gaps are listed: their number may be past a limit
# Oblivious regret keeps the distance between its two neighbours, whatever is done. Pseudo-regret
# is narrowed to this share of that distance before a `tol` below the distance is given up.
_LAST_SHARE = 0.01


def intervals(best: BestBounds, tol: Fraction, budget: Budget) -> Iterator[Proved]:
    """Ever narrower intervals, from the steady bounds on."""
    question, table = best.question, best.question.table
    searches = size.has_long_method(question)
    if _exact_program_follows(question, budget):
        searches = searches and _most_states(question) <= _FEW_STATES
        largest = table.largest * table.unit
        if tol < largest * (_FINE_FOR_PSEUDO if question.is_pseudo else _FINE):
            tol = largest * _ROUGH
    for better in _improvements(best, tol, searches, budget):
        yield better.proved
        if better.width <= tol:
            return


def _exact_program_follows(question: SeqQuestion, budget: Budget) -> bool:
    """Whether it fits in memory and, in a call with no `tol`, in the work that is allowed."""
    is_too_long = budget.is_aiming and size.expected_work(question) > MOST_WORK
    return size.fits(question, budget) and not is_too_long


def _most_states(question: SeqQuestion) -> int:
    """A bound on a round's gaps, which depend on the counts of the columns, and include a 0."""
    table, n = question.table, question.n
    columns, comparators = len(set(zip(*table.reference))), len(table.reference)
    by_gaps = comparators * power(n * table.max_gap_step // 2 + 1, comparators - 1)
    return min(power(n + 1, columns - 1), by_gaps)


def _improvements(
    best: BestBounds, tol: Fraction, searches: bool, budget: Budget
) -> Iterator[BestBounds]:
    """The best bounds after each step of the schedule."""
    question = best.question
    yield best
    is_cheap = question.n * _most_states(question) <= _CHEAP_STATES
    if is_cheap and question.loss_limit is None:
        best = best.with_full_information(tol * _SIDE_SHARE, budget)
        yield best
    if not searches:
        return

    pseudo = _Search(Model(question.table, question.n, False, budget))
    if question.is_pseudo:
        while plan := pseudo.improve(best.as_total(tol)):
            best = best.with_learner(pseudo.model, plan).with_adversary(pseudo.model, plan)
            yield best
    elif question.adversary == "oblivious":
        yield from _oblivious(best, pseudo, tol, has_lower=is_cheap)
    else:
        yield from _adaptive(best, pseudo, tol)


def _oblivious(
    best: BestBounds, pseudo: _Search, tol: Fraction, has_lower: bool
) -> Iterator[BestBounds]:
    """Lowers the upper end towards pseudo-regret. The lower end is that of full information."""
    wanted = target = best.as_total(tol)
    while plan := pseudo.improve(target):
        best = best.with_learner(pseudo.model, plan)
        yield best
        if not has_lower:
            best = best.with_full_information(tol * _SIDE_SHARE, pseudo.model.budget)
            has_lower = True
            yield best
        distance = plan.lower - best.as_total(best.lower)
        if distance > wanted and plan.width <= _LAST_SHARE * distance:
            return
        target = max(wanted - distance, _LAST_SHARE * distance / 2)


def _adaptive(best: BestBounds, pseudo: _Search, tol: Fraction) -> Iterator[BestBounds]:
    """Takes turns between the gaps and pseudo-regret, until neither can make a step."""
    target = best.as_total(tol)
    gain = target * _PSEUDO_SHARE
    for _ in range(_OPENING_STEPS):
        if _could_raise(pseudo, best, gain) and (plan := pseudo.improve(gain)):
            best = best.with_adversary(pseudo.model, plan)
            yield best

    gaps = _Search(Model(pseudo.model.table, pseudo.model.n, True, pseudo.model.budget))
    has_stepped = True
    while has_stepped:
        has_stepped = False
        if plan := gaps.improve(target):
            best = best.with_learner(gaps.model, plan).with_adversary(gaps.model, plan)
            has_stepped = True
            yield best
        if _could_raise(pseudo, best, gain) and (plan := pseudo.improve(gain)):
            best = best.with_adversary(pseudo.model, plan)
            has_stepped = True
            yield best


def _could_raise(pseudo: _Search, best: BestBounds, gain: float) -> bool:
    """Whether pseudo-regret may still lie so far above the lower end."""
    return pseudo.plan is None or pseudo.plan.upper >= best.as_total(best.lower) + gain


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
