"""What differs most between browsers, in Firefox and WebKit."""

import asyncio

import pytest
from selenium.webdriver import Keys

from tests import deals
from tests.browser.engines import firefox, visiting_with, webkit
from tests.socket_player import SocketPlayer

SESSION_FOR = "tests.browser.scenes:session_for"

# Selenium's WebKitGTK driver calls a deprecated part of Selenium.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture(params=[firefox, webkit])
def visitor(request, site, tmp_path):
    with visiting_with(request.param, site, tmp_path) as visitor:
        yield visitor


def contrast_of_the_level(visitor):
    """Of the choice on the front page, which each engine paints in its own way."""
    visitor.open("/")
    visitor.click("#way-options summary")
    control = visitor.picture("#practice [name=level]").convert("L")
    # Only the word is judged: the border and the arrow may show even when it does not.
    word = control.crop((8, 8, control.width // 2, control.height - 8))
    darkest, lightest = word.getextrema()
    return lightest - darkest


async def test_the_level_is_readable_and_a_game_is_played_by_drag_and_double_click(visitor, site):
    assert contrast_of_the_level(visitor) > 128
    sessions = {name: site.backstage(SESSION_FOR, name) for name in ("Ana", "Ivo")}
    code = site.backstage("table_for", ["Ana", "Ivo"], deal=deals.CLOSES_AT_ONCE, limit=1)
    ivo = SocketPlayer([site.url], code, sessions["Ivo"], closes=False)

    def play_as_ana():
        visitor.open(f"/tables/{code}/", sessions["Ana"])
        visitor.sees("#your-turn")
        visitor.drag("#stock", '#hand [data-card="4b"]')
        visitor.sees('#hand [data-card="1o"]')
        visitor.drag('#hand [data-card="7c"]', "#discard")

        # Each turn is two moves, so Ana's turns begin at 1, 5 and 9.
        visitor.sees('#felt[data-seq="5"]')
        visitor.double_click("#stock")
        visitor.double_click('#hand [data-card="10o"]')

        visitor.sees('#felt[data-seq="9"]')
        visitor.type("#chat-text", "¡Hola, Ivo!" + Keys.ENTER)
        visitor.sees(".chat__line", "Ana ¡Hola, Ivo!")
        visitor.double_click("#stock")
        visitor.click("#close")
        visitor.sees("#sheet", "−8")
        visitor.sees("#rematch")
        visitor.click("#to-standings")
        visitor.click("#last-hands")
        visitor.sees('#old-round [data-card="1o"]')

    # The visitor blocks, and Ivo must go on playing meanwhile.
    await asyncio.gather(ivo.play_to_the_end(), asyncio.to_thread(play_as_ana))
