"""The checker's own reading of a finite game, which shares no code with the solvers' `core.table`.

A proof speaks of positions in the *integer table*. Its rows are the learner's *actions* and the
comparators, and its columns are the outcomes. Two changes leader_loss from the user's losses to it,
and neither changes a regret or an excess risk:

1. The best comparator's loss is subtracted from each column.
2. Every entry is divided by one positive `unit`, chosen so that the entries are coprime integers.

An improper learner of a hypothesis class picks a label at each point separately. So its actions are
the pairs (point, label), grouped into one *context* for each point, and an action costs nothing
when the outcome lies in another context. Every other game has one context.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from minimax.base.budget import Budget
from minimax.base.limits import check_cells
from minimax.base.numbers import Indices, Rows
from minimax.core.labels import Label
from minimax.core.problem import Problem
from minimax.core.question import Question, finite
from minimax.core.supervised import SupervisedProblem

Weights = Sequence[Fraction | int]
Losses = Sequence[Sequence[Fraction]]


@dataclass(frozen=True)
class Game:
    loss: Rows  # [action][outcome], in multiples of `unit`
    reference: Rows  # [comparator][outcome]; empty if all labellings are comparators and unlisted
    unit: Fraction
    action_context: Indices
    outcome_context: Indices
    fits: Rows | None  # if realizable: [comparator][outcome] is 1 where it makes no error
    # Under partial feedback: [action][outcome], numbered as they first appear, and -1 elsewhere.
    signals: Rows | None
    shifts: Sequence[Fraction] = ()  # [outcome]: what was subtracted, in the user's units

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
    def events(self) -> Rows:
        """The number of what the learner sees, by ``[action][outcome]``, within a context.

        With full information an event is the outcome. With signals it is an action together with
        one of its signals, and these pairs are numbered action by action.
        """
        if self.signals is None:
            return (tuple(range(self.outcome_count)),) * len(self.loss)
        events, used = [], 0
        for signals in self.signals:
            events.append(tuple(used + signal if signal >= 0 else -1 for signal in signals))
            used += max(signals) + 1
        return tuple(events)

    def face(self, comparator: int) -> Indices:
        """The outcomes that may occur while this comparator is the target."""
        if self.fits is None:
            return tuple(range(self.outcome_count))
        return tuple(z for z in range(self.outcome_count) if self.fits[comparator][z])

    def allows(self, weights: Weights) -> bool:
        """Whether the outcomes that have weight may occur together."""
        if self.fits is None:
            return True
        seen = [z for z, weight in enumerate(weights) if weight]
        return any(all(row[z] for z in seen) for row in self.fits)

    def cost(self, play: Weights, outcome: int) -> Fraction | int:
        """The expected loss of a play, which has a weight for each action."""
        actions, _ = self.contexts[self.outcome_context[outcome]]
        return sum(play[a] * self.loss[a][outcome] for a in actions)

    def best(self, weights: Weights) -> Fraction | int:
        """The least loss of a comparator, where each outcome has a weight."""

        def weighted(row: Indices, outcomes: Sequence[int]) -> Fraction | int:
            return sum(weights[z] * row[z] for z in outcomes if weights[z])

        if self.reference:
            return min(weighted(row, range(self.outcome_count)) for row in self.reference)
        # Among all labellings, the best one takes the best label at each point.
        return sum(
            min(weighted(self.loss[a], outcomes) for a in actions)
            for actions, outcomes in self.contexts
        )

    def part(self, actions: Indices, comparators: Indices, outcomes: Indices) -> Game:
        """The game on these rows and columns."""

        def cut(table: Rows, rows: Indices) -> Rows:
            return tuple(tuple(table[row][z] for z in outcomes) for row in rows)

        return Game(
            cut(self.loss, actions),
            cut(self.reference, comparators),
            self.unit,
            tuple(self.action_context[a] for a in actions),
            tuple(self.outcome_context[z] for z in outcomes),
            None if self.fits is None else cut(self.fits, comparators),
            None if self.signals is None else cut(self.signals, actions),
        )


def game_of(question: Question, budget: Budget, *, listed: bool = True) -> Game:
    """The integer table of a finite problem.

    Without `listed`, an improper learner's class of all labellings is left to `Game.best`.
    """
    problem = finite(question.problem)
    if isinstance(problem, Problem):
        return _plain(problem, question.partial_feedback, budget)
    fits = _fits(problem) if question.realizable else None
    if problem.proper:
        rows = _losses(problem, problem.hypotheses)
        game = _integers(rows, rows, _least(rows), budget, fits=fits)
    else:
        game = _point_by_point(problem, listed or problem._listed is not None, fits, budget)
    if question.partial_feedback:
        return replace(game, signals=_signals(problem, budget))
    return game


def risks_of(problem: SupervisedProblem, budget: Budget) -> Game:
    """The realizable game whose actions are whole labellings. No column is shifted."""
    loss = _losses(problem, problem._outputs)
    reference = _losses(problem, problem.hypotheses)
    no_shift = [Fraction(0)] * len(problem.outcomes)
    return _integers(loss, reference, no_shift, budget, fits=_fits(problem))


def _plain(problem: Problem, partial_feedback: bool, budget: Budget) -> Game:
    chosen = set(problem.reference)
    reference = [row for d, row in zip(problem.decisions, problem.loss) if d in chosen]
    signals = None
    if partial_feedback and problem.feedback is not None:
        signals = tuple(_numbered(row) for row in budget.watch(problem.feedback))
    least = [min(column) for column in budget.watch(zip(*reference))]
    return _integers(problem.loss, reference, least, budget, signals=signals)


def _point_by_point(
    problem: SupervisedProblem, listed: bool, fits: Rows | None, budget: Budget
) -> Game:
    points, labels = range(len(problem.points)), range(len(problem.labels))
    pairs = list(itertools.product(points, labels))  # both the actions and the outcomes
    check_cells("This class", len(pairs), len(pairs))
    reference = _losses(problem, problem.hypotheses) if listed else []
    least = _least(reference) if listed else _least(problem.loss) * len(points)
    # At another point an action is given the loss that is about to be subtracted, which leaves 0.
    loss = [
        [problem.loss[guess][y] if x == point else least[z] for z, (x, y) in enumerate(pairs)]
        for point, guess in budget.watch(pairs)
    ]
    contexts = tuple(x for x, _ in pairs)
    return _integers(loss, reference, least, budget, fits=fits, contexts=contexts)


def _losses(problem: SupervisedProblem, labellings: Sequence[Sequence[Label]]) -> Losses:
    """Each labelling's loss at each outcome (point, label)."""
    check_cells("This class", len(labellings), len(problem.outcomes))
    cost_of = dict(zip(problem.labels, problem.loss))
    return [[cost for guess in labelling for cost in cost_of[guess]] for labelling in labellings]


