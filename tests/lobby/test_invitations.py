import re
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone

from accounts import relations
from accounts.models import User
from games.tables import invitees, seating
from lobby import invitations
from lobby.listing.contents import open_tables
from lobby.models import Invitation
from lobby.quick_play import quick_play
from tests import cast
from tests.sockets.fixtures import call

JSON = {"accept": "application/json"}
NEWCOMER = {
    "username": "Nova",
    "email": "nova@example.com",
    "password1": cast.PASSWORD,
    "password2": cast.PASSWORD,
}


@pytest.fixture
def table(ana):
    return cast.seated([ana], seat_count=2, access="invited")


def invite(client, table, nickname):
    answer = client.post(
        f"/tables/{table.code}/invite/", {"nickname": nickname}, headers=JSON
    ).json()
    return answer.get("code", "done")


def accept(client):
    return client.post(f"/invitations/{Invitation.objects.last().pk}/accept/", follow=True).text


def link_for(client, table):
    client.post(f"/tables/{table.code}/link/")
    return re.search(r"/join/\w+/", client.get(f"/tables/{table.code}/invitations/").text)[0]


async def test_an_invitation_reaches_an_open_page_and_leads_to_the_seat(
    sockets, client_of, table, ana, make_user
):
    other = await call(make_user, "Željko")
    page = await sockets.knock("/ws/inbox/", other)
    await page.next("nudge")
    assert await call(invite, await call(client_of, ana), table, " z\u030cELJKO ") == "done"
    await page.next("nudge")
    browser = await call(client_of, other)
    assert "Ana invites you" in (await call(browser.get, "/inbox/")).text
    await call(accept, browser)
    assert await call(seating.active_table, other) == table


def test_it_expires_and_cannot_be_sent_again_and_again(client_of, table, ana, ivo, time_machine):
    host = client_of(ana)
    assert [invite(host, table, name) for name in ("Ivo", "Ivo", "Nobody", "Ana")] == [
        "done",
        "invited_already",
        "no_such_player",
        "sits_here_already",
    ]
    client_of(ivo).post(f"/invitations/{Invitation.objects.get().pk}/decline/")
    answers = []
    for _ in range(2):
        answers.append(invite(host, table, "Ivo"))
        client_of(ivo).post(f"/invitations/{Invitation.objects.last().pk}/decline/")
    assert answers == ["done", "invited_already"]

    time_machine.move_to(timezone.now() + invitations.LIFETIME)
    assert invite(host, table, "Ivo") == "done"
    time_machine.move_to(timezone.now() + invitations.LIFETIME)
    assert "invites you" not in client_of(ivo).get("/inbox/").text
    assert "expired or was withdrawn" in accept(client_of(ivo))


def test_blocks_and_friends_only_stop_an_invitation(client_of, table, ana, ivo, eva):
    relations.block(ivo, ana)
    User.objects.filter(pk=eva.pk).update(invitations_from_friends_only=True)
    assert [invite(client_of(ana), table, name) for name in ("Ivo", "Eva")] == [
        "unreachable",
        "friends_only",
    ]
    cast.befriend(ana, eva)
    assert invite(client_of(ana), table, "Eva") == "done"


def test_the_dialog_offers_friends_and_recent_opponents(client_of, ana, ivo, eva, leo):
    cast.befriend(ana, ivo)
    cast.finished(ana, eva)
    table = cast.seated([ana], seat_count=2)
    offered = client_of(ana).get(f"/tables/{table.code}/invitations/").context["candidates"]
    assert [player for player, _ in offered] == [eva, ivo]


@pytest.mark.parametrize("attempt", range(4))
def test_accepting_as_it_is_withdrawn_either_seats_or_explains(race, table, ana, ivo, attempt):
    invitations.invite(table, ana, ivo)
    invitation = Invitation.objects.get()
    answer, _ = race(
        partial(invitations.accept, invitation, leave_other=False),
        partial(invitations.end, invitation, Invitation.Status.WITHDRAWN),
    )
    outcome = answer, Invitation.objects.get().status, seating.active_table(ivo)
    assert outcome in [(None, "accepted", table), ("no_longer_invited", "withdrawn", None)]


def test_accepting_after_the_start_explains(client_of, clock, table, ana, ivo, eva):
    for other in (eva, ivo):
        invitations.invite(table, ana, other)
    seating.take_seat(table, eva)
    for user in (ana, eva):
        clock.attend(table, user)
    assert "already started" in accept(client_of(ivo))


def test_a_link_holds_a_seat_for_thirty_minutes_while_the_host_is_away(client_of, clock, ana, ivo):
    table = cast.seated([ana], seat_count=2)
    link = link_for(client_of(ana), table)
    clock.run(8, step=4)
    clock.run(29 * 60, step=29 * 60, sweeping=False)
    clock.run(61)
    assert client_of(ivo).get(link).status_code == 410
    assert seating.active_table(ana) is None


def test_a_held_seat_is_kept_from_strangers_until_the_link_is_withdrawn(client_of, clock, ana, ivo):
    table = cast.seated([ana], seat_count=2)
    link = link_for(client_of(ana), table)
    clock.run(120, step=4)
    assert (seating.active_table(ana), open_tables()) == (table, [])
    assert "held for invited" in client_of(ivo).post(f"/tables/{table.code}/sit/", follow=True).text
    client_of(ana).post(f"/tables/{table.code}/link/", {"withdraw": ""})
    assert "was withdrawn" in client_of(ivo).post(link, follow=True).text
    assert not invitees.holds().exists()


