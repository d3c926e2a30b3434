"""Guests who come to one table by its link."""

from playwright.async_api import expect

from tests.browser.player import PHONE

NAMES = ["Mari Carmen", "María José", "Tío Beto", "Abuela", "Íñigo", "Željka"]


async def at_a_table(player):
    await expect(player("#game")).to_have_attribute("data-connection", "open")
    player.code = player.page.url.split("/")[-2]
    return player


async def open_a_table(visitors, name, length="1", screen=PHONE):
    host = await visitors.new(None, screen)
    await host.page.goto("/")
    await host.button("Play with my people").click()
    await host("#my-people").get_by_label("Your name").fill(name)
    await host("#my-people [name=limit]").select_option(length)
    await host("#my-people").get_by_label("Your name").press("Enter")
    await at_a_table(host)
    return host, await host("#hosts-link").input_value()


async def sit_down(visitors, link, name, screen=PHONE):
    player = await visitors.new(None, screen)
    await player.page.goto(link)
    await player.page.get_by_label("Your name").fill(name)
    await player.button("Sit down").dblclick()
    return await at_a_table(player)


async def family_game(visitors, names, length="100", screen=PHONE):
    host, link = await open_a_table(visitors, names[0], length, screen)
    players = [host, *[await sit_down(visitors, link, name, screen) for name in names[1:]]]
    await host.sees(lambda view: sum(seat["online"] for seat in view["seats"]) == len(names))
    await host.button("Start now").click()
    for player in players:
        await player.sees_phase("draw")
    return link, players


async def take_a_turn(players):
    view = players[0].view
    player = players[view["turn"]]
    await player.draw()
    drawn = await player.sees(lambda view: view["phase"] == "discard")
    # Not one that closes, which might ask a question first.
    card = next(each for each in drawn["hand"] if each not in drawn["chinchon_with"])
    await player.discard(card)
    for each in players:
        await each.sees(lambda later: later["seq"] >= view["seq"] + 2)
