"""The table's socket, and the copy of each table that a web process keeps for it."""
