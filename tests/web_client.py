"""Somebody who uses a real site's forms without a browser."""

import asyncio
from functools import cache

import httpx

from tests.socket_player import SocketPlayer

PASSWORD = "a long walk to the harbour"

# Loading the certificates takes longer than most requests.
_default_tls = cache(httpx.create_ssl_context)


class WebClient(httpx.Client):
    def __init__(self, url, source=None, tls=None, **options):
        """`source` is the loopback address that it comes from."""
        transport = httpx.HTTPTransport(local_address=source, verify=tls or _default_tls())
        super().__init__(base_url=url, transport=transport, trust_env=False, timeout=30, **options)
        self.url, self.tls = url, tls

    @property
    def session(self):
        return self.cookies["sessionid"]

    def submit(self, path, headers=(), **fields):
        if "csrftoken" not in self.cookies:
            self.get("/rules/")
        token = {"X-CSRFToken": self.cookies["csrftoken"], "Origin": self.url}
        return self.post(path, data=fields, headers=token | dict(headers))

    def register(self, name):
        passwords = dict.fromkeys(("password1", "password2"), PASSWORD)
        page = self.submit(
            "/accounts/signup/", username=name, email=f"{name}@example.com", **passwords
        )
        assert page.status_code == 302, page.text
        return self

    def log_in(self, name):
        page = self.submit("/accounts/login/", login=name, password=PASSWORD)
        assert page.status_code == 302, page.text
        return self

    def open_table(self, **options):
        return self.submit("/tables/new/", **options).headers["Location"].split("/")[-2]

    def player_at(self, code):
        tls = {"ssl": self.tls} if self.tls else {}
        return SocketPlayer([self.url], code, self.session, origin=self.url, **tls)


async def play_a_game(url, tls=None):
    """Two people register, and play to a winner."""
    with WebClient(url, tls=tls) as host, WebClient(url, tls=tls) as other:
        code = host.register("Ana").open_table(limit=1)
        other.register("Ivo").submit(f"/tables/{code}/sit/")
        async with asyncio.timeout(60):
            views = await asyncio.gather(
                *(each.player_at(code).play_to_the_end() for each in (host, other))
            )
    assert views[0]["winner"] == views[1]["winner"]
    assert views[0]["winner"] in (0, 1)
