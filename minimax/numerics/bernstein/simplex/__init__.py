"""Polynomials on a simplex: searching for their peaks, bounding them, and the double oracle."""
