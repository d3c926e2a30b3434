"""One person at a browser, using a real mouse, finger and keyboard."""

import asyncio
import json
import re
import time

from playwright.async_api import expect

from tests.positions import sensible_frame

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
# The smallest window that shows the panel, and so the quickest to paint.
LAPTOP = {"viewport": {"width": 1000, "height": 560}}
_TOUCH = {"has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 390, "height": 844}, **_TOUCH}
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, **_TOUCH}
SIDEWAYS = {"viewport": {"width": 844, "height": 390}, **_TOUCH}
SMALL_SIDEWAYS = {"viewport": {"width": 640, "height": 360}, **_TOUCH}
SCREENS = {
    "desktop": DESKTOP,
    "phone": PHONE,
    "small": SMALL_PHONE,
    "sideways": SIDEWAYS,
    "small-sideways": SMALL_SIDEWAYS,
}

expect.set_options(timeout=15_000)

# The middle of what shows of an element, which in a fan is not its own middle.
VISIBLE_POINT = """async (element) => {
  const moving = [element, ...document.querySelectorAll("#hand .card")];
  await Promise.allSettled(moving.flatMap((e) => e.getAnimations()).map((a) => a.finished));
  const box = element.getBoundingClientRect(), y = box.top + box.height * 0.4, xs = [];
  for (let x = box.left; x < box.right; x += 2)
    if (element.contains(document.elementFromPoint(x, y))) xs.push(x);
  return xs.length ? { x: xs[xs.length >> 1], y } : null;
}"""
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_CHANGE_TIMERS = """([script, upTo, delay]) => {
  const real = setTimeout;
  window.setTimeout = (work, ms, ...rest) =>
    real(work, ms <= upTo && new Error().stack.includes(script) ? delay : ms, ...rest);
}"""
_AN_HOUR_MS = 3_600_000
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
  (event) => console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`))"""


class Player:
    def __init__(self, page, name, has_touch=False):
        self.page, self.name, self.has_touch = page, name, has_touch
        self.faults, self.frames, self.sent = [], [], []
        self.expected_faults = None
        self.view = self.code = self._devtools = None
        self._changed = asyncio.Event()

    async def watch_for_faults(self):
        await self.page.add_init_script(_REPORT_VIOLATIONS)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_console)
        self.page.on("websocket", self._listen)

    def _note_console(self, message):
        is_expected = self.expected_faults and re.search(self.expected_faults, message.text)
        if message.type == "error" and not is_expected:
            self.faults.append(f"{message.text} at {message.location['url']}")

    def _listen(self, socket):
        def received(text):
            self.frames.append(frame := json.loads(text))
            if frame["type"] == "view":
                self.view = frame
                self._changed.set()

        socket.on("framereceived", received)
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        found = self.page.get_by_role("button", name=name, exact=True)
        return found.or_(self.page.get_by_role("link", name=name, exact=True))

    def card(self, card):
        return self(f'#hand [data-card="{card}"]')

    async def hand(self):
        return await self("#hand [data-card]").evaluate_all("all => all.map(e => e.dataset.card)")

    async def open_table(self, code):
        self.code = code
        await self.page.goto(f"/tables/{code}/")
        await expect(self("#game")).to_have_attribute("data-connection", "open")

    async def go_offline(self):
        self.expected_faults = "WebSocket connection|ERR_INTERNET_DISCONNECTED"
        await self.page.context.set_offline(True)
        await expect(self("#connection")).not_to_be_empty()

    async def skip_delays(self, script, up_to_ms):
        """The timers that this script sets from now on, until the page is left, fire at once."""
        await self.page.evaluate(_CHANGE_TIMERS, [script, up_to_ms, 0])

    async def hold_timers(self, script):
        """What this script shows for a few seconds stays, so that a slow test cannot miss it."""
        await self.page.evaluate(_CHANGE_TIMERS, [script, _AN_HOUR_MS, _AN_HOUR_MS])

    async def sees_phase(self, phase):
        await expect(self("#felt")).to_have_attribute("data-phase", phase)

    async def sees(self, where):
        async with asyncio.timeout(30):
            while not (self.view and where(self.view)):
                self._changed.clear()
                await self._changed.wait()
        view = self.view
        await self.page.wait_for_function(
            "seq => +window.felt?.dataset.seq >= seq", arg=view["seq"]
        )
        return view

    async def point(self, locator):
        await locator.wait_for()
        point = await locator.evaluate(f"(e) => {NEXT_FRAME}.then(() => ({VISIBLE_POINT})(e))")
        assert point, f"{locator} is covered."
        return point

    async def click(self, locator):
        await self.page.mouse.click(**await self.point(locator))

    async def draw(self, pile="stock"):
        await self._move_by_double_press("draw", self(f"#{pile}"))

    async def discard(self, card):
        # Of twins, the first.
        await self._move_by_double_press("discard", self.card(card).first)

    async def _move_by_double_press(self, step, locator):
        # The table ignores a move until its page has the turn, and the answer to the last move.
        await self(f"#felt[data-awaited={step}][data-may-move]").wait_for()
        if self.has_touch:
            await self.tap(locator, times=2)
            return
        # Stamped, so that a busy machine cannot stretch a double click into two single ones.
        click = {**await self.point(locator), "button": "left", "timestamp": time.time()}
        for count in (1, 2):
            for kind in ("mousePressed", "mouseReleased"):
                await self.devtools(
                    "Input.dispatchMouseEvent", type=kind, clickCount=count, **click
                )

    async def drag(self, source, target, drop=True):
        start, end = await self.point(source), await self._aim(target)
        await self.page.mouse.move(**start)
        await self.page.mouse.down()
        await self.page.mouse.move(**end, steps=4)
        if drop:
            await self.page.mouse.up()

    async def tap(self, locator, times=1):
        point = await self.point(locator)
        # Stamped, so that a busy machine cannot stretch a double tap into two single ones.
        now = time.time()
        for tap in range(times):
            await self.touch("touchStart", point, timestamp=now + tap * 0.1)
            await self.touch("touchEnd", timestamp=now + tap * 0.1 + 0.04)

    async def swipe(self, source, target, ending="touchEnd"):
        start, end = await self.point(source), await self._aim(target)
        await self.touch("touchStart", start)
        for step in range(1, 5):
            between = {axis: start[axis] + (end[axis] - start[axis]) * step / 4 for axis in "xy"}
            await self.touch("touchMove", between)
        await self.touch(ending)

    async def touch(self, kind, *points, **more):
        await self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=points, **more)

    async def devtools(self, method, **parameters):
        self._devtools = self._devtools or await self.page.context.new_cdp_session(self.page)
        await self._devtools.send(method, parameters)

    async def _aim(self, target):
        return target if isinstance(target, dict) else await self.point(target)

    async def play_to_the_end(self):
        answered = None
        while True:
            view = await self.sees(lambda view, done=answered: view["step"] not in (0, done))
            answered = view["step"]
            if view["phase"] == "over":
                return view
            if view["phase"] == "result" and not view["seats"][view["you"]]["out"]:
                await self("#ready").click()
            elif view["turn"] == view["you"]:
                await self._move(sensible_frame(view))

    async def _move(self, frame):
        if frame["type"] == "close":
            await self("#close").click()
        elif frame["type"] == "draw":
            await self.draw(frame["pile"])
        else:
            await self.discard(frame["card"])


async def check_in_the_replay(player, table):
    """On a phone. `table` is the address of a finished game."""
    await player.page.goto(f"{table}replay/")
    await player("#panel-toggle").click()
    await player.button("Check the deals").click()
