"""Cards, rules, advice and refusals in the player's language."""
