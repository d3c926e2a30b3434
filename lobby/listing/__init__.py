"""The lobby's lists of tables and players, and the socket that keeps them up to date."""
