"""However an invitation ends, it holds and counts nothing afterwards."""

import pytest
from django.utils import timezone

from accounts import sanctions
from accounts.models.sanctions import FOR_GOOD
from chinchon_site.people import person
from games.clocks import absent_players
from games.tables import invitees, seating
from lobby import blocking, invitations
from lobby.models import Invitation
from lobby.moderation import actions
from tests import cast
from tests.sockets.fixtures import call


def _come_and_go(table, ana, ivo):
    seating.take_seat(table, ivo)
    seating.leave_table(table, ivo)


def _come_and_be_removed(table, ana, ivo):
    seating.take_seat(table, ivo)
    seating.remove_player(table, ana, "Ivo")


ENDINGS = {
    "declined": lambda *_: invitations.end(Invitation.objects.get(), Invitation.Status.DECLINED),
    "withdrawn": lambda *_: invitations.end(Invitation.objects.get(), Invitation.Status.WITHDRAWN),
    "came and went": _come_and_go,
    "removed": _come_and_be_removed,
    "cancelled": lambda table, ana, ivo: cast.get_up(ana),
    "blocked": lambda table, ana, ivo: blocking.block(ivo, ana),
    "banned": lambda table, ana, ivo: actions.ban(ivo, "Cheating", FOR_GOOD),
    "deleted": lambda table, ana, ivo: person.erase(ivo),
}
FOR_EVER = ("blocked", "banned", "deleted")


@pytest.fixture
def table(ana, ivo):
    table = cast.seated([ana], seat_count=2)
    invitations.invite(table, ana, ivo)
    return table


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_seat_is_free_and_the_friend_can_be_invited_again(client_of, table, ana, ivo, ending):
    ENDINGS[ending](table, ana, ivo)
    assert not invitations.unanswered().exists()
    assert "invites you" not in client_of(ivo).get("/inbox/").text
    if ending != "cancelled":
        assert (invitees.holds().exists(), absent_players.at_risk().get().user) == (False, ana)
    if ending in FOR_EVER:
        told = client_of(ana).get(f"/tables/{table.code}/invited/").text
        assert ("declined" if ending == "blocked" else "can no longer come") in told
    else:
        client_of(ana).post("/players/Ivo/invite/")
        assert "invites you" in client_of(ivo).get("/inbox/").text


def test_one_from_a_player_who_has_left_is_over(ana, ivo, eva):
    table = cast.seated([ana, ivo], seat_count=3)
    invitations.invite(table, ivo, eva)
    cast.get_up(ivo)
    assert not invitations.unanswered().exists()


async def test_the_invited_players_page_is_told_when_it_lapses_or_the_table_fills(
    sockets, table, ana, ivo
):
    page = await sockets.knock("/ws/inbox/", ivo)
    await page.next("nudge")
    await call(seating.seat_computer, table, ana, "easy")
    await page.next("nudge")
    await call(absent_players.release_lapsed_holds, timezone.now() + invitations.LIFETIME)
    await page.next("nudge")


def test_opening_and_cancelling_tables_cannot_pester_without_end(client_of, ana, ivo):
    for _ in range(7):
        client_of(ana).post("/players/Ivo/invite/")
        cast.get_up(ana)
    assert Invitation.objects.count() == 5


def test_invite_is_offered_only_where_it_can_work(client_of, ana, ivo, eva, leo):
    def offered(name):
        return f"/players/{name}/invite/" in client_of(ana).get(f"/players/{name}/card/").text

    assert offered("Ivo")
    cast.seated([ana, ivo], seat_count=3)
    sanctions.impose(leo, "bar", until=FOR_GOOD)
    assert [offered(name) for name in ("Ivo", "Eva", "Leo")] == [False, True, False]
    cast.get_up(ana)
    cast.playing([ana, ivo])
    assert [offered(name) for name in ("Ivo", "Eva")] == [False, False]


def test_a_used_link_no_longer_claims_to_hold_a_seat(client_of, ana, ivo):
    table = cast.seated([ana], seat_count=3)
    dialog, token = f"/tables/{table.code}/invitations/", invitees.make_link(table).token
    assert "It holds a seat" in client_of(ana).get(dialog).text
    client_of(ivo).post(f"/join/{token}/")
    assert "It holds a seat" not in client_of(ana).get(dialog).text
