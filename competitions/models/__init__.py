"""What is stored about clubs, challenges and tournaments."""

from competitions.models.challenges import Challenge, Entry, EntryCount
from competitions.models.clubs import Club, ClubReport, ClubSeries, Membership
from competitions.models.tournaments import (
    Entrant,
    Meeting,
    Note,
    Result,
    Season,
    Tournament,
    TournamentReport,
)

__all__ = [
    "Challenge",
    "Club",
    "ClubReport",
    "ClubSeries",
    "Entrant",
    "Entry",
    "EntryCount",
    "Meeting",
    "Membership",
    "Note",
    "Result",
    "Season",
    "Tournament",
    "TournamentReport",
]
