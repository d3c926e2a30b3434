from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone, translation
from django.utils.http import http_date

from accounts import bots, relations
from accounts.models import PushSubscription
from accounts.push import delivery, keys, outbox
from accounts.push.outbox import Notice
from chinchon_site.tasks import clean_up
from competitions.clubs import founding
from competitions.tournaments import organising
from games.absences import pausing
from games.tables import attendance, seating
from lobby import invitations
from lobby.models import Invitation
from tests import cast, tournaments
from tests.push_service import Phone, PushService


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with PushService(tmp_path) as service:
        for name, value in service.settings.items():
            monkeypatch.setenv(name, value)
        settings.CHINCHON_PUSH_HOSTS = [service.host]
        yield service


@pytest.fixture
def phone_of(service, client_of):
    def subscribed(user, language="en"):
        phone = service.new_phone()
        phone.client = client_of(user)
        asked = {"accept-language": language, "accept": "application/json"}
        page = phone.client.post("/notices/subscribe/", phone.subscription, headers=asked)
        assert page.status_code == 200, page.text
        return phone

    return subscribed


def send_all():
    while notice := outbox.claim():
        outbox.send(notice)


def invite(sender, recipient):
    table = cast.seated([sender], seat_count=3, access="invited")
    invitations.invite(table, sender, recipient)
    return table


def everything_happens_to(ana, ivo, eva):
    game = cast.playing([ana, ivo], access="invited")
    pausing.pause(game.pk, ana)
    for _ in range(2):
        pausing.ask_to_resume(game.pk, ivo)
    club = founding.found(eva, "Los Primos")
    club.memberships.create(user=ana)
    invitations.invite(cast.at_the_club(club, eva), eva, ana)
    seating.take_seat(cast.seated([ana], seat_count=3), ivo)
    organising.announce(tournaments.made(eva, [ana]), eva, "Tapas")
    send_all()


def test_each_kind_arrives_once_signed_and_in_each_readers_language(phone_of, ana, ivo, eva):
    english, spanish, others = phone_of(ana), phone_of(ana, "es"), [phone_of(ivo), phone_of(eva)]
    everything_happens_to(ana, ivo, eva)
    assert english.texts == [
        "Ivo wants to go on with your paused game.",
        "Eva has opened a table in Los Primos.",
        "Eva invites you to play.",
        "Ivo has sat down at your table.",
        "La Copa has an announcement.",
    ]
    assert spanish.texts[2] == "Eva te invita a jugar."
    assert [each.notices for each in others] == [[], []]
    assert english.signers == {english.client.get("/notices/key.json").json()["key"]}
    assert {english.client.get(each["path"]).status_code for each in english.notices} == {200}


@pytest.mark.parametrize("kind", outbox.Kind.values)
def test_each_kind_can_be_turned_off(phone_of, ana, ivo, eva, kind):
    phone, rest = phone_of(ana), set(outbox.Kind.values) - {kind, "open_table"}
    phone.client.post("/notices/", {"kinds": list(rest)})
    everything_happens_to(ana, ivo, eva)
    assert {each["kind"] for each in phone.notices} == rest


def test_a_clubs_table_is_not_told_to_those_who_could_not_come(phone_of, ana, ivo, eva, leo):
    club, phones = founding.found(ana, "Primos"), [phone_of(each) for each in (ivo, eva, leo)]
    for user in (ivo, eva, leo):
        club.memberships.create(user=user)
    relations.block(ivo, ana)
    cast.count_for(club, cast.playing([eva], computers=["easy"]))
    cast.at_the_club(club, ana)
    send_all()
    assert [len(each.notices) for each in phones] == [0, 0, 1]


def test_opening_and_cancelling_tables_rings_a_club_once_an_hour(phone_of, time_machine, ana, ivo):
    club, phone = founding.found(ana, "Primos"), phone_of(ivo)
    club.memberships.create(user=ivo)
    rung = []
    for minutes in (0, 1, 58, 2):
        time_machine.move_to(timezone.now() + timedelta(minutes=minutes))
        cast.at_the_club(club, ana)
        send_all()
        cast.get_up(ana)
        rung.append(len(phone.notices))
    assert rung == [1, 1, 1, 2]


