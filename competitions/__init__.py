"""Standing groups of players: clubs."""
