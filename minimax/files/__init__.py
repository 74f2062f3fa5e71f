"""Users' files: tables that are read, and results and games that are written."""
