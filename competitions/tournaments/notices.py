"""Notices about a tournament, for its players' phones."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import PushSubscription
from accounts.push import outbox
from accounts.push.outbox import Kind, Notice
from competitions.models import Note, Tournament
from games.models import Table
from games.tables import notices

REMINDED_BEFORE = timedelta(minutes=10)
USUAL_DURATION = timedelta(hours=2)
USUAL_WAIT = timedelta(days=7)
"""For one that starts on its organiser's word."""


def remind(tournament: Tournament) -> None:
    text = format_lazy(_("{tournament} is about to start."), tournament=tournament.name)
    _tell_players(tournament, f"starts {tournament.starts_at}", text, REMINDED_BEFORE)


def call_to_tables(
    tournament: Tournament, tables: Iterable[tuple[Table, Sequence[int | None]]]
) -> None:
    text = format_lazy(_("Your table in {tournament} is ready."), tournament=tournament.name)
    subscriptions = PushSubscription.objects.filter(user__tournament_entries__tournament=tournament)
    subscribed = set(subscriptions.values_list("user", flat=True))
    for table, user_ids in tables:
        notices.tell(subscribed.intersection(user_ids), table, Kind.TOURNAMENT, "", text)


def tell_of_announcement(tournament: Tournament, note: Note) -> None:
    text = format_lazy(_("{tournament} has an announcement."), tournament=tournament.name)
    _tell_players(tournament, f"note {note.pk}", text, _time_left(tournament), note.author_id)


def tell_of_change(tournament: Tournament, note: Note) -> None:
    text = format_lazy(_("{tournament} has been changed."), tournament=tournament.name)
    _tell_players(tournament, f"note {note.pk}", text, _time_left(tournament), note.author_id)


def tell_of_correction(tournament: Tournament, note: Note, players: Iterable[int | None]) -> None:
    text = format_lazy(_("Your result in {tournament} was corrected."), tournament=tournament.name)
    name, path = f"tournament {tournament.pk} note {note.pk}", tournament.get_absolute_url()
    notice = Notice(Kind.TOURNAMENT, name, tournament.code, text, path, USUAL_WAIT)
    outbox.put(notice, filter(None, set(players) - {note.author_id}))


def tell_of_cancelling(tournament: Tournament) -> None:
    text = format_lazy(_("{tournament} has been cancelled."), tournament=tournament.name)
    _tell_players(tournament, "cancelled", text, _time_left(tournament))


def _time_left(tournament: Tournament) -> timedelta:
    """News is worth having until the tournament would be over, even on a phone that is off now."""
    wait = tournament.starts_at - timezone.now() if tournament.starts_at else USUAL_WAIT
    return max(wait, timedelta()) + USUAL_DURATION


def _tell_players(
    tournament: Tournament,
    event: str,
    text: StrOrPromise,
    lasts: timedelta,
    besides: int | None = None,
) -> None:
    name, path = f"tournament {tournament.pk} {event}", tournament.get_absolute_url()
    players = set(tournament.players.values_list("user", flat=True)) - {besides}
    notice = Notice(Kind.TOURNAMENT, name, tournament.code, text, path, lasts)
    outbox.put(notice, filter(None, players))
