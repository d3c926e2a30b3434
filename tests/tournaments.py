"""Setting tournaments up, and deciding their tables."""

from django.test import Client
from django.utils import timezone

from accounts.models import User
from competitions import sweep
from competitions.models import Result, Tournament
from competitions.tournaments import entering, listing_names, organising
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


def with_real_cards(organiser, names, **fields):
    tournament = made(organiser, **{"cards": "real"} | fields)
    listing_names.enter(tournament, "\n".join(names))
    organising.give_the_word(tournament)
    tournament.refresh_from_db()
    return tournament


def names_at(meeting):
    return [result.entry.name for result in meeting.results.all()]


def first_wins(client, cup):
    """At every table with real cards, in the order of the alphabet."""
    for meeting in cup.meetings.filter(is_done=False, table=None):
        places = [sorted(names_at(meeting)).index(name) + 1 for name in names_at(meeting)]
        assert client.post(meeting.get_absolute_url(), {"place": places}).status_code == 302
    cup.refresh_from_db()


def save_untouched(client, meeting):
    """Sends the result's form as its page shows it."""
    rows = client.get(meeting.get_absolute_url()).context["form"].rows
    fields = {
        name: ["" if row.form[name].value() is None else row.form[name].value() for row in rows]
        for name in ("place", "total", "outcome")
    }
    return client.post(meeting.get_absolute_url(), fields | {"reason": "Nothing"})


def all_stored(tournament):
    lines = Result.objects.filter(meeting__tournament=tournament)
    return (
        list(lines.values()),
        list(tournament.entries.order_by("pk").values()),
        tournament.notes.count(),
    )
