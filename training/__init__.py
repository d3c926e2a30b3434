"""Learning by playing: the guided game."""
