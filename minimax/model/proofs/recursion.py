"""Proofs for online games with full information, and for one matrix game."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from minimax.model.claim import Claim
from minimax.model.errors import InputError
from minimax.model.histories import Histories
from minimax.model.numbers import Distribution, point_mass
from minimax.model.proofs.base import Play, Proof, Strategies, entry, spread
from minimax.model.table import Indices, Reduction, Rows, Symmetry, Table, moved

OUT = -1  # the gap of a comparator that no longer counts
Layer = Mapping[Indices, tuple[Fraction, Play]]  # gaps -> (regret to come in the table's units, probabilities)


@dataclass(frozen=True)
class Recursion(Proof):
    """Each player's value and play at every state of every round. A state is the gaps behind the leader.

    One state stands for all that the symmetries lead to: gaps are sorted within each of `blocks`, and the
    symmetries listed in `moves` are applied while they give a smaller state. With a `cap`, the learner takes
    no gap to be larger than that, and the adversary forgets a comparator whose gap gets larger.
    """

    method = "recursion"
    reduction: Reduction
    blocks: Rows
    moves: Indices
    cap: int | None
    learner: tuple[Layer, ...]
    adversary: tuple[Layer, ...]

    def strategies(self, claim: Claim) -> Strategies:
        players = Players(self, claim)
        reply = players.adversary if claim.options.randomized else players.reply
        return Strategies(players.learner, reply, ignores_order=self.cap is None)


def advance(
    table: Table, gaps: Indices, outcome: int, rounds_left: int, cap: int | None = None, for_learner: bool = True
) -> tuple[int, Indices] | None:
    """What the leader loses, and the gaps afterwards. ``None`` if the outcome is not realizable.

    A comparator is out once it cannot get ahead in the rounds that are left.
    """
    losses = {
        f: gap + table.reference[f][outcome]
        for f, gap in enumerate(gaps)
        if gap != OUT and (table.fits is None or table.fits[f][outcome])
    }
    if not losses:
        return None
    lead, after, hopeless = min(losses.values()), [OUT] * len(gaps), max(1, rounds_left * table.pace)
    for f, loss in losses.items():
        gap = loss - lead
        if cap is not None and gap > cap:
            gap = cap if for_learner else OUT
        after[f] = OUT if gap >= hopeless else gap
    return lead, tuple(after)


class States:
    """The rules by which one player moves from state to state."""

    def __init__(self, proof: Recursion, table: Table, for_learner: bool) -> None:
        self.proof, self.table = proof, table
        self.start = (0,) * len(table.reference)
        self.step = functools.partial(advance, table, cap=proof.cap, for_learner=for_learner)
        self.canonical = functools.lru_cache(2**18)(self._canonical)

    def _canonical(self, gaps: Indices) -> tuple[Indices, tuple[Symmetry | tuple[int, int], ...]]:
        """The state that stands for `gaps`, and the symmetries and swaps that lead to it."""
        best = self._sorted(gaps, ())
        while self.proof.moves:
            moves = (self.proof.reduction.symmetries[i] for i in self.proof.moves)
            tried = (self._sorted(moved(best[0], move.comparators), (*best[1], move)) for move in moves)
            challenger = min(tried, key=lambda found: found[0])
            if challenger[0] >= best[0]:
                break
            best = challenger
        return best

    def _sorted(self, gaps: Indices, path: tuple[Any, ...]) -> tuple[Indices, tuple[Any, ...]]:
        result, swaps = list(gaps), []
        for block in self.proof.blocks:
            for end in range(1, len(block)):
                while end and result[f := block[end - 1]] > result[g := block[end]]:
                    result[f], result[g] = result[g], result[f]
                    swaps.append((f, g))
                    end -= 1
        return tuple(result), (*path, *swaps)


def swaps_of(symmetries: Sequence[Symmetry]) -> dict[Indices, Symmetry]:
    """The symmetries that exchange just two comparators, by that pair."""
    pairs = ((tuple(f for f, g in enumerate(s.comparators) if f != g), s) for s in symmetries)
    return {pair: s for pair, s in pairs if len(pair) == 2}


class Players:
    """Plays the two strategies of a `Recursion` in the user's labels."""

    def __init__(self, proof: Recursion, claim: Claim) -> None:
        self.proof, self.claim, self.histories = proof, claim, Histories(claim)
        self.table = claim.table.reduced(proof.reduction)
        self.states = {side: States(proof, self.table, side) for side in (True, False)}
        self.swaps = swaps_of(proof.reduction.symmetries)

    def learner(self, history: Sequence[Any]) -> Any:
        outcomes = self.histories.learner(history)
        play = self.lookup(True, len(outcomes), self.gaps(True, outcomes))[1]
        return self.histories.shaped(spread(play, self.proof.reduction.actions, len(self.claim.table.loss)))

    def adversary(self, history: Sequence[Any]) -> Distribution:
        outcomes = [z for _, z in self.histories.adversary(history)]
        play = self.lookup(False, len(outcomes), self.gaps(False, outcomes))[1]
        return spread(play, self.proof.reduction.outcomes, self.claim.table.width)

    def reply(self, history: Sequence[Any], decision: Any) -> Distribution:
        """The outcome that is worst for a decision that the adversary can see."""
        outcomes = [z for _, z in self.histories.adversary(history)]
        gaps, t, table = self.gaps(False, outcomes), len(outcomes) + 1, self.claim.table
        actions, regrets = self.histories.actions(decision), {}
        for c, z in enumerate(self.proof.reduction.outcomes):
            if step := self.states[False].step(gaps, c, self.claim.n - t):
                later = self.lookup(False, t, step[1])[0] if t < self.claim.n else 0
                regrets[z] = table.loss[actions[table.outcome_context[z]]][z] - step[0] + later
        return point_mass(max(regrets, key=regrets.__getitem__), table.width)

    def gaps(self, for_learner: bool, outcomes: Sequence[int]) -> Indices:
        states = self.states[for_learner]
        gaps = states.start
        for t, z in enumerate(outcomes, 1):
            step = states.step(gaps, self.proof.reduction.classes[z], self.claim.n - t)
            if step is None:
                raise InputError("history is not realizable: no hypothesis labels all of it without error.")
            gaps = step[1]
        return gaps

    def lookup(self, for_learner: bool, t: int, gaps: Indices) -> tuple[Fraction, Play]:
        """A state's value and play, carried back from the state that stands for it."""
        state, path = self.states[for_learner].canonical(gaps)
        value, play = entry((self.proof.learner if for_learner else self.proof.adversary)[t], state)
        for move in reversed(path if play else ()):
            symmetry = move if isinstance(move, Symmetry) else self.swaps[move]
            play = tuple(play[i] for i in (symmetry.actions if for_learner else symmetry.outcomes))
        return value, play


@dataclass(frozen=True)
class Equilibrium(Proof):
    """The two mixed strategies of a matrix game."""

    method = "equilibrium"
    learner: Distribution
    adversary: Distribution

    def strategies(self, claim: Claim) -> Strategies:
        histories = Histories(claim)

        def fixed(play: Distribution, history: Sequence[Any]) -> Distribution:
            histories.learner(history)
            return play

        return Strategies(functools.partial(fixed, self.learner), functools.partial(fixed, self.adversary))
