"""Pairing and scoring, as pure functions. A player is a number."""
