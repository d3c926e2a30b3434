import html
import re

import pytest

from tests.login_provider import LoginProvider
from tests.servers import Site
from tests.web_client import WebClient

pytestmark = pytest.mark.real_parts


def through_the_provider(web, login_page):
    action = re.search(r'action="(/accounts/oidc/[^"]+)', web.get(login_page).text)[1]
    return web.submit(html.unescape(action))


def test_a_guest_with_a_link_registers_and_logs_in_through_a_provider(tmp_path):
    with (
        LoginProvider() as provider,
        Site(tmp_path, CHINCHON_SIGNUP="invitation", **provider.settings) as site,
    ):
        site.serve()
        link = site.backstage("link_to_a_table", "Ana")
        options = {"follow_redirects": True, "headers": {"Accept-Language": "en"}}
        with WebClient(site.url, **options) as web, WebClient(site.url, **options) as other:
            assert "is closed" in through_the_provider(web, "/accounts/login/").text
            practice = web.submit("/practice/").url.path
            web.get(link)
            form = through_the_provider(web, f"/accounts/signup/?next={link}")
            end = web.submit(form.url.path, username=" Nova ", email="nova@example.com")
            assert (end.url.path, "data-submit-at-once" in end.text) == (link, True)
            assert f'href="{practice}"' in end.text
            table = web.submit(link, leave_other="").url.path

            assert through_the_provider(other, f"/accounts/login/?next={link}").url.path == table
