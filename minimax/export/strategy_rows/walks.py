"""Every state at which a player acts, found by following the game from its start."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from minimax.base.budget import Budget
from minimax.base.errors import InputError
from minimax.base.limits import power
from minimax.core.columns import column_names
from minimax.core.convex import ConvexProblem
from minimax.core.labels import Label, label_text
from minimax.core.proof import Moment, State, Strategies
from minimax.core.question import Question
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import events_shown
from minimax.decision.questions import MatrixQuestion
from minimax.export.strategy_rows.names import Names
from minimax.export.strategy_rows.states import Numbers

Seen = tuple[Label, ...]  # what the learner has seen: outcomes, or (decision, signal) pairs
Rounds = tuple[tuple[Any, Label], ...]  # what the adversary has seen: (decision, outcome) pairs

_BYTES_PER_NUMBER = 300  # a fraction, and its place in a row


def moments(
    question: Question, strategies: Strategies, budget: Budget, most: int | None = None
) -> tuple[list[Moment], bool]:
    """What each player does in each state, and whether that is all.

    The walk of an online player may end with the round in which it passes `most` states.
    """
    if strategies.moments is not None:
        return list(budget.watch(strategies.moments(budget))), True
    walk = Walk(strategies.played_as or question, strategies, budget, most or math.inf)
    if question.takes_sample:
        return list(walk.samples()), True
    every = [*walk.learner(), *walk.adversary()]
    if isinstance(question, MatrixQuestion):
        every = [Moment(moment.player, None, None, moment.play) for moment in every]
    return every, walk.is_whole


class Walk:
    def __init__(
        self, question: Question, strategies: Strategies, budget: Budget, most: float
    ) -> None:
        self.question, self.strategies, self.budget = question, strategies, budget
        self.most, self.is_whole = most, True
        self.names, self.outcomes = Names(question), question.problem.outcomes
        self.shown = shown_to_learner(question)
        self.events: Sequence[Label] = self.outcomes
        if self.shown:
            self.events = list(dict.fromkeys(e for row in self.shown for e in row.values()))
        self._event_names = column_names(self.events)

    def samples(self) -> Iterator[Moment]:
        """A learner that acts once: after each sample's counts, or each sample if order matters."""
        k, n = len(self.outcomes), self.question.n
        every: Iterator[Seen]
        if self.strategies.ignores_order:
            count = math.comb(n + k - 1, min(n, k - 1, 100))  # 100 is past any memory already
            every = itertools.combinations_with_replacement(self.outcomes, n)
        else:
            count, every = power(k, n), itertools.product(self.outcomes, repeat=n)
        self.budget.require(count, "rows", 2 * k * _BYTES_PER_NUMBER)
        for sample in self.budget.watch(every):
            play = self._play(sample) if self._can_occur(sample) else None
            if play is not None:
                yield Moment("learner", None, self.state(sample), self.names.play(play))

    def _can_occur(self, sample: Seen) -> bool:
        if not self.question.realizable_data:
            return True
        return self.question.table.allows([outcome in sample for outcome in self.outcomes])

    def layers(self) -> Iterator[list[tuple[Seen, Any]]]:
        """For each round, a history that leads to each of the learner's states, with its play."""
        histories: list[Seen] = [()]
        visited = 0
        for t in range(self.question.n):
            if not self._goes_on(visited):
                return
            visited += len(histories)
            plays = [(seen, self._play(seen)) for seen in self.budget.watch(histories)]
            plays = [(seen, play) for seen, play in plays if play is not None]
            yield plays
            if t + 1 < self.question.n:
                longer = ((*seen, event) for seen, play in plays for event in self._events(play))
                histories = self._one_for_each_state(longer)

    def _goes_on(self, visited: int) -> bool:
        """Whether a player's walk takes another round after so many states."""
        self.is_whole &= visited <= self.most
        return visited <= self.most

    def learner(self) -> Iterator[Moment]:
        for t, layer in enumerate(self.layers(), 1):
            for seen, play in layer:
                yield Moment("learner", t, self.state(seen), self.names.play(play))

    def _events(self, play: Any) -> Sequence[Label]:
        """What the learner may see after this play."""
        if not self.shown:
            return self.events
        played = itertools.compress(self.shown, self.names.flat(play))
        return [event for row in played for event in dict.fromkeys(row.values())]

    def _one_for_each_state(self, histories: Iterator[Seen]) -> list[Seen]:
        first: dict[Hashable, Seen] = {}
        for seen in self.budget.watch(histories):
            try:
                state = self.state(seen)
            except InputError:  # no hypothesis fits these outcomes
                continue
            first.setdefault(state if isinstance(state, str) else tuple(state.values()), seen)
        return list(first.values())

    def _play(self, seen: Seen) -> Any:
        """``None`` after a history that cannot occur."""
        try:
            return self.strategies.learner(seen)
        except InputError:
            return None

    def state(self, seen: Seen) -> State:
        """The least that the learner's play is known to depend on."""
        if self.strategies.state is not None:
            return self.strategies.state(seen)
        is_class = isinstance(self.question.problem, SupervisedProblem)
        if self.strategies.gaps is not None:
            gaps = zip(self.names.comparators, self.strategies.gaps(seen))
            if self.question.realizable:  # a hypothesis that has never erred has a gap of 0
                return Numbers("alive", ((f, int(gap is not None)) for f, gap in gaps), True)
            return Numbers("gap", gaps, is_class)
        if self.strategies.ignores_order:
            counts = Counter(seen)
            seen_so_often = zip(self._event_names, (counts[event] for event in self.events))
            return Numbers("count", seen_so_often, is_class)
        return _history_text(seen)

    def adversary(self) -> Iterator[Moment]:
        if self.strategies.adversary is None:
            return
        scored = self.question.kind.startswith("worst")
        merges = self.strategies.ignores_order or self.strategies.state is not None
        if merges and not self.question.partial_feedback and not scored:
            yield from self._adversary_by_state()
        elif self.strategies.gaps is None:
            yield from self._adversary_by_history()
        # Otherwise gaps are capped, and the adversary's states are not the learner's.

    def _adversary_by_state(self) -> Iterator[Moment]:
        for t, layer in enumerate(self.layers(), 1):
            for seen, play in self.budget.watch(layer):
                # With full information the adversary ignores past decisions, so any will do.
                decision = self.names.likeliest(play)
                chances = self._chances(tuple((decision, z) for z in seen), decision)
                yield Moment(
                    "adversary", t, self.state(seen), dict(zip(self.names.outcomes, chances))
                )

    def _adversary_by_history(self) -> Iterator[Moment]:
        """The adversary's play after each history that the two strategies reach."""
        reacts = self.question.partial_feedback and self.question.adversary == "adaptive"
        if self.question.kind.startswith("worst"):
            reacts = self.strategies.witness is None
        layer: list[tuple[Rounds, Seen]] = [((), ())]
        visited = 0
        for t in range(1, self.question.n + 1):
            if not self._goes_on(visited):
                return
            visited += len(layer)
            following: list[tuple[Rounds, Seen]] = []
            for rounds, seen in self.budget.watch(layer):
                try:
                    play = self.strategies.learner(seen)
                    chances = self._chances(rounds, self.names.likeliest(play))
                except InputError:  # the regret allows no further outcome
                    continue
                state = _history_text(rounds if reacts else [z for _, z in rounds])
                yield Moment("adversary", t, state, dict(zip(self.names.outcomes, chances)))
                for z in itertools.compress(self.outcomes, chances):
                    for decision, event in self._moves(play, z, reacts):
                        following.append(((*rounds, (decision, z)), (*seen, event)))
            layer = following

    def _moves(self, play: Any, outcome: Label, every: bool) -> list[tuple[object, Label]]:
        """The decisions that a play may make, likeliest first, with what the learner then sees.

        Unless `every` one is wanted, the likeliest stands for all.
        """
        if not self.shown:
            decisions = self.names.possible(play) if every else [self.names.likeliest(play)]
            return [(decision, outcome) for decision in decisions]
        rows = sorted(zip(self.names.flat(play), self.shown), key=lambda pair: -pair[0])
        events = [row[outcome] for chance, row in rows if chance and outcome in row]
        return [(event[0], event) for event in (events if every else events[:1])]

    def _chances(self, rounds: Rounds, decision: object) -> Sequence[Fraction]:
        adversary = self.strategies.adversary
        if adversary is None:
            return ()
        return adversary(rounds) if self.question.randomized else adversary(rounds, decision)


def shown_to_learner(question: Question) -> list[dict[Label, tuple[Label, Label]]]:
    """For each action, the ``(decision, signal)`` that each outcome shows, if not the outcome."""
    problem = question.problem
    if not question.partial_feedback or isinstance(problem, ConvexProblem):
        return []
    return [
        {z: event for z, event in zip(problem.outcomes, row) if event is not None}
        for row in events_shown(problem)
    ]


def _history_text(history: Sequence[Label]) -> str:
    return "after " + ", ".join(map(label_text, history)) if history else "start"
