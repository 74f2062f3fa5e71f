"""Plays a rule's table, and lists it."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from minimax.base.budget import Budget
from minimax.core.columns import column_names
from minimax.core.decisions.base import ContinuousProblem, StatisticalProblem
from minimax.core.decisions.counts import (
    Counts,
    Runs,
    every_count,
    how_many,
    plays_of,
    position,
    read_counts,
)
from minimax.core.proof import Moment, Play, Strategies
from minimax.decision.questions import DecisionQuestion

_BYTES_PER_NUMBER = 150  # a count or a chance, and its place in a row


def rule_strategies(
    question: DecisionQuestion, rule: Runs, prior: Sequence[tuple[Fraction, Any]]
) -> Strategies:
    """A rule and a prior of ``(weight, parameter)`` pairs, in the user's own parameters.

    For a user's rule it has one pair, whose parameter is the witness.
    """
    problem, sizes = question.statistical, question.sizes
    k = len(problem.observations)
    ends = list(itertools.accumulate(length for length, _ in rule))

    def learner(counts: object) -> Fraction | Play:
        if counts == () and not any(sizes):  # with no data, no argument is needed
            return problem._shown(rule[0][1])
        run = bisect.bisect(ends, position(read_counts(counts, sizes, k)))
        return problem._shown(rule[run][1])

    def moments(budget: Budget) -> Iterator[Moment]:
        columns, names = column_names(problem._play_labels), _count_names(problem)
        budget.require(how_many(sizes, k), "rows", (len(names) + len(columns)) * _BYTES_PER_NUMBER)
        for counts, play in zip(every_count(sizes, k), plays_of(rule)):
            if problem._can_show(counts):
                state = dict(zip(names, _numbers(counts)))
                yield Moment("learner", None, state, dict(zip(columns, play)))

    return Strategies(
        learner, prior=lambda: tuple(prior), witness=prior[0][1], moments=moments, rule=rule
    )


def _count_names(problem: StatisticalProblem) -> list[str]:
    """Each observation or, where there are several coins, each one's successes."""
    if problem.samples > 1:
        return [f"successes[{i}]" for i in range(problem.samples)]
    if isinstance(problem, ContinuousProblem) and len(problem.observations) == 2:
        return ["failures", "successes"]
    return column_names(problem.observations)


def _numbers(counts: Counts) -> Sequence[int]:
    if len(counts) == 1:
        return counts[0]
    return [successes for _, successes in counts]
