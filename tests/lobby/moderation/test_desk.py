import re
from datetime import timedelta

from django.utils import timezone

from accounts import bots
from accounts.models import User
from broadcast.nudges import shared_topic
from games.models import Table
from lobby.desk import activity
from lobby.models import Report
from tests import cast
from tests.sockets.fixtures import call


def count_in_the_menu(client, path="/"):
    return re.findall(r'class="badge" title[^>]*>(\d+)<', client.get(path).text)


def test_the_menu_counts_the_queue_for_moderators_alone(client_of, act, moderator, ana, ivo, eva):
    desk = client_of(moderator)
    assert count_in_the_menu(desk) == []
    for reporter, accused in ((ana, "Ivo"), (eva, "Ivo"), (eva, "Ana")):
        client_of(reporter).post(f"/players/{accused}/report/", {"reason": "other"})
    assert (count_in_the_menu(desk), count_in_the_menu(desk, "/inbox/reports/")) == (["2"], ["2"])
    assert count_in_the_menu(client_of(ana), "/inbox/reports/") == []
    assert act("close", ivo).context["length"] == 1
    assert count_in_the_menu(desk) == ["1"]


async def test_an_open_page_hears_of_a_report(sockets, client_of, moderator, ana, ivo):
    socket = await sockets.knock("/ws/inbox/", moderator)
    await socket.send({"type": "follow", "topics": [shared_topic("reports")]})
    await socket.next("following")
    await call(lambda: client_of(ana).post("/players/Ivo/report/", {"reason": "other"}))
    assert (await socket.next("nudge"))["topics"] == [shared_topic("reports")]


def test_the_charts_count_people_games_and_members_on_each_day(make_user, ana, ivo, eva):
    make_user("Guest#1", is_guest=True)
    bot, _ = bots.make(eva, "Botko")
    for players, days in (((ana, ivo), 0), ((ana, bot), 0), ((ana, eva), 29), ((ivo, eva), 31)):
        table = cast.finished(*players, access="invited")
        Table.objects.filter(pk=table.pk).update(created_at=noon(days))
    cast.seated([eva], seat_count=2)
    User.objects.filter(pk=eva.pk).update(date_joined=noon(3))
    shown = [
        {29 - place: bar.value for place, bar in enumerate(series.bars) if bar.value}
        for series in activity.last_days()
    ]
    assert shown == [{0: 2, 29: 2}, {0: 2, 29: 1}, {0: 2, 3: 1}]


def noon(days_ago):
    return timezone.localtime().replace(hour=12) - timedelta(days=days_ago)


def test_the_desk_leads_to_what_each_may_use_and_to_nothing_of_djangos(
    client_of, make_user, moderator
):
    def links(user):
        return set(re.findall(r'href="/admin/(\w+/\w+)/"', client_of(user).get("/admin/").text))

    owner = make_user("Owner", is_staff=True, is_superuser=True)
    assert {"accounts/user", "games/table", "lobby/moderatoraction"} < links(moderator)
    assert links(owner) - links(moderator) == {"lobby/announcement", "competitions/season"}
    assert links(make_user("Helper", is_staff=True)) == set()


def test_the_queue_tells_guests_of_one_name_apart(client_of, make_user, moderator, ana):
    for nickname in ("Guest#1", "Guest#2"):
        guest = make_user(nickname, is_guest=True, guest_name="Pepa")
        Report.objects.create(reporter=ana, accused=guest, reason="other")
    page = client_of(moderator).get("/admin/").text
    assert re.findall(r"<bdi>(.*?)</bdi></a>", page) == ["Guest#1 Pepa", "Guest#2 Pepa"]
