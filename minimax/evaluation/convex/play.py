"""The strategies are played as in `evaluation.worst_risk`."""

from minimax.evaluation.worst_risk.play import strategies

__all__ = ["strategies"]
