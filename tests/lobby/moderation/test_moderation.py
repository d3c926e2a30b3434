import re
from datetime import timedelta

import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from accounts.models import User
from accounts.refusals import Refusal
from competitions.clubs import founding
from games.engine.state import Phase
from games.live import chat
from games.models import ChatLine, Game
from games.tables import seating
from lobby.models import ModeratorAction, Report
from lobby.moderation import reports
from tests import cast, deals
from tests.accounts.login.test_registering import sign_up
from tests.sockets.fixtures import call


def test_reports_are_queued_by_their_subject_with_the_chat_and_the_game(
    client_of, moderator, ana, ivo, eva
):
    table = cast.playing([ana, ivo])
    for user, text in ((ana, "hello"), (ivo, "<b>rude</b>"), (ana, "stop")):
        chat.say(table.pk, user, text)
    about_the_line = {"reason": "insult", "table": table.code, "line": ivo.chat_lines.get().pk}
    for reporter in (ana, eva):
        client_of(reporter).post("/players/Ivo/report/", about_the_line)
    assert Report.objects.get(reporter=eva).chat_copy == []
    ChatLine.objects.all().delete()

    club = founding.found(ana, "Rude club")
    reports.report_words(eva, club, club.name)
    queue = client_of(moderator).get("/admin/").context["reports"]
    assert [(str(each.accused or each.subject), each.open) for each in queue] == [
        ("Ivo", 2),
        ("Rude club", 1),
    ]
    page = client_of(moderator).get(f"/admin/accounts/user/{ivo.pk}/change/").text
    assert "<mark><bdi>&lt;b&gt;rude&lt;/b&gt;</bdi></mark>" in page
    assert all(part in page for part in ("hello", "stop", f"/admin/games/table/{table.pk}/"))
    assert ivo.email not in page


async def test_muting_hiding_and_aborting_reach_open_sockets(sockets, act, ana, ivo):
    table, first, second = await sockets.game(ana, ivo)
    await second.send({"type": "chat", "text": "rude"})
    line = await first.next("chat")
    await call(act, "hide", await call(ChatLine.objects.get))
    assert (await first.next("chat_hidden"))["ids"] == [line["id"]]
    await call(act, "mute", ivo, hours=1)
    assert await second.refusal({"type": "chat", "text": "more"}) == "chat_muted"
    await call(act, "lift", ivo)
    await second.send({"type": "chat", "text": "sorry"})
    await first.next("chat")
    await call(act, "rename", ivo, nickname="Polite")
    await first.sees(lambda view: view["seats"][1]["name"] == "Polite")
    await call(act, "abort", table)
    assert (await first.sees(lambda view: view["phase"] == "over"))["winner"] is None


def test_a_ban_is_logged_ends_the_game_shows_its_reason_and_runs_out(
    act, client_of, moderator, ana, ivo, time_machine
):
    table, browser = cast.playing([ana, ivo]), client_of(ivo)
    act("ban", ivo, hours=24)
    entry = ModeratorAction.objects.get()
    assert (entry.moderator, entry.player, entry.action, entry.reason) == (
        moderator,
        ivo,
        "Ban",
        "Be <kind>",
    )
    assert (cast.state_of(table).winner, seating.active_table(ivo)) == (0, None)
    for page in (browser.get("/"), browser.post("/tables/new/")):
        assert (page.status_code, "Be &lt;kind&gt;" in page.text) == (403, True)
    time_machine.move_to(timezone.now() + timedelta(hours=24))
    assert browser.get("/").status_code == 200


def test_a_warning_waits_until_it_is_read(act, client_of, ivo):
    User.objects.filter(pk=ivo.pk).update(about="rude")
    act("rewrite", ivo, text="")
    assert User.objects.get(pk=ivo.pk).about == ""
    inbox = client_of(ivo).get("/inbox/").text
    assert "Be &lt;kind&gt;" in inbox
    client_of(ivo).post(re.search(r'action="([^"]+)', inbox)[1])
    assert "popup" not in client_of(ivo).get("/inbox/").text


