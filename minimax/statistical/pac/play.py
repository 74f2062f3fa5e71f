"""The strategies are played as in `statistical.iid`."""

from minimax.statistical.iid.play import strategies

__all__ = ["strategies"]
