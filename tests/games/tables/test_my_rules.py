"""One choice of rules leads everywhere, and a request that names none means the standard ones."""

import re

import pytest

from accounts.models import User
from chinchon_site.people import person
from competitions.models import Challenge, Club
from games.engine.house_rules import rules_with
from games.engine.rules import STANDARD
from games.engine.storing import read_rules
from games.models import Table
from games.tables import seating
from tests import cast

pytestmark = pytest.mark.django_db

OURS = {"preset": "argentina", "close_at_most": "4"}
OUR_RULES = rules_with("argentina", {"close_at_most": "4"})


def own_choices(browser, **headers):
    return dict(browser.get("/my-rules/", headers=headers).context["form"].initial)


def hidden_fields(page, action):
    """Of the page's form that posts there."""
    form = re.search(rf'<form[^>]*action="{action}".*?</form>', page.text, re.S)[0]
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))


@pytest.mark.parametrize(
    ("page", "action"),
    [
        ("/", "/practice/"),
        ("/", "/quick-play/"),
        ("/", "/tables/new/"),
        ("/learn/", "/practice/"),
        ("/players/Ana/", "/practice/"),
    ],
)
def test_each_button_that_opens_a_table_sends_the_players_rules(client_of, ana, page, action):
    browser = client_of(ana)
    browser.post("/my-rules/", OURS)
    browser.post(action, hidden_fields(browser.get(page), action))
    assert Table.objects.get().chosen_rules == OUR_RULES


@pytest.mark.parametrize("page", ["/tables/new/", "/challenges/new/", "/tournaments/new/", "/pad/"])
def test_each_form_begins_with_them(client_of, ana, page):
    browser = client_of(ana)
    browser.post("/my-rules/", OURS)
    assert OURS.items() <= browser.get(page).context["form"].initial.items()


def test_a_challenge_a_club_and_an_invitation_have_them(client_of, ana, ivo):
    browser = client_of(ana)
    browser.post("/my-rules/", OURS)
    browser.post("/clubs/", {"name": "Primos"})
    assert read_rules(Club.objects.get().table_options["rules"]) == OUR_RULES
    assert 'name="close_at_most" value="4"' in browser.get("/players/Ivo/card/").text
    browser.post("/players/Ivo/invite/", OURS)
    invited = seating.active_table(ana)
    assert (invited.chosen_rules, invited.rated) == (OUR_RULES, False)
    page = browser.post("/challenges/new/", OURS).url
    assert "Unlike your rules" in client_of(ivo).get(page).text
    browser.post(page)
    assert Challenge.objects.get().entries.get().table.chosen_rules == OUR_RULES


@pytest.mark.parametrize("path", ["/practice/", "/quick-play/", "/tables/new/", "/daily/"])
def test_a_post_without_a_preset_is_standard_and_changes_nothing(client_of, ana, path):
    browser = client_of(ana)
    browser.post("/my-rules/", OURS)
    browser.post(path)
    assert (Table.objects.get().chosen_rules, own_choices(browser)) == (STANDARD, OURS)


def test_the_rules_page_teaches_them_and_offers_to_take_others(client):
    argentine = {"accept-language": "en-AR"}
    assert "has 48 cards" in client.get("/rules/", headers=argentine).text
    other = client.get("/rules/?preset=traditional", headers=argentine)
    client.post("/my-rules/", hidden_fields(other, "/my-rules/"))
    page = client.get("/rules/", headers=argentine).text
    assert ("has 40 cards" in page, "These are your rules." in page) == (True, True)


def test_a_visitor_keeps_them_as_a_guest_and_in_an_account_that_has_none(
    client, client_of, ana, ivo
):
    client.post("/my-rules/", OURS)
    assert not User.objects.filter(is_guest=True).exists()
    client.post("/practice/")
    client.post("/my-rules/", {"preset": "conga"})
    cast.log_in(client, "Ana")
    assert own_choices(client_of(User.objects.get(pk=ana.pk))) == {"preset": "conga"}
    client_of(ivo).post("/my-rules/", {"preset": "traditional"})
    client.post("/accounts/logout/")
    cast.log_in(client, "Ivo")
    assert own_choices(client) == {"preset": "traditional"}


def test_they_are_exported_and_erased(client_of, ana):
    client_of(ana).post("/my-rules/", OURS)
    ana.refresh_from_db()
    assert read_rules(person.export(ana)["profile"]["rules"]) == OUR_RULES
    person.erase(ana)
    assert User.objects.get(pk=ana.pk).rules == {}


def test_a_table_changes_them_unless_it_is_an_exception(client_of, ana):
    browser, never_back = client_of(ana), {"preset": "conga", "come_back": "no"}
    for sent, kept in [
        (never_back, never_back),
        ({"preset": "standard", "only_here": "on"}, never_back),
        # For two players the form has no such option.
        ({"preset": "conga"}, never_back),
        ({"preset": "conga", "come_back": ""}, {"preset": "conga"}),
    ]:
        browser.post("/tables/new/", sent | {"leave_other": ""})
        assert own_choices(browser) == kept


def test_a_damaged_cookie_counts_as_none(client):
    client.cookies["rules"] = "preset=poker&deck=%FF"
    assert own_choices(client, **{"accept-language": "es-UY"}) == {"preset": "conga"}


@pytest.mark.parametrize(
    "request_line",
    [
        "GET /daily/",
        "POST /daily/",
        "GET /daily/board.json",
        "GET /daily/2020-01-01/",
        "GET /learn/",
        "GET /learn/step.json",
        "POST /my-rules/",
        "POST /quick-play/",
    ],
)
def test_an_unknown_preset_is_named_and_begins_nothing(client_of, ana, request_line):
    method, path = request_line.lower().split()
    page = getattr(client_of(ana), method)(path, {"preset": "poker"})
    assert (page.status_code, "poker is not one of" in page.text) == (400, True)
    assert ("json" in page["Content-Type"]) == path.endswith(".json")
    assert not Table.objects.exists()


def test_a_waiting_room_names_its_rules_and_how_they_differ_from_the_viewers(client, ana):
    page = cast.seated([ana], seat_count=2).get_absolute_url()
    said = {tag: client.get(page, headers={"accept-language": tag}).text for tag in ("en", "en-ES")}
    assert ("Rules: Croatian" in said["en"], "These are your rules." in said["en"]) == (True, True)
    assert (
        "−10 for any close · −35 for a run of seven with the joker · A single card left is not laid"
    ) in said["en-ES"]
    assert "Reglas: Croata" in client.get(page, headers={"accept-language": "es"}).text
    assert "Pravila: Standardna" in client.get(page, headers={"accept-language": "hr"}).text
