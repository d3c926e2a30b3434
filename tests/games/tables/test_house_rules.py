from collections import Counter

import pytest
from django.urls import reverse

from chinchon_site.people import person
from games.engine.dealing import dealt_hands
from games.engine.house_rules import OPTIONS, PRESETS, rules_with
from games.engine.lengths import LENGTHS
from games.engine.moves import Kind, Move
from games.engine.rules import SEAT_COUNTS
from games.engine.storing import read_rules
from games.gatherings import coming
from games.models import Table
from games.ranking import tally
from games.ranking.counts import jokers_expected
from games.tables import seating
from games.tables.durations import minutes
from games.wording.house_rules import CHOICES, PHRASES, PRESET_LINES, PRESET_NAMES
from tests import cast, deals
from tests.sockets.fixtures import call

COMING_BACK = {"deal": deals.FOUR_SEATS, "limit": 50, "house_rules": {"come_back": "yes"}}


def test_house_rules_are_stored_shown_unrated_and_remembered(client_of, ana):
    host = client_of(ana)
    host.post("/tables/new/", {"preset": "traditional", "deck": "48", "rated": "on"})
    table = Table.objects.get()
    assert (read_rules(table.rules), table.rated) == (
        rules_with("traditional", {"deck": "48"}),
        False,
    )
    assert "48 cards, with 8s and 9s" in host.get("/").text
    page = host.get(table.get_absolute_url()).text
    assert "Traditional · To 100 points" in " ".join(page.split())
    assert "/rules/?preset=traditional&amp;deck=48" in page
    assert host.get("/tables/new/").context["form"].initial == {
        "preset": "traditional",
        "deck": "48",
    }


def test_options_that_do_not_go_together_are_named(client_of, ana):
    page = client_of(ana).post("/tables/new/", {"deck": "48", "figures": "8-9-10"})
    assert page.context["form"].errors == {"figures": ["This needs the deck of 40 cards."]}


async def test_coming_back_over_the_socket(sockets, ana, ivo, eva, leo):
    table, _, _, third, _ = await sockets.game(ana, ivo, eva, leo, **COMING_BACK)
    await call(cast.close_at_once, table, "7e")
    await third.sees(lambda view: view["seats"][2]["may_come_back"])
    assert await call(seating.active_table, eva) == table
    view = await third.move("come_back")
    assert (view["seats"][2]["out"], view["seats"][2]["total"]) == (False, 33)


def test_who_sits_down_elsewhere_declines_to_come_back(ana, ivo, eva, leo):
    table = cast.playing([ana, ivo, eva, leo], **COMING_BACK)
    cast.close_at_once(table, "7e")
    seating.open_table(eva, leave_other=True, seat_count=2, limit=1, seconds=60)
    assert cast.make(table, Move(Kind.COME_BACK, 2)).players[2].exit == "above_limit"


def test_silence_declines_even_without_a_clock(clock, ana, ivo, eva, leo):
    table = cast.playing([ana, ivo, eva, leo], seconds=0, **COMING_BACK)
    cast.close_at_once(table, "7e")
    for seat in (0, 1, 3):
        cast.make(table, Move(Kind.READY, seat))
    clock.run(15)
    assert cast.state_of(table).round.number == 1, "Four hands take longer to read than two."
    clock.run(6)
    assert (cast.state_of(table).round.number, seating.active_table(eva)) == (2, None)


def test_the_form_says_what_a_preset_and_an_untouched_option_mean(client_of, ana):
    page = client_of(ana).get("/tables/new/").text
    assert "As in Uruguay: 50 cards" in page
    assert (page.count("As usual ("), page.count("As usual (40)")) == (len(OPTIONS), 1)


async def test_the_offer_has_its_total_and_its_countdown_and_the_sheet_adds_up(
    sockets, ana, ivo, eva, leo
):
    options = COMING_BACK | {"seconds": 0}
    table, _, _, third, _ = await sockets.game(ana, ivo, eva, leo, **options)
    await call(cast.close_at_once, table, "7e")
    view = await third.sees(lambda view: view["phase"] == "result")
    assert (view["come_back_at"], view["ms_left"]) == (33, None)
    for seat in (0, 1, 3):
        await call(cast.make, table, Move(Kind.READY, seat))
    assert (await third.sees(lambda view: view["ms_left"]))["ms_left"] <= 21_000
    view = await third.move("come_back")
    assert view["comebacks"] == [{"seat": 2, "round": 1, "points": -20, "at": 33}]
    assert view["sheet"][0][2] - 20 == view["seats"][2]["total"]


@pytest.mark.parametrize(
    ("seats", "limit", "is_shown"), [(2, 50, False), (3, 1, False), (3, 0, False), (3, 50, True)]
)
def test_coming_back_is_shown_only_where_it_can_apply(client, ana, seats, limit, is_shown):
    rounds = 0 if limit else 3
    table = cast.seated(
        [ana], seat_count=seats, limit=limit, rounds=rounds, house_rules={"come_back": "yes"}
    )
    for page in ("/", table.get_absolute_url()):
        assert ("may come back" in client.get(page).text) == is_shown


def opened(client, **fields):
    assert client.post("/tables/new/", fields).status_code == 302
    return Table.objects.latest("pk")


