"""What any part may use: errors, numbers, text, limits and files."""
