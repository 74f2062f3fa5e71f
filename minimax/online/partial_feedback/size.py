"""The size of the exact program, which decides between it and `partial_feedback_long`."""

from __future__ import annotations

from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.errors import Keyword, Message
from minimax.base.limits import power
from minimax.online.questions import SeqQuestion

_BYTES_PER_ENTRY = 500  # of the linear program: in Python, in HiGHS and in the exact solver
_ENTRIES_PER_ROUND = 100  # what a round's arrays weigh even if they are tiny
_SMALL = 600_000  # entries: two arms at n = 8, or three at n = 5
_SMALL_FOR_PSEUDO = 10_000  # two arms at n = 5. From there on, the other method is far quicker.
_LARGEST = 10**9  # entries that no machine holds, whatever the limit says
# With two arms, so many entries take a second, and four times as many take eleven times as long.
_ENTRIES_IN_A_SECOND, _GROWTH = 47_000, 1.75

_ADVICE = Message("Use a smaller n, or pass a ", Keyword("tol"), " above 0 for a proved interval")


def expected_entries(question: SeqQuestion) -> int:
    """A low estimate of the program's size, to refuse a hopeless job at once."""
    table, n = question.table, question.n
    outcomes, choices = table.outcome_count, len(table.contexts[0][0])
    # In a round, each history has at least so many longer ones, and each sequence of outcomes too.
    events, moves = len(table.event_owners), outcomes
    if question.realizable:
        events, moves = len(table.loss), len(table.contexts)
    if question.loss_limit is not None and question.loss_limit < n * _largest_loss(question):
        events, moves = choices, 1
        if min(table.shifts):  # then the game ends when the budget is used up
            n = min(n, 1 + question.loss_limit // _largest_loss(question))

    # The last round has a row for each history and outcome, and a few nodes share a history.
    entries = 4 * power(events, n - 1) * outcomes * choices
    if question.adversary != "adaptive":
        # Each sequence of outcomes meets each sequence of decisions. These pairs are only
        # positions in arrays, which weigh less than entries.
        entries += power(moves, n) * power(choices, n - 1) // 4
    return entries + n * _ENTRIES_PER_ROUND


def _largest_loss(question: SeqQuestion) -> Fraction:
    """The most that a comparator loses in a round, in the user's units."""
    table = question.table
    columns = zip(table.shifts, zip(*table.reference))
    return max(shift + max(column) * table.unit for shift, column in columns)


def expected_work(question: SeqQuestion) -> float:
    """The seconds that the program takes, roughly."""
    return float((min(expected_entries(question), _LARGEST) / _ENTRIES_IN_A_SECOND) ** _GROWTH)


def has_long_method(question: SeqQuestion) -> bool:
    """Whether `partial_feedback_long` can narrow this game's first, rough interval."""
    is_plain = len(question.table.contexts) == 1 and not question.realizable
    return is_plain and question.randomized and question.loss_limit is None


def require_entries(entries: int, budget: Budget, advice: str = "Use a smaller n") -> None:
    budget.require(entries, "entries in the linear program", _BYTES_PER_ENTRY, advice)


def advice_for(question: SeqQuestion) -> str:
    """What to do about a program that is too large."""
    return _ADVICE if has_long_method(question) else "Use a smaller n"


def fits(question: SeqQuestion, budget: Budget) -> bool:
    return expected_entries(question) <= min(budget.limits.memory / _BYTES_PER_ENTRY, _LARGEST)


def is_small(question: SeqQuestion, budget: Budget) -> bool:
    """Whether the exact program is the first choice, whatever the tolerance."""
    most = _SMALL_FOR_PSEUDO if question.is_pseudo else _SMALL
    return fits(question, budget) and expected_entries(question) <= most
