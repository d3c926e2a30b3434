import pytest

from tests.mail_server import MailServer
from tests.servers import LIGHT, Site
from tests.services import wait_until
from tests.web_client import PASSWORD, WebClient

ENGLISH = {"Accept-Language": "en"}

pytestmark = pytest.mark.real_parts


def test_mail_goes_through_a_real_server_and_the_pages_say_what_became_of_it(tmp_path):
    server = MailServer(tmp_path)
    with Site(tmp_path, **server.settings, **LIGHT) as site:
        site.serve()
        with WebClient(site.url, headers=ENGLISH) as web:

            def said():
                return web.get("/accounts/mail/").text

            assert "have sent" not in web.register("Ana").get("/accounts/confirm-email/").text
            wait_until(lambda: "could not send" in said(), "the page to tell of the failure")

            with server:
                web.submit("/accounts/confirm-email/", email="zeljka@example.com")
                link = server.link_to("zeljka@example.com")
                wait_until(lambda: "sent an e-mail to zeljka@" in said(), "the page to say so")
                web.submit(link)
                assert "Welcome, Ana" in web.get("/").text

                change = {"email": "new@example.com", "password": PASSWORD, "action_add": ""}
                web.submit("/accounts/email/", **change)
                web.submit(server.link_to("new@example.com"))
                assert "new@example.com" in server.to("zeljka@example.com")[-1].get_content()
                assert web.get("/accounts/data.json").json()["profile"]["email"] == change["email"]
        assert "Traceback" not in site.logs()
