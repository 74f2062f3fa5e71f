"""Many small matrix games at once."""
