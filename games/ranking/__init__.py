"""Ratings, statistics and leaderboards, counted from finished games."""
