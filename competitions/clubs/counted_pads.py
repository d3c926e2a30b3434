"""A game on a score pad that counts for a club. Its lines follow the pad while that is kept."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from broadcast.nudges import nudge_followers
from competitions import listed_names
from competitions.clubs import refusals
from competitions.clubs.lock import changing_club
from competitions.lines import lines_on
from competitions.models import Club, CountedPad, Meeting, PadLine
from games.guests.transfers import Transfer
from pads import keeping
from pads.models import Pad


def may_be_counted(pad: Pad) -> bool:
    """A tournament's pad counts through its tournament."""
    is_taken = (
        CountedPad.objects.filter(pad=pad).exists() or Meeting.objects.filter(pad=pad).exists()
    )
    return not is_taken and lines_on(pad) is not None


def count(pad: Pad, club: Club, by: User, people: Sequence[User | None]) -> None:
    """`people` are by seat, with None for a name that is new to the club."""
    with changing_club(club.pk) as club, keeping.locked(pad) as pad:
        if not club.members.filter(user=by).exists():
            raise refusals.NotAMember
        if CountedPad.objects.filter(pad=pad, club=club).exists():
            return
        if not may_be_counted(pad):
            raise refusals.CannotCountPad
        known = listed_names.of_club(club)
        users = [
            user or known.get(listed_names.key_of(name)) or listed_names.add(name, club)
            for name, user in zip(pad.names, people, strict=True)
        ]
        if len(set(users)) < len(users):
            raise refusals.SamePersonTwice
        counted = CountedPad.objects.create(club=club, pad=pad, counted_by=by)
        PadLine.objects.bulk_create(
            PadLine(game=counted, user=user, seat=seat) for seat, user in enumerate(users)
        )
        follow(pad=pad)
        nudge_followers("pad", pad.pk)


def follow(pad: Pad, **kwargs: Any) -> None:
    """While a correction has reopened the game, its lines have no place and do not count."""
    if not (counted := CountedPad.objects.filter(pad=pad).first()):
        return
    lines, stored = lines_on(pad), list(counted.lines.all())
    for each in stored:
        each.outcome, each.place, each.total = lines[each.seat] if lines else ("", None, None)
    PadLine.objects.bulk_update(stored, ["outcome", "place", "total"])
    nudge_followers("club", counted.club_id)


def take_out(club: Club, counted_id: int, by: User) -> None:
    with changing_club(club.pk):
        counted = club.counted_pads.filter(pk=counted_id).first()
        if counted and counted.counted_by != by and not club.admins.filter(user=by).exists():
            raise refusals.NotAnAdmin
        if counted:
            nudge_followers("pad", counted.pad_id)
            counted.delete()


def move_lines(lines: QuerySet[PadLine], transfer: Transfer) -> None:
    """A game that both played in stays the guest's."""
    moving = lines.filter(transfer.within("game__club__gathering_links__gathering"))
    moving.exclude(game__lines__user=transfer.heir).update(user=transfer.heir)
