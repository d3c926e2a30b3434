"""Secrets, as numbers, whose first deal is known. The nonces are empty, and seat 0 leads."""

PLAIN = 10
"""7o 6o 1b 12e 4b 11c 5o against 1c 1e 7b 2e 4o 3c 5e; 10o is up; the stock begins 3e 12o."""

CLOSES_AT_ONCE = 2277
"""2e 6o 4b 5b 7c 6b 6c draws 1o, and closes with 6o or 7c. With 6o the scores are −8 and 26."""

FOUR_SEATS = 173831
"""2o 2c 1c 3c 6b 7e 6c draws 6o, and closes with 7e. The scores are −8, 13, 53 and 33."""

CHINCHON = 1166730
"""1e 7e 5e 2e 3o 4e 3e draws 6e. It closes with 3o for a Chinchón, or with 1e, 4e or 7e."""

TWINS = 15
"""With two decks: 1e 11c 4e 11b 2e 2e 4o, and the stock begins with the other 11c."""

THREE_SEATS = 3
"""Nothing but the lead is known."""
