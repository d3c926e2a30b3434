"""What is stored about clubs."""

from competitions.models.clubs import Club, ClubReport, ClubSeries, Membership

__all__ = ["Club", "ClubReport", "ClubSeries", "Membership"]
