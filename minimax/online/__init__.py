"""A subject."""
