"""Checks that a proof's values obey the recursion of this folder's lesson, in integers.

Then the first value is the total regret, so it is both bounds.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from minimax.base.budget import Budget
from minimax.base.numbers import Indices
from minimax.checking.basics import Bounds, require
from minimax.core.method import Checker
from minimax.online.partial_feedback.check_hidden import Hidden
from minimax.online.partial_feedback_deterministic.proof import RULED_OUT, Deficits
from minimax.online.questions import SeqQuestion

Regrets = dict[Indices, int]  # R, at the hidden states that the signals allow


def check(question: SeqQuestion, proof: Deficits, budget: Budget) -> Bounds:
    refusal = f"the method {proof.method!r} does not apply to a randomised learner"
    require(not question.randomized, "Claim", refusal)
    hidden = Hidden(question, proof.method, budget)

    # Whether a budget ends the game depends on all comparators, so there they stay together.
    states = [hidden.start()]
    if hidden.limit is None:
        states = sorted(hidden.start(f) for f in range(len(hidden.game.reference)))
    first = (0,) * len(states)
    for t in range(question.n):
        require(t < len(proof.values), "Shape", "a round is missing")
        following = sorted({step.state for s in states for step in hidden.steps(s, t).values()})
        later = proof.values[t + 1] if t + 1 < min(question.n, len(proof.values)) else None
        for deficits, value in budget.watch(proof.values[t].items()):
            valid = len(deficits) == len(states) and 0 in deficits and min(deficits) >= RULED_OUT
            require(valid, "Shape", "a state is no vector of deficits")
            regrets = {s: -deficit for s, deficit in zip(states, deficits) if deficit != RULED_OUT}
            holds = value == _value(hidden, t, regrets, following, later)
            require(holds, "Recursion", f"a value in round {t + 1} does not follow from the next")
        states = following
        if not states:
            break
    require(first in proof.values[0], "Strategies", "the first state is missing")
    value_per_round = proof.values[0][first] * hidden.game.unit / question.n
    return value_per_round, value_per_round


def _value(
    hidden: Hidden,
    t: int,
    regrets: Regrets,
    following: list[Indices],
    later: Mapping[Indices, int] | None,
) -> int:
    """The right side of the recursion. `later` is ``None`` in the last round."""
    game = hidden.game
    choices = []  # what the adversary can force
    branches: dict[tuple[int, int], Regrets] = defaultdict(dict)  # R', by action and event
    for state, regret in regrets.items():
        steps = hidden.steps(state, t)
        if not steps:
            choices.append(regret)
        for z, step in steps.items():
            for action in game.contexts[game.outcome_context[z]][0]:
                after = branches[action, game.events[action][z]]
                total = regret + game.loss[action][z] - step.leader_loss
                after[step.state] = max(total, after.get(step.state, total))

    by_action: dict[int, list[int]] = defaultdict(list)
    for (action, _), after in branches.items():
        value = rise = max(after.values())
        if later is not None:
            deficits = tuple(rise - after[s] if s in after else RULED_OUT for s in following)
            require(deficits in later, "Strategies", "a state can be reached, but is missing")
            value += later[deficits]
        by_action[action].append(value)
    for actions, _ in game.contexts:
        if actions[0] in by_action:  # otherwise no outcome at this point is allowed
            choices.append(min(max(by_action[action]) for action in actions))
    return max(choices)


CHECKER = Checker(check, (SeqQuestion,), options=frozenset({"regret"}))
