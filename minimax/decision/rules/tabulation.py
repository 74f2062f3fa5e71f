"""A user's rule as a table. This is the one place where such a rule is called."""

from __future__ import annotations

import contextlib
import functools
import inspect
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.core.decisions.counts import Counts, Runs, as_shown, every_count, how_many, runs_of
from minimax.core.proof import Play
from minimax.core.stateful import Stateful
from minimax.core.traits import traits_of
from minimax.decision.questions import WorstRuleQuestion
from minimax.evaluation.players.audit import differ, play_text, retests

_PLAIN = {int, float, Fraction, str}
_REMEMBERED = 1024  # answers. Most rules give only a few different ones.
_COUNTS_BYTES = 250  # a key of the table and its place in it, besides 8 bytes for each count


def tabulate(question: WorstRuleQuestion, budget: Budget) -> Runs:
    """Call the rule on all counts that can occur, and then again to test its table."""
    problem, k = question.statistical, len(question.statistical.observations)
    rule = _Caller(question, budget)
    total = how_many(question.sizes, k)
    budget.require(total, "counts", _COUNTS_BYTES + 8 * k)
    every = budget.watch(every_count(question.sizes, k))
    plays = {counts: rule(counts) for counts in every if problem._can_show(counts)}
    for counts in budget.watch(retests(plays, budget)):
        _require_same(counts, plays[counts], rule(counts))
    if len(plays) == total:
        return runs_of(budget.watch(plays.values()))
    unused = next(iter(plays.values()))  # any play will do after counts that cannot occur
    every = budget.watch(every_count(question.sizes, k))
    return runs_of(plays.get(counts, unused) for counts in every)


class _Caller:
    def __init__(self, question: WorstRuleQuestion, budget: Budget) -> None:
        self.rule, self.problem = _checked_rule(question.learner), question.statistical
        tuples_are_labels = any(isinstance(item, tuple) for item in self.problem._play_labels)
        self._vectors = (list,) if tuples_are_labels else (list, tuple)
        # Reading an answer costs more than most rules do. Types are told apart, since the float
        # 0.1 is read as 1/10, which is not the fraction that it equals.
        remember = functools.lru_cache(_REMEMBERED, typed=True)
        self._read_one = remember(lambda answer: self.problem._read_play(answer, "A play"))
        self._read_many = remember(lambda *row: self.problem._read_play(list(row), "A play"))

    def __call__(self, counts: Counts) -> Play:
        shown = as_shown(counts)
        try:
            answer = self.rule(counts=shown)
        except Exception as error:
            error.add_note(f"The rule raised this at the counts {show(shown)}.")
            raise
        try:
            if type(answer) in _PLAIN:
                return self._read_one(answer)
            if type(answer) in self._vectors and _PLAIN.issuperset(map(type, answer)):
                return self._read_many(*answer)
        except InputError:
            pass  # It fails again below, with a message that names the counts.
        return self.problem._read_play(answer, f"The rule's answer to the counts {show(shown)}")


def _checked_rule(rule: object) -> Callable[..., Any]:
    """The name of its parameter shows that a rule expects counts, and not the sample itself."""
    if traits_of(rule).ignores_order or isinstance(rule, Stateful):
        raise InputError(
            "The learner is declared to be a function of a history, but a rule for this "
            "problem gets no history. Write it as a plain function of the counts."
        )
    if callable(rule) and traits_of(rule).is_ours:  # such as a solution's learner
        return lambda counts: rule(counts)
    if not (callable(rule) and _takes_counts(rule)):
        raise InputError(
            f"The rule is {show(rule)}, but it must be a function of the counts alone, whose "
            "parameter is named counts. It does not get the sample, but how often each "
            "observation occurred: (failures, successes) for a coin. So the mean of the sample "
            "is lambda counts: counts[1] / sum(counts)."
        )
    return rule


def _takes_counts(rule: Callable[..., object]) -> bool:
    for follow_wrapped in (True, False):  # a decorator may keep the parameters, or have its own
        with contextlib.suppress(TypeError, ValueError):
            signature = inspect.signature(rule, follow_wrapped=follow_wrapped)
            signature.bind(counts=())
            if "counts" in signature.parameters:
                return True
    return False


def _require_same(counts: Counts, first: Play, second: Play) -> None:
    if differ(first, second):
        raise InputError(
            f"At the counts {show(as_shown(counts))}, the rule played {play_text(first)} at one "
            f"call and {play_text(second)} at another. It must be a function of the counts alone. "
            "If it draws an action at random, return the probabilities in place of a draw."
        )
