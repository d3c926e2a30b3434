"""The embedded server on a home network, and behind HTTPS."""

import re
from types import SimpleNamespace

import pytest

from chinchon_site.server import addresses
from tests.hosting.nginx import Nginx
from tests.safety.scene import KEY, addresses_with_key
from tests.servers import LIGHT, Site
from tests.services import wait_until
from tests.web_client import WebClient, play_a_game

pytestmark = pytest.mark.real_parts


async def test_a_clubs_server_plays_behind_nginx_with_one_setting(tmp_path):
    nginx = Nginx(tmp_path)
    with Site(tmp_path, SITE_URL=nginx.url, CHINCHON_MESSAGES_IN_20_SECONDS=1000, **LIGHT) as site:
        site.enter_context(nginx.in_front_of(site.serve()))
        await play_a_game(nginx.url, nginx.tls)


def test_the_printed_address_is_served_and_is_the_one_in_shared_links(tmp_path):
    with Site(tmp_path, **LIGHT) as site:
        site.serve("--host", "0.0.0.0")
        printed = wait_until(lambda: re.search(r"ready at (\S+)/ ", site.logs()), "the address")[1]
        with WebClient(site.url) as host:
            code = host.register("Ana").open_table(access="invited")
            host.submit(f"/tables/{code}/link/")
            assert f"{printed}/join/" in host.get(f"/tables/{code}/invitations/").text
        # As a phone names it, though the request stays on loopback.
        with WebClient(site.url, headers={"Host": printed.removeprefix("http://")}) as phone:
            phone.url = printed
            assert phone.submit("/practice/").headers["Location"].startswith("/tables/")
            assert phone.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
        assert "Traceback" not in site.logs()


def test_the_home_networks_address_comes_first(monkeypatch):
    own = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "10.0.0.5", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip, is_IPv4=True) for ip in own])
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [adapter])
    assert addresses.host_names("0.0.0.0")[:3] == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]


def test_the_site_can_be_added_to_a_home_screen(site):
    with WebClient(site.url) as phone:
        path = re.search(r'rel="manifest" href="(.*?)"', phone.get("/").text)[1]
        manifest = phone.get(path).json()
        assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
        pictures = {icon["sizes"]: phone.get(icon["src"]).content for icon in manifest["icons"]}
    # A PNG gives its width in these four bytes.
    widths = {size: int.from_bytes(picture[16:20]) for size, picture in pictures.items()}
    assert widths == {"192x192": 192, "512x512": 512}


def test_nginx_logs_no_key_while_the_site_is_down_and_hsts_can_be_withdrawn(tmp_path):
    nginx = Nginx(tmp_path)
    with Site(tmp_path, SITE_URL=nginx.url, HSTS_SECONDS=0) as site:
        site.enter_context(nginx.in_front_of(site.serve()))
        with WebClient(nginx.url, tls=nginx.tls) as browser:
            assert browser.get("/").headers["Strict-Transport-Security"] == "max-age=0"
            site.web.kill()
            for link in addresses_with_key(KEY):
                assert browser.get(link).status_code == 502
                browser.get(f"/rules/?next={link}", headers={"Referer": nginx.url + link})
    logs = site.logs() + nginx.log.read_text()
    assert ('"GET /tournaments/***/screen/" 502' in logs, KEY in logs) == (True, False)
