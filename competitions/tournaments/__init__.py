"""Tournaments: entering, stages, results, and weekly seasons."""
