"""A guest returns: in another browser, with an account, or never."""

from collections import Counter
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import sanctions
from accounts.models import User
from accounts.models.sanctions import FOR_GOOD
from chinchon_site.tasks import clean_up
from games.absences import pausing
from games.live import chat
from games.models import Claim, HeadToHead, Statistics, Table
from games.ranking import tally
from games.tables import invitees
from lobby.models import Report
from tests import cast

pytestmark = pytest.mark.usefixtures("make_user")


def claim(link, table, number):
    return cast.claim(link, seat=table.seats.get(number=number).pk)


def guest_with(member, name="Beto", client=None):
    table = cast.seated([member], seat_count=2, access="invited", limit=1)
    client = cast.visitor_at(f"/join/{invitees.link_of(table).token}/", name, client)
    return cast.begin(table), client


def figures():
    counts = {each.user_id: +Counter(each.counts) for each in Statistics.objects.all()}
    pairs = set(HeadToHead.objects.values_list("user", "opponent", "ahead", "behind"))
    return {user: each for user, each in counts.items() if each}, pairs


def test_the_host_hands_a_seat_back_to_another_browser(clock):
    table, link, yaya, beto, luz = cast.family_playing("Yaya", "Beto", "Luz")
    clock.attend(table, yaya.user)
    chat.say(table.pk, beto.user, "Hola")
    sanctions.impose(beto.user, "mute", until=FOR_GOOD)
    assert "Is one of these seats yours?" in Client().get(link).text
    browser, answer = claim(link, table, 1)
    assert browser.get(table.get_absolute_url()).status_code == 403
    assert [answer in each.get("/inbox/").text for each in (yaya, beto, luz)] == [True, True, False]
    for impostor in (luz, browser):
        impostor.post(answer)
    assert table.seats.get(number=1).user == beto.user

    yaya.post(answer)
    yaya.post(answer)
    heir = table.seats.get(number=1).user
    assert (heir.name, heir.is_muted, heir.chat_lines.count()) == ("~Beto", True, 1)
    assert heir.avatar == User.objects.get(pk=beto.user.pk).avatar
    assert browser.get(link).url == table.get_absolute_url()
    assert "data-go" in browser.get(f"{link}?part").text
    assert beto.get(table.get_absolute_url()).status_code == 403


def test_any_player_answers_for_the_host():
    table, link, _, beto = cast.family_playing("Yaya", "Beto")
    browser, answer = claim(link, table, 0)
    beto.post(answer)
    assert Table.objects.get().host_id == int(browser.session["_auth_user_id"])


def test_a_refused_claim_is_told_and_cannot_be_repeated_at_once():
    table, link, yaya, _ = cast.family_playing("Yaya", "Beto")
    browser, answer = claim(link, table, 1)
    yaya.post(answer, {"refuse": ""})
    browser.post(link, {"seat": table.seats.get(number=0).pk})
    assert "did not confirm" in browser.get(f"{link}?part").text
    assert answer not in yaya.get("/inbox/").text


def test_a_members_seat_cannot_be_claimed(ana):
    table, _ = guest_with(ana)
    Client().post(f"/join/{invitees.link_of(table).token}/", {"seat": ana.seats.get().pk})
    assert (Claim.objects.count(), User.objects.count()) == (0, 2)


def test_a_guest_who_logs_in_keeps_their_games_and_nobody_is_counted_twice(ana, ivo):
    cast.finished(ivo, ana)
    table, guest = guest_with(ana)
    cast.resign(table, 0)
    # A game against their own account cannot become theirs.
    cast.resign(guest_with(ivo, client=guest)[0], 1)
    cast.finished(ana, ivo)
    tally.count_waiting()
    cast.log_in(guest, "Ivo")
    tally.count_waiting()
    assert cast.names_at(table) == ["Ana", "Ivo"]
    assert [Statistics.objects.get(user=each).counts["games"] for each in (ana, ivo)] == [3, 4]
    counted = figures()
    call_command("rebuild_rankings", stdout=StringIO())
    assert counted == figures()


def test_a_guest_who_registers_plays_on_under_the_nickname(ana):
    table, guest = guest_with(ana)
    passwords = dict.fromkeys(("password1", "password2"), cast.PASSWORD)
    guest.post("/accounts/signup/", {"username": "Alberto", "email": "b@example.com", **passwords})
    assert cast.names_at(table) == ["Ana", "Alberto"]


def test_a_guest_reports_is_reported_and_is_sanctioned(act, client_of, ana, ivo):
    table, guest = guest_with(ana, "Tonto")
    about = {"reason": "profile", "table": table.code}
    path = f"/players/{guest.user.username.replace('#', '%23')}/report/"
    assert client_of(ivo).post(path, about).status_code == 404
    assert guest.post("/players/Ivo/report/", about).url.startswith("/accounts/signup/")
    client_of(ana).post(path, about)
    guest.post("/players/Ana/report/", about)
    assert set(Report.objects.values_list("accused", flat=True)) == {ana.pk, guest.user.pk}

    act("rename", guest.user, nickname="Pepe")
    act("mute", guest.user, hours=24)
    assert cast.names_at(table) == ["Ana", "~Pepe"]
    assert "have muted you" in guest.get("/inbox/").text
    assert (
        "replaced that one"
        in guest.post("/tables/new/", {"access": "invited", "name": "tonto"}).text
    )
    cast.log_in(guest, "Ivo")
    ivo.refresh_from_db()
    assert (ivo.is_muted, ivo.reports.count()) == (True, 1)


def test_a_members_history_stays_whole_when_a_guest_is_cleaned_up(client_of, ana, time_machine):
    table, guest = guest_with(ana)
    chat.say(table.pk, guest.user, "Hola")
    cast.play_until(table, "over")
    cast.resign(cast.family_playing("Yaya", "Luz")[0], 0)
    tally.count_waiting()
    counts = ana.statistics.counts
    time_machine.move_to(timezone.now() + timedelta(days=15))
    clean_up()
    assert (list(Table.objects.all()), User.objects.count()) == ([table], 2)
    assert cast.names_at(table) == ["Ana", f"anon#{guest.user.pk}"]
    assert not table.chat_lines.exists()
    assert client_of(ana).get(f"/tables/{table.code}/record.json").status_code == 200
    call_command("rebuild_rankings", stdout=StringIO())
    assert Statistics.objects.get(user=ana).counts == counts


def test_a_guest_with_a_paused_game_is_kept(time_machine):
    table, link, yaya, _ = cast.family_playing("Yaya", "Beto")
    pausing.pause(table.pk, yaya.user)
    time_machine.move_to(timezone.now() + timedelta(days=29))
    clean_up()
    assert yaya.get(link).url == table.get_absolute_url()


def test_a_guest_exports_and_deletes_their_data(ana):
    table, guest = guest_with(ana, "Tío Beto")
    pausing.pause(table.pk, ana)
    data = guest.get("/accounts/data.json").json()
    assert (data["profile"]["guest_name"], len(data["paused_games"])) == ("Tío Beto", 1)
    assert guest.post("/accounts/delete/", {"proof": "Ana"}).status_code == 200
    guest.post("/accounts/delete/", {"proof": "~tio beto"})
    assert (cast.names_at(table)[1], cast.state_of(table).winner) == (f"anon#{guest.user.pk}", 0)
