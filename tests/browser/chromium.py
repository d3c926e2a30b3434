"""One Chromium for many tests. Its profiles are emptied and used again, for their warm caches."""

import shutil
from collections import defaultdict
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
]
# The headless shell is the same engine without a window's furniture, and much quicker to start.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def chromium_path():
    return next(filter(None, map(shutil.which, PROGRAMS)))


class Chromium:
    def __init__(self, browser):
        self.browser = browser
        self._idle, self._kinds = defaultdict(list), {}

    async def lend(self, **options):
        if idle := self._idle[kind := repr(sorted(options.items()))]:
            return idle.pop()
        context = await self.browser.new_context(**options)
        context.set_default_timeout(15_000)
        self._kinds[context] = kind
        return context

    async def take_back(self, context, origin):
        last, *others = context.pages or [await context.new_page()]
        for page in others:
            await page.close()
        # Away from the site first, or its scripts could store something again.
        await last.goto("about:blank")
        session = await context.new_cdp_session(last)
        stored = {"origin": origin, "storageTypes": "local_storage"}
        await session.send("Storage.clearDataForOrigin", stored)
        await last.close()
        await context.clear_cookies()
        await context.set_offline(False)
        self._idle[self._kinds[context]].append(context)


@asynccontextmanager
async def launched():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
        yield Chromium(browser)
        await browser.close()
