"""These have moved to `evaluation.players.audit`."""

from minimax.evaluation.players.audit import differ, play_text, retests

__all__ = ["differ", "play_text", "retests"]