def test_a_bot_is_marked_in_the_readers_language(phone_of, ana, leo):
    phone, (bot, _token) = phone_of(ana, "es"), bots.make(leo, "Botko")
    with translation.override("en"):
        seating.take_seat(cast.seated([ana], seat_count=3, bots_welcome=True), bot)
    send_all()
    (text,) = phone.texts
    assert text.startswith("Botko (programa de Leo) ")


def test_nothing_goes_to_somebody_who_looks_at_the_table(clock, phone_of, ana, ivo, eva, leo):
    phone, table = phone_of(ana), cast.seated([ana], seat_count=5)
    tab = clock.attend(table, ana)
    seating.take_seat(table, ivo)
    attendance.look(table.pk, tab, is_looking=False)
    seating.take_seat(table, eva)
    send_all()
    seating.take_seat(table, leo)
    attendance.look(table.pk, tab, is_looking=True)
    send_all()
    assert phone.texts == ["Eva has sat down at your table."]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(phone_of, ana, ivo, status):
    phone_of(ana).answers.append((status, {}))
    invite(ivo, ana)
    send_all()
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize(
    ("status", "asked", "pause"), [(429, "90", 90), (503, "{date}", 90), (503, "", 2)]
)
def test_a_busy_service_is_asked_again_later(
    phone_of, time_machine, ana, ivo, status, asked, pause
):
    time_machine.move_to(timezone.now(), tick=False)
    phone, date = phone_of(ana), http_date(timezone.now().timestamp() + 90)
    phone.answers.append((status, {"Retry-After": asked.format(date=date)}))
    invite(ivo, ana)
    for seconds, posts in ((0, 1), (pause - 1, 1), (1, 2), (100, 2)):
        time_machine.shift(seconds)
        send_all()
        assert phone.posts == posts
    assert len(phone.notices) == 1


def test_a_notice_that_is_out_of_date_is_not_sent(phone_of, time_machine, ana, ivo, eva):
    phone = phone_of(ana)
    invite(ivo, ana)
    invitations.end(Invitation.objects.get(), Invitation.Status.WITHDRAWN)
    send_all()
    invite(eva, ana)
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    send_all()
    assert phone.posts == 0


def test_one_token_serves_for_hours_and_is_renewed_before_it_expires(
    phone_of, settings, time_machine, ana
):
    # Redis would not follow the test's clock.
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    time_machine.move_to(timezone.now(), tick=False)
    phone = phone_of(ana)
    for hour in range(14):
        outbox.put(Notice("tournament", str(hour), "", "News", "/", timedelta(hours=1)), [ana.pk])
        send_all()
        time_machine.shift(timedelta(hours=1))
    assert (len(phone.tokens), len(set(phone.tokens))) == (14, 3)


@pytest.mark.parametrize("news", ["announcement", "cancellation"])
def test_news_of_next_week_is_kept_for_a_phone_that_is_off(phone_of, ana, eva, news):
    phone, start = phone_of(ana), timezone.now() + timedelta(days=7)
    tournament = tournaments.made(eva, [ana], starts_at=tournaments.typed(start))
    if news == "announcement":
        organising.announce(tournament, eva, "Tapas")
    else:
        organising.cancel(tournament)
    send_all()
    assert [timedelta(seconds=each).days for each in phone.seconds_kept] == [7]


def test_no_redirect_is_followed_and_no_unanswered_post_repeated(
    service, phone_of, monkeypatch, time_machine, ana, ivo
):
    monkeypatch.setattr(delivery, "PATIENCE_SECONDS", 1)
    redirecting, silent, elsewhere = phone_of(ana), phone_of(ana), service.new_phone()
    redirecting.answers.append((307, {"Location": elsewhere.subscription["endpoint"]}))
    silent.is_reachable.clear()
    invite(ivo, ana)
    send_all()
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    send_all()
    assert [each.posts for each in (redirecting, silent, elsewhere)] == [1, 1, 0]


