"""What is stored about clubs and challenges."""

from competitions.models.challenges import Challenge, Entry, EntryCount
from competitions.models.clubs import Club, ClubReport, ClubSeries, Membership

__all__ = ["Challenge", "Club", "ClubReport", "ClubSeries", "Entry", "EntryCount", "Membership"]
