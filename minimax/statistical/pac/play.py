"""The strategies are played as in `statistical.iid`."""

from minimax.core.method import Player
from minimax.statistical.iid.play import strategies

PLAYER = Player(strategies)
