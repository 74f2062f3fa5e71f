"""The size of the exact program, which decides between it and `hidden_state`."""

from __future__ import annotations

from minimax.base.budget import Budget
from minimax.base.errors import Keyword, Message
from minimax.base.limits import power
from minimax.core.question import Question
from minimax.online.questions import SeqQuestion

_BYTES_PER_ENTRY = 500  # of the linear program: in Python, in HiGHS and in the exact solver
_ENTRIES_PER_ROUND = 100  # what a round's arrays weigh even if they are tiny
_SMALL = 600_000  # entries: two arms at n = 8, or three at n = 5
_SMALL_FOR_PSEUDO = 10_000  # two arms at n = 5. From there on, the other method is far quicker.
_LARGEST = 10**9  # entries that no machine holds, whatever the limit says

_ADVICE = Message("Use a smaller n, or pass a ", Keyword("tol"), " above 0 for a proved interval")


def is_pseudo(question: Question) -> bool:
    """Against a fixed sequence of outcomes, pseudo-regret is just the usual regret."""
    assert isinstance(question, SeqQuestion)
    return question.regret is not None and question.adversary == "adaptive"


def expected_entries(question: Question) -> int:
    """A low estimate of the program's size, to refuse a hopeless job at once."""
    table, n = question.table, question.n
    assert table.signals is not None
    outcomes, decisions = table.outcome_count, len(table.loss)
    events = sum(max(row) + 1 for row in table.signals)
    # The last round has a row for each history and outcome, and a few nodes share a history.
    entries = 4 * power(events, n - 1) * outcomes * decisions
    if question.adversary != "adaptive":
        # Each sequence of outcomes meets each sequence of decisions. These pairs are only
        # positions in arrays, which weigh less than entries.
        entries += power(outcomes, n) * power(decisions, n - 1) // 4
    return entries + n * _ENTRIES_PER_ROUND


def require_entries(entries: int, budget: Budget) -> None:
    budget.require(entries, "entries in the linear program", _BYTES_PER_ENTRY, _ADVICE)


def fits(question: Question, budget: Budget) -> bool:
    return expected_entries(question) <= min(budget.limits.memory / _BYTES_PER_ENTRY, _LARGEST)


def is_small(question: Question, budget: Budget) -> bool:
    """Whether the exact program is the first choice, whatever the tolerance."""
    most = _SMALL_FOR_PSEUDO if is_pseudo(question) else _SMALL
    return fits(question, budget) and expected_entries(question) <= most
