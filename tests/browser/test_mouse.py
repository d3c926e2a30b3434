import pytest
from playwright.async_api import expect

from tests import deals
from tests.services import until

COUNT_FLIGHTS = """() => {
  window.flights = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) { flights++; return animate.apply(this, how); };
}"""


async def lines(player):
    return await player("#meld-lines [data-cards]").evaluate_all(
        "all => all.map(e => e.dataset.cards)"
    )


async def test_drawing_and_discarding_by_double_click_and_by_drag(visitors):
    players = await visitors.game(deals.PLAIN, reduced_motion="no-preference")
    for player in players:
        await player.page.evaluate(COUNT_FLIGHTS)
    for turn, (pile, by_drag) in enumerate(
        [("stock", False), ("discard", True), ("stock", True), ("discard", False)]
    ):
        mover, other = players[turn % 2], players[(turn + 1) % 2]
        before = await mover.sees(lambda view, seq=1 + 2 * turn: view["seq"] == seq)
        await expect(mover("#your-turn")).to_be_visible()
        await expect(other("#your-turn")).to_be_hidden()
        await expect(other(".seat:has(.seat__arrow:visible)")).to_contain_text(mover.name)

        hand = await mover.hand()
        if by_drag:
            await mover.drag(mover(f"#{pile}"), mover.card(hand[0]))
        else:
            await mover.draw(pile)
        drawn = (await mover.sees(lambda view: view["phase"] == "discard"))["hand"][-1]
        assert (drawn == before["discard"]) == (pile == "discard")
        assert await mover.hand() == ([drawn, *hand] if by_drag else [*hand, drawn])
        note = other(f'[data-seat="{turn % 2}"] .seat__note')
        await expect(note).to_have_text("" if pile == "stock" else "Took")

        if by_drag:
            await mover.drag(mover.card(hand[2]), mover("#discard"))
        else:
            await mover.discard(hand[2])
        await expect(other(f'#discard [data-card="{hand[2]}"]')).to_be_visible()
    assert not [frame for player in players for frame in player.frames if frame["type"] == "error"]
    # A card flies for each move, except in the browser that asks for reduced motion.
    assert [await player.page.evaluate("flights") for player in players] == [8, 0]


async def test_arranging_marks_melds_stays_private_and_survives_a_reload(visitors):
    ana = await visitors.game_for_one(deals.PLAIN)
    assert await lines(ana) == []
    await ana.drag(ana.card("5o"), ana.card("1b"))
    arranged = ["7o", "6o", "5o", "1b", "12e", "4b", "11c"]
    assert (await ana.hand(), await lines(ana), ana.sent) == (arranged, ["7o 6o 5o"], [])
    await ana.page.reload()
    await ana.sees_phase("draw")
    assert await ana.hand() == arranged

    for sorting, order in {
        "By suit": "5o 6o 7o 11c 12e 1b 4b",
        "By rank": "1b 4b 5o 6o 7o 11c 12e",
        "By melds": "5o 6o 7o 1b 4b 11c 12e",
    }.items():
        await ana.button(sorting).click()
        assert await ana.hand() == order.split()
    await expect(ana("#points")).to_have_text("25")

    tab = await visitors.tab(ana.page.context)
    await tab.open_table(ana.code)
    await tab.sees_phase("draw")
    assert await tab.hand() == await ana.hand()


async def test_a_drag_goes_on_while_views_arrive(visitors):
    ivo = await visitors.game_for_one(deals.PLAIN, name="Ivo")
    await ivo.drag(ivo.card("1c"), ivo.card("2e"), drop=False)
    visitors.scene("play_turn", ivo.code, "discard", "3e")
    await ivo.sees(lambda view: view["turn"] == 1)
    await expect(ivo(".card--held")).to_have_attribute("data-card", "1c")
    await ivo.page.mouse.move(**await ivo.point(ivo.card("5e")), steps=4)
    await ivo.page.mouse.up()
    assert await ivo.hand() == ["1e", "7b", "2e", "4o", "3c", "5e", "1c"]


@pytest.mark.parametrize(("selected", "closes_with"), [("7c", "7c"), ("4b", "6o")])
async def test_close_takes_the_best_card_or_the_selected_one(visitors, selected, closes_with):
    ana = await visitors.game_for_one(deals.CLOSES_AT_ONCE, language="hr")
    await expect(ana("#close")).to_be_hidden()
    await ana.draw()
    await expect(ana.button("Zatvori")).to_be_visible()
    await ana.click(ana.card(selected))
    await ana.button("Zatvori").click()
    await ana.sees(lambda view: view["phase"] == "result")
    assert ana.sent[-1] == {"type": "close", "seq": 2, "card": closes_with}


async def test_a_move_shows_at_once_and_springs_back_when_refused(visitors):
    ana = await visitors.game_for_one(deals.PLAIN)
    held_back = []

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda text: held_back.append(server) if "discard" in text else server.send(text)
        )

    await ana.page.route_web_socket("**/ws/tables/**", relay)
    await ana.open_table(ana.code)
    await ana.hold_timers("notices")
    await ana.draw()
    await ana.sees_phase("discard")
    hand = await ana.hand()
    await ana.discard("12e")
    await expect(ana('#discard [data-card="12e"]')).to_be_visible()
    await expect(ana.card("12e")).to_have_count(0)
    await until(lambda: held_back, "the discard")
    held_back[0].send('{"type": "close", "seq": 2, "card": "12e"}')
    await expect(ana("#notice")).to_have_text("You cannot close with that card.")
    assert await ana.hand() == hand


async def test_a_double_click_discards_nothing_while_the_draw_is_on_its_way(visitors):
    ana, held_back = await visitors.new("Ana"), []

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda text: server.send(text) if "follow" in text else held_back.append((server, text))
        )

    await ana.page.route_web_socket("**/ws/tables/**", relay)
    options = {"computers": ["easy"], "deal": deals.PLAIN}
    await ana.open_table(visitors.site.backstage("table_for", ["Ana"], **options))
    await ana.draw()
    await ana.page.mouse.dblclick(**await ana.point(ana.card("12e")))
    await until(lambda: held_back, "the draw")
    ((server, draw),) = held_back
    server.send(draw)
    await ana.sees_phase("discard")
    await expect(ana.card("12e")).to_have_attribute("aria-pressed", "true")
    await expect(ana("#confirm")).to_be_visible()
