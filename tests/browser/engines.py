"""Debian's Firefox and WebKit. Playwright drives only its own builds of them."""

import base64
import json
import os
import re
import shutil
from contextlib import contextmanager
from io import BytesIO
from itertools import count

from PIL import Image
from selenium import webdriver
from selenium.webdriver.remote.command import Command
from websockets.sync.client import connect

from tests.browser.player import VISIBLE_POINT
from tests.services import Service, wait_until

# Selenium must never download a browser or a driver.
os.environ["SE_OFFLINE"] = "true"

SIZE = {"width": 1100, "height": 800}
# WebKit tells of no error, so the page notes them, which it can do only once it has loaded.
_NOTE_ERRORS = """for (const type of ["error", "unhandledrejection"])
  addEventListener(type, (event) => (sessionStorage.uncaught ??= event.message ?? event.reason))"""


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"This test needs {names[0]}: run it with scripts/test."
    return path


class Firefox:
    """Through WebDriver BiDi, which Firefox speaks itself. Debian 12 has no geckodriver."""

    def __init__(self, socket):
        self._socket, self._ids, self._errors = socket, count(), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self._tab, viewport=SIZE)

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(60)))["type"] == "event":
            if answer["params"]["type"] == "javascript":
                self._errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def go(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        as_json = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        asked = {"expression": as_json, "awaitPromise": True}
        answer = self._call("script.evaluate", target={"context": self._tab}, **asked)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, actions):
        self._call("input.performActions", context=self._tab, actions=[actions])

    def screenshot(self):
        shot = self._call("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(shot["data"])

    def errors(self):
        self.evaluate("0")
        return self._errors


class WebKit:
    def __init__(self, driver):
        self._driver, self.screenshot = driver, driver.get_screenshot_as_png
        driver.set_window_size(**SIZE)

    def go(self, url):
        self._driver.get(url)
        self._driver.execute_script(_NOTE_ERRORS)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def perform(self, actions):
        self._driver.execute(Command.W3C_ACTIONS, {"actions": [actions]})

    def errors(self):
        return self.evaluate("sessionStorage.uncaught")


@contextmanager
def firefox(log, env):
    def address():
        return re.search(r"BiDi listening on (\S+)\n", log.read_text())

    (profile := log.with_name("profile")).mkdir()
    command = [program("firefox-esr", "firefox"), "--headless", "--profile", profile]
    with (
        Service([*command, "--remote-debugging-port=0"], log, address, env=env),
        connect(f"{address()[1]}/session", max_size=None, proxy=None) as socket,
    ):
        yield Firefox(socket)


@contextmanager
def webkit(log, env):
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    with _display(log.with_name("display.log")) as display:
        env = env | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        # Without a graphics card, compositing through OpenGL is most of its work.
        env |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_DISABLE_DMABUF_RENDERER": "1"}
        service = webdriver.WebKitGTKService(
            program("WebKitWebDriver"), log_output=str(log), env=env
        )
        with webdriver.WebKitGTK(options, service) as driver:
            yield WebKit(driver)


@contextmanager
def _display(log):
    """WebKitGTK has no headless mode. Xvfb takes a free display, and prints its number."""

    def number():
        return re.search(r"^\d+$", log.read_text(), re.MULTILINE)

    with Service([program("Xvfb"), "-displayfd", 1], log, number):
        yield f":{number()[0]}"


@contextmanager
def visiting_with(engine, site, folder):
    """Yields a `Visitor`. An uncaught error in a page or on the server fails the test."""
    earlier_tracebacks = site.logs().count("Traceback")
    # A home of its own keeps the browser's caches and settings out of the user's.
    with engine(folder / "browser.log", os.environ | {"HOME": str(folder)}) as browser:
        yield Visitor(browser, site)
        assert not browser.errors()
    assert site.logs().count("Traceback") == earlier_tracebacks, site.logs()


_CLICK = ({"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0})


def _find(selector, text=""):
    return f"""[...document.querySelectorAll({json.dumps(selector)})].find(
      (element) => element.checkVisibility() && element.textContent.includes({json.dumps(text)}))"""


class Visitor:
    """One browser window with a real mouse and keyboard. Elements are named by CSS selectors."""

    def __init__(self, browser, site):
        self.browser, self.site = browser, site

    def open(self, path, session=None):
        if session:
            # A cookie can be set only from a page of its site, so one must be open.
            self.browser.evaluate(f'document.cookie = "sessionid={session}; path=/"')
        self.browser.go(self.site.url + path)

    def sees(self, selector, text=""):
        """Waits until such an element shows with this text in it."""
        self._until(f"Boolean({_find(selector, text)})")

    def click(self, selector):
        self._mouse(self._move_to(selector), *_CLICK)

    def type(self, selector, text):
        self.click(selector)
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self.browser.perform({"type": "key", "id": "keyboard", "actions": keys})

    def double_click(self, selector):
        self._mouse(self._move_to(selector), *_CLICK, *_CLICK)

    def drag(self, source, target):
        start, (down, up) = self._move_to(source), _CLICK
        self._mouse(start, down, start | {"y": start["y"] - 20}, self._move_to(target), up)

    def picture(self, selector):
        """Cut from the whole window, since WebKit's screenshot of one element is black."""
        box = self._until(f"{_find(selector)}?.getBoundingClientRect().toJSON()")
        window = Image.open(BytesIO(self.browser.screenshot()))
        return window.crop((box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]))

    def _mouse(self, *actions):
        self.browser.perform({"type": "pointer", "id": "mouse", "actions": actions})

    def _move_to(self, selector):
        point = self._until(f"{_find(selector)} && ({VISIBLE_POINT})({_find(selector)})")
        return {"type": "pointerMove", "x": int(point["x"]), "y": int(point["y"])}

    def _until(self, expression):
        # No element leaves the page's script: by then a new view may have replaced it.
        return wait_until(lambda: self.browser.evaluate(expression), expression, 15)
