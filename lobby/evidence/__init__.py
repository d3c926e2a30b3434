"""Evidence of cheating: figures from finished games, for a moderator to weigh."""
