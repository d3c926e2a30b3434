"""What other pages show of tournaments, without their code knowing of them."""

from datetime import timedelta
from typing import Any

from django import template
from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.aggregates import Count
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import AnyUser, User
from competitions.models import Club, Entrant, Meeting, Note, Result, Tournament
from competitions.tournaments import overview, seasons
from games.models import Seat

MOST_PLACES, MOST_ANNOUNCED, MOST_OF_A_CLUB = 10, 2, 5
ANNOUNCEMENT_LIFETIME = timedelta(minutes=2)
NEWS_LIFETIME = timedelta(days=7)
CHANGES = {
    "starts_at": _("Start"),
    "system": _("System"),
    "seats": _("Players at a table"),
    "cards": _("Cards"),
    "rules": _("Rules"),
    "limit": _("Length"),
    "rounds": _("Length"),
    "seconds": _("Time for a turn"),
    "access": _("Who may join"),
    "club": _("Who may join"),
    "name": _("The tournament's name"),
    "description": _("Description"),
    "stages": _("Stages"),
    "advance": _("How many go on from a table"),
    "rated": _("Rated game"),
    "other": _("More options"),
}

register = template.Library()


@register.simple_tag
def announced_tournaments() -> list[Tournament]:
    """The next week of the site's own."""
    weeks = Tournament.objects.filter(
        state=Tournament.State.OPEN, access=Tournament.Access.ANYONE, season__isnull=False
    )
    return list(overview.soonest_first(weeks)[:MOST_ANNOUNCED])


@register.simple_tag
def tournament_places(player: User, viewer: AnyUser) -> list[Entrant]:
    """Those in a private tournament are for the player alone."""
    shown = Q() if viewer == player else Q(tournament__access=Tournament.Access.ANYONE)
    entries = player.tournament_entries.filter(
        shown, tournament__state=Tournament.State.OVER, place__isnull=False
    )
    field = Entrant.objects.filter(tournament=OuterRef("tournament"), seed__isnull=False).order_by()
    size = Subquery(field.values("tournament").annotate(size=Count("pk")).values("size"))
    latest = entries.select_related("tournament").order_by("-tournament__finished_at")
    return list(latest.annotate(size=size)[:MOST_PLACES])


@register.simple_tag
def tournaments_of_club(club: Club) -> dict[str, Any]:
    own = club.tournaments.all()
    finished = list(overview.latest_finished(own).select_related("season")[:MOST_OF_A_CLUB])
    of_a_season = next((each for each in finished if each.season), None)
    return {
        "listed": [*overview.soonest_first(own)[:MOST_OF_A_CLUB], *finished],
        "of_a_season": of_a_season,
        "rows": of_a_season and of_a_season.season and seasons.table_of(of_a_season.season),
    }


@register.simple_tag
def tournament_news(user: User) -> dict[str, Any]:
    """For the notices on every page: a table that waits for the player, and the latest note."""
    entries = user.tournament_entries.filter(
        Q(tournament__finished_at=None)
        | Q(tournament__finished_at__gt=timezone.now() - NEWS_LIFETIME)
    )
    if not (own := list(entries.values_list("tournament", flat=True))):
        return {}
    awaited = Seat.objects.in_play().filter(user=user, nonce=None).values("table")
    calls = Meeting.objects.filter(tournament__in=own, table__in=awaited)
    now, is_in = (
        timezone.now(),
        entries.filter(state=Entrant.State.IN, tournament__finished_at=None),
    )
    to_all = Q(tournament__in=is_in.values("tournament"), corrected=None)
    is_announced = to_all & Q(changed__isnull=True, made_at__gt=now - ANNOUNCEMENT_LIFETIME)
    is_changed = to_all & Q(changed__isnull=False, tournament__state=Tournament.State.OPEN)
    is_changed &= Q(tournament__entries__user=user, tournament__entries__joined_at__lt=F("made_at"))
    is_corrected = Q(corrected__results__entry__user=user, made_at__gt=now - NEWS_LIFETIME)
    notes = Note.objects.filter(is_announced | is_changed | is_corrected, tournament__in=own)
    note = (
        notes.exclude(author=user).select_related("tournament", "corrected").order_by("pk").last()
    )
    is_passing = note and not (note.corrected or note.changed)
    return {
        "call": calls.select_related("table", "tournament").first(),
        "note": note,
        "note_ends_at": note.made_at + ANNOUNCEMENT_LIFETIME if note and is_passing else None,
    }


@register.filter
def changes_named(note: Note) -> str:
    names = {CHANGES.get(name, CHANGES["other"]) for name in note.changed or ()}
    return ", ".join(sorted(map(str, names)))


@register.filter
def byes(meetings: list[Meeting]) -> list[Entrant]:
    return [result.entry for each in meetings if not each.number for result in each.results.all()]


@register.filter
def in_order(meeting: Meeting) -> list[Result]:
    """By place once it has a result, and until then by seat."""
    return sorted(meeting.results.all(), key=lambda each: each.place if meeting.is_done else 0)


register.filter(overview.comparisons)
register.filter(overview.not_compared)
