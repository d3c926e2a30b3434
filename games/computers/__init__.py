"""Computer players at real tables. How they think is in `games.bots`."""
