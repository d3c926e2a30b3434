"""Whatever is sent gets an answer, and never a traceback."""

import asyncio
import io
import json
import re
from urllib.parse import quote, urlencode

import pytest
from django.forms import BaseForm
from django.http import QueryDict
from hypothesis import given, settings
from hypothesis import strategies as st

from competitions.tournaments.forms import TournamentForm
from games.engine.record_reading import BadRecord, read_json
from games.engine.verifying import verify
from games.wording import referee
from tests import cast, deals
from tests.games.after_game.test_records import MIB, RECORD, junk
from tests.safety.scene import Scene, routes
from tests.servers import ROOT
from tests.sockets.fixtures import call

pytestmark = pytest.mark.exhaustive

AWKWARD = ["\0", "a\0@b.hr", "9" * 30, "9" * 5000, "-1", "²", "٣", "%s", "\u202e", "//", "\r\nX: y"]
AWKWARD += ["http://[", "1e999", "NaN", "", " ", "../", "ß" * 300, "<b>", "\ud800"]
SOUND = ["2", "1", "Ivo", "other", "long", "invited", "a@example.com", "en", cast.PASSWORD]
WORST = ("\0", "9" * 5000, "http://[")
# In every request, to tell the query or body that a test fills from the other.
MARK = {"sent_by_the_test": "1"}
# allauth leaves "remember" out.
OUT_OF_REACH = {"remember"}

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
    return page


class FieldFinder:
    """Finds the fields of each page by watching what its view reads, and sends them awkward."""

    def __init__(self, scene, monkeypatch):
        self.scene, self.keys, self.forms = scene, set(), []
        # The names of the fields, by role, method and route.
        self.found = {}
        for method in ("__contains__", "__getitem__", "getlist"):
            watch(monkeypatch, QueryDict, method, self._note_key)
        watch(monkeypatch, BaseForm, "__init__", lambda form, *_: self.forms.append(form))

    def _note_key(self, data, key, *_):
        # Those with an underscore are the admin's own, and would only turn its pages away.
        if MARK.keys() <= data.keys() and key not in MARK and not key.startswith("_"):
            self.keys.add(key)

    def _send(self, role, method, route, fields):
        """Gives the names that the view asked for by itself, and those of its forms and links."""
        self.keys, self.forms = set(), []
        page = send(self.scene, role, method, self.scene.address(route), MARK | fields)
        filled = [
            form for form in self.forms if form.is_bound or MARK.keys() <= form.initial.keys()
        ]
        others = {form.add_prefix(name) for form in filled for name in form.fields}
        if method == "GET" and not page.streaming:
            others |= set(re.findall(r'href="\?(\w+)=', page.content.decode(errors="replace")))
        return self.keys - others, others - MARK.keys()

    def explore(self, method, route, roles):
        """A later role is followed up only if the view reads something new for it."""
        # Every page reads these, so they are no reason to follow up any but the front page.
        known = {"once", "next"} if route else set()
        for role in roles:
            names, to_send = set(), [{}]
            while to_send:
                own, others = self._send(role, method, route, to_send.pop())
                if new := (own | others) - known:
                    known |= new
                    names |= own | others
                    # Alone too, since one field may open the way to others, or close it.
                    to_send += [{name: WORST[0]} for name in sorted(own & new) if len(names) > 1]
                    to_send.append(dict.fromkeys(sorted(names), WORST[0]))
            if names:
                self.found[role, method, route] = sorted(names)
                for text in WORST[1:]:
                    self._send(role, method, route, dict.fromkeys(sorted(names), text))


def watch(monkeypatch, kind, name, note):
    real = getattr(kind, name)

    def watched(*arguments, **options):
        note(*arguments)
        return real(*arguments, **options)

    monkeypatch.setattr(kind, name, watched)


@pytest.fixture(scope="module")
def found_earlier():
    """Finding them takes ten seconds, so the tests that need them share a worker."""
    return {}


@pytest.fixture
def found(found_earlier, scene):
    if not found_earlier:
        with pytest.MonkeyPatch.context() as monkeypatch:
            finder = FieldFinder(scene, monkeypatch)
            # The admin's pages for one object are Django's own.
            for route in (each for each in routes() if not re.search("object_id|add/", each)):
                is_admin = route.startswith("admin")
                roles = ["moderator"] if is_admin else ["stranger", "player", "visitor"]
                for method in ("GET", "POST"):
                    finder.explore(method, route, roles)
        found_earlier.update(finder.found)
    return found_earlier


def our_forms(base=BaseForm):
    for kind in base.__subclasses__():
        package, *modules = kind.__module__.split(".")
        if (ROOT / package).is_dir() and not {"admin", "tests"} & {package, *modules}:
            yield kind
        yield from our_forms(kind)


@pytest.mark.xdist_group("fields")
def test_every_field_of_every_form_and_template_is_found_and_sent_awkward(found, scene):
    of_forms = {name for kind in our_forms() for name in kind.base_fields}
    templates = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    written = set(re.findall(r'<(?:input|select|textarea|button)[^>]* name="(\w+)"', templates))
    assert ("minutes_to_come" in of_forms, "nickname" in written) == (True, True)
    assert (of_forms | written).difference(*found.values()) == OUT_OF_REACH
    of_a_tournament = TournamentForm(scene.users["player"]).fields
    assert set(found["stranger", "POST", "tournaments/new/"]) >= set(of_a_tournament)


@pytest.mark.xdist_group("fields")
def test_forms(scene, found):
    @settings(max_examples=200)
    @given(
        st.sampled_from([page for page in found if not page[2].startswith("admin")]),
        st.sampled_from(["Referer", "Accept", "Accept-Language"]),
        texts,
        st.data(),
    )
    def feed(page, header, text, data):
        role, method, route = page
        names, sound = st.sampled_from([*found[page], "next"]), st.sampled_from(SOUND)
        fields = data.draw(st.just({}) | sound.map(lambda usual: dict.fromkeys(found[page], usual)))
        fields = fields | data.draw(st.dictionaries(names, texts | sound, min_size=1))
        value = quote(text, safe="[]/:;=,*", errors="surrogatepass")
        send(scene, role, method, scene.address(route), fields, **{header: value})

    feed()


def test_addresses(scene):
    sound = scene.values

    @settings(max_examples=120)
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
