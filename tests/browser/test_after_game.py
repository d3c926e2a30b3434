import json
import re

from playwright.async_api import expect

from tests.browser.inspection import barriers
from tests.browser.player import SMALL_PHONE

NO_HTTPS_FEATURES = "Object.defineProperty(Crypto.prototype, 'subtle', { get: () => undefined })"


async def check_the_deals(player, *sentences, tamper=None):
    async def answer(route):
        record = await (await route.fetch()).json()
        tamper(record)
        await route.fulfill(json=record)

    if tamper:
        await player.page.route("**/record.json", answer, times=1)
    await player("#deal-check").evaluate("(verdict) => verdict.replaceChildren()")
    await player.button("Check the deals").click()
    for sentence in sentences:
        await expect(player("#deal-check")).to_contain_text(sentence)
    await player.page.keyboard.press("Escape")


async def test_a_round_with_48_cards_is_watched_checked_and_caught_when_tampered(visitors):
    ana = await visitors.game_for_one(None, table={"limit": 1, "house_rules": {"deck": "48"}})
    await ana.page.evaluate(f"() => void {NO_HTTPS_FEATURES}")
    code, spectator = ana.code, await visitors.new()
    assert (await ana.sees(lambda view: view["phase"] == "draw"))["stock"] == 33
    await spectator.page.goto("/")
    await spectator(f"#watch-{code}").click()
    await expect(ana("#table-facts")).to_contain_text("1 watching")

    await visitors.skip_to_the_last_moves(code, ana, spectator)
    await visitors.play_until(ana, "over")
    for player in (ana, spectator):
        await player.button("Final standings").click()
        await player.button("Replay").click()
        await player.page.wait_for_url("**/replay/**")
        await player.page.evaluate(f"() => void {NO_HTTPS_FEATURES}")
    record = await (await ana.page.request.get(f"/tables/{code}/record.json")).json()
    for view in (frame for frame in spectator.frames if frame.get("turn") is not None):
        discards = [
            move["card"] for move in record["moves"][: view["seq"]] if move["type"] == "discard"
        ]
        public = {record["rounds"][0]["deal"]["turned_up"], *discards}
        assert set(re.findall(r'"(\d+[oceb])"', json.dumps(view))) <= public

    await check_the_deals(ana, "share of the shuffle was used, and your cards match")
    await check_the_deals(spectator, "could check only the record")
    for tamper, cause in (
        (lambda record: record.update(secret="1" * 64), "not the one that was sealed"),
        (lambda record: record["rules"]["ranks"].reverse(), "deck or seats are not those"),
        (lambda record: record["nonces"].reverse(), "share of the shuffle was not used"),
    ):
        await check_the_deals(ana, "MISMATCH", cause, tamper=tamper)

    # The record is honest, but this browser was shown another card than the shuffle gives.
    await ana.page.evaluate("""() => {
      const tables = JSON.parse(localStorage.tables);
      tables[0].glimpses[1] = tables[0].glimpses[1].replace(/\\d+/, "13");
      localStorage.tables = JSON.stringify(tables); }""")
    await check_the_deals(ana, "cards of round 1 do not follow")


async def test_a_replay_steps_to_the_final_score_and_a_review_finds_the_blunder(visitors, site):
    visitors.account("Ivo")
    ana = await visitors.new("Ana")
    code = site.backstage("blundered_game", ["Ana", "Ivo"])
    await ana.open_table(code)
    totals = [
        str(seat["total"]).replace("-", "−")
        for seat in (await ana.sees(lambda view: view["seq"]))["seats"]
    ]
    # Somebody who opens a finished table starts at the standings.
    await expect(ana("#standings")).to_be_visible()
    await ana.button("Review my game").click()
    await ana(".finding").filter(has_text="A missed close").locator("summary").click()
    await expect(ana(".finding details[open] .fact .card")).to_have_count(7)
    await ana.button("Show it on the table").first.click()
    await expect(ana.card("1o")).to_be_visible()
    await expect(ana("#notice")).to_contain_text("It is better to close with the six of coins.")
    await expect(ana.card("6o")).to_have_attribute("aria-pressed", "true")
    assert ana.page.url.endswith("?seat=0&turn=2")

    await ana.page.keyboard.press("ArrowRight")
    await expect(ana("#notice")).to_be_empty()
    await expect(ana("#prompt")).to_have_text("Ana discards ace of coins (joker).")
    await ana.button("Previous move").click()
    await expect(ana(".seat [data-card]")).to_have_count(0)
    await ana.page.get_by_label("All hands open").check()
    await expect(ana(".seat__cards [data-card]")).to_have_count(7)
    assert await barriers(ana) == []

    await ana.page.goto(f"/tables/{code}/replay/?seat=1&turn=3")
    await expect(ana.card("12b")).to_be_visible()
    await expect(ana('#discard [data-card="1o"]')).to_be_visible()
    await ana("#slider").press("End")
    await expect(ana("#sheet tfoot td")).to_have_text(totals)
    await expect(ana("#totals-chart polyline")).to_have_count(2)
    await expect(ana("#outcome .hand")).to_have_count(2)
    await ana.button("Final standings").click()
    await expect(ana("#outcome-detail")).to_have_text("The fewest points win.")


async def test_a_marked_decision_is_tried_again_on_a_phone(visitors, site):
    visitors.account("Ivo")
    ana = await visitors.new("Ana", SMALL_PHONE)
    code = site.backstage("blundered_game", ["Ana", "Ivo"])
    # The socket's opening loads the review again, and that must not lose the request for one.
    loads = []

    async def overlap_the_first_two(route):
        loads.append(route)
        if len(loads) == 2:
            await loads[0].continue_()
            await ana("#hand .card").first.wait_for()
        if len(loads) > 1:
            await route.continue_()

    await ana.page.route(f"**/tables/{code}/review/", overlap_the_first_two)
    await ana.page.goto(f"/tables/{code}/replay/?review")
    await ana.button("Try again").tap()
    await ana.discard("4b")
    await expect(ana("#verdict")).to_contain_text("There is a better move.")
    await ana.button("Try another").tap()
    await expect(ana("#hand .card")).to_have_count(8)
    await ana("#close").tap()
    await expect(ana("#verdict")).to_contain_text("That is the best move! You closed with")
    await expect(ana("#verdict .fact .card")).to_have_count(7)
    assert await barriers(ana) == []
    await ana("#verdict").get_by_text("Back to the review").tap()
    await expect(ana(".accuracy")).to_be_visible()
