"""Clubs: their members, their tables and their standings."""
