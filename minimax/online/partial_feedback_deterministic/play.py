"""Plays a deterministic learner under partial feedback, and lists the signals that it is shown."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from minimax.base.budget import Budget, Limits
from minimax.base.errors import InputError, show
from minimax.base.numbers import Distribution, Indices
from minimax.core.columns import column_names
from minimax.core.histories import Histories
from minimax.core.labels import label_text
from minimax.core.method import Player
from minimax.core.proof import History, Moment, Play, Strategies
from minimax.core.question import finite
from minimax.core.table import action_names
from minimax.online.partial_feedback.hidden import Hidden
from minimax.online.partial_feedback_deterministic.knowledge import rounds_of
from minimax.online.partial_feedback_deterministic.proof import Deficits
from minimax.online.questions import SeqQuestion


def strategies(question: SeqQuestion, proof: Deficits, limits: Limits) -> Strategies:
    players = _Players(question, proof, Budget(limits))
    return Strategies(players.learner, _no_outcomes, moments=players.moments)


def _no_outcomes(history: History, decision: object) -> Distribution:
    raise InputError(
        "Against a deterministic learner under partial feedback, the adversary chooses only the "
        "signals, and names its outcomes at the end. So it has no play in one round. The "
        "solution's table() lists the signals."
    )


class _Players:
    def __init__(self, question: SeqQuestion, proof: Deficits, budget: Budget) -> None:
        self.histories, self.table = Histories(question), question.table_within(budget)
        self.rounds = rounds_of(Hidden(question, budget), budget)
        self.later = [*proof.values[1 : len(self.rounds)], None]  # [t]: the next round's values
        self.first = (0,) * len(self.rounds[0].states)
        self.actions = action_names(finite(question.problem))

    def learner(self, history: History) -> object:
        events, deficits = self.histories.learner(history), self.first
        for now, event in zip(self.rounds, events):
            step = now.after(deficits, event)
            if step is None:
                raise InputError(f"The history {show(history)} cannot occur in this game.")
            _, deficits = step
        return self.histories.shaped(self._play(len(events), deficits))

    def _play(self, t: int, deficits: Indices) -> Play:
        """The best action in each context. Where no outcome is allowed, it is the first."""
        worst = self.rounds[t].worst_events(deficits, self.later[t])
        chosen = {
            min(actions, key=lambda action: worst.get(action, (0, 0))[0])
            for actions, _ in self.table.contexts
        }
        return tuple(Fraction(action in chosen) for action in range(len(self.table.loss)))

    def moments(self, budget: Budget) -> Iterator[Moment]:
        """At each state that is reached: the play, and the worst signals at the worst point."""
        labels = self.histories.events.labels
        names = column_names(labels)
        reached: dict[Indices, Indices] = {self.first: ()}  # with some events that lead there
        for t, now in enumerate(self.rounds):
            following: dict[Indices, Indices] = {}
            for deficits, events in budget.watch(reached.items()):
                worst, play = now.worst_events(deficits, self.later[t]), self._play(t, deficits)
                going_on = now.worst_context(worst)
                if going_on is None:
                    continue
                seen = ", ".join(label_text(labels[event]) for event in events)
                state = f"after {seen}" if events else "start"
                shown = {names[worst[action][1]]: Fraction(1) for action in going_on[1]}
                yield Moment("learner", t + 1, state, dict(zip(self.actions, play)))
                yield Moment("signal", t + 1, state, shown)
                for event, (_, after) in now.branches(deficits).items():
                    if play[self.table.event_owners[event]]:
                        following.setdefault(after, (*events, event))
            reached = following


PLAYER = Player(strategies)