def test_every_option_and_preset_has_its_words():
    assert {name: set(words) for name, (_, words) in CHOICES.items()} == {
        name: set(values) for name, values in OPTIONS.items()
    }
    assert set(PHRASES) == {(name, each) for name in OPTIONS for each in OPTIONS[name]}
    assert set(PRESET_NAMES) == set(PRESET_LINES) == set(PRESETS)


@pytest.mark.parametrize(
    ("fields", "is_rated"),
    [
        *[({"preset": preset}, True) for preset in PRESETS],
        ({"preset": " Conga ", "seats": 4, "deck": 48, "rounds": 3}, True),
        ({"preset": "conga", "seats": 5}, False),
        ({"preset": "conga", "decks": 2}, False),
        ({"preset": "conga", "joker_run": 50}, False),
        ({"preset": "conga", "seats": 3, "bots": 1}, False),
    ],
)
def test_only_an_unchanged_preset_with_one_deck_and_no_computer_is_rated(
    client_of, ana, fields, is_rated
):
    assert opened(client_of(ana), rated="on", **fields).rated == is_rated


@pytest.mark.parametrize(
    ("fields", "length"),
    [
        ({}, (100, 0)),
        ({"limit": 70}, (70, 0)),
        ({"limit": "R5"}, (0, 5)),
        ({"rounds": 3}, (0, 3)),
        ({"rounds": 7, "limit": 150}, (0, 7)),
    ],
)
def test_a_game_has_a_limit_or_a_number_of_rounds(client_of, ana, fields, length):
    assert opened(client_of(ana), **fields).length == length


@pytest.mark.parametrize("fields", [{"rounds": 4}, {"limit": 0}, {"seats": 9}, {"preset": "x"}])
def test_a_value_that_is_not_offered_is_named_on_the_page(client_of, ana, fields):
    page = client_of(ana).post("/tables/new/", fields)
    assert (page.status_code, list(page.context["form"].errors)) == (400, list(fields))
    assert "is not one of the available choices" in page.text


@pytest.mark.parametrize(
    ("country", "languages", "preset"),
    [
        ("", "", "standard"),
        ("", "hr,en;q=0.5", "standard"),
        ("", "es-AR,es;q=0.9", "argentina"),
        ("", "en-US,es-uy;q=0.8", "conga"),
        ("", "es", "traditional"),
        ("", "ca-ES", "traditional"),
        ("", "en,es;q=0.1", "standard"),
        ("UY", "es-ES", "conga"),
        ("HR", "es-AR", "standard"),
        ("DE", "es-AR", "argentina"),
        ("", ";;=", "standard"),
    ],
)
def test_a_preset_is_suggested_until_one_is_chosen(client_of, ana, country, languages, preset):
    ana.country = country
    ana.save()
    host = client_of(ana)

    def offered():
        return (
            host.get("/tables/new/", headers={"accept-language": languages}).context["form"].initial
        )

    assert offered() == {"preset": preset}
    opened(host, preset="conga", deck="40")
    assert offered() == {"preset": "conga", "deck": "40"}


def test_every_length_has_its_minutes_and_longer_games_take_longer():
    for preset in PRESETS:
        for seats in SEAT_COUNTS:
            each = minutes(preset, seats, computers=0)
            assert set(each) == set(LENGTHS)
            assert each["1"] < each["r3"] < each["r7"]
            assert each["50"] <= each["70"] <= each["100"] <= each["150"]
            assert minutes(preset, seats, computers=seats - 1)["150"] < each["150"]


def test_a_table_for_six_has_two_decks_only_if_five_start(ana, ivo):
    table = cast.playing([ana, ivo], computers=["easy"] * 3, preset="conga")
    assert len(cast.state_of(table).setup.deck.cards) == 100
    for user in (ana, ivo):
        cast.get_up(user)
    table = cast.playing([ana, ivo], seat_count=6, preset="conga")
    assert len(cast.state_of(table).setup.deck.cards) == 50


def test_a_match_is_rated_counted_exported_and_played_again(client_of, ana, ivo):
    table = cast.playing([ana, ivo], preset="argentina", limit=0, rounds=3, rated=True)
    jokers = 0
    for _ in range(3):
        state = cast.play_until(table, "result")
        jokers += sum(card.endswith("j") for card in dealt_hands(state)[0])
    tally.count_waiting()
    counts = Counter(ana.statistics.counts)
    assert (counts["games:limit:r3"], counts["deals"], counts["jokers"]) == (1, 3, jokers)
    assert jokers > 0
    assert jokers_expected(counts) == pytest.approx(3 * 7 * 2 / 50)
    assert ana.ratings.get().kind == "long"
    assert "Match of 3 rounds" in client_of(ana).get("/players/Ana/").text
    assert person.export(ana)["games"][0]["table__rounds"] == 3
    table.refresh_from_db()
    rematch = coming.ask_for_rematch(table, ana)
    assert (rematch.length, rematch.preset) == ((0, 3), "argentina")


def test_quick_play_finds_or_opens_the_preset_and_length_wished_for(client_of, ana, ivo, eva):
    wishes = {"preset": "conga", "limit": "r3", "seat_count": 6}
    standard = cast.seated([eva], seat_count=6)
    for user in (ana, ivo):
        client_of(user).post(reverse("quick_play"), wishes)
    table = seating.active_table(ana)
    assert seating.active_table(ivo) == table != standard
    assert (table.preset, table.length, table.rated) == ("conga", (0, 3), False)