def _fits(problem: SupervisedProblem) -> Rows:
    check_cells("This class", len(problem.hypotheses), len(problem.outcomes))
    return tuple(
        tuple(int(y == guess) for guess in hypothesis for y in problem.labels)
        for hypothesis in problem.hypotheses
    )


def _signals(problem: SupervisedProblem, budget: Budget) -> Rows:
    """The learner sees the point. It is told if it was right or, after label 1, the true label."""
    labels = range(len(problem.labels))
    pairs = list(itertools.product(range(len(problem.points)), labels))

    def told(guess: int, y: int) -> int:
        if problem.feedback == "bandit":
            return int(guess == y)
        return y if guess == 1 else 0

    if problem.proper:
        guesses = ([problem.labels.index(y) for y in f] for f in budget.watch(problem.hypotheses))
        return tuple(_numbered([(x, told(f[x], y)) for x, y in pairs]) for f in guesses)
    by_guess = [_numbered([told(guess, y) for y in labels]) for guess in labels]
    return tuple(
        tuple(by_guess[guess][y] if x == point else -1 for x, y in pairs)
        for point, guess in budget.watch(pairs)
    )


def _least(rows: Losses) -> list[Fraction]:
    return [min(column) for column in zip(*rows)]


def _numbered(signals: Sequence[Label]) -> Indices:
    numbers: dict[Label, int] = {}
    return tuple(numbers.setdefault(signal, len(numbers)) for signal in signals)


def _integers(
    loss: Losses,
    reference: Losses,
    shift: Sequence[Fraction],
    budget: Budget,
    *,
    fits: Rows | None = None,
    signals: Rows | None = None,
    contexts: Indices | None = None,
) -> Game:
    """Subtract `shift` from each row, and scale everything to coprime integers."""
    rows = [*loss, *reference]
    denominators = {cell.denominator for row in budget.watch(rows) for cell in row}
    scale = 1
    for denominator in budget.watch(denominators):
        scale = math.lcm(scale, denominator)

    def scaled(row: Sequence[Fraction]) -> list[int]:
        return [cell.numerator * (scale // cell.denominator) for cell in row]

    least = scaled(shift)
    shifted = [[cell - low for cell, low in zip(scaled(row), least)] for row in budget.watch(rows)]
    common = math.gcd(*(math.gcd(*row) for row in budget.watch(shifted))) or 1
    table = tuple(tuple(cell // common for cell in row) for row in budget.watch(shifted))
    return Game(
        loss=table[: len(loss)],
        reference=table[len(loss) :],
        unit=Fraction(common, scale),
        action_context=contexts or (0,) * len(loss),
        outcome_context=contexts or (0,) * len(shift),
        fits=fits,
        signals=signals,
        shifts=shift,
    )
