"""A club behind one address gets in, and slow work holds nothing that play needs."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection
from django.test import Client

from tests import cast
from tests.accounts.login.test_registering import log_in, sign_up
from tests.mail_server import MailServer
from tests.servers import LIGHT, Site, get
from tests.services import wait_until
from tests.web_client import WebClient

CLUB = [f"Member{number}" for number in range(50)]


def all_at_once(site, deed, names=CLUB):
    def as_one(name):
        with WebClient(site.url) as browser:
            return deed(browser, name)

    with ThreadPoolExecutor(len(names)) as threads:
        return list(threads.map(as_one, names))


@pytest.mark.real_parts
def test_fifty_register_mistype_and_log_in_at_once(tmp_path):
    with Site(tmp_path, **LIGHT) as site:
        site.on_postgresql_and_redis()
        site.serve()
        all_at_once(site, WebClient.register)

        def mistype_and_log_in(browser, name):
            assert browser.submit("/accounts/login/", login=name, password="typo").is_success
            browser.log_in(name)

        all_at_once(site, mistype_and_log_in)
        site.kill_all()


@pytest.mark.real_parts
def test_a_stalled_mail_server_holds_up_no_page_and_its_mail_goes_later(tmp_path):
    # More people than there are connections to the database.
    server, people = MailServer(tmp_path), CLUB[:12]
    with Site(tmp_path, DATABASE_POOL_SIZE=8, **server.settings, **LIGHT) as site:
        site.on_postgresql_and_redis()
        site.serve()
        # It takes connections, and never says a word.
        with socket.create_server(("127.0.0.1", server.port), backlog=100):
            pages = all_at_once(
                site, lambda browser, name: browser.register(name).get("/en/").text, people
            )
            assert not [page for page in pages if "have sent" in page or "mail to" not in page]
            wait_until(lambda: get(f"{site.url}/healthz").json()["ok"], "every part")
        with server:
            wait_until(lambda: len(server.messages) >= len(people), "all the mail")
        assert len({message["To"] for message in server.messages}) == len(server.messages)
        site.kill_all()


def test_guessing_one_password_is_limited_from_any_address_and_under_any_host(ana, ivo, settings):
    for number in range(settings.CHINCHON_WRONG_PASSWORDS_AN_ACCOUNT):
        guesser = Client(REMOTE_ADDR=f"192.0.2.{number}", HTTP_HOST=f"localhost:{number + 1}")
        assert not log_in(guesser, ["ANA", ana.email][number % 2], "a guess")
    assert (log_in(Client(), "Ana"), log_in(Client(), "Ivo")) == (False, True)


def test_a_password_is_hashed_with_no_transaction_or_connection(
    transactional_db, client, settings, monkeypatch
):
    settings.PASSWORD_HASHERS = ["accounts.login.hashing.PasswordHasher"]
    held, encode = [], PBKDF2PasswordHasher.encode

    def watched(hasher, password, salt, iterations=None):
        held.append(connection.connection)
        return encode(hasher, password, salt, iterations)

    monkeypatch.setattr(PBKDF2PasswordHasher, "encode", watched)
    monkeypatch.setattr(PBKDF2PasswordHasher, "iterations", 1)
    sign_up(client, "Nova")
    assert log_in(Client(), "Nova", cast.PASSWORD)
    assert held == [None, None]
