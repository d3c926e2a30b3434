"""Turning notices on in a browser, and waiting at a table without looking at it."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.fixtures import QUICK, visiting
from tests.browser.player import PHONE
from tests.push_service import PushService
from tests.servers import LIGHT, Site
from tests.services import until

# A browser without a network cannot reach its maker's push service, so it is given ours.
WITH_OUR_SERVICE = """(({ endpoint, ...keys }) => {
  let permission = "default";
  Object.defineProperty(Notification, "permission", { get: () => permission });
  Notification.requestPermission = async () => (permission = "granted");
  PushManager.prototype.subscribe = async () => ({ endpoint, toJSON: () => ({ keys }) });
})(%s)"""
PUT_AWAY = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
RECORD_NOTICES = """() => {
  self.shown = new Promise((resolve) => {
    registration.showNotification = async (title, { body, data }) => resolve([title, body, data]);
  });
}"""
REPLACE_SUBSCRIPTION = """({ endpoint, ...keys }) => new Promise((waitUntil) => {
  PushManager.prototype.subscribe = async () => ({ endpoint, toJSON: () => ({ keys }) });
  dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
})"""
PUSH = """async (data) => {
  const event = new PushEvent("push", { data });
  event.waitUntil = () => {};
  dispatchEvent(event);
  return self.shown;
}"""


@pytest.fixture
async def with_push(tmp_path, chromium):
    with (
        PushService(tmp_path) as service,
        Site(tmp_path, **QUICK, **LIGHT, **service.settings) as site,
    ):
        site.serve()
        async with visiting(site, chromium) as visitors:
            yield visitors, service


async def test_a_host_puts_the_phone_away_is_rung_and_comes(with_push):
    visitors, service = with_push
    # A kind of profile that no other test uses, since a service worker outlives the test.
    ana = await visitors.new("Ana", PHONE, user_agent="With a service worker")
    ivo, phone = await visitors.new("Ivo"), service.new_phone()
    await ana.page.add_init_script(WITH_OUR_SERVICE % json.dumps(phone.subscription))
    await ana.page.goto("/")
    await ana.button("Play with anyone").click()
    await expect(ana("#call-me")).to_be_visible()
    assert await ana.page.evaluate("Notification.permission") == "default"
    await ana("#call-me").click()
    await expect(ana("#on-call")).to_contain_text("kept for 30 min")
    await ana.page.evaluate(PUT_AWAY)
    await ana.sees(lambda view: not view["seats"][0]["online"])

    await ivo.page.goto("/")
    await ivo.button("Play with anyone").click()
    await expect(ivo("#waiting-note")).to_contain_text("Called to the table: Ana. Time to come: 0:")
    await until(lambda: phone.notices, "the notice")
    (worker,) = ana.page.context.service_workers
    await worker.evaluate(RECORD_NOTICES)
    title, body, path = await worker.evaluate(PUSH, json.dumps(phone.notices[0]))
    assert (title, body) == ("Chinchón", "Ivo has sat down at your table.")
    replacement = service.new_phone()
    await worker.evaluate(REPLACE_SUBSCRIPTION, replacement.subscription)
    stored = await (await ana.page.request.get("/accounts/data.json")).json()
    assert [each["endpoint"] for each in stored["push_subscriptions"]] == [
        replacement.subscription["endpoint"]
    ]
    await ana.page.goto(path)
    await ivo.sees_phase("draw")

    await ivo.page.close()
    await ana.page.goto("/rules/")
    ana.expected_faults = "WebSocket connection|ERR_CONNECTION|503"
    visitors.site.web.kill()
    await ana.page.goto("/")
    await expect(ana("h1")).to_have_text("No connection")


async def test_a_player_asks_on_the_front_page_to_hear_of_open_tables(with_push):
    visitors, service = with_push
    ana = await visitors.new("Ana", PHONE, user_agent="With another service worker")
    ivo, phone = await visitors.new("Ivo"), service.new_phone()
    await ana.page.add_init_script(WITH_OUR_SERVICE % json.dumps(phone.subscription))
    await ana.page.goto("/")
    await ana(".tell-me button").click()
    await expect(ana(".tell-me .says")).to_have_text("You will get a notice.")
    await expect(ana(".tell-me button")).to_be_hidden()
    await ana.page.close()

    await ivo.page.goto("/")
    await ivo.button("Play with anyone").click()
    await until(lambda: phone.notices, "the notice")
    assert phone.notices[0]["body"] == "Ivo is looking for a game with your rules."


async def test_a_browser_that_cannot_take_notices_says_why(visitors):
    ana = await visitors.new("Ana", PHONE)
    await ana.page.add_init_script("delete window.PushManager; navigator.standalone = false")
    await ana.page.goto("/notices/")
    await expect(ana("#no-notices")).to_contain_text("add this site to the home screen")
    await expect(ana.button("Allow notices in this browser")).to_be_hidden()


async def test_a_host_practises_meanwhile_and_is_called_to_the_table(visitors):
    ana, ivo = await visitors.new("Ana", PHONE), await visitors.new("Ivo")
    code = visitors.site.backstage("table_for", ["Ana"], seat_count=2)
    await ana.open_table(code)
    await ana.button("Play the computer while I wait").click()
    await ana.sees(lambda view: view["table"]["practice"] and view["phase"] != "waiting")
    await ivo.open_table(code)
    await ivo.button("Sit down").click()
    await expect(ana("#paused")).to_be_visible()
    await expect(ana(".way-back")).to_contain_text("The game is waiting for you!")
    await expect(ana("#resume")).to_be_hidden()
    await ana("#answer-call").click()
    await ivo.sees_phase("draw")
    await ana.page.goto("/")
    await expect(ana(".yours")).to_contain_text("Paused")
