"""Plays and lists the strategies of a game with a hidden state."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from minimax.base.budget import Budget, Limits
from minimax.base.numbers import Distribution, Indices, point_mass
from minimax.core.columns import column_names
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.problem import Problem
from minimax.core.proof import History, Moment, State, Strategies
from minimax.core.question import finite
from minimax.core.table import action_names
from minimax.online.full_information import play as full_information
from minimax.online.full_information.gaps import advance, in_user_units
from minimax.online.partial_feedback_long.adversary import Adversary
from minimax.online.partial_feedback_long.model import Model
from minimax.online.partial_feedback_long.proof import HiddenState, Memory
from minimax.online.questions import SeqQuestion

_BYTES_PER_NUMBER = 300  # a fraction, and its place in a row


def strategies(question: SeqQuestion, proof: HiddenState, limits: Limits) -> Strategies:
    players = _Players(question, proof)
    return Strategies(players.learner, players.adversary, moments=players.moments)


def chances_after(memory: Memory, events: Sequence[int], owners: Sequence[int]) -> Distribution:
    """The chance of each decision, given these events but not the node.

    The decisions that were taken say something about the node, so this is Bayes's rule.
    """
    weights = {0: 1}  # in proportion to the chance of each node together with the events
    for nodes, event in zip(memory.rounds, events):
        decided = nodes.plays.array[:, owners[event]].tolist()
        joint = {node: weight * decided[node] for node, weight in weights.items() if decided[node]}
        weights = joint or weights  # if it never takes this decision, any play will do
        following: Counter[int] = Counter()
        links = nodes.links.array
        for node, _, target, chance in links[links[:, 1] == event].tolist():
            if chance and node in weights:
                following[target] += weights[node] * chance
        weights = following
    plays = memory.rounds[len(events)].plays.exact(list(weights))
    totals = np.array(list(weights.values()), dtype=object) @ plays
    return tuple(Fraction(total, totals.sum()) for total in totals)


class _Players:
    def __init__(self, question: SeqQuestion, proof: HiddenState) -> None:
        self.question, self.proof, self.table = question, proof, question.table
        self.histories = Histories(question)
        problem = finite(question.problem)
        self._decisions, self._outcomes = action_names(problem), column_names(problem.outcomes)
        if isinstance(problem, Problem):
            chosen = set(problem.reference)
            named = zip(self._decisions, problem.decisions)
            self._comparators = [name for name, decision in named if decision in chosen]
        else:
            self._comparators = column_names(problem.names or range(len(problem.hypotheses)))

    def learner(self, history: History) -> object:
        events = self.histories.learner(history)
        if self.proof.learner is None:
            return self.histories.shaped(self.proof.steady_play)
        play = chances_after(self.proof.learner, events, self.table.event_owners)
        return self.histories.shaped(play)

    def adversary(self, history: History, decision: object = None) -> Distribution:
        """The chance of each outcome, which takes no notice of the present decision."""
        moves = self.histories.moves(history)
        if self._of_chain is not None:
            return self._of_chain.play(moves)
        if self._of_full_information is not None:
            return self._of_full_information.after_outcomes([z for _, z in moves])
        return point_mass(self.proof.steady_outcome, self.table.outcome_count)

    @cached_property
    def _of_chain(self) -> Adversary | None:
        chain = self.proof.facts
        if chain is None:
            return None
        return Adversary(Model(self.table, self.question.n, chain.gaps, Budget()), chain)

    @cached_property
    def _of_full_information(self) -> full_information.Players | None:
        if self.proof.full_information is None:
            return None
        easier = self.question.with_full_information()
        return full_information.Players(self.proof.full_information, easier)

    def moments(self, budget: Budget) -> Iterator[Moment]:
        if self.proof.learner is None:
            play = dict(zip(self._decisions, self.proof.steady_play))
            yield Moment("learner", None, "always", play)
        else:
            yield from self._nodes(self.proof.learner, budget)

        if self._of_chain is not None:
            yield from self._belief_bounds(self._of_chain, budget)
        elif self._of_full_information is not None:
            yield from self._gaps(self._of_full_information, budget)
        else:
            yield Moment("adversary", None, "always", dict(zip(self._outcomes, self.adversary(()))))

    def _nodes(self, memory: Memory, budget: Budget) -> Iterator[Moment]:
        """Each node's play, and then where the memory goes after each event."""
        numbers = sum(nodes.plays.array.size + nodes.links.array.size for nodes in memory.rounds)
        budget.require(numbers, "numbers", _BYTES_PER_NUMBER)
        for t, nodes in enumerate(memory.rounds, 1):
            for node, play in enumerate(nodes.plays.array.tolist()):
                chances = [Fraction(weight, memory.scale) for weight in play]
                yield Moment("learner", t, {"node": node}, dict(zip(self._decisions, chances)))

        events = column_names(self.histories.events.labels)
        for t, nodes in enumerate(memory.rounds[:-1], 1):
            onwards: dict[str, Counter[int]] = defaultdict(Counter)
            for node, event, target, weight in nodes.links.array.tolist():
                onwards[f"node={node}, seen={events[event]}"][target] += weight
            for state, weights in onwards.items():
                play = {f"to node {j}": Fraction(w, memory.scale) for j, w in weights.items()}
                yield Moment("memory", t, state, play)

    def _belief_bounds(self, adversary: Adversary, budget: Budget) -> Iterator[Moment]:
        """The adversary's play for each bound and state that has weight."""
        chain, stages = adversary.chain, adversary.model.stages
        numbers = sum(bounds.flows.array.size for bounds in chain.rounds)
        budget.require(numbers, "numbers", _BYTES_PER_NUMBER)
        for t, (stage, bounds) in enumerate(zip(stages, chain.rounds), 1):
            flows, states = bounds.flows.exact(), stage.states
            if not chain.gaps and t == 1:  # the first move names the comparator too
                flows, states = (
                    flows.reshape(len(flows), -1, self.table.outcome_count),
                    stage.following,
                )
                prior = _normalised(flows[0].sum(axis=1).tolist())
                yield Moment("comparator", None, None, dict(zip(self._comparators, prior)))
            for bound, s in itertools.product(range(len(flows)), range(len(states))):
                if flows[bound, s].any():
                    play = dict(zip(self._outcomes, _normalised(flows[bound, s].tolist())))
                    yield Moment("adversary", t, self._state(bound, states[s], chain.gaps), play)

    def _state(self, bound: int, state: Indices, is_gaps: bool) -> State:
        if not is_gaps:
            return f"fact={bound}, comparator={self._comparators[state[0]]}"
        gaps = zip(self._comparators, in_user_units(self.table, state))
        return f"fact={bound}, gaps: " + ", ".join(f"{name}={gap}" for name, gap in gaps)

    def _gaps(self, players: full_information.Players, budget: Budget) -> Iterator[Moment]:
        """The adversary of full information, at each vector of gaps that it reaches."""
        n, recursion = self.question.n, players.proof
        reached: dict[Indices, Indices] = {(0,) * len(self._comparators): ()}  # to some outcomes
        for t in range(1, n + 1):
            following: dict[Indices, Indices] = {}
            for gaps, outcomes in budget.watch(sorted(reached.items())):
                play = players.after_outcomes(outcomes)
                state = dict(zip(self._comparators, in_user_units(self.table, gaps)))
                yield Moment("adversary", t, state, dict(zip(self._outcomes, play)))
                for z in itertools.compress(range(len(play)), play):
                    step = advance(
                        self.table, gaps, z, n - t, recursion.cap, False, recursion.by_pairs
                    )
                    if step is not None:
                        following.setdefault(step.gaps, (*outcomes, z))
            reached = following


def _normalised(weights: list[int]) -> Distribution:
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


PLAYER = Player(strategies)
