"""Matches against the expert on shared deals: the daily challenge, and those among friends."""
