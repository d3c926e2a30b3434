"""Fits the expert's numbers by self-play. It needs NumPy, which the site itself does not."""
