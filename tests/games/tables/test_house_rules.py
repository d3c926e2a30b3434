import pytest

from games.engine.house_rules import rules_with
from games.engine.moves import Kind, Move
from games.engine.storing import read_rules
from games.models import Table
from games.tables import seating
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
    assert "−10 only for all seven" in host.get(table.get_absolute_url()).text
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
    assert (cast.state_of(table).round.number, seating.active_table(eva)) == (2, None)


def test_the_form_says_what_a_preset_and_an_untouched_option_mean(client_of, ana):
    page = client_of(ana).get("/tables/new/").text
    assert "Traditional: −10 only for all seven · −25 for a run of seven with the joker ·" in page
    assert (page.count("As in the preset"), page.count("As usual (40)")) == (3, 1)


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
    assert (await third.sees(lambda view: view["ms_left"]))["ms_left"] <= 15_000
    view = await third.move("come_back")
    assert view["comebacks"] == [{"seat": 2, "round": 1, "points": -20, "at": 33}]
    assert view["sheet"][0][2] - 20 == view["seats"][2]["total"]


@pytest.mark.parametrize(
    ("seats", "limit", "is_shown"), [(2, 50, False), (3, 1, False), (3, 50, True)]
)
def test_coming_back_is_shown_only_where_it_can_apply(client, ana, seats, limit, is_shown):
    table = cast.seated([ana], seat_count=seats, limit=limit, house_rules={"come_back": "yes"})
    for page in ("/", table.get_absolute_url()):
        assert ("may come back" in client.get(page).text) == is_shown
