from playwright.async_api import expect

from tests import deals


async def test_a_whole_game_by_keyboard_with_every_move_announced(visitors, site):
    ana = await visitors.game_for_one(deals.CLOSES_AT_ONCE, table={"limit": 1}, language="hr")
    press = ana.page.keyboard.press
    for name in ("Špil", "Odložene karte", "šestica baštona, u kombinaciji", "sedmica kupa"):
        await expect(ana.button(name)).to_be_visible()
    for key in ("ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight"):
        await press(key)
    assert (await ana.hand())[:3] == ["6o", "4b", "2e"]
    await expect(ana.card("2e")).to_be_focused()

    await press("s")
    await ana.sees_phase("discard")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter", "Enter"):
        await press(key)
    await ana.sees(lambda view: view["discard"] == "7c")
    site.backstage("pass_turns", ana.code, 1)
    await ana.sees(lambda view: view["seq"] == 5)
    await press("s")
    await ana.sees_phase("discard")
    await press("c")
    await ana.sees_phase("over")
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
