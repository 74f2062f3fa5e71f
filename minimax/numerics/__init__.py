"""Tools that every solver shares."""
