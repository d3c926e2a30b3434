"""For `Site.backstage`: what an upgraded site does with the games that were going on."""

from accounts.models import User
from competitions import sweep
from competitions.models import Challenge, Tournament
from games.models import Table
from lobby.models import Report
from tests import tournaments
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
