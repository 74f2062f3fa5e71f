"""The learners and the adversary of a finite online game, as tables."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any

from minimax.base.arrays import Ints
from minimax.base.budget import Budget
from minimax.base.errors import InputError
from minimax.base.numbers import Distribution, Indices
from minimax.core.histories import Events
from minimax.core.labels import Label
from minimax.core.supervised import SupervisedProblem
from minimax.core.table import ELSEWHERE, Finite, events_shown, is_split
from minimax.evaluation.players.play_table import play_in
from minimax.evaluation.worst_regret.proof import ScoredStates
from minimax.export.strategy_rows.names import Names
from minimax.online.full_information.gaps import advance
from minimax.online.full_information.proof import Recursion
from minimax.online.other_regrets.proof import StatePlays
from minimax.online.other_regrets_oblivious.proof import SequencePlays
from minimax.online.partial_feedback.hidden import Hidden
from minimax.online.questions import SeqQuestion
from minimax.page.embedding import (
    Json,
    Unplayable,
    too_large,
    written,
)
from minimax.page.machines import Explorer, Memory, Move, Moves, Sight, as_table
from minimax.solution import Solution

_MOST_CELLS = 10_000  # of the game's table
_GAPS_PER_NUMBER = 8  # so many gaps are moved in the time that one number of a table takes


class Players:
    """Makes the players' tables by calling a solution's strategies."""

    def __init__(
        self, question: SeqQuestion, problem: Finite, solution: Solution, budget: Budget
    ) -> None:
        self.question, self.problem, self.budget = question, problem, budget
        self.solution, self.strategies = solution, solution._strategies
        self.table = table = question.table_within(budget)
        self.actions, self.outcomes = range(len(table.loss)), range(table.outcome_count)
        if (len(table.loss) + len(table.reference)) * table.outcome_count > _MOST_CELLS:
            raise too_large(f"up to {_MOST_CELLS:,} losses of its decisions and comparators")
        self.names = Names(question)
        self.shown = events_shown(problem) if question.partial_feedback else []
        # An improper learner's actions are the pairs (point, label), like the outcomes.
        self.decisions = problem.outcomes if is_split(problem) else problem.decisions
        gaps = table.outcome_count * len(table.reference)
        self.explorer = Explorer(question.n, len(table.loss) + gaps // _GAPS_PER_NUMBER, budget)
        self.steps = functools.cache(Hidden(question, budget).steps)

        self.sees_outcomes = self._sight(lambda a, z: z)
        self.sees_moves = self._sight(lambda a, z: a * table.outcome_count + z)
        self.sees_signals = self._sight(Events(problem, question.partial_feedback).seen)

    def _sight(self, event: Callable[[int, int], int]) -> Sight:
        """An action meets only the outcomes of its own context."""
        own, theirs = self.table.action_context, self.table.outcome_context
        return Sight(
            [
                [event(a, z) if own[a] == theirs[z] else ELSEWHERE for z in self.outcomes]
                for a in self.actions
            ]
        )

    def learner(self) -> Json:
        sight, memory = self._memory(for_learner=True)

        def visit(state: Hashable, moves: Moves) -> tuple[Hashable, dict[int, Move]] | None:
            try:
                play = self.names.flat(self.strategies.learner(self._learner_history(moves, sight)))
            except InputError:  # the history cannot occur, or it ends the game
                return None
            played = itertools.compress(self.actions, play)
            return tuple(map(written, play)), sight.moves(played, self.outcomes)

        return self.explorer.table(sight, memory, visit)

    def scored(self, scored: Solution) -> Json:
        """An added learner as a table, which is taken from the proof of its worst regret."""
        proof = scored._proof
        if not isinstance(proof, ScoredStates):
            raise InputError("A page can play an added learner only in a finite online game.")
        machine = proof.learner
        sight = self.sees_moves if proof.sees_decisions else self.sees_signals
        self.explorer.require(len(machine.denominators.array), sight)
        rows = []
        for state, nexts in enumerate(self.budget.watch(machine.following.array.tolist())):
            has_play = machine.denominators.array[state]
            play = tuple(map(written, play_in(machine, state))) if has_play else None
            rows.append((play, tuple(target + 1 for target in nexts)))
        return as_table(sight, 1, rows)

    def adversary(self) -> Json:
        """Against a deterministic learner, what is known in a state is a reply to each action."""
        sight, memory = self._memory(for_learner=False)

        def visit(state: Hashable, moves: Moves) -> tuple[Hashable, dict[int, Move]] | None:
            try:
                plays = self._adversary_plays(moves)
            except InputError:  # no outcome is allowed, so the game is over
                return None
            following: dict[int, Move] = {}
            for action, play in enumerate(plays):
                actions = self.actions if self.question.randomized else [action]
                following |= sight.moves(actions, list(itertools.compress(self.outcomes, play)))
            return tuple(tuple(map(written, play)) for play in plays), following

        table = self.explorer.table(sight, memory, visit)
        if not table["start"]:
            raise Unplayable(
                "Against a deterministic learner that sees only signals, the adversary names its "
                "outcomes at the end, so it has no play in one round."
            )
        return table

    def _memory(self, for_learner: bool) -> tuple[Sight, Memory]:
        """What a player sees, and the least of it on which its play is known to depend."""
        question, proof = self.question, self.solution._proof
        if question.iid_data:
            sight = self.sees_signals if for_learner else self.sees_outcomes
            return sight, Memory((), lambda seen, move, t: _counted(seen, move, sight))
        if isinstance(proof, Recursion) and proof.cap is not None:
            return self.sees_outcomes, self._capped_gaps(proof, for_learner)
        if self.strategies.gaps is not None:
            return self.sees_outcomes, self.gaps()
        if isinstance(proof, StatePlays):
            return self.machine_states(proof.successor.array)
        if not for_learner:
            sight = self.sees_outcomes if question.adversary == "oblivious" else self.sees_moves
            return sight, sight.history()
        if isinstance(proof, SequencePlays):  # it knows the outcomes, and the regret's state
            sight, states = self.machine_states(proof.successor.array)
            return sight, _both(self.sees_outcomes.history(), states)
        return self.sees_signals, self.sees_signals.history()

    def gaps(self) -> Memory:
        def after(gaps: Indices, move: Move, t: int) -> Indices | None:
            step = self.steps(gaps, t).get(move[1])
            return None if step is None else step.gaps

        (start,) = Hidden(self.question, self.budget).roots(one_comparator=False)
        return Memory(start, after)

    def _capped_gaps(self, proof: Recursion, for_learner: bool) -> Memory:
        def after(gaps: Indices, move: Move, t: int) -> Indices | None:
            left = self.question.n - t - 1
            step = advance(self.table, gaps, move[1], left, proof.cap, for_learner, proof.by_pairs)
            return None if step is None else step.gaps

        return Memory((0,) * len(self.table.reference), after)

    def machine_states(self, successor: Ints) -> tuple[Sight, Memory]:
        """The states of a regret's ``successor[state, decision, outcome]``."""
        reads_decisions = successor.shape[1] > 1

        def after(state: int, move: Move, t: int) -> int | None:
            target = int(successor[state, move[0] if reads_decisions else 0, move[1]])
            return target if target >= 0 else None

        return self.sees_moves if reads_decisions else self.sees_outcomes, Memory(0, after)

    def _learner_history(self, moves: Moves, sight: Sight) -> list[object]:
        if self.shown:
            return [self.shown[a][z] for a, z in moves]
        return self.history(moves, sight)

    def history(self, moves: Moves, sight: Sight) -> list[Any]:
        """The outcomes, with the decisions if those are seen."""
        outcomes = self.problem.outcomes
        if sight is self.sees_moves:
            return [(self.decisions[a], outcomes[z]) for a, z in moves]
        return [outcomes[z] for _, z in moves]

    def _adversary_plays(self, moves: Moves) -> list[Distribution]:
        if self.question.iid_data:
            return [self._predictive(moves)]
        problem, history = self.problem, self.history(moves, self.sees_moves)
        if isinstance(problem, SupervisedProblem) and not problem.proper and not self.shown:
            # Under full information a decision is a whole labelling.
            history = [((guess,) * len(problem.points), z) for (_, guess), z in history]
            if not self.question.randomized:
                return self._replies_at_one_point(problem, history)
        if self.question.randomized:
            return [self.solution.adversary(history)]
        return [self.solution.adversary(history, decision) for decision in self.decisions]

    def _predictive(self, moves: Moves) -> Distribution:
        """Each next outcome's chance by Bayes's rule, which comes to drawing P from the prior."""
        prior = self.solution.prior or ()
        masses = [weight * math.prod(p[z] for _, z in moves) for weight, p in prior]
        means = [sum(mass * p[z] for mass, (_, p) in zip(masses, prior)) for z in self.outcomes]
        return tuple(Fraction(mean, sum(masses)) for mean in means)

    def _replies_at_one_point(
        self, problem: SupervisedProblem, history: list[object]
    ) -> list[Distribution]:
        """The adversary replies to a labelling, but the reader is shown a point and then predicts.

        So it needs a point at which it stays whatever is predicted there. If a prediction makes it
        leave, that one is better for the learner, and the search goes on from it.
        """
        labels = problem.labels
        labelling = [labels[0]] * len(problem.points)

        def reply(x: int, guess: Label) -> Distribution:
            return self.solution.adversary(history, (*labelling[:x], guess, *labelling[x + 1 :]))

        def point_of(play: Distribution) -> int:
            return self.table.outcome_context[play.index(max(play))]

        while True:
            x = point_of(reply(0, labelling[0]))
            replies = [reply(x, guess) for guess in labels]
            better = [guess for guess, play in zip(labels, replies) if point_of(play) != x]
            if not better:
                return replies * len(problem.points)
            labelling[x] = better[0]


def _counted(seen: Indices, move: Move, sight: Sight) -> Indices:
    return tuple(sorted((*seen, sight.events[move[0]][move[1]])))


def _both(first: Memory, second: Memory) -> Memory:
    def after(pair: tuple[Hashable, Hashable], move: Move, t: int) -> Hashable | None:
        states = first.after(pair[0], move, t), second.after(pair[1], move, t)
        return None if None in states else states

    return Memory((first.start, second.start), after, first.is_history)
