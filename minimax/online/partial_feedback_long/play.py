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
from minimax.core.question import Question
from minimax.online.full_information import play as full_information
from minimax.online.full_information.gaps import advance, in_user_units
from minimax.online.partial_feedback_long.adversary import Adversary
from minimax.online.partial_feedback_long.known import with_full_information
from minimax.online.partial_feedback_long.model import Model
from minimax.online.partial_feedback_long.proof import HiddenState, Memory

_BYTES_PER_NUMBER = 300  # a fraction, and its place in a row


def strategies(question: Question, proof: HiddenState, limits: Limits) -> Strategies:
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
    def __init__(self, question: Question, proof: HiddenState) -> None:
        assert isinstance(question.problem, Problem)
        self.question, self.proof, self.table = question, proof, question.table
        self.histories = Histories(question)
        self._decisions = column_names(question.problem.decisions)
        self._outcomes = column_names(question.problem.outcomes)
        chosen = set(question.problem.reference)
        named = zip(self._decisions, question.problem.decisions)
        self._comparators = [name for name, decision in named if decision in chosen]

    def learner(self, history: History) -> Distribution:
        events = self.histories.learner(history)
        if self.proof.learner is None:
            return self.proof.steady_play
        return chances_after(self.proof.learner, events, self.histories.events.owners)

    def adversary(self, history: History) -> Distribution:
        rounds = self.histories.adversary(history)
        if self.proof.facts is not None:
            positions = [(self.histories.actions(decision)[0], z) for decision, z in rounds]
            return self._of_facts.play(positions)
        if self.proof.full_information is not None:
            return self._oblivious([z for _, z in rounds])
        return point_mass(self.proof.steady_outcome, self.table.outcome_count)

    @cached_property
    def _of_facts(self) -> Adversary:
        chain = self.proof.facts
        assert chain is not None
        return Adversary(Model(self.table, self.question.n, chain.gaps, Budget()), chain)

    @cached_property
    def _of_full_information(self) -> Strategies:
        assert self.proof.full_information is not None
        easier = with_full_information(self.question)
        return full_information.strategies(easier, self.proof.full_information, Limits())

    def _oblivious(self, outcomes: Sequence[int]) -> Distribution:
        assert self._of_full_information.adversary is not None
        return self._of_full_information.adversary(outcomes)

    def moments(self, budget: Budget) -> Iterator[Moment]:
        if self.proof.learner is None:
            play = dict(zip(self._decisions, self.proof.steady_play))
            yield Moment("learner", None, "always", play)
        else:
            yield from self._nodes(self.proof.learner, budget)

        if self.proof.facts is not None:
            yield from self._facts(budget)
        elif self.proof.full_information is not None:
            yield from self._gaps(budget)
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

    def _facts(self, budget: Budget) -> Iterator[Moment]:
        """The adversary's play for each fact and state that has weight."""
        chain, stages = self._of_facts.chain, self._of_facts.model.stages
        numbers = sum(facts.flows.array.size for facts in chain.rounds)
        budget.require(numbers, "numbers", _BYTES_PER_NUMBER)
        for t, (stage, facts) in enumerate(zip(stages, chain.rounds), 1):
            flows, states = facts.flows.exact(), stage.states
            if not chain.gaps and t == 1:  # the first move names the comparator too
                flows, states = (
                    flows.reshape(len(flows), -1, self.table.outcome_count),
                    stage.following,
                )
                prior = _normalised(flows[0].sum(axis=1).tolist())
                yield Moment("comparator", None, None, dict(zip(self._comparators, prior)))
            for fact, s in itertools.product(range(len(flows)), range(len(states))):
                if flows[fact, s].any():
                    play = dict(zip(self._outcomes, _normalised(flows[fact, s].tolist())))
                    yield Moment("adversary", t, self._state(fact, states[s], chain.gaps), play)

    def _state(self, fact: int, state: Indices, is_gaps: bool) -> State:
        if not is_gaps:
            return f"fact={fact}, comparator={self._comparators[state[0]]}"
        gaps = zip(self._comparators, in_user_units(self.table, state))
        return f"fact={fact}, gaps: " + ", ".join(f"{name}={gap}" for name, gap in gaps)

    def _gaps(self, budget: Budget) -> Iterator[Moment]:
        """The adversary of full information, at each vector of gaps that it reaches."""
        assert self.proof.full_information is not None
        n, recursion = self.question.n, self.proof.full_information
        reached: dict[Indices, Indices] = {(0,) * len(self._comparators): ()}  # to some outcomes
        for t in range(1, n + 1):
            following: dict[Indices, Indices] = {}
            for gaps, outcomes in budget.watch(sorted(reached.items())):
                play = self._oblivious(outcomes)
                state = dict(zip(self._comparators, in_user_units(self.table, gaps)))
                yield Moment("adversary", t, state, dict(zip(self._outcomes, play)))
                for z in itertools.compress(range(len(play)), play):
                    step = advance(
                        self.table, gaps, z, n - t, recursion.cap, False, recursion.by_pairs
                    )
                    assert step is not None  # only realizable games forbid an outcome
                    following.setdefault(step.gaps, (*outcomes, z))
            reached = following


def _normalised(weights: list[int]) -> Distribution:
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


PLAYER = Player(strategies)
