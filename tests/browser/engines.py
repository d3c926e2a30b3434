"""Firefox and WebKit, through Selenium: Playwright drives only its own builds of them."""

import os
import re
import shutil
from contextlib import contextmanager
from functools import partial
from io import BytesIO

from PIL import Image
from selenium import webdriver

from tests.browser.player import VISIBLE_POINT
from tests.services import Service, wait_until

# Selenium must never download a browser or a driver.
os.environ["SE_OFFLINE"] = "true"

# Firefox logs every uncaught error. Those of the browser's own code have no http address.
_LOGGED_ERROR = re.compile(r"JavaScript error: http.*")
# WebKit logs none, so the page notes them, which it can do only once it has loaded.
_NOTE_ERRORS = """for (const type of ["error", "unhandledrejection"])
  addEventListener(type, (event) => (sessionStorage.uncaught ??= event.message ?? event.reason))"""


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"This test needs {names[0]}: run it with scripts/test."
    return path


@contextmanager
def firefox(log, env):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver"), log_output=str(log), env=env)
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(log, env):
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    with _display(log.with_name("display.log")) as display:
        env = env | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(
            program("WebKitWebDriver"), log_output=str(log), env=env
        )
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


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
    log = folder / "browser.log"
    # A home of its own keeps the browser's caches and settings out of the user's.
    with engine(log, os.environ | {"HOME": str(folder)}) as driver:
        driver.set_window_size(1100, 800)
        yield Visitor(driver, site)
        noted = driver.execute_script("return sessionStorage.uncaught")
    errors = _LOGGED_ERROR.findall(log.read_text()) or noted
    assert not errors, errors
    assert site.logs().count("Traceback") == earlier_tracebacks, site.logs()


_FIND = """[...document.querySelectorAll(arguments[0])].find(
  (element) => element.checkVisibility() && element.textContent.includes(arguments[1]))"""


class Visitor:
    """One browser window with a real mouse and keyboard. Elements are named by CSS selectors."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, path, session=None):
        if session:
            # A cookie can be set only from a page of its site.
            self.driver.get(f"{self.site.url}/healthz")
            self.driver.add_cookie({"name": "sessionid", "value": session})
        self.driver.get(self.site.url + path)
        self.driver.execute_script(_NOTE_ERRORS)

    def sees(self, selector, text=""):
        """Waits until such an element shows with this text in it."""
        self._until(f"Boolean({_FIND})", selector, text)

    def click(self, selector):
        self._mouse_on(selector).click().perform()

    def type(self, selector, *keys):
        self._mouse_on(selector).click().send_keys(*keys).perform()

    def double_click(self, selector):
        self._mouse_on(selector).double_click().perform()

    def drag(self, source, target):
        mouse = self._mouse_on(source).click_and_hold().move_by_offset(0, -20)
        mouse.w3c_actions.pointer_action.move_to_location(**self._point(target))
        mouse.release().perform()

    def picture(self, selector):
        """Cut from the whole window, since WebKit's screenshot of one element is black."""
        box = self._until(f"{_FIND}?.getBoundingClientRect().toJSON()", selector)
        window = Image.open(BytesIO(self.driver.get_screenshot_as_png()))
        return window.crop((box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]))

    def _mouse_on(self, selector):
        mouse = webdriver.ActionChains(self.driver, duration=0)
        mouse.w3c_actions.pointer_action.move_to_location(**self._point(selector))
        return mouse

    def _point(self, selector):
        return self._until(f"{_FIND} && ({VISIBLE_POINT})({_FIND})", selector)

    def _until(self, expression, selector, text=""):
        # No element leaves the page's script: by then a new view may have replaced it.
        script = partial(self.driver.execute_script, f"return {expression}", selector, text)
        return wait_until(script, f"{selector} {text}", 15)
