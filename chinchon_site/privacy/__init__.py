"""Exporting and deleting a player's data."""
