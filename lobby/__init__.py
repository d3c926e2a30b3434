"""Between games: finding a table."""
