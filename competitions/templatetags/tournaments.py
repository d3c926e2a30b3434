"""What other pages show of tournaments, without their code knowing of them."""

from datetime import timedelta
from typing import Any

from django import template
from django.db.models import OuterRef, Q, Subquery
from django.db.models.aggregates import Count
from django.utils import timezone

from accounts.models import AnyUser, User
from competitions.models import Club, Entrant, Meeting, Note, Tournament
from competitions.tournaments import overview, seasons
from games.models import Seat

MOST_PLACES, MOST_ANNOUNCED, MOST_OF_A_CLUB = 10, 2, 5
ANNOUNCEMENT_LIFETIME = timedelta(minutes=2)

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
    """For the notices on every page: a table that waits for the player, and an announcement."""
    entries = user.tournament_entries.filter(
        state=Entrant.State.IN, tournament__state__in=overview.LIVE
    )
    if not (own := list(entries.values_list("tournament", flat=True))):
        return {}
    awaited = Seat.objects.in_play().filter(user=user, nonce=None).values("table")
    calls = Meeting.objects.filter(tournament__in=own, table__in=awaited, call_at=None)
    since = timezone.now() - ANNOUNCEMENT_LIFETIME
    notes = Note.objects.filter(tournament__in=own, corrected=None, made_at__gt=since)
    note = notes.exclude(author=user).select_related("tournament").order_by("pk").last()
    return {
        "call": calls.select_related("table", "tournament").first(),
        "note": note,
        "note_ends_at": note and note.made_at + ANNOUNCEMENT_LIFETIME,
    }
