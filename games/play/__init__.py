"""Writing and reading a game: its log, its positions, its deadlines and its results."""