@pytest.mark.parametrize(
    ("endpoint", "is_taken"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/x", True),
        ("https://jmt17.google.com/fcm/send/x", True),
        ("https://www.google.com/fcm/send/x", False),
        ("https://web.push.apple.com/x", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.example.com/x", False),
        ("https://evilpush.apple.com/x", False),
        ("https://fcm.googleapis.com@example.com/x", False),
        ("https://example.com\\@fcm.googleapis.com/x", False),
        ("https://example.com/#.push.apple.com/", False),
        ("https://fcm.googleapis.com/x\r\nHost: example.com", False),
        ("https://localhost/x", False),
    ],
)
def test_only_a_push_services_address_is_stored(client_of, ana, endpoint, is_taken):
    # Nothing is sent in this test.
    fields = Phone("").subscription | {"endpoint": endpoint}
    client_of(ana).post("/notices/subscribe/", fields)
    assert PushSubscription.objects.exists() == is_taken


@pytest.mark.parametrize("bad", [{"p256dh": "B" * 87}, {"p256dh": "é" * 87}, {"auth": "short"}])
def test_a_bad_key_is_refused(service, client_of, ana, bad):
    page = client_of(ana).post("/notices/subscribe/", service.new_phone().subscription | bad)
    assert (page.status_code, page.json()["code"]) == (400, "bad_subscription")


def test_a_host_that_is_no_longer_allowed_gets_nothing(phone_of, settings, ana, ivo):
    phone = phone_of(ana)
    settings.CHINCHON_PUSH_HOSTS = []
    invite(ivo, ana)
    send_all()
    assert phone.posts == 0


def test_a_subscription_ends_with_its_login_and_is_exported(phone_of, ana):
    first, second, third = phone_of(ana), phone_of(ana), phone_of(ana)
    first.client.post("/accounts/logout/")
    second.client.post("/notices/unsubscribe/")
    exported = third.client.get("/accounts/data.json")
    assert [each["endpoint"] for each in exported.json()["push_subscriptions"]] == [
        third.subscription["endpoint"]
    ]
    assert third.subscription["auth"] not in exported.text
    ana.set_password("another long one")
    ana.save()
    assert not PushSubscription.objects.exists()


def test_the_browser_that_changes_the_password_keeps_its_notices(phone_of, ana, ivo):
    own, other = phone_of(ana), phone_of(ana)
    new = dict.fromkeys(("password1", "password2"), "king of swords")
    own.client.post("/accounts/password/change/", new | {"oldpassword": cast.PASSWORD})
    clean_up()
    invite(ivo, ana)
    send_all()
    assert (len(own.notices), other.posts) == (1, 0)
    own.client.post("/accounts/logout/")
    assert not PushSubscription.objects.exists()


@pytest.mark.parametrize("found_by", [send_all, clean_up])
def test_a_new_secret_key_drops_the_subscriptions_and_has_browsers_renew_them(
    phone_of, settings, ana, ivo, found_by
):
    def known_to_the_page():
        return phone.client.get("/").context["user"].login_mark, keys.public_key()

    phone = phone_of(ana)
    before = known_to_the_page()
    invite(ivo, ana)
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "another", [settings.SECRET_KEY]
    found_by()
    assert (phone.posts, PushSubscription.objects.count()) == (0, 0)
    assert set(before).isdisjoint(known_to_the_page())


def test_whoever_asks_is_told_of_tables_under_their_rules_a_few_times_a_day(
    phone_of, time_machine, django_capture_on_commit_callbacks, ana, ivo, eva, leo
):
    time_machine.move_to("2027-06-15T08:00Z")
    asker, blocker, silent = phones = [phone_of(user) for user in (ivo, eva, leo)]
    for phone in (asker, blocker):
        phone.client.post("/notices/open-tables/", headers={"accept-language": "es-AR"})
    silent.client.post("/my-rules/", {"preset": "argentina"})
    relations.block(eva, ana)

    def told_after(hours, **options):
        time_machine.shift(timedelta(hours=hours))
        clean_up()
        # It holds the signed token, and Redis does not travel in time.
        cache.clear()
        with django_capture_on_commit_callbacks(execute=True):
            cast.seated([ana], seat_count=2, **{"preset": "argentina"} | options)
        send_all()
        cast.get_up(ana)
        return len(asker.notices)

    assert (told_after(0, preset="conga"), told_after(0, access="friends")) == (0, 0)
    assert [told_after(hours) for hours in (0, 0, 2, 2, 2, 17, 2)] == [1, 1, 2, 3, 3, 3, 4]
    asker.client.post("/notices/open-tables/", {"stop": ""})
    assert told_after(24) == 4
    assert [len(phone.notices) for phone in phones] == [4, 0, 0]
    assert asker.texts[0] == "Ana is looking for a game with your rules."
