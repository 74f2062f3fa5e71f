"""Plays the strategies that the proof holds."""

from __future__ import annotations

from collections.abc import Sequence

from minimax.base.budget import Limits
from minimax.base.numbers import histogram, point_mass
from minimax.core.histories import Histories
from minimax.core.method import Player
from minimax.core.proof import Play, Strategies
from minimax.core.question import Question
from minimax.online.stochastic.forms import Forms
from minimax.online.stochastic.proof import Stochastic


def strategies(question: Question, proof: Stochastic, limits: Limits) -> Strategies:
    histories = Histories(question)
    forms = Forms(question.table)
    first_actions: Play = ()  # the play where the proof lists none
    for actions, _ in question.table.contexts:
        first_actions += point_mass(0, len(actions))

    def learner(history: Sequence[object]) -> object:
        seen = [forms.of_event[event] for event in histories.learner(history)]
        counts = histogram(seen, len(forms.sets))
        return histories.shaped(proof.learner.get(counts, first_actions))

    return Strategies(learner, prior=lambda: proof.prior, ignores_order=True)


PLAYER = Player(strategies)
