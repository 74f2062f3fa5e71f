"""Timings as ratios to baselines in the same run, and the published tables of values."""
