"""The expert: networks that were fitted by self-play, and the numbers that they are given."""
