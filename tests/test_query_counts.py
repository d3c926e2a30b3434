"""Each page makes a fixed number of queries, however much it lists."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import relations
from games import chat
from games.ranking import tally
from lobby import invitations
from lobby.models import ModeratorAction, Report
from tests import cast

QUERIES = {
    "/": 0,
    "/rules/": 0,
    "/privacy/": 0,
    "/inbox/": 0,
    "/friends/": 0,
    "/players/?q=friend": 0,
    "/players/Ana/": 0,
    "/players/Friend0/card/": 0,
    "/players/Friend0/report/": 0,
    "/leaderboard/?board=week": 0,
    "/leaderboard/?board=week&friends=1": 0,
    "/accounts/profile/": 0,
    "/accounts/data.json": 0,
    "/accounts/delete/": 0,
    "/tables/new/": 0,
    "/tables/{code}/": 0,
    "/tables/{code}/invitations/": 0,
    "/admin/accounts/user/": 0,
    "/admin/accounts/sanction/": 0,
    "/admin/games/table/": 0,
    "/admin/games/chatline/": 0,
    "/admin/lobby/report/": 0,
    "/admin/lobby/reportedplayer/": 0,
    "/admin/lobby/moderatoraction/": 0,
}


@pytest.mark.parametrize("crowd", [3, 6])
def test_the_number_of_queries_of_each_page(client_of, clock, make_user, ana, crowd):
    for number in range(crowd):
        friend, one, other = (make_user(f"{name}{number}") for name in ("Friend", "One", "Other"))
        cast.befriend(ana, friend)
        relations.befriend(one, ana)
        for loser in (friend, one, other):
            clock.run(1)
            chat.say(cast.finished(ana, loser).pk, loser, "Well played")
        cast.playing([one, other])
        waiting = cast.seated([friend], seat_count=3)
        clock.attend(waiting, friend)
        invitations.invite(waiting, friend, ana)
        Report.objects.create(reporter=ana, accused=one, reason="other")
        ModeratorAction.objects.create(moderator=ana, action="Warn", player=one)
        one.sanctions.create(kind="warning")
    tally.count_waiting()
    table, client = cast.seated([ana], seat_count=2), client_of(cast.make_moderator(ana))

    counted = {}
    for path in QUERIES:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(code=table.code)).status_code == 200, path
        counted[path] = len(queries)
    assert counted == QUERIES
