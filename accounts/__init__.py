"""Who people are, and whether they are here."""
