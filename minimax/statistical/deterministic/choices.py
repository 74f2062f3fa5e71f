"""Every deterministic learner, and its largest risk over a pool of distributions."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from minimax.base.arrays import Exacts
from minimax.base.budget import Budget
from minimax.base.errors import Keyword, Message
from minimax.base.numbers import Distribution
from minimax.core.table import Table, dot
from minimax.numerics import histograms as hist
from minimax.numerics.integers import over_common
from minimax.statistical.iid.variables import Cut, require_room

_CHOICE_BYTES = 400  # its score, its refutation, their copies, and its place in a proof
_MOST_DIGITS = 900  # a count of choices is not worked out beyond this

# Floats decide between two choices only if their scores differ by more than this. A score is a sum
# of at most 61 terms, since 2^60 choices are always refused and the slots that leave no choice are
# summed exactly. Over the table's largest entry, the learner's part and the comparator's are each
# at most 1 in absolute value, so the terms' absolute values sum to at most 2. Rounding them costs
# 2 u in all, with u = 2^-53, or 2^-1074 each if they underflow. Each of 60 additions costs about
# 2 u more. So a score is within 123 u < 2e-14 of the truth, and a difference within twice that.
_TIE = 1e-11


class Slot(NamedTuple):
    sample: int  # the position of a histogram
    actions: list[int]  # those of one context
    sharings: list[list[int]]  # [sharing][action], in lexicographic order


class Terms(NamedTuple):
    """Under one P, a choice's excess risk is its terms' sum less `base`, over `denominator`."""

    of_slots: list[list[int]]  # [slot][sharing]
    base: int
    denominator: int


class Choices:
    """A choice is a number with one digit for each slot, which picks that slot's sharing."""

    def __init__(self, table: Table, n: int, budget: Budget) -> None:
        self.table, self.n, self.budget = table, n, budget
        require_room(table.outcome_count, len(table.loss), n, budget)
        hist.require_tables(table.outcome_count, n, budget)
        self.counts = hist.histograms(table.outcome_count, n)
        self.ways = hist.orderings(table.outcome_count, n)
        in_order = np.lexsort(self.counts.T[::-1]).tolist()  # as the proof lists them
        places = [(sample, actions) for sample in in_order for actions, _ in table.contexts]

        digits = 0.0
        for sample, actions in budget.watch(places):
            digits += math.log10(hist.count(len(actions), self.ways[sample]))
            if digits > _MOST_DIGITS:
                break
        count = 10 ** int(min(digits, _MOST_DIGITS)) * round(10 ** (digits % 1))
        advice = Message("Use a smaller n or ", Keyword("randomized", True))
        budget.require(count, "deterministic learners", _CHOICE_BYTES, advice)
        self.slots = [
            Slot(sample, actions, _sharings(self.ways[sample], len(actions)))
            for sample, actions in budget.watch(places)
        ]

    def digits(self, choice: int) -> list[int]:
        result = []
        for slot in reversed(self.slots):
            choice, digit = divmod(choice, len(slot.sharings))
            result.append(digit)
        return result[::-1]

    def shares(self, choice: int) -> Exacts:
        """``[histogram, action]``: how many orderings go to the action."""
        result = np.zeros((len(self.counts), len(self.table.loss)), dtype=object)
        for slot, digit in zip(self.slots, self.digits(choice)):
            result[slot.sample, slot.actions] = slot.sharings[digit]
        return result

    def learner(self, choice: int) -> Exacts:
        """``[histogram, action]``: the exact chance of the action."""
        return self.shares(choice) * Fraction(1) / self.ways[:, None]

    def terms(self, point: Distribution) -> Terms:
        """What each sharing adds to the excess risk under `point`, in the table's units."""
        cut = Cut.of_excess_risk(self.table, point)
        (*costs, base), common = over_common(map(Fraction, [*cut.costs, cut.base]))
        weights, scale = over_common(point)
        chances = hist.exact_probabilities(weights, self.n, self.budget)
        of_slots = []
        for slot in self.budget.watch(self.slots):
            each = chances[slot.sample] // self.ways[slot.sample]  # the chance of one ordering
            own_costs = [costs[action] for action in slot.actions]
            sharings = self.budget.watch(slot.sharings)
            of_slots.append([each * dot(sharing, own_costs) for sharing in sharings])
        return Terms(of_slots, base * scale**self.n, common * scale**self.n)


def _sharings(ways: int, actions: int) -> list[list[int]]:
    if actions == 1:
        return [[ways]]  # `ways` may be astronomical, since it adds no choices
    return sorted(hist.build(actions, ways).tolist())


class Scores:
    """Each choice's largest risk over `points`, and the position of the point that gives it."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.points: list[Distribution] = []
        self.refutations = np.zeros(1, dtype=np.int64)  # [choice], once there is a point
        self._floats = np.array([-np.inf])  # [choice], over the table's largest entry
        self._terms: list[Terms] = []

    def add(self, point: Distribution) -> None:
        terms = self.choices.terms(point)
        size = terms.denominator * self.choices.table.largest
        fixed = sum(options[0] for options in terms.of_slots if len(options) == 1) - terms.base
        # Python divides integers of any length with one rounding.
        risks = np.array([fixed / size])
        for options in self.choices.budget.watch(terms.of_slots):
            if len(options) > 1:
                risks = np.add.outer(risks, [term / size for term in options]).ravel()
        self.refutations = np.where(risks > self._floats, len(self.points), self.refutations)
        self._floats = np.maximum(self._floats, risks)
        self.points.append(point)
        self._terms.append(terms)

    def least(self) -> tuple[Fraction, int]:
        """The least score, exactly and in the table's units, and a choice that has it."""
        close = np.flatnonzero(self._floats <= self._floats.min() + _TIE)
        return min((self._exact(int(c)), int(c)) for c in self.choices.budget.watch(close))

    def _exact(self, choice: int) -> Fraction:
        """One choice's score. Its refutation is corrected, in case floats picked a near tie."""
        digits = self.choices.digits(choice)
        risks = []
        for terms in self._terms:
            total = sum(options[digit] for options, digit in zip(terms.of_slots, digits))
            risks.append(Fraction(total - terms.base, terms.denominator))
        score = max(risks)
        self.refutations[choice] = risks.index(score)
        return score
