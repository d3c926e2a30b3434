"""How the site shows itself to the world: its name, its public addresses, and its source."""
