"""Draws the home screen's icons from `static/icon.svg`: `python -m scripts.draw_icons`."""

from playwright.sync_api import sync_playwright

from chinchon_site.public.home_screen import ICON_SIZES
from tests.browser.chromium import FLAGS, chromium_path
from tests.servers import ROOT

# A phone cuts its own shape out of the icon, and spares only the middle.
PAGE = """<body style="margin: 0; background: #14573f">
<div style="position: fixed; inset: 14%">{icon}</div>"""

if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS).new_page()
        page.set_content(PAGE.format(icon=(ROOT / "static/icon.svg").read_text()))
        for size in ICON_SIZES:
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=ROOT / f"static/home-screen/{size}.png")
