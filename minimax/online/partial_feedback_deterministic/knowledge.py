"""How an event moves the deficits, which are all that the learner needs to know."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.online.partial_feedback.hidden import Hidden
from minimax.online.partial_feedback_deterministic.proof import RULED_OUT

_STEP_BYTES = 150  # a link between two hidden states, in a dictionary


class Round:
    """The hidden states of one round, and the links from them to those of the next."""

    def __init__(self, hidden: Hidden, states: list[Indices], t: int, budget: Budget) -> None:
        self.table = table = hidden.table
        self.states = states
        steps = [hidden.steps(state, t) for state in budget.watch(states)]
        budget.require(sum(map(len, steps)) * len(table.contexts[0][0]), "links", _STEP_BYTES)
        self.ended = [s for s, own in enumerate(steps) if not own]
        self.following = sorted({step.gaps for own in steps for step in own.values()})

        # For each event and pair of hidden states: the most regret that the round can add.
        self._links: dict[int, dict[tuple[int, int], int]] = defaultdict(dict)
        position = {state: s for s, state in enumerate(self.following)}
        for s, own in enumerate(steps):
            for z, step in budget.watch(own.items()):
                for action in table.contexts[table.outcome_context[z]][0]:
                    links, pair = self._links[table.events[action][z]], (s, position[step.gaps])
                    regret = table.loss[action][z] - step.leader_loss
                    links[pair] = max(regret, links.get(pair, regret))

    def after(self, deficits: Indices, event: int) -> tuple[int, Indices] | None:
        """The rise of the largest regret and the next deficits, or ``None`` if it cannot occur."""
        regrets: dict[int, int] = {}
        for (s, following), regret in self._links[event].items():
            if deficits[s] != RULED_OUT:
                total = regret - deficits[s]
                if following not in regrets or total > regrets[following]:
                    regrets[following] = total
        if not regrets:
            return None
        rise = max(regrets.values())
        after = [RULED_OUT] * len(self.following)
        for following, regret in regrets.items():
            after[following] = rise - regret
        return rise, tuple(after)

    def branches(self, deficits: Indices) -> dict[int, tuple[int, Indices]]:
        """What each event that can occur leads to."""
        return {event: step for event in self._links if (step := self.after(deficits, event))}

    def worst_events(
        self, deficits: Indices, later: Mapping[Indices, int] | None
    ) -> dict[int, tuple[int, int]]:
        """For each action that can be asked for: the most regret to come, and the event of that.

        `later` has the next round's values, and is ``None`` in the last round.
        """
        worst: dict[int, tuple[int, int]] = {}
        for event, (rise, after) in self.branches(deficits).items():
            action = self.table.event_owners[event]
            found = (rise if later is None else rise + later[after], event)
            worst[action] = max(found, worst.get(action, found))
        return worst

    def worst_context(self, worst: Mapping[int, tuple[int, int]]) -> tuple[int, list[int]] | None:
        """The most that the adversary can force by going on, and the actions of that context."""
        asked = [actions for actions, _ in self.table.contexts if actions[0] in worst]
        forced = [(min(worst[action][0] for action in actions), actions) for actions in asked]
        return max(forced, default=None)


def rounds_of(hidden: Hidden, budget: Budget) -> list[Round]:
    """Every round, until the game is over whatever has happened."""
    rounds = [Round(hidden, hidden.roots(one_comparator=True), 0, budget)]
    while len(rounds) < hidden.n and rounds[-1].following:
        last = rounds[-1]
        # Without a budget, the hidden states are the comparators in every round.
        is_same = hidden.limit is None
        rounds.append(last if is_same else Round(hidden, last.following, len(rounds), budget))
    return rounds
