"""Computer players. Each sees only its seat's observation, and imports only the engine."""
