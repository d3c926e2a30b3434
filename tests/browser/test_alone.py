"""A lone visitor on a phone: her rules, the computer, and a stranger."""

from playwright.async_api import expect

from tests.browser.inspection import barriers, scrolls_sideways
from tests.browser.player import SMALL_PHONE
from tests.browser.test_practice import play_against_the_computer

COUNT_SOUNDS = """() => {
  window.sounds = 0;
  const { start } = AudioScheduledSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (at) { sounds++; start.call(this, at); };
}"""


async def test_she_plays_the_computer_is_offered_a_stranger_and_goes_back(visitors, site):
    sofia = await visitors.new(None, SMALL_PHONE, locale="en-AR")
    await sofia.page.goto("/")
    await expect(sofia("#my-rules [aria-current]")).to_have_text("Argentine")
    await expect(sofia.button("New game")).to_be_in_viewport()
    assert (await barriers(sofia), await scrolls_sideways(sofia)) == ([], False)
    await sofia.button("Croatian").click()
    await expect(sofia("#my-rules [aria-current]")).to_have_text("Croatian")
    await play_against_the_computer(sofia, site)
    practice = sofia.page.url
    await sofia.page.evaluate(COUNT_SOUNDS)
    await sofia.draw()
    await sofia.page.wait_for_function("() => sounds === 1")
    hand = await sofia.hand()
    await sofia("#panel-toggle").click()
    await sofia.button("Settings").click()
    await sofia.page.get_by_label("The computers’ pace").select_option("fast")
    await sofia.sees(lambda view: view["seats"][0]["pace"] == "fast")
    await sofia.page.keyboard.press("Escape")
    await sofia("#panel-close").click()

    lola = await visitors.new(None, SMALL_PHONE, locale="en-ES")
    await lola.page.goto("/")
    await lola.button("Play with anyone").click()
    await lola("#own-name").fill("Lola")
    await lola.button("Find a game").click()
    await expect(lola("#waiting")).to_contain_text("These are your rules.")
    await expect(sofia(".seeker")).to_contain_text("~Lola is looking for a game")
    await expect(sofia(".seeker mark")).to_have_text("Rules: Traditional")
    assert await barriers(sofia) == []
    await sofia.button("Accept").dblclick()
    await lola.sees_phase("draw")
    await expect(sofia("#other-rules")).to_contain_text("−10 only for all seven")
    await lola.hold_timers("bubbles")
    await sofia("#play [data-phrase=laugh]").tap()
    await expect(lola(".bubble")).to_have_text("😄")
    await sofia("#react").tap()
    await expect(sofia("#write")).to_be_hidden()

    site.backstage("resign", sofia.page.url.split("/")[-2], 0)
    await sofia.page.keyboard.press("Escape")
    await sofia.button("Back to my game against the computer").click()
    await sofia.sees_phase("discard")
    assert (sofia.page.url, sorted(await sofia.hand())) == (practice, sorted(hand))
