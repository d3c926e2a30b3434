import asyncio

from playwright.async_api import expect

from tests import deals


async def test_a_whole_game_by_keyboard_with_every_move_announced(visitors):
    ana, ivo = await visitors.game(deals.PLAIN, table={"limit": 1}, locale="hr")
    press = ana.page.keyboard.press
    for name in ("Špil", "Odložene karte", "sedmica denara, u kombinaciji", "as baštona"):
        await expect(ana.button(name)).to_be_visible()
    for key in ("ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight"):
        await press(key)
    assert (await ana.hand())[:3] == ["6o", "1b", "7o"]
    await expect(ana.card("7o")).to_be_focused()

    async def by_keys(frame):
        if frame["type"] != "discard":
            await press("s" if frame["type"] == "draw" else "c")
            return
        while await ana.page.evaluate("document.activeElement.dataset.card") != frame["card"]:
            await press("ArrowLeft")
        await press("Enter")
        await press("Enter")

    await visitors.skip_to_the_last_moves(ana.code, ana, ivo)
    await asyncio.gather(ana.play_to_the_end(by_keys), ivo.play_to_the_end())
    await expect(ana("#spoken")).to_contain_text("Ivo uzima kartu sa špila.")
    await expect(ana("#spoken")).to_contain_text("Odlažeš kartu. Na vrhu je ")
    await expect(ana("#outcome-title")).to_be_focused()


async def test_the_piles_work_as_buttons_and_typing_in_the_panel_plays_nothing(visitors):
    ana = await visitors.game_for_one(deals.PLAIN)
    await ana.button("Oops!").click()
    await ana.page.keyboard.type("sorry")
    assert [frame["type"] for frame in ana.sent] == ["chat"]
    for target in (ana("#discard"), ana.card("12e"), ana("#discard")):
        await target.press("Enter")
        await ana.sees(lambda view: view["seq"] > 1)
    await ana.sees(lambda view: view["discard"] == "12e")
    assert [frame.get("pile") or frame["card"] for frame in ana.sent[1:]] == ["discard", "12e"]