def test_a_link_brings_a_newcomer_to_the_seat_through_another_browser(
    client_of, table, ana, settings, with_mail, mailoutbox
):
    settings.CHINCHON_SIGNUP = "invitation"
    messenger, mail = Client(), Client()
    assert "Registration is closed" in messenger.get("/accounts/signup/").text
    landing = messenger.get(link_for(client_of(ana), table)).text
    messenger.post(re.search(r'href="(/accounts/signup/\?next[^"]+)', landing)[1], NEWCOMER)
    mail.post(re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1])
    back = mail.post("/accounts/login/", {"login": "Nova", "password": cast.PASSWORD}, follow=True)
    assert "data-submit-at-once" in back.text
    assert mail.post(back.request["PATH_INFO"]).url == table.get_absolute_url()
    assert table.seats.last().name == "Nova"


def test_inviting_from_a_profile_opens_a_private_table_or_nothing(client_of, ana, ivo, eva):
    relations.block(eva, ana)
    client_of(ana).post("/players/Eva/invite/")
    assert seating.active_table(ana) is None
    client_of(ana).post("/players/Ivo/invite/")
    assert Invitation.objects.get().table.access == "invited"


def test_two_who_press_quick_play_together_meet(race, ana, ivo):
    one, other = race(partial(quick_play, ana, {}), partial(quick_play, ivo, {}))
    assert (one, one.seats.count()) == (other, 2)


def test_quick_play_takes_the_fitting_table_that_starts_soonest(
    client_of, ana, ivo, eva, leo, make_user
):
    cast.seated([ana], seat_count=4, limit=50)
    blocked, short = (
        cast.seated([ivo], seat_count=2, limit=50),
        cast.seated([eva], seat_count=2, limit=1),
    )
    best = cast.seated([make_user("Host")], seat_count=3, limit=50)
    relations.block(leo, blocked.host)
    assert client_of(leo).post("/quick-play/", {"limit": 50}).url == best.get_absolute_url()
    assert short.seats.count() == 1


def test_the_table_still_waits_for_its_host_once_the_invitee_has_come(client_of, clock, ana, ivo):
    table = cast.seated([ana], seat_count=2)
    link = link_for(client_of(ana), table)
    clock.run(120, step=4)
    for _ in range(2):
        assert client_of(ivo).post(link).url == table.get_absolute_url()
    clock.attend(table, ivo)
    clock.run(4)
    clock.attend(table, ana)
    assert cast.state_of(table).seq == 1


def test_a_link_seats_nobody_by_being_opened(client_of, table, ana, ivo):
    page = client_of(ivo).get(link_for(client_of(ana), table) + "?accept")
    assert ("data-submit-at-once" in page.text, seating.active_table(ivo)) == (False, None)


def test_accepting_twice_is_no_error(client_of, table, ana, ivo):
    invitations.invite(table, ana, ivo)
    assert ["expired" in accept(client_of(ivo)) for _ in range(2)] == [False, False]


def test_another_players_invitation_does_not_take_the_seat_that_the_host_holds(
    client_of, ana, ivo, eva, leo
):
    table = cast.seated([ana, ivo], seat_count=3)
    for sender, recipient in ((ana, eva), (ivo, eva), (ivo, leo)):
        invitations.invite(table, sender, recipient)
    invitations.end(Invitation.objects.get(sender=ivo, recipient=eva), Invitation.Status.WITHDRAWN)
    assert "held for invited" in accept(client_of(leo))


async def test_an_onlooker_whose_invitation_is_withdrawn_is_shown_out(sockets, table, ana, ivo):
    await call(invitations.invite, table, ana, ivo)
    onlooker = await sockets.at(table, ivo)
    await onlooker.next("view")
    await call(invitations.end, await call(Invitation.objects.get), Invitation.Status.WITHDRAWN)
    assert (await onlooker.next("error"))["code"] == "not_your_table"


def test_quick_play_offers_to_leave_a_forgotten_practice_game(client_of, ana):
    client_of(ana).post("/practice/")
    assert client_of(ana).post("/quick-play/").status_code == 409
    client_of(ana).post("/quick-play/", {"leave_other": ""})
    assert seating.active_table(ana).is_public


def test_the_waiting_room_tells_the_sender_what_came_of_each_invitation(
    client_of, make_user, ana, ivo, eva
):
    table, leo, mia = cast.seated([ana], seat_count=4), make_user("Leo"), make_user("Mia")
    for recipient in (ivo, eva, leo, mia):
        invitations.invite(table, ana, recipient)
    invitations.end(eva.invitations_received.get(), Invitation.Status.DECLINED)
    leo.invitations_received.update(expires_at=timezone.now())
    seating.take_seat(table, mia)
    address = f"/tables/{table.code}/invited/"
    assert re.findall(r"<p[^>]*>\s*(.*?)\s*</p>", client_of(ana).get(address).text) == [
        "Ivo is invited and has not answered yet.",
        "Eva declined your invitation.",
        "Leo did not answer your invitation.",
    ]
    assert client_of(mia).get(address).text == ""


def test_a_nickname_without_its_accents_finds_the_only_such_player(client_of, make_user, ana):
    table, client = cast.seated([ana], seat_count=4), client_of(ana)
    for name in ("Krešimir", "Íñigo", "Iñigo"):
        make_user(name)
    answers = [invite(client, table, typed) for typed in ("kresimir", "inigo", "iñigo")]
    assert answers == ["done", "no_such_player", "done"]
    invited = Invitation.objects.values_list("recipient__username", flat=True)
    assert sorted(invited) == ["Iñigo", "Krešimir"]


@pytest.mark.parametrize(
    ("typed", "answer"), [("durda", "done"), ("Djurdja", "done"), ("durd", "no_such_player")]
)
def test_a_stroked_letter_may_be_typed_either_way(client_of, make_user, table, ana, typed, answer):
    make_user("Đurđa")
    assert invite(client_of(ana), table, typed) == answer
