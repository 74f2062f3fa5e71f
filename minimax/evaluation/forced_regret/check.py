"""The regret that a table of an adversary's states forces.

No learner loses less in a state than the least expected loss of an action, which gives the lower
bound. The proof's responses give the upper bound.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from fractions import Fraction

from minimax.base.budget import Budget
from minimax.base.numbers import Rows
from minimax.checking.basics import Bounds, check_distribution, dot, require
from minimax.checking.game import game_of
from minimax.core.method import Checker
from minimax.evaluation.forced_regret.proof import Forced
from minimax.evaluation.players.check_table import Follower
from minimax.evaluation.questions import ForcedQuestion
from minimax.evaluation.worst_regret.check_moves import Gaps


def check(question: ForcedQuestion, proof: Forced, budget: Budget) -> Bounds:
    game = game_of(question, budget, listed=False)
    adversary, rivals = Follower(proof.adversary, game.outcome_count), Gaps(game)

    @functools.cache
    def losses(state: int) -> Bounds:
        """The least expected loss in a state, and that of the response."""
        play, response = adversary.play(state), proof.responses[state]
        check_distribution(play, game.outcome_count, "Adversary")
        own = [action in actions for action, (actions, _) in zip(response, game.contexts)]
        is_response = len(response) == len(game.contexts) and all(own)
        require(is_response, "Learner", "a response is not an action for each context")
        risks = [dot(play, row) for row in game.loss]
        least = sum(min(risks[a] for a in actions) for actions, _ in game.contexts)
        return Fraction(least), Fraction(sum(risks[a] for a in response))

    least_loss = own_loss = best_loss = Fraction(0)
    chances: dict[tuple[int, Rows], Fraction] = {(adversary.start, rivals.start): Fraction(1)}
    for t in range(1, question.n + 1):
        following: dict[tuple[int, Rows], Fraction] = defaultdict(Fraction)
        for (state, gaps), chance in budget.watch(chances.items()):
            least, own = losses(state)
            least_loss += chance * least
            own_loss += chance * own
            for z in budget.watch(z for z, p in enumerate(adversary.play(state)) if p):
                moved = chance * adversary.play(state)[z]
                rise, later = rivals.after(gaps, z)
                best_loss += moved * rise
                if t < question.n:
                    following[adversary.extended(state, z), later] += moved
        chances = following
    unit = game.unit / question.n
    return (least_loss - best_loss) * unit, (own_loss - best_loss) * unit


CHECKER = Checker(check, (ForcedQuestion,), frozenset({"sorted_histories"}))
