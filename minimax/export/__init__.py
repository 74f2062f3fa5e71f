"""Results and strategies as rows, CSV, LaTeX, graphs and game files."""