def test_an_action_needs_a_reason(act, ivo):
    assert act("warn", ivo, reason=" ").context["form"].errors
    assert not ivo.sanctions.exists()


def test_voiding_takes_all_of_an_accounts_games(act, ana, ivo, eva):
    cast.finished(ana, ivo), cast.finished(ivo, eva), cast.finished(ana, eva)
    act("void", ivo)
    assert list(Game.objects.order_by("pk").values_list("voided", flat=True)) == [True, True, False]


def test_a_password_link_works_once_for_somebody_who_gets_no_mail(act, client, settings, moderator):
    User.objects.filter(pk=moderator.pk).update(is_superuser=True)
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    client.post(
        "/accounts/signup/",
        {
            "username": "Nova",
            "email": "n@example.com",
            "password1": cast.PASSWORD,
            "password2": cast.PASSWORD,
        },
    )
    link = re.search(
        r"/accounts/password/reset/key/[\w-]+/", act("password", User.objects.member("Nova")).text
    )[0]
    browser = Client()
    browser.post(
        browser.get(link).url, {"password1": "seven of cups", "password2": "seven of cups"}
    )
    assert "_auth_user_id" in browser.session
    assert "expired or was already used" in Client().get(link, follow=True).text
    assert link not in str(ModeratorAction.objects.values().get())


def test_a_moderator_can_neither_make_staff_nor_act_on_staff(
    act, client_of, moderator, make_user, ana
):
    boss, client = make_user("Boss", is_staff=True, is_superuser=True), client_of(moderator)
    table = cast.playing([boss, ana])
    refused = [act(name, boss, hours=1) for name in ("ban", "password", "rename")] + [
        act("abort", table)
    ]
    refused.append(client.post(f"/admin/accounts/user/{ana.pk}/change/", {"is_staff": "on"}))
    refused += [client.get(f"/admin/{path}/") for path in ("auth/group", "account/emailaddress")]
    assert {page.status_code for page in refused} == {403}
    assert (cast.state_of(table).phase, ModeratorAction.objects.exists()) == (Phase.DRAW, False)
    client_of(boss).post(f"/admin/accounts/user/{ana.pk}/change/", {"is_staff": "on"})
    assert User.objects.get(pk=ana.pk).is_staff


def test_the_admin_shows_a_running_games_secret_and_cards_to_nobody(client_of, make_user, ana, ivo):
    table = cast.playing([ana, ivo], deals.CLOSES_AT_ONCE)
    client = client_of(make_user("Boss", is_staff=True, is_superuser=True))
    pages = []
    for model in admin.site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        pages.append(client.get(listing))
        for row in model._default_manager.all():
            pages += [client.get(f"{listing}{row.pk}/{page}/") for page in ("change", "delete")]
    text = "".join(page.text for page in pages)
    assert table.code in text
    assert (table.secret in text, re.findall(r"\b(?:6o|7c|12b)\b", text)) == (False, [])
    for guess in ("games/table/?secret__startswith=0", "games/chatline/?table__secret__gt=0"):
        assert client.get(f"/admin/{guess}").status_code == 400


def test_the_admin_takes_no_password_even_from_a_moderator(client_of, moderator, make_user):
    make_user("Boss", is_staff=True, is_superuser=True)
    client = client_of(moderator)
    client.post("/admin/login/", {"username": "Boss", "password": cast.PASSWORD})
    assert client.session["_auth_user_id"] == str(moderator.pk)


@pytest.mark.parametrize("action", ["abort", "ban"])
def test_a_broken_game_lets_its_players_go(act, ana, ivo, action):
    table = cast.playing([ana, ivo])
    Game.objects.update(seq=5)
    act(action, table if action == "abort" else ivo, hours=1)
    assert [seating.active_table(user) for user in (ana, ivo)] == [None, None]


