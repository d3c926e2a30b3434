"""What is stored about clubs, challenges and tournaments."""

from competitions.models.challenges import Challenge, Entry, EntryCount
from competitions.models.clubs import Club, ClubGathering, Membership
from competitions.models.tournaments import (
    Entrant,
    Meeting,
    Note,
    Result,
    Season,
    Tournament,
)

__all__ = [
    "Challenge",
    "Club",
    "ClubGathering",
    "Entrant",
    "Entry",
    "EntryCount",
    "Meeting",
    "Membership",
    "Note",
    "Result",
    "Season",
    "Tournament",
]
