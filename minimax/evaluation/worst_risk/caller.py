"""The one place where a user's learner is called."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.errors import InputError, show
from minimax.core.histories import Histories, require_function
from minimax.core.labels import Label
from minimax.core.proof import Play
from minimax.evaluation.questions import ScoringQuestion, sees_decisions
from minimax.evaluation.worst_risk.keys import Keys

_PLAIN_NUMBERS = {int, float, Fraction}
_REMEMBERED = 1024  # plays. Hedge on two experts makes 2n different ones among its n^2 / 2.


class Caller:
    """Calls the learner on a sequence of events, and checks what it returns."""

    def __init__(self, question: ScoringQuestion, budget: Budget) -> None:
        assert question.learner is not None
        require_function(question.learner)
        require_same_sight(question)
        self.learner = question.learner
        self.budget = budget
        self.histories = Histories(question)
        self.events = self.histories.events
        self.keys = Keys(getattr(self.learner, "ignores_order", False) is True, len(self.events))
        # Reading floats as fractions costs more than most learners do. Types are told apart, since
        # the float 0.1 is read as 1/10, which is not the fraction that it equals.
        self._read_plain = functools.lru_cache(_REMEMBERED, typed=True)(
            lambda *entries: self.histories.flat(entries, "A play")
        )

    def __call__(self, events: Sequence[int]) -> Play:
        self.budget.check(advice="Use a smaller n")
        history = self.history(events)
        try:
            play = self.learner(history)
        except Exception as error:
            error.add_note(f"The learner raised this after the history {show(history)}.")
            raise
        if type(play) in (tuple, list) and _PLAIN_NUMBERS.issuperset(map(type, play)):
            try:
                return self._read_plain(*play)
            except InputError:
                pass  # It fails again below, with a message that names the history.
        return self.histories.flat(play, f"The learner's play after the history {show(history)}")

    def history(self, events: Sequence[int]) -> tuple[Label, ...]:
        """The events in the user's labels."""
        labels = self.events.labels
        return tuple([labels[event] for event in events])


def require_same_sight(question: ScoringQuestion) -> None:
    """Refuse a learner that is known to take signals for outcomes, or outcomes for signals."""
    if sees_decisions(question.learner):
        if not question.partial_feedback:  # which `with_decisions_seen` would have given it
            raise InputError(
                "The learner reads its own decisions, but only worst_regret on a finite game has "
                "them to show."
            )
        return
    sees_signals = getattr(question.learner, "_sees_signals", None)
    if sees_signals is False and question.partial_feedback:
        raise InputError(
            "The learner needs to see the outcomes, but this game shows it only "
            "(decision, signal) pairs. For signals, use exp3."
        )
    if sees_signals is True and not question.partial_feedback:
        raise InputError(
            "The learner reads (decision, signal) pairs, but here it would be given outcomes. "
            "Score it with worst_regret on a game with feedback, or use hedge."
        )
