"""Setting tournaments up, and deciding their tables."""

from django.test import Client
from django.utils import timezone

from accounts.models import User
from competitions import sweep
from competitions.models import Tournament
from competitions.tournaments import entering, organising
from competitions.tournaments.forms import TournamentForm
from games.models import Table
from games.tables.lock import changing
from tests import cast


def field(size, prefix="P"):
    return [User.objects.create_user(f"{prefix}{number:03}") for number in range(size)]


def made(organiser, players=(), **fields):
    form = TournamentForm(organiser, {"name": "La Copa", "limit": 1} | fields)
    assert form.is_valid(), form.errors
    tournament = organising.create(organiser, form.tournament_fields(), form.weekly_in())
    for player in players:
        entering.join(tournament, player)
    return tournament


def started(organiser, players, **fields):
    tournament = made(organiser, players, **fields)
    organising.give_the_word(tournament)
    tournament.refresh_from_db()
    return tournament


def tables_of(tournament):
    """Those of the present stage that are not finished."""
    tables = Table.objects.filter(meeting__tournament=tournament, meeting__is_done=False)
    return list(tables.order_by("meeting__position"))


def people_at(table):
    return [seat.user for seat in table.seats.all() if seat.user]


def decide(table, winner=None):
    """Everybody comes, and all but the winner resign. By default the first name wins."""
    with changing(table.pk) as table:
        if table.is_waiting:
            table.seats.update(nonce="", away_since=None)
            cast.begin(table)
    winner = winner or min(people_at(table), key=str)
    for seat in table.seats.exclude(user=winner):
        cast.resign(table, seat.number)


def run(clock, seconds):
    for _ in range(seconds):
        clock.run(1)
        sweep.sweep()


def skip(clock, seconds):
    """Quicker than `run`: the clocks' sweep sees no gap, and the tournaments' runs once."""
    clock.run(seconds + 2 - seconds % 2, step=2)
    sweep.sweep()


def play_stage(tournament):
    for table in tables_of(tournament):
        decide(table)
    sweep.sweep()
    tournament.refresh_from_db()


def play_to_the_end(tournament):
    play_stage(tournament)
    while tournament.is_running:
        organising.give_the_word(tournament)
        play_stage(tournament)
    return tournament


def standings(tournament, client=None):
    return (client or Client()).get(f"/tournaments/{tournament.code}/standings.json").json()


def scores(tournament):
    return {entry.name: entry.score for entry in tournament.entries.all()}


def typed(moment):
    return timezone.localtime(moment).strftime("%Y-%m-%dT%H:%M")


def state_of(tournament):
    return Tournament.objects.get(pk=tournament.pk).state
