import io
import re
import stat
import zipfile
from datetime import timedelta
from email import message_from_bytes, policy
from xml.etree import ElementTree

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import User
from lobby.models import Announcement
from tests.accounts.login.test_registering import sign_up

pytestmark = pytest.mark.django_db


def language_of(page):
    return re.search(r'<html lang="(\w+)', page.text)[1]


def test_every_address_of_the_sitemap_is_in_its_language_and_names_the_others(client, settings):
    settings.SITE_URL = "https://chinchon.example.org"
    listed = ElementTree.fromstring(client.get("/sitemap.xml").content).findall("{*}url")
    assert len(listed) == 24
    assert f"{settings.SITE_URL}/sitemap.xml" in client.get("/robots.txt").text
    for entry in listed:
        address = entry.find("{*}loc").text
        others = {link.get("hreflang"): link.get("href") for link in entry.findall("{*}link")}
        page = Client().get(address.removeprefix(settings.SITE_URL))
        assert dict(re.findall(r'hreflang="(.*?)" href="(.*?)"', page.text)) == others
        assert address in (others[language_of(page)], others["x-default"])
        assert f'og:url" content="{address}"' in page.text
        assert f'og:image" content="{settings.SITE_URL}/static/' in page.text


def test_a_visitor_stays_in_the_addresss_language_until_choosing_another(client):
    page = client.get("/es/rules/", headers={"accept-language": "en"})
    assert language_of(client.get("/accounts/signup/", headers={"accept-language": "en"})) == "es"
    back_to = re.search(r'name="next" value="(.*?)"', page.text)[1]
    chosen = client.post("/language/", {"language": "hr", "next": back_to}, follow=True)
    assert (language_of(chosen), chosen.request["PATH_INFO"]) == ("hr", "/rules/")


def test_a_players_own_language_holds(client_of, make_user):
    browser = client_of(make_user("Ana", language="hr"))
    assert language_of(browser.get("/es/leaderboard/?board=week", follow=True)) == "hr"


@pytest.mark.parametrize(
    ("browser", "language"),
    [
        ("ca", "es"),
        ("gl-ES,en;q=0.5", "es"),
        ("fi, eu;q=0.8", "es"),
        ("en-CA", "en"),
        ("fr-CA", "hr"),
    ],
)
def test_catalan_galician_and_basque_browsers_get_spanish(client, settings, browser, language):
    settings.LANGUAGE_CODE = "hr"
    assert language_of(client.get("/", headers={"accept-language": browser})) == language


def test_the_site_has_its_hosts_name(client, settings, with_mail):
    settings.SITE_NAME, settings.SITE_OPERATOR = "<La Peña>", "Peña & Co"
    settings.SITE_CONTACT = "hola@example.org"
    page = client.get("/privacy/").text
    for shown in ("· &lt;La Peña&gt;</title>", "run by Peña &amp; Co", "mailto:hola@example.org"):
        assert shown in page
    assert client.get("/manifest.webmanifest").json()["name"] == "<La Peña>"
    sign_up(client, "Nova")
    assert with_mail[0].subject == "<La Peña>: confirm your e-mail address"
    sent = message_from_bytes(with_mail[0].message().as_bytes(), policy=policy.default)
    (sender,) = sent["From"].addresses
    assert (sender.display_name, sender.addr_spec) == ("<La Peña>", settings.DEFAULT_FROM_EMAIL)
    assert with_mail[0].reply_to == ["hola@example.org"]


def test_the_footer_leads_to_the_source(client, settings):
    assert 'href="/source/"' in client.get("/").text
    archive = zipfile.ZipFile(io.BytesIO(client.get("/source/").content))
    names = archive.namelist()
    assert archive.getinfo("chinchon/scripts/run").external_attr >> 16 & stat.S_IXUSR
    assert {"chinchon/LICENSE", "chinchon/games/bots/expert/weights.npz"} <= set(names)
    assert not [name for name in names if name.endswith((".env", ".yaml")) or "/data/" in name]
    settings.SITE_SOURCE_URL = "https://code.example.org/chinchon"
    assert client.get("/source/").url == settings.SITE_SOURCE_URL


def test_an_announcement_is_text_and_keeps_to_its_language_and_time(client):
    Announcement.objects.create(text="<b>Friday</b>")
    Announcement.objects.create(text="Viernes", language="es")
    Announcement.objects.create(text="Gone", until=timezone.now() - timedelta(seconds=1))

    def shown(path):
        return re.findall(r'announcement"[^>]*><bdi>(.*?)</bdi>', client.get(path).text)

    friday = "&lt;b&gt;Friday&lt;/b&gt;"
    assert (shown("/en/"), shown("/es/")) == ([friday], ["Viernes", friday])


@pytest.mark.parametrize(("hours", "is_shown"), [(None, True), (1, True), (-1, False)])
def test_the_admin_and_the_front_page_agree_on_what_is_shown(client_of, moderator, hours, is_shown):
    User.objects.filter(pk=moderator.pk).update(is_superuser=True)
    until = hours and timezone.now() + timedelta(hours=hours)
    Announcement.objects.create(text="Friday", until=until)
    browser = client_of(moderator)
    assert ("Friday" in browser.get("/").text) == is_shown
    assert f'alt="{is_shown}"' in browser.get("/admin/lobby/announcement/").text


@pytest.mark.parametrize("language", ["hr", "es"])
def test_the_admin_is_translated(client_of, moderator, ana, language):
    def words(language):
        pages = ["", "games/table/", f"accounts/user/{ana.pk}/change/"]
        pages += [f"accounts/user/act/mute/?id={ana.pk}", "lobby/moderatoraction/"]
        browser, asked = client_of(moderator), {"accept-language": language}
        text = "".join(browser.get(f"/admin/{page}", headers=asked).text for page in pages)
        return {line.strip(" :") for line in strip_tags(text.replace(">", ">\n")).splitlines()}

    client_of(moderator).post(
        f"/admin/accounts/user/act/warn/?id={ana.pk}",
        {"reason": "7"},
        headers={"accept-language": language},
    )
    ours = {"Report queue", "Moderation log", "Mute", "Warn", "For good", "Banned until", "Tables"}
    assert (ours - words("en"), ours & words(language)) == (set(), set())


def test_the_scripts_sentences_are_in_their_pages_language_and_need_no_database(
    client_of, ana, django_assert_num_queries
):
    browser = client_of(ana)
    with django_assert_num_queries(0):
        assert "Veza je prekinuta" in browser.get("/translations.js?hr").text
