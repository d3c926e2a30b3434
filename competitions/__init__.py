"""Clubs, challenges and tournaments."""