def test_a_moderator_makes_no_password_link_and_is_offered_only_what_works(
    act, client_of, moderator, ivo
):
    assert act("password", ivo).status_code == 403
    page = client_of(moderator).get(f"/admin/accounts/user/{ivo.pk}/change/").text
    assert [name for name in ("warn", "password", "lift") if f"/act/{name}/" in page] == ["warn"]


def test_a_superuser_cannot_lock_themselves_out(act, client_of, moderator):
    User.objects.filter(pk=moderator.pk).update(is_superuser=True)
    boss = client_of(moderator)
    assert act("ban", moderator, hours=0).status_code == 403
    boss.post(f"/admin/accounts/user/{moderator.pk}/change/", {"email": moderator.email})
    assert "only admin" in boss.post("/accounts/delete/", {"proof": cast.PASSWORD}).text
    assert User.objects.filter(is_superuser=True, is_staff=True, banned_until=None).exists()


def test_the_log_gives_a_length_in_words(act, ivo):
    act("mute", ivo, hours=0)
    assert ModeratorAction.objects.get().target == "Ivo (length: For good)"


async def test_a_ban_at_the_table_says_ban(sockets, act, ana, ivo):
    table, _, second = await sockets.game(ana, ivo)
    session = await call(cast.session_key, ivo)
    await call(act, "ban", ivo, hours=1)
    for socket in (second, await sockets.at(table, session=session)):
        assert "You are banned" in (await socket.next("error"))["message"]


def test_a_renamed_player_is_told_the_nickname_and_chooses_another_once(
    act, client_of, ana, ivo, with_mail, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        act("rename", ivo)
    told, browser = f"your nickname to player#{ivo.pk}", client_of(ivo)
    assert (told in browser.get("/inbox/").text, told in with_mail[0].body) == (True, True)
    for typed in ("IVO", "Ana", "a b", " Polite ", "Again"):
        browser.post("/accounts/profile/", {"avatar": "joker", "nickname": typed})
    assert User.objects.get(pk=ivo.pk).username == "Polite"


def test_a_deleted_account_leaves_no_name_in_the_log_and_keeps_its_mute(
    act, client_of, client, ivo
):
    chat.say(cast.seated([ivo], seat_count=2).pk, ivo, "Rude words")
    act("hide", ChatLine.objects.get())
    act("rename", ivo, nickname="Polite", reason="ivo is no name")
    act("mute", ivo, hours=0, reason="Polite is not")
    client_of(ivo).post("/accounts/delete/", {"proof": cast.PASSWORD})
    log = str(list(ModeratorAction.objects.values_list("target", "reason")))
    assert (re.findall("(?i)ivo|polite|rude", log), "For good" in log) == ([], True)
    sign_up(client, "Fresh", ivo.email)
    assert User.objects.member("Fresh").is_muted


def test_a_sent_report_leaves_its_form_for_the_profile(client_of, ana, ivo):
    form = "/players/Ivo/report/"
    answer = client_of(ana).post(form, {"reason": "other"}, HTTP_REFERER=f"{form}?table=")
    assert answer.url == "/players/Ivo/"


def test_the_same_report_is_filed_once(client_of, ana, ivo):
    for note in ("one", "one", "other"):
        client_of(ana).post("/players/Ivo/report/", {"reason": "other", "note": note})
    assert Report.objects.count() == 2


@pytest.mark.parametrize(("action", "end"), [("mute", "muted_until"), ("ban", "banned_until")])
def test_a_shorter_sanction_replaces_a_longer_one(act, ana, action, end):
    for hours in (0, 1):
        act(action, ana, hours=hours)
    ana.refresh_from_db()
    assert getattr(ana, end) <= timezone.now() + timedelta(hours=1)


def test_a_muted_player_is_told_why_and_for_how_long(act, client_of, ana):
    table = cast.seated([ana], seat_count=2)
    act("mute", ana, hours=24)
    with pytest.raises(Refusal) as refused:
        chat.say(table.pk, ana, "Hello")
    told = "You can write again in 1\xa0day. Reason: Be <kind>"
    assert refused.value.message.endswith(told)
    assert f'{escape(told)}"' in client_of(ana).get("/inbox/").text
