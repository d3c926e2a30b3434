"""Forms sent twice to a real site on PostgreSQL, with two web processes."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urlsplit

import pytest

from tests.servers import ROOT, Site
from tests.services import wait_until
from tests.web_client import PASSWORD, WebClient

pytestmark = [pytest.mark.real_parts, pytest.mark.xdist_group("doubled")]


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("doubled")) as site:
        site.on_postgresql_and_redis()
        site.urls = [site.serve("--no-worker", name=name).url for name in ("web", "web2")]
        yield site
        assert "Traceback" not in site.logs()
        site.kill_all()


def hidden_fields(web):
    page = web.get("/rules/").text
    return dict(re.findall(r'type="hidden" name="(csrfmiddlewaretoken|once)" value="(\w+)', page))


def twice(site, web, path, fields, at_once=True):
    """Both carry the cookies from before the first, as when a browser drops the first answer."""
    cookies = dict(web.cookies)

    def send(url):
        with WebClient(url, cookies=cookies) as sender:
            return sender.post(path, data=fields)

    with ThreadPoolExecutor(2 if at_once else 1) as threads:
        first, second = threads.map(send, site.urls)
    assert (first.status_code, second.status_code) == (302, 302), second.text
    assert first.headers["Location"] == second.headers["Location"]
    web.cookies.update(second.cookies)
    return second.headers["Location"]


def newcomer(name):
    passwords = dict.fromkeys(("password1", "password2"), PASSWORD)
    return {"username": name, "email": f"{name}@example.com", **passwords}


# Any two of the three meet in each combination.
@pytest.mark.parametrize(
    ("at_once", "as_guest", "from_a_page"),
    [(True, True, True), (True, False, False), (False, True, False), (False, False, True)],
)
def test_registering_twice_gives_one_account_logged_in(public, at_once, as_guest, from_a_page):
    name = f"Nova{at_once:d}{as_guest:d}{from_a_page:d}"
    with WebClient(public.url) as web:
        if as_guest:
            web.submit("/practice/")
        fields = hidden_fields(web) | newcomer(name)
        if not from_a_page:
            del fields["once"]
        assert twice(public, web, "/accounts/signup/", fields, at_once) == "/"
        assert web.get("/accounts/data.json").json()["profile"]["username"] == name
        assert ("/tables/" in web.get("/way-back/").text) == as_guest


@pytest.mark.parametrize("at_once", [True, False])
def test_every_kind_of_form_takes_effect_once(public, at_once):
    name = f"Host{at_once:d}"
    public.backstage("session_for", "Ivo")
    with WebClient(public.url) as web:

        def send(path, **fields):
            return twice(public, web, path, hidden_fields(web) | fields, at_once)

        before = public.backstage("row_counts")
        send("/practice/")
        send("/accounts/signup/", **newcomer(name))
        table = send("/tables/new/", seats=4, leave_other="")
        send(f"{table}computer/")
        send("/players/Ivo/invite/")
        send("/players/Ivo/report/", reason="other")
        new = dict.fromkeys(("password1", "password2"), "seven of cups")
        send("/accounts/password/change/", oldpassword=PASSWORD, **new)
        after = public.backstage("row_counts")
        made = {"accounts.User": 1, "games.Table": 2, "games.Seat": 2}
        made |= {"lobby.Invitation": 1, "lobby.Report": 1}
        assert {model: after[model] - before[model] for model in made} == made
        assert send(f"{table}leave/") == send("/accounts/delete/", proof="seven of cups") == "/"


def test_a_request_that_the_browser_drops_is_finished_for_its_twin(public):
    with WebClient(public.url) as web:
        fields = hidden_fields(web) | newcomer("Dropped")
        users, body = public.backstage("row_counts")["accounts.User"], urlencode(fields)
        request = (
            "POST /accounts/signup/ HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept: */*\r\n"
            f"Cookie: csrftoken={web.cookies['csrftoken']}\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}"
        )
        with socket.create_connection(("127.0.0.1", urlsplit(public.url).port)) as browser:
            earlier = set(public.redis.keys("*form*"))
            browser.sendall(request.encode())
            wait_until(lambda: set(public.redis.keys("*form*")) - earlier, "the first to begin")
        # Sooner than the first one's turn would lapse, if it were never finished.
        assert web.post("/accounts/signup/", data=fields, timeout=15).status_code == 302
        assert web.get("/accounts/data.json").json()["profile"]["username"] == "Dropped"
        assert public.backstage("row_counts")["accounts.User"] == users + 1


def test_another_browser_does_not_get_the_answer_and_a_program_may_repeat_itself(public):
    with WebClient(public.url) as web, WebClient(public.url) as other:
        fields = hidden_fields(web)
        web.post("/practice/", data=fields)
        other.get("/rules/")
        assert other.post("/practice/", data=fields).status_code == 403
        table = other.register("Program").open_table(seats=4)
        seats = public.backstage("row_counts")["games.Seat"]
        for _ in range(2):
            other.submit(f"/tables/{table}/computer/")
        assert public.backstage("row_counts")["games.Seat"] == seats + 2


def test_every_form_that_posts_has_the_token_and_so_the_field():
    for path in (ROOT / "templates").rglob("*.html"):
        for form in re.findall(r'<form[^>]*method="post".*?</form>', path.read_text(), re.S):
            included = re.findall(r'{% include "(.*?)"', form)
            parts = [form, *((ROOT / "templates" / name).read_text() for name in included)]
            assert any("csrf_token" in part for part in parts), path
