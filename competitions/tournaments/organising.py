"""What an organiser does. The caller has checked who they are."""

from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts import sanctions
from accounts.models import User
from broadcast.nudges import Topic, nudge
from competitions.models import Tournament
from competitions.tournaments import notices, refusals, seasons, stages
from competitions.tournaments.lock import changing_tournament

MOST_ANNOUNCEMENTS_A_MINUTE = 3


@transaction.atomic
def create(
    organiser: User, fields: dict[str, Any], weekly_in: ZoneInfo | None = None
) -> Tournament:
    list(User.objects.filter(pk=organiser.pk).select_for_update(no_key=True).values("pk"))
    today = organiser.tournaments_organised.filter(
        created_at__gt=timezone.now() - timedelta(days=1)
    )
    if today.count() >= settings.CHINCHON_TOURNAMENTS_A_DAY:
        raise refusals.TooManyTournaments
    tournament = Tournament.objects.create(organiser=organiser, **fields)
    if weekly_in:
        seasons.begin_with(tournament, weekly_in)
    return tournament


def give_the_word(tournament: Tournament, stage: int | None = None) -> None:
    """Starts it, or its next stage. `stage` is the one that the organiser's page showed."""
    with changing_tournament(tournament.pk) as tournament:
        if not tournament.is_live:
            raise refusals.TournamentEnded
        if stage not in (None, tournament.stage):
            return
        if tournament.is_open:
            stages.start(tournament)
        elif tournament.stage_ended_at:
            stages.begin_next(tournament)
        else:
            raise refusals.StageNotOver


def set_paused(tournament: Tournament, *, is_paused: bool) -> None:
    """The tables in play go on; the next stage waits."""
    with changing_tournament(tournament.pk) as tournament:
        tournament.is_paused = is_paused if tournament.is_running else tournament.is_paused
        tournament.has_breaks &= is_paused
        tournament.save(update_fields=["is_paused", "has_breaks"])


def announce(tournament: Tournament, author: User, text: str) -> None:
    sanctions.require_a_voice(author)
    with changing_tournament(tournament.pk) as tournament:
        recent = tournament.notes.filter(made_at__gt=timezone.now() - timedelta(minutes=1))
        if recent.announcements().count() >= MOST_ANNOUNCEMENTS_A_MINUTE:
            raise refusals.TooManyAnnouncements
        notices.tell_of_announcement(tournament, tournament.notes.create(author=author, text=text))
        nudge(Topic.TOURNAMENTS, *tournament.players.values_list("user", flat=True))


def cancel(tournament: Tournament) -> None:
    with changing_tournament(tournament.pk) as tournament:
        stages.cancel(tournament)
