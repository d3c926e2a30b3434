"""For `Site.backstage`: what an upgraded site does with the games that were going on."""

import time_machine
from django.test import Client

from accounts.models import User
from competitions import sweep
from competitions.challenges import making
from competitions.models import Challenge, Club, Tournament
from games.models import Admission, Claim, Statistics, Table
from games.ranking import tally
from lobby.models import Report
from tests import cast, tournaments
from tests.competitions import attempts


def kinds():
    return dict(Table.objects.values_list("code", "kind"))


def expiring_accounts():
    return [each.username for each in User.objects.exclude(confirm_by=None)]


def reports():
    return [
        [str(each.accused or each.subject), each.note] for each in Report.objects.order_by("pk")
    ]


def finish_challenge(code):
    entries = Challenge.objects.get(code=code).entries.order_by("pk")
    attempts.play_out(entries[0].table)
    sweep.sweep()
    return list(entries.values_list("outcome", "margin"))


def finish_tournament(code):
    tournament = Tournament.objects.get(code=code)
    sweep.sweep()
    unfinished = len(tournaments.tables_of(tournament))
    tournaments.play_to_the_end(tournament)
    return unfinished, tournament.state, tournament.meetings.filter(is_done=True).count()


@time_machine.travel("2026-12-31")
def families():
    club, paused = Club.objects.get(), Table.objects.exclude(paused_at=None).get()
    guest, ana = (Client(SERVER_NAME="localhost") for _ in range(2))
    guest.force_login(User.objects.get(guest_name="Tío Beto"))
    ana.force_login(User.objects.get(username="Ana"))
    found = {
        "removed": [each.user.name for each in Admission.objects.filter(removed=True)],
        "claims": [[each.claimant.name, each.guest.name] for each in Claim.current()],
        "members": [each.user.name for each in club.memberships.order_by("pk")],
        "paused game by its link": guest.get("/join/536nkaqtyastwa/").url
        == paused.get_absolute_url(),
    }
    for link, name in (("firstlink", "Nova"), ("secondlink", "Vera")):
        cast.visitor_at(f"/join/{link}/", name, Client(SERVER_NAME="localhost"))
    ana.post(club.link_path, {"leave_other": ""})
    return found | {"at the club's table": cast.names_at(club.tables.waiting().get())}


def counted_again():
    """Whether each player's stored games have given them their progress."""
    tally.count_waiting()
    return [bool(each.progress) for each in Statistics.objects.all()]


def standard_days():
    """For each stored daily challenge: whether it is still that day's standard one."""
    return [making.daily(each.day) == each for each in Challenge.objects.exclude(day=None)]
