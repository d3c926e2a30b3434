"""Choosing rules, and playing with twins and printed jokers."""

import re

from playwright.async_api import expect

from tests import deals
from tests.browser.inspection import barriers
from tests.browser.player import SMALL_PHONE, check_in_the_replay

TWO_DECKS = {"house_rules": {"decks": "2"}}


async def at_the_form(visitors, name="Chooser", **options):
    host = await visitors.new(name, SMALL_PHONE, **options)
    await host.page.goto("/tables/new/")
    return host


def choice(player, name, value):
    return player(f'[name={name}][value="{value}"]')


async def test_no_clock_moves_the_choices_that_it_needs(visitors):
    host = await at_the_form(visitors)
    await choice(host, "seconds", 0).check()
    await expect(choice(host, "access", "invited")).to_be_checked()
    await expect(host("[name=rated]")).not_to_be_checked()
    await choice(host, "seconds", 30).check()
    await expect(choice(host, "access", "anyone")).to_be_checked()
    await choice(host, "seconds", 0).check()
    await choice(host, "access", "anyone").check()
    await expect(choice(host, "seconds", 60)).to_be_checked()
    await expect(host("[name=rated]")).to_be_checked()
    await choice(host, "seconds", 0).check()
    await host.button("Open the table").click()
    view = await host.sees(lambda view: view["phase"] == "waiting")
    assert [view["table"][name] for name in ("seconds", "access", "rated")] == [0, "invited", False]


async def test_the_form_says_what_makes_a_game_unrated_and_how_long_it_takes(visitors):
    host = await at_the_form(visitors, "Porteño", locale="en-AR")
    note, to_100 = host("#id_rated_helptext"), choice(host, "limit", 100).locator("+ span small")
    await expect(choice(host, "preset", "argentina")).to_be_checked()
    await expect(host("[name=rated]")).to_be_checked()
    for_argentina = await to_100.inner_text()
    await host.page.get_by_text("House rules", exact=True).click()
    await expect(host("[name=deck] :checked")).to_have_text("As usual (48)")
    await host("[name=figures]").select_option("8-9-10")
    await expect(host("[name=deck]")).to_have_value("40")
    await expect(note).to_have_text("Unrated: you changed a house rule.")
    await expect(host("#learn-rules")).to_have_attribute("href", re.compile("argentina&deck=40"))
    await choice(host, "preset", "standard").check()
    await expect(host("[name=rated]")).to_be_checked()
    await expect(to_100).not_to_have_text(for_argentina)
    await host.page.get_by_text("Computer players", exact=True).click()
    await choice(host, "bots", 5).check()
    await expect(choice(host, "seats", 6)).to_be_checked()
    await expect(note).to_have_text("Unrated: so many players need two decks.")
    await choice(host, "seats", 3).check()
    await expect(choice(host, "bots", 2)).to_be_checked()
    await expect(note).to_have_text("Unrated: a computer may play in it.")
    assert await barriers(host) == []


async def test_the_lobby_has_filters_only_for_many_tables(visitors, site):
    visitors.account("Ana")
    code = site.backstage("table_for", ["Ana"], seat_count=6, preset="conga", limit=0, rounds=5)
    visitor = await visitors.new()
    await visitor.page.goto("/")
    row = visitor(f'[data-table="{code}"]')
    await expect(row).to_be_visible()
    await expect(visitor("#filters")).to_be_hidden()
    visitors.scene("waiting_tables", 7)
    await visitor("#filters [name=preset]").select_option("argentina")
    await expect(visitor(".empty:visible")).to_contain_text("none fits your filters")
    await visitor("#filters [name=preset]").select_option("conga")
    await visitor("#filters [name=limit]").select_option("r5")
    await expect(row).to_be_visible()
    await expect(row).to_contain_text(re.compile("Conga.*Match of 5 rounds", re.S))


async def test_sorting_keeps_twins_and_the_one_that_is_thrown_is_the_one_that_goes(visitors):
    ana = await visitors.game_for_one(deals.TWINS, table=TWO_DECKS)
    await ana.draw()
    await ana.sees_phase("discard")
    hand = await ana.hand()
    twin = next(card for card in hand if hand.count(card) == 2)
    await ana.drag(ana("#hand .card").nth(hand.index(twin)), ana("#hand .card").first)
    hand = await ana.hand()
    assert hand[0] == twin != hand[1]
    await ana.discard(twin)
    await ana.sees(lambda view: view["discard"] == twin)
    assert await ana.hand() == hand[1:]
    await ana.page.reload()
    await ana.sees_phase("draw")
    assert await ana.hand() == hand[1:]
    await ana('[data-sort="rank"]').click()
    by_rank = sorted(hand[1:], key=lambda card: (int(card[:-1]), "oceb".index(card[-1])))
    assert (await ana.hand(), len(set(by_rank))) == (by_rank, 6)


async def test_a_conga_for_six_from_the_form_to_the_checked_deals(visitors):
    host = await at_the_form(visitors, "Abuela")
    for name, value in {"preset": "conga", "seats": 6, "limit": "r3"}.items():
        await choice(host, name, value).check()
    await host.page.get_by_text("Computer players", exact=True).click()
    await choice(host, "bots", 4).check()
    await host.button("Open the table").click()
    await host.sees_phase("waiting")
    host.code = host.page.url.split("/")[-2]
    await host("#open-rules").click()
    await expect(host("#game-rules")).to_contain_text("Conga · Match of 3 rounds")
    await host.page.keyboard.press("Escape")
    await host.button("Add a computer").click()
    await host.sees(lambda view: view["phase"] != "waiting")
    await visitors.play_until(host, "result")
    await visitors.play_until(host, "draw")
    view = await visitors.play_until(host, "over")
    assert len(view["sheet"]) == 3 or view["result"]["chinchon"]
    await check_in_the_replay(host, host.page.url)
    await expect(host("#deal-check")).to_have_attribute("data-verdict", "fair")
    await expect(host("#deal-check")).to_contain_text("your cards match")
