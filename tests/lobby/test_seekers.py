"""Those who wait are offered to each other, and to those who play the computer."""

from functools import partial

from accounts import relations
from broadcast.nudges import shared_topic
from games.engine.house_rules import rules_with
from games.models import Table
from games.tables import meanwhile, seating
from lobby.quick_play import quick_play
from tests import cast
from tests.sockets.fixtures import call


def offer_to(browser, query=""):
    return browser.get(f"/seekers/{query}").context["table"]


def accept(browser, table):
    headers = {"accept": "application/json"}
    return browser.post(f"/tables/{table.code}/sit/", {"make_way": ""}, headers=headers)


def practising(browser):
    browser.post("/practice/")
    return cast.begin(Table.objects.latest("pk"))


def test_a_guest_who_plays_the_computer_accepts_and_their_game_waits(transactional_db, client, ana):
    practice, table = practising(client), cast.seated([ana], seat_count=2)
    assert offer_to(client) == table
    assert [accept(client, table).url for _ in range(2)] == [table.get_absolute_url()] * 2
    practice.refresh_from_db()
    assert (practice.status, practice.is_running, table.seats.count()) == ("playing", False, 2)
    assert offer_to(client) is None


def test_whoever_accepts_too_late_plays_on(transactional_db, client, ana, ivo):
    practice, table = practising(client), cast.seated([ana, ivo])
    assert accept(client, table).json()["code"] == "table_full"
    practice.refresh_from_db()
    assert (practice.is_running, practice.seats.first().aside) == (True, False)


def test_the_nearest_table_is_one_that_would_take_the_player(client_of, make_user, ana):
    def waiting(name, **options):
        return cast.seated([make_user(name)], seat_count=2, **options)

    own, browser = cast.seated([ana], seat_count=2, preset="argentina"), client_of(ana)
    assert offer_to(browser, "?waiting") is None
    relations.block(waiting("Blocker", preset="argentina").host, ana)
    waiting("Strong", preset="argentina", min_rating=1900)
    far = waiting("Far")
    assert offer_to(browser, "?waiting") == far
    near = waiting("Near", preset="conga", limit=50, rated=True)
    page = browser.get("/seekers/?waiting")
    assert page.context["table"] == near
    assert "Other rules (Conga) · To 50 points · Rated" in page.text
    accept(browser, near)
    own.refresh_from_db()
    assert (own.status, seating.active_table(ana)) == ("cancelled", near)


def test_nobody_is_drawn_away_from_company(client_of, ana, ivo, eva):
    own, other = cast.seated([ana, ivo], seat_count=3), cast.seated([eva], seat_count=2)
    assert offer_to(client_of(ana), "?waiting") is None
    assert (accept(client_of(ana), other).status_code, seating.active_table(ana)) == (409, own)


def test_two_who_accept_each_others_table_get_one_game(race, ana, ivo):
    anas, ivos = (cast.seated([host], seat_count=2) for host in (ana, ivo))
    one, other = race(partial(meanwhile.move_to, ivos, ana), partial(meanwhile.move_to, anas, ivo))
    assert (one, one.seats.count(), Table.objects.waiting().count()) == (other, 2, 1)


def test_of_two_who_accept_one_table_the_other_keeps_their_own(race, ana, ivo, eva):
    table, *own = (cast.seated([host], seat_count=2) for host in (eva, ana, ivo))
    answers = race(*(partial(meanwhile.move_to, table, user) for user in (ana, ivo)))
    assert set(answers) == {table, "table_full"}
    assert {seating.active_table(user) for user in (ana, ivo)} in [{table, each} for each in own]


def test_quick_play_brings_two_waiting_hosts_together(ana, ivo):
    anas, ivos = cast.seated([ana], seat_count=2, limit=50), cast.seated([ivo], seat_count=2)
    assert quick_play(ivo, {}) == anas == quick_play(ana, {})
    ivos.refresh_from_db()
    assert ivos.status == "cancelled"


def test_quick_play_keeps_to_the_rules_and_to_being_unrated(client_of, ana, ivo, eva, leo):
    cast.seated([ana], seat_count=2, preset="conga", house_rules={"deck": "40"})
    rated = cast.seated([ivo], seat_count=2, preset="conga", rated=True)
    client_of(eva).post("/quick-play/", {"preset": "conga", "rated": "no"})
    own = seating.active_table(eva)
    assert (own.host, own.chosen_rules, own.rated) == (eva, rules_with("conga", {}), False)
    client_of(leo).post("/quick-play/", {"preset": "conga", "rated": ["no", "yes"]})
    assert seating.active_table(leo) == rated


async def test_the_offer_follows_tables_that_open_and_fill(sockets, ana, ivo, eva):
    socket, topic = await sockets.knock("/ws/inbox/", eva), shared_topic("seekers")
    await socket.send({"type": "follow", "topics": [topic]})
    await socket.next("following")
    table = await call(cast.seated, [ana], seat_count=2)
    await socket.next("nudge", lambda frame: frame.get("topics") == [topic])
    await call(seating.take_seat, table, ivo)
    await socket.next("nudge", lambda frame: frame.get("topics") == [topic])
