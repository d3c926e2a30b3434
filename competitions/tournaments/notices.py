"""Notices about a tournament, for its players' phones."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.push import outbox
from accounts.push.outbox import Kind, Notice
from competitions.models import Note, Tournament
from games.models import Table
from games.tables import notices

REMINDED_BEFORE = timedelta(minutes=10)


def remind(tournament: Tournament) -> None:
    text = format_lazy(_("{tournament} is about to start."), tournament=tournament.name)
    _tell_players(tournament, f"starts {tournament.starts_at}", text)


def call_to_table(tournament: Tournament, table: Table, user_ids: Iterable[int]) -> None:
    text = format_lazy(_("Your table in {tournament} is ready."), tournament=tournament.name)
    notices.tell(user_ids, table, Kind.TOURNAMENT, "", text)


def tell_of_announcement(tournament: Tournament, note: Note) -> None:
    text = format_lazy(_("{tournament} has an announcement."), tournament=tournament.name)
    _tell_players(tournament, f"note {note.pk}", text, besides=note.author_id)


def tell_of_cancelling(tournament: Tournament) -> None:
    text = format_lazy(_("{tournament} has been cancelled."), tournament=tournament.name)
    _tell_players(tournament, "cancelled", text)


def _tell_players(
    tournament: Tournament, event: str, text: StrOrPromise, besides: int | None = None
) -> None:
    name, path = f"tournament {tournament.pk} {event}", tournament.get_absolute_url()
    players = set(tournament.players.values_list("user", flat=True)) - {besides}
    notice = Notice(Kind.TOURNAMENT, name, tournament.code, text, path, REMINDED_BEFORE)
    outbox.put(notice, filter(None, players))
