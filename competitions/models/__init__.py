"""What is stored about clubs, challenges and tournaments."""

from competitions.models.challenges import Challenge, Entry, EntryCount
from competitions.models.clubs import Club, ClubGathering, CountedPad, Membership, PadLine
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
    "CountedPad",
    "Entrant",
    "Entry",
    "EntryCount",
    "Meeting",
    "Membership",
    "Note",
    "PadLine",
    "Result",
    "Season",
    "Tournament",
]
