"""Whatever is sent gets an answer, and never a traceback."""

import asyncio
import io
import json
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.record_reading import BadRecord, read_json
from games.engine.verifying import verify
from games.tables.forms import NewTableForm
from games.wording import referee
from tests import cast, deals
from tests.games.after_game.test_records import MIB, RECORD, junk
from tests.safety.scene import Scene, routes
from tests.sockets.fixtures import call

AWKWARD = ["\0", "a\0@b.hr", "9" * 30, "9" * 5000, "-1", "²", "٣", "%s", "\u202e", "//", "\r\nX: y"]
AWKWARD += ["http://[", "1e999", "NaN", "", " ", "../", "ß" * 300, "<b>", "\ud800"]
SOUND = ["2", "1", "Ivo", "other", "long", "invited", "a@example.com", "en", cast.PASSWORD]
OTHER_FIELDS = """username email password password1 password2 oldpassword login next language
nickname name reason note table line avatar country about proof q board friends before seat part
page withdraw seat_count action_add account id p o action _selected_action index
endpoint p256dh auth kinds claim only_join only_name needs_approval is_listed save meanwhile
pause_other without_absent besides link day"""
FIELDS = [*NewTableForm().fields, *OTHER_FIELDS.split()]

texts = st.sampled_from(AWKWARD) | st.text(max_size=12)


def encoded(fields):
    return urlencode(fields, errors="surrogatepass")


@pytest.fixture
def scene(make_user):
    return Scene(make_user)


def send(scene, role, method, address, fields, **headers):
    with scene.client(role) as client:
        query, body = (encoded(fields), "") if method == "GET" else ("", encoded(fields))
        form = "application/x-www-form-urlencoded"
        page = client.generic(method, f"{address}?{query}", body, form, headers=headers)
    assert page.status_code < 500 or address == "/healthz"


def test_every_form_with_every_field_awkward(scene):
    # The admin's pages for one object take no input of ours.
    for route in (each for each in routes() if "object_id" not in each and "add/" not in each):
        is_for_visitors = route.startswith(("accounts/login", "accounts/signup"))
        role = "visitor" if is_for_visitors else "moderator" if "admin" in route else "player"
        for method in ("GET", "POST"):
            for text in ("\0", "9" * 5000, "http://["):
                send(scene, role, method, scene.address(route), dict.fromkeys(FIELDS, text))


def test_forms(scene):
    pages = [each for each in routes() if not each.startswith("admin")]

    @settings(max_examples=250)
    @given(
        st.sampled_from(["visitor", "stranger", "player"]),
        st.sampled_from(["GET", "POST"]),
        st.sampled_from(pages),
        st.sampled_from(SOUND),
        st.dictionaries(st.sampled_from(FIELDS), texts | st.sampled_from(SOUND), min_size=4),
        st.sampled_from(["Referer", "Accept", "Accept-Language"]),
        texts,
    )
    def feed(role, method, route, usual, fields, header, text):
        value = quote(text, safe="[]/:;=,*", errors="surrogatepass")
        fields = dict.fromkeys(FIELDS, usual) | fields
        send(scene, role, method, scene.address(route), fields, **{header: value})

    feed()


def test_addresses(scene):
    sound = scene.values

    @settings(max_examples=200)
    @given(st.sampled_from([each for each in routes() if "<" in each]), texts)
    def feed(route, text):
        scene.values = dict.fromkeys(sound, quote(text, safe="", errors="surrogatepass"))
        for method in ("GET", "POST"):
            send(scene, "moderator", method, scene.address(route), {})

    feed()


values = junk | texts | st.sampled_from([1, 2, "stock", "discard", "7o", "hello", 10**30])
kinds = st.sampled_from(["draw", "discard", "close", "ready", "come_back", "chat", "hint"])
fields = dict.fromkeys(("seq", "pile", "card", "round", "text", "phrase"), values)
frames = st.fixed_dictionaries({"type": kinds | values}, optional=fields).map(json.dumps)


async def test_the_socket(sockets, ana, ivo, settings, caplog):
    settings.CHINCHON_MESSAGES_IN_20_SECONDS = settings.CHINCHON_CHAT_LINES_IN_10_SECONDS = 10_000
    table, socket, _ = await sockets.game(ana, ivo, deal=deals.PLAIN)
    loop = asyncio.get_running_loop()

    async def still_answers(data):
        kind = "bytes" if isinstance(data, bytes) else "text"
        await socket.communicator.send_input({"type": "websocket.receive", kind: data})
        await socket.send({"type": "draw", "seq": 10**9, "pile": "stock"})
        while (frame := await socket.receive()).get("code") != "bad_seq":
            assert frame["type"] != "closed"
            assert frame.get("code") != "unavailable"

    @given(frames | texts | st.binary(max_size=8) | st.just("[" * 8000))
    def feed(data):
        asyncio.run_coroutine_threadsafe(still_answers(data), loop).result()

    await asyncio.to_thread(feed)
    assert (await call(cast.state_of, table)).winner is None
    assert [
        record for record in caplog.records if record.levelname != "INFO" and record.exc_info
    ] == []


pieces = (
    st.sampled_from(["4c ", "5c,", "6C", "11o ", "1o ", "12e ", "0b ", " | ", "\r\n", "7"]) | texts
)


@given(
    st.binary(max_size=60)
    | st.lists(pieces).map(lambda all_: "".join(all_).encode(errors="surrogatepass"))
)
def test_the_referee(typed):
    for line in referee.typed_lines(io.StringIO(typed.decode(errors="replace"))):
        verdict = referee.judge(line)
        assert verdict.keys() & {"legal", "error"}
        assert referee.describe(verdict).encode()


SAVED = json.dumps(RECORD).encode()


@settings(max_examples=150)
@given(st.integers(0, len(SAVED)), st.integers(0, 20), st.binary(max_size=4))
def test_the_record_reader(place, cut, put):
    try:
        final = verify(read_json(SAVED[:place] + put + SAVED[place + cut :], MIB))
    except BadRecord:
        return
    assert [player.total for player in final.players] == RECORD["totals"]
