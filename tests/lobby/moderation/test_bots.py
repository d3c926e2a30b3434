"""A member answers for their bots."""

import pytest

from accounts import bots
from accounts.models import Sanction
from chinchon_site.people import person
from lobby.desk import queue
from lobby.models import Report
from tests import cast
from tests.suspects import report_and_study


@pytest.fixture
def bot(ana):
    return bots.make(ana, "Botko")[0]


def page_of(player, client):
    return client.get(f"/admin/accounts/user/{player.pk}/change/").text


def test_deleting_a_bot_ends_neither_its_ban_nor_its_reports(act, client_of, moderator, bot, ana):
    client_of(moderator).post("/players/Botko/report/", {"reason": "stalling"})
    act("ban", bot, hours=24)
    client_of(ana).post(f"/bots/{bot.pk}/delete/")
    with pytest.raises(bots.HasABannedBot):
        bots.make(ana, "Botko")
    assert [each.accused for each in queue.queued()] == [bot]
    assert f"anon#{bot.pk}</bdi></a> (banned)" in page_of(ana, client_of(moderator))
    act("lift", bot)
    bots.make(ana, "Botko")
    person.erase(ana)
    assert (Report.objects.count(), Sanction.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("action", "told"), [("ban", "banned your bot Botko"), ("rename", "nickname to Robo")]
)
def test_only_the_owner_is_told_what_was_done_and_why(act, client_of, bot, ana, ivo, action, told):
    act(action, bot, hours=24, nickname="Robo")
    acknowledge = f"/inbox/{bot.sanctions.get().pk}/seen/"
    client_of(ivo).post(acknowledge)
    inbox = client_of(ana).get("/inbox/").text
    assert (told in inbox, "Be &lt;kind&gt;" in inbox, acknowledge in inbox) == (True, True, True)
    client_of(ana).post(acknowledge)
    assert told not in client_of(ana).get("/inbox/").text + client_of(ivo).get("/inbox/").text


def test_the_owners_ban_is_not_lifted_on_the_bots_page(act, client_of, moderator, bot, ana):
    act("ban", ana, hours=24)
    assert "The ban of its owner" in page_of(bot, client_of(moderator))
    assert "Nothing to do" in act("lift", bot).text


def test_a_reported_bots_page_shows_its_opponents(client_of, moderator, bot, ivo):
    cast.finished(bot, ivo, bots_welcome=True)
    report_and_study(bot)
    page = page_of(bot, client_of(moderator))
    assert ("games together: 1, ahead in 1" in page, "A bot may play" in page) == (True, True)


@pytest.mark.parametrize("name", ["Ana", "Botko"])
def test_nobody_reports_themselves_or_their_own_bot(client_of, bot, ana, name):
    answer = client_of(ana).post(f"/players/{name}/report/", {"reason": "other"})
    assert (answer.status_code, Report.objects.count()) == (404, 0)
