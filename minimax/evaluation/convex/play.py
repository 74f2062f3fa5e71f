"""The strategies are played as in `evaluation.worst_risk`."""

from minimax.core.method import Player
from minimax.evaluation.worst_risk.play import strategies

PLAYER = Player(strategies)
