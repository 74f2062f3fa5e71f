"""Problems, solutions and proofs: data, and no solving."""
