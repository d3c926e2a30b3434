"""The forms in which hosts write the addresses of PostgreSQL and Redis, on the real programs."""

import asyncio
import json
import os
from urllib.parse import quote, urlsplit

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured

from chinchon_site.config import environment, redis_clients
from tests.servers import LIGHT, Site, get
from tests.services import (
    PgBouncer,
    Redis,
    copy_database,
    free_port,
    make_certificate,
    new_database,
    until,
)
from tests.socket_player import SocketPlayer, open_socket
from tests.web_client import play_a_game

SETTINGS = {"CHINCHON_MESSAGES_IN_20_SECONDS": 1000, **LIGHT}


async def works(site):
    site.serve()
    await play_a_game(site.url)
    await until(lambda: get(f"{site.url}/healthz").json()["ok"], "every part")
    assert "Traceback" not in site.logs()


@pytest.mark.real_parts
async def test_pgbouncer_and_redis_over_tls_with_options_and_a_comma(tmp_path):
    certificate, port = make_certificate(tmp_path), free_port()
    tls = ["--tls-port", port, "--tls-auth-clients", "no", "--tls-cert-file", certificate]
    tls += ["--tls-key-file", tmp_path / "privkey.pem", "--user", "site", "on", ">a,b;c/", "~*"]
    with Site(tmp_path, **SETTINGS) as site, Redis(*tls, "&*", "+@all"):
        site.on_postgresql_and_redis()
        site.env["DATABASE_URL"] = site.enter_context(PgBouncer(site.env["DATABASE_URL"])).url
        unchecked = f"rediss://site:a,b;c%2F@localhost:{port}/2?socket_timeout=5"
        site.env["REDIS_URL"] = f"{unchecked}&ssl_ca_certs={certificate}"
        await works(site)
        site.kill_all()

        site.env["REDIS_URL"] = unchecked
        connect = "from chinchon_site.celery import app; app.connection().connect()"
        assert "CERTIFICATE_VERIFY_FAILED" in site.call("python", "-c", connect, check=False).stderr


@pytest.mark.real_parts
async def test_unix_sockets(tmp_path):
    with psycopg.connect(os.environ["TEST_DATABASE_URL"]) as server:
        (folder,) = server.execute("SHOW unix_socket_directories").fetchone()
    with Site(tmp_path, **SETTINGS) as site, Redis("--unixsocket", "redis.sock") as local:
        site.on_postgresql_and_redis()
        tcp = urlsplit(site.env["DATABASE_URL"])
        site.env["DATABASE_URL"] = f"postgres://postgres@{tcp.path}?host={folder}&port={tcp.port}"
        site.call("chinchon", "migrate", "--check")
        site.env["DATABASE_URL"] = tcp.geturl().replace("127.0.0.1", quote(folder, safe=""))
        site.env["REDIS_URL"] = f"unix://{local.log.parent}/redis.sock?db=3"
        await works(site)
        site.kill_all()


@pytest.mark.real_parts
async def test_a_restored_copy_on_the_same_redis_does_not_hear_its_original(tmp_path):
    # A restored copy has the secret key and the rows of its original, in a database of its own.
    key = {"SECRET_KEY": "the same for both " * 3}
    with Site(tmp_path / "live", **key) as live, Site(tmp_path / "staging", **key) as staging:
        live.on_postgresql_and_redis()
        (game,) = live.backstage("crowd", 1)
        staging.env["DATABASE_URL"] = new_database(os.environ["TEST_DATABASE_URL"], "staging")
        staging.env["REDIS_URL"] = f"{live.redis.url}/1"
        copy_database(live.env["DATABASE_URL"], staging.env["DATABASE_URL"])
        live.serve("--no-worker")
        path, session = f"/ws/tables/{game['code']}/", game["sessions"][0]
        seen = await SocketPlayer([live.url], game["code"], session).look()
        async with asyncio.timeout(30), open_socket(live.url, path, session) as socket:
            await socket.recv()
            staging.backstage("resign", game["code"], 1)
            # The line comes through Redis too, and so after anything that the copy has sent.
            await socket.send(json.dumps({"type": "chat", "text": "Still here"}))
            while (frame := json.loads(await socket.recv()))["type"] != "chat":
                assert (frame.get("secret"), frame.get("seq", 1)) == (None, 1)
        assert await SocketPlayer([live.url], game["code"], session).look() == seen
        live.kill_all()


def test_sites_are_apart_by_redis_number_and_by_database():
    sites = [("redis://h", "a"), ("redis://h/1", "a"), ("redis://h", "b")]
    assert len({redis_clients.namespace(*site) for site in sites}) == 3
    assert redis_clients.namespace("unix:///s?db=1", "a") == redis_clients.namespace(*sites[1])


def read_redis(name):
    return redis_clients.read(environment.url(name, "redis", "rediss"))


@pytest.mark.parametrize(
    ("read", "name", "value", "cause"),
    [
        (read_redis, "REDIS_URL", "redis://h?timeout=5", "cannot take timeout"),
        (read_redis, "REDIS_URL", "redis://h?ssl_ca_certs=x", "cannot take ssl_ca_certs"),
        (read_redis, "REDIS_URL", "redis://h?socket_timeout=soon", "socket_timeout"),
        (read_redis, "REDIS_URL", "rediss://h?ssl_cert_reqs=maybe", "none or optional"),
        (read_redis, "REDIS_URL", "redis://:12#hunter2@h", "# as %23"),
        (environment.postgresql, "DATABASE_URL", "postgres://me:1/hunter2@h/x", "/ as %2F"),
        (environment.postgresql, "DATABASE_URL", "postgres://me:hunter2@h/", "database's name"),
        (environment.mail, "EMAIL_URL", "smtp://me:5?hunter2@h", "as %3F"),
        (lambda name: environment.url(name, "https"), "SITE_URL", "a.org", "begins with https://"),
        (environment.mail_address, "SITE_CONTACT", "ask Ana", "an e-mail address"),
        (lambda name: environment.time_zone(name, ""), "TIME_ZONE", "Zagreb", "Europe/Madrid"),
        (lambda name: environment.time_zone(name, ""), "TIME_ZONE", "Europe", "Europe/Madrid"),
    ],
)
def test_what_cannot_work_is_refused_by_name(monkeypatch, read, name, value, cause):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*{cause}") as refusal:
        read(name)
    assert "hunter2" not in str(refusal.value)


def test_a_time_zone_may_be_typed_in_any_case(monkeypatch):
    monkeypatch.setenv("TIME_ZONE", "america/argentina/buenos aires")
    assert environment.time_zone("TIME_ZONE", "") == "America/Argentina/Buenos_Aires"


def test_a_comma_stays_in_a_databases_password(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://me:a,b@host/x")
    config = environment.postgresql("DATABASE_URL")
    assert (config["PASSWORD"], config["HOST"]) == ("a,b", "host")


@pytest.mark.parametrize(
    ("url", "port", "way"),
    [
        ("smtps://h:465", 465, "EMAIL_USE_SSL"),
        ("smtps://h", 465, "EMAIL_USE_SSL"),
        ("smtps://h:587", 587, "EMAIL_USE_TLS"),
        ("smtp+tls://h", 587, "EMAIL_USE_TLS"),
    ],
)
def test_how_mail_is_encrypted(monkeypatch, url, port, way):
    monkeypatch.setenv("EMAIL_URL", url)
    config = environment.mail("EMAIL_URL")
    assert (config["EMAIL_PORT"], [name for name in config if config[name] is True]) == (
        port,
        [way],
    )
