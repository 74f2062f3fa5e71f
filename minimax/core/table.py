"""The integer form of a finite game, on which solvers and strategies work.

Adding a constant to a column changes no regret and no excess risk, so each column is shifted until
its best comparator loses 0. The table is then scaled to coprime integers.

An improper supervised learner picks a label at each point separately. So the learner's *actions*
and the outcomes are grouped into *contexts*: the learner gives a distribution over the actions of
each context, and an action costs nothing outside its own. A plain table has one context, whose
actions are the decisions.

The checker does not trust this module. It reads the game again, in `minimax.checking.game`.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeGuard, TypeVar

from minimax.base.budget import Budget
from minimax.base.limits import check_cells
from minimax.base.numbers import Indices, Rows, common_denominator
from minimax.core.columns import column_names
from minimax.core.labels import Label, label_text
from minimax.core.problem import Problem
from minimax.core.reduction import Reduction
from minimax.core.supervised import SupervisedProblem

Finite = Problem | SupervisedProblem
Losses = Sequence[Sequence[Fraction]]
Item = TypeVar("Item")
Weight = Any  # an integer, a fraction, a float or a ball: sums of products keep the type

ELSEWHERE = -1  # in place of a signal or an event, if the outcome is at another point
TABLE_ADVICE = "Use a smaller table"
_CELL_BYTES = 16  # two references to an entry, since a table is copied as it is scaled


def moved(items: Sequence[Item], permutation: Sequence[int]) -> tuple[Item, ...]:
    """The vector that has ``items[i]`` at ``permutation[i]``."""
    result = list(items)
    for item, place in zip(items, permutation):
        result[place] = item
    return tuple(result)


def numbered(items: Iterable[Hashable], known: dict[Hashable, int] | None = None) -> Indices:
    """Number the distinct items as they first appear. `known` carries on an earlier numbering."""
    if known is None:
        known = {}
    return tuple([known.setdefault(item, len(known)) for item in items])


def dot(left: Iterable[Weight], right: Iterable[Weight]) -> Weight:
    return sum(a * b for a, b in zip(left, right) if a and b)


@dataclass(frozen=True)
class Table:
    loss: Rows  # [action][outcome], in multiples of `unit`
    reference: Rows  # [comparator][outcome]; empty if all labellings are comparators and unlisted
    unit: Fraction
    action_context: Indices
    outcome_context: Indices
    # If realizable: [comparator][outcome] is 1 where the comparator makes no error.
    fits: Rows | None = None
    # Under partial feedback: [action][outcome], numbered as they first appear in each row. It is
    # `ELSEWHERE` outside the action's context.
    signals: Rows | None = None
    # [outcome]: what was subtracted from the column, in the user's units. A reduced table has none.
    shifts: tuple[Fraction, ...] = field(default=(), compare=False)

    @property
    def outcome_count(self) -> int:
        """The number of outcomes."""
        return len(self.outcome_context)

    @cached_property
    def contexts(self) -> list[tuple[list[int], list[int]]]:
        """The actions and the outcomes of each context."""
        groups: dict[int, tuple[list[int], list[int]]] = {}
        for action, context in enumerate(self.action_context):
            groups.setdefault(context, ([], []))[0].append(action)
        for outcome, context in enumerate(self.outcome_context):
            groups[context][1].append(outcome)
        return list(groups.values())

    @cached_property
    def largest(self) -> int:
        """The largest entry in absolute value, and at least 1."""
        return max(1, *(max(map(abs, row)) for row in self.loss + self.reference))

    @cached_property
    def max_gap_step(self) -> int:
        """The most that one comparator can gain on another in a round."""
        return max(map(max, self.reference))

    @cached_property
    def gap_steps(self) -> Rows:
        """``[g][f]``: the most that comparator f can gain on comparator g in a round."""
        rows = self.reference
        return tuple(tuple(max(map(operator.sub, g, f)) for f in rows) for g in rows)

    @cached_property
    def event_owners(self) -> Indices:
        """Under partial feedback, the action of each *event*: an action with one of its signals."""
        return tuple(a for a, row in enumerate(self.signals or ()) for _ in range(max(row) + 1))

    @cached_property
    def events(self) -> Rows:
        """``[action][outcome]``: the event that the learner sees, or `ELSEWHERE`."""
        rows, first = [], 0
        for signals in self.signals or ():
            rows.append(tuple(ELSEWHERE if s == ELSEWHERE else first + s for s in signals))
            first += max(signals) + 1
        return tuple(rows)

    def face(self, comparator: int) -> Indices:
        """The outcomes that may occur while this comparator is the target."""
        return tuple(
            z for z in range(self.outcome_count) if self.fits is None or self.fits[comparator][z]
        )

    def allows(self, weights: Sequence[Weight]) -> bool:
        """Whether the outcomes that have weight may occur together."""
        seen = [z for z, weight in enumerate(weights) if weight]
        return self.fits is None or any(all(row[z] for z in seen) for row in self.fits)

    def best(self, weights: Sequence[Weight]) -> Weight:
        """The least weighted loss of a comparator."""
        if self.reference:
            return min(dot(weights, row) for row in self.reference)
        # Among all labellings, the best one takes the best label at each point.
        return sum(
            min(sum(weights[z] * self.loss[a][z] for z in outcomes) for a in actions)
            for actions, outcomes in self.contexts
            if any(weights[z] for z in outcomes)
        )

    def cost(self, play: Sequence[Weight], outcome: int) -> Weight:
        """The expected loss of probabilities over the actions."""
        actions, _ = self.contexts[self.outcome_context[outcome]]
        return sum(play[a] * self.loss[a][outcome] for a in actions)

    def reduced(self, reduction: Reduction) -> Table:
        """The table on the rows and columns that a reduction keeps."""
        outcomes = reduction.outcomes

        def cut(table: Rows, rows: Indices) -> Rows:
            kept = [table[row] for row in rows]
            if len(outcomes) == self.outcome_count:
                return tuple(kept)
            return tuple(tuple([row[z] for z in outcomes]) for row in kept)

        return Table(
            loss=cut(self.loss, reduction.actions),
            reference=cut(self.reference, reduction.comparators),
            unit=self.unit,
            action_context=tuple(self.action_context[a] for a in reduction.actions),
            outcome_context=tuple(self.outcome_context[z] for z in outcomes),
            fits=self.fits and cut(self.fits, reduction.comparators),
            signals=self.signals and cut(self.signals, reduction.actions),
        )


def is_split(problem: object) -> TypeGuard[SupervisedProblem]:
    """Whether the learner plays a distribution over labels at each point."""
    return isinstance(problem, SupervisedProblem) and not problem.proper


def action_names(problem: Finite) -> list[str]:
    """The headings of the actions, such as ``x -> y`` for a prediction at a point."""
    if isinstance(problem, SupervisedProblem) and not problem.proper:
        return [f"{label_text(x)} -> {label_text(y)}" for x, y in problem.outcomes]
    return column_names(problem.decisions)


def events_shown(problem: Finite) -> list[list[tuple[Label, Label] | None]]:
    """``[action][outcome]``: the ``(decision, signal)`` that is seen under partial feedback.

    It is ``None`` outside the action's context.

    >>> events_shown(SupervisedProblem([[0, 0]], feedback="apple"))[1]
    [((0, 1), 0), ((0, 1), 1), None, None]
    """
    if isinstance(problem, Problem):
        rows: Sequence[Sequence[Label]] = problem.feedback or ()
    elif problem.proper:
        rows = problem._signals(problem.hypotheses)
    else:
        return [
            [
                ((point, guess), problem._signal(guess, y)) if x == point else None
                for x, y in problem.outcomes
            ]
            for point, guess in problem.outcomes
        ]
    return [[(d, signal) for signal in row] for d, row in zip(problem.decisions, rows)]


def tabulate(
    problem: Finite,
    *,
    realizable: bool = False,
    feedback: bool = False,
    pac: bool = False,
    listed: bool = True,
    budget: Budget | None = None,
) -> Table:
    """The integer form of a problem.

    With `pac`, the actions are whole labellings and no column is shifted, since the risk itself
    matters. Without `listed`, a class of all labellings is left to `Table.best`.
    """
    budget = budget or Budget()
    if isinstance(problem, Problem):
        table = _plain(problem, pac, budget)
    elif is_split(problem) and not pac:
        listed = listed or realizable or problem._listed is not None
        table = _point_by_point(problem, listed, budget)
    else:
        table = _whole_labellings(problem, pac, budget)
    if feedback and problem.feedback is not None:
        shown = budget.watch(events_shown(problem), TABLE_ADVICE)
        table = replace(table, signals=tuple(map(_numbered_signals, shown)))
    if isinstance(problem, Problem) or not realizable:
        return table
    fits = tuple(
        tuple(int(label == guess) for guess in hypothesis for label in problem.labels)
        for hypothesis in budget.watch(problem.hypotheses, TABLE_ADVICE)
    )
    return replace(table, fits=fits)


def _numbered_signals(events: Sequence[Hashable]) -> Indices:
    known: dict[Hashable, int] = {}
    return tuple(ELSEWHERE if e is None else known.setdefault(e, len(known)) for e in events)


def _plain(problem: Problem, pac: bool, budget: Budget) -> Table:
    chosen = set(problem.reference)
    comparators = [d for d, decision in enumerate(problem.decisions) if decision in chosen]
    whole, scale = _whole_numbers(problem.loss, budget)
    shifts = () if pac else _shift(whole, [whole[f] for f in comparators], scale, budget)
    loss, common = _coprime(whole, budget)
    return Table(
        loss=loss,
        reference=tuple(loss[f] for f in comparators),
        unit=Fraction(common, scale),
        action_context=(0,) * len(loss),
        outcome_context=(0,) * len(problem.outcomes),
        shifts=shifts,
    )


def _whole_labellings(problem: SupervisedProblem, pac: bool, budget: Budget) -> Table:
    """One context, whose actions are the labellings that the learner may output."""
    reference = problem._losses(problem.hypotheses)
    budget.check(advice=TABLE_ADVICE)
    loss = problem._losses(problem._outputs)
    actions = len(loss)
    whole, scale = _whole_numbers([*loss, *reference], budget)
    shifts = () if pac else _shift(whole, whole[actions:], scale, budget)
    rows, common = _coprime(whole, budget)
    return Table(
        loss=rows[:actions],
        reference=rows[actions:],
        unit=Fraction(common, scale),
        action_context=(0,) * actions,
        outcome_context=(0,) * len(problem.outcomes),
        shifts=shifts,
    )


def _point_by_point(problem: SupervisedProblem, listed: bool, budget: Budget) -> Table:
    """A context for each point. The actions, like the outcomes, are the pairs (point, label)."""
    points, pairs = len(problem.points), len(problem.outcomes)
    reference = problem._losses(problem.hypotheses) if listed else []
    check_cells("This class", pairs, pairs)
    contexts = tuple(x for x in range(points) for _ in problem.labels)
    loss = [row * points for row in problem.loss] * points
    whole, scale = _whole_numbers([*loss, *reference], budget)
    # Among all labellings, every label is some comparator's.
    shifts = _shift(whole, whole[pairs:] or whole, scale, budget)
    for action, own in enumerate(budget.watch(contexts, TABLE_ADVICE)):
        whole[action] = [cell if x == own else 0 for cell, x in zip(whole[action], contexts)]
    rows, common = _coprime(whole, budget)
    return Table(
        loss=rows[:pairs],
        reference=rows[pairs:],
        unit=Fraction(common, scale),
        action_context=contexts,
        outcome_context=contexts,
        shifts=shifts,
    )


def _whole_numbers(rows: Losses, budget: Budget) -> tuple[list[list[int]], int]:
    """The numerators over a common denominator, and that denominator."""
    scale = common_denominator(cell for row in budget.watch(rows, TABLE_ADVICE) for cell in row)
    cells = len(rows) * len(rows[0])
    budget.require(cells, "cells", _CELL_BYTES + scale.bit_length() // 8, TABLE_ADVICE)
    whole = [
        [cell.numerator * (scale // cell.denominator) for cell in row]
        for row in budget.watch(rows, TABLE_ADVICE)
    ]
    return whole, scale


def _shift(
    rows: list[list[int]], comparators: list[list[int]], scale: int, budget: Budget
) -> tuple[Fraction, ...]:
    """Subtract the comparators' least entry from each column, in place, and return those losses."""
    least = [min(column) for column in zip(*comparators)]
    for row in budget.watch(rows, TABLE_ADVICE):
        row[:] = [cell - low for cell, low in zip(row, least)]
    return tuple(Fraction(low, scale) for low in least)


def _coprime(rows: list[list[int]], budget: Budget) -> tuple[Rows, int]:
    """The rows divided by the greatest common divisor of their entries, and that divisor."""
    common = 0
    for row in budget.watch(rows, TABLE_ADVICE):
        common = math.gcd(common, *row)
    if common <= 1:
        return tuple(map(tuple, rows)), 1
    divided = (tuple([cell // common for cell in row]) for row in budget.watch(rows, TABLE_ADVICE))
    return tuple(divided), common
