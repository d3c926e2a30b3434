"""The table stays when its host is away, removed or gone."""

import pytest

from accounts.models.sanctions import FOR_GOOD
from chinchon_site.people import person
from games.models import Table
from lobby.moderation import actions
from tests import cast

pytestmark = pytest.mark.usefixtures("make_user")

GOINGS = {
    "away": lambda table, host: None,
    "left": lambda table, host: host.post(f"/tables/{table.code}/leave/"),
    "banned": lambda table, host: actions.ban(host.user, "Rude", FOR_GOOD),
    "deleted": lambda table, host: person.erase(host.user),
}


@pytest.fixture
def table_of_three(clock):
    table, link, yaya, *others = cast.family("Yaya", "Beto", "Luz", seats=8)
    for each in others:
        clock.attend(table, each.user)
    return table, link, yaya, *others


@pytest.mark.parametrize("going", GOINGS)
def test_another_player_starts_the_game(clock, table_of_three, going):
    table, link, yaya, beto, _ = table_of_three
    GOINGS[going](table, yaya)
    clock.run(62 if going == "away" else 0)
    assert link in beto.get(table.get_absolute_url()).text
    beto.post(f"/tables/{table.code}/start/", {"without_absent": ""})
    assert (Table.objects.get().status, cast.names_at(table)) == ("playing", ["~Beto", "~Luz"])


def test_the_host_who_went_to_send_the_link_hosts_again_and_cannot_be_locked_out(
    clock, table_of_three
):
    table, link, yaya, beto, _ = table_of_three
    clock.run(50)
    assert Table.objects.get().host == yaya.user
    clock.run(12)
    beto.post(f"/tables/{table.code}/remove/", {"name": "~Yaya"})
    assert cast.names_at(table) == ["~Beto", "~Luz"]
    yaya.post(link)
    assert Table.objects.get().host == yaya.user


def test_a_new_link_does_not_lock_the_first_host_out(clock, table_of_three):
    table, link, yaya, beto, _ = table_of_three
    clock.run(62)
    beto.post(f"/tables/{table.code}/link/", {"renew": ""})
    beto.post(f"/tables/{table.code}/start/", {"without_absent": ""})
    assert yaya.get(table.get_absolute_url()).status_code == 200
    assert yaya.post(link).url == Table.objects.waiting().get().get_absolute_url()


def test_only_the_host_closes_the_table_for_everybody(table_of_three):
    table, link, yaya, beto, _ = table_of_three
    for client, status in ((beto, "waiting"), (yaya, "cancelled")):
        client.post(f"/tables/{table.code}/leave/", {"cancel": ""})
        assert Table.objects.get().status == status
    assert "has been closed" in beto.get(link).text
