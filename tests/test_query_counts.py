"""Each page makes a fixed number of queries, however much it lists."""

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import bots, relations
from competitions import sweep
from competitions.challenges import making
from competitions.clubs import founding
from games.engine.lengths import Length
from games.engine.rules import STANDARD
from games.live import chat
from games.live.roster import read_rosters
from games.models import Table
from games.ranking import tally
from games.tables import attendance
from lobby import invitations
from lobby.models import ModeratorAction, Report
from pads import keeping
from sockets import connections
from tests import cast, crowds, tournaments
from tests.competitions import attempts

pytestmark = pytest.mark.exhaustive

QUERIES = {
    "/": 21,
    "/your-games/": 5,
    "/seekers/?waiting": 14,
    "/daily/": 12,
    "/daily/board.json": 6,
    "/challenges/new/": 5,
    "/challenges/{challenge}/": 11,
    "/clubs/": 6,
    "/clubs/{club}/": 23,
    "/clubs/{club}/settings/": 8,
    "/admin/competitions/club/": 6,
    "/tournaments/": 7,
    "/tournaments/new/": 7,
    "/tournaments/{tournament}/": 15,
    "/tournaments/{tournament}/screen/": 9,
    "/tournaments/{tournament}/organise/": 10,
    "/tournaments/{tournament}/standings.json": 6,
    "/admin/competitions/tournament/": 6,
    "/pad/": 5,
    "/pad/{pad}/": 7,
    "/pad/{pad}/sheet.json": 3,
    "/rules/": 4,
    "/privacy/": 4,
    "/inbox/": 22,
    "/way-back/": 4,
    "/friends/": 15,
    "/players/?q=friend": 7,
    "/players/Ana/": 20,
    "/players/Friend0/card/": 20,
    "/players/Friend0/report/": 5,
    "/leaderboard/?board=week": 7,
    "/leaderboard/?board=week&friends=1": 8,
    "/accounts/profile/": 5,
    "/bots/": 8,
    "/accounts/data.json": 34,
    "/accounts/delete/": 6,
    "/tables/new/": 4,
    "/tables/{code}/": 6,
    "/tables/{code}/invitations/": 19,
    "/tables/{code}/invited/": 6,
    "/fair-play/": 4,
    "/tables/{finished}/replay/": 5,
    "/tables/{finished}/replay.json": 20,
    "/tables/{finished}/record.json": 8,
    "/tables/{finished}/review/": 6,
    "/admin/accounts/user/": 6,
    "/admin/accounts/sanction/": 6,
    "/admin/games/table/": 6,
    "/admin/games/chatline/": 6,
    "/admin/lobby/report/": 6,
    "/admin/": 12,
    "/admin/lobby/moderatoraction/": 6,
}


@pytest.fixture(autouse=True)
def _far_from_midnight(time_machine):
    time_machine.move_to("2027-06-15T10:00Z")


@pytest.mark.parametrize("crowd", [4, 7])
def test_the_number_of_queries_of_each_page(client_of, clock, make_user, ana, moderator, crowd):
    challenges = attempts.todays(), making.among_friends(ana, "standard")
    club = founding.found(ana, "Club")
    for number in range(crowd):
        friend, one, other = (make_user(f"{name}{number}") for name in ("Friend", "One", "Other"))
        cast.befriend(ana, friend)
        relations.befriend(one, ana)
        for loser in (friend, one, other):
            clock.run(1)
            finished = cast.finished(ana, loser)
            chat.say(finished.pk, loser, "Well played")
            cast.count_for(club, finished)
            club.memberships.create(user=loser)
        cast.playing([one, other])
        waiting = cast.seated([friend], seat_count=3)
        clock.attend(waiting, friend)
        invitations.invite(waiting, friend, ana)
        Report.objects.create(reporter=ana, accused=one, reason="other")
        ModeratorAction.objects.create(moderator=ana, action="Warn", player=one)
        one.sanctions.create(kind="warning")
        for challenge in challenges:
            attempts.resigned(challenge, friend)
    for challenge in challenges:
        attempts.resigned(challenge, ana)
    for number in range(crowd // 2):
        field = [ana, *tournaments.field(crowd, f"T{number}_")]
        evening = tournaments.play_to_the_end(tournaments.started(ana, field, stages=2))
    sweep.read_finished_games()
    tally.count_waiting()
    for number in range(min(crowd - 3, 3)):
        bots.make(ana, f"Friendly{number}")
    table, player, desk = cast.seated([ana], seat_count=2), client_of(ana), client_of(moderator)

    counted = {}
    ContentType.objects.get_for_models(club, evening)  # Read once in a process.
    codes = {"code": table.code, "finished": finished.code, "club": club.code}
    codes["tournament"] = evening.code
    codes["challenge"] = challenges[1].code
    for _ in range(crowd):
        codes["pad"] = keeping.start(["Ana", "Ivo"], Length(100), STANDARD, ana).code
    for path in QUERIES:
        client = desk if path.startswith("/admin/") else player
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(**codes)).status_code == 200, path
        counted[path] = len(queries)
    assert {path: count for path, count in counted.items() if count != QUERIES[path]} == {}


def test_sockets_that_come_together_share_their_queries(clock):
    def queries_for(tables):
        games = crowds.seat(tables)
        seats = [(game["code"], session) for game in games for session in game["sessions"]]
        with CaptureQueriesContext(connection) as asked:
            knocks = [connections.Knock(clock.process, session) for _, session in seats]
            admitted = zip(seats, connections.connect(knocks), strict=True)
            arrivals = [attendance.Arrival(code, *signed_in) for (code, _), signed_in in admitted]
            found = attendance.arrive(arrivals)
            read_rosters(list(Table.objects.select_related("game")))
            attendance.depart(
                [(a.pk, b.connection.pk) for a, b in zip(found, arrivals, strict=True)]
            )
            connections.disconnect([each.connection for each in arrivals])
        return len(asked)

    assert queries_for(1) == queries_for(12)
