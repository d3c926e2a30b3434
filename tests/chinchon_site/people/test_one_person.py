"""A guest who logs in or takes a new name is one person, once, and loses no game."""

import pytest
from django.test import Client

from accounts.models import User
from chinchon_site.people.relations import RELATIONS
from competitions import sweep
from competitions.challenges import making
from competitions.clubs import founding
from games.models import Table
from games.tables import seating
from tests import cast, tournaments
from tests.sockets.fixtures import call

pytestmark = pytest.mark.usefixtures("make_user")


def test_every_relation_to_a_user_is_declared_once():
    found = [
        (each.related_model._meta.label, each.field.name)
        for each in User._meta.get_fields(include_hidden=True)
        if each.is_relation and each.auto_created
    ]
    assert sorted((each.model._meta.label, each.name) for each in RELATIONS) == sorted(found)


def in_a_tournament(guest, others):
    cup = tournaments.started(others[0], [guest, *others], access="link")
    table = next(
        each for each in tournaments.tables_of(cup) if guest in tournaments.people_at(each)
    )
    return cast.begin(table)


SEATS = {
    "tournament": in_a_tournament,
    "family": lambda user, others: cast.playing([others[0], user], access="invited"),
    "waiting": lambda user, others: cast.seated([others[0], user], seat_count=3, access="invited"),
    "practice": lambda user, others: cast.playing([user], computers=["easy"], access="invited"),
    "rated": lambda user, others: cast.playing([others[0], user], rated=True),
}


@pytest.mark.parametrize(
    ("guests", "accounts", "held", "then"),
    [
        ("tournament", "practice", "tournament", "paused"),
        ("tournament", "family", "tournament", "paused"),
        ("tournament", "rated", "tournament", "running"),
        ("family", "practice", "family", "paused"),
        ("family", "waiting", "family", "left"),
        ("family", "rated", "rated", "paused"),
        ("waiting", "practice", "waiting", "paused"),
        ("practice", "family", "family", "paused"),
    ],
)
def test_of_two_seats_the_game_with_people_wins(ana, guests, accounts, held, then):
    guest = User.objects.create_user("Guest#1", is_guest=True, guest_name="Beto")
    tables = {
        guests: SEATS[guests](guest, tournaments.field(3, "G")),
        accounts: SEATS[accounts](ana, tournaments.field(3, "A")),
    }
    cast.log_in_as(guest, ana)
    assert seating.active_table(ana) == tables.pop(held)
    (other,) = Table.objects.filter(pk__in=[each.pk for each in tables.values()])
    is_in = other in seating.unfinished_tables(ana)
    assert (("paused" if other.paused_at else "running") if is_in else "left") == then
    assert not Table.objects.filter(status__in=["over", "cancelled"]).exists()
    assert not User.objects.filter(is_guest=True).exists()


def test_who_sits_and_is_entered_under_both_names_is_there_once_afterwards(client_of, ana, ivo):
    table, link, _, beto = cast.family("Yaya", "Beto", seats=8)
    client_of(ana).post(link)
    cup = tournaments.made(ivo, [ana, beto.user], access="link")
    cast.log_in(beto, "Ana")
    assert (cast.names_at(table), [str(each) for each in cup.entries.all()]) == (
        ["~Yaya", "Ana"],
        ["Ana"],
    )


def test_two_entries_that_both_played_keep_their_results(ana):
    guest = User.objects.create_user("Guest#1", is_guest=True, guest_name="Beto")
    cup = tournaments.started(ana, [ana, guest, *tournaments.field(2)], access="link", stages=3)
    tournaments.play_stage(cup)
    scores = sorted(tournaments.scores(cup).values())
    cast.log_in_as(guest, ana)
    sweep.sweep()
    assert sorted(tournaments.scores(cup).values()) == scores
    assert sorted(str(each) for each in cup.players) == ["Ana", "P000", "P001"]


def test_a_removal_from_a_table_holds_after_logging_in(ana):
    table, link, yaya, beto = cast.family("Yaya", "Beto", seats=3)
    yaya.post(f"/tables/{table.code}/remove/", {"name": "~Beto"})
    cast.log_in(beto, "Ana")
    assert "The host has removed you" in beto.get(link).text


@pytest.mark.parametrize("typed", ["luz", " DÍANA", "Pepe", "Mia"])
@pytest.mark.parametrize("path", ["/me/name/", "/tables/new/"])
def test_a_new_name_must_be_free_wherever_the_guest_is_known(make_user, path, typed):
    club = founding.found(make_user("Diana"), "Primos")
    *_, beto = cast.family("Luz", "Beto", seats=3)
    cast.get_up(beto.user)
    beto.post(club.link_path, {"only_join": ""})
    pepe = User.objects.create_user("Guest#0", is_guest=True, guest_name="Pepe")
    tournaments.made(make_user("Org"), [pepe, beto.user], access="link")
    beto.post(making.among_friends(make_user("Mia"), "standard").get_absolute_url())
    page = beto.post(path, {"access": "invited", "name": typed})
    assert (page.status_code, "already. Add a surname" in page.text) == (400, True)
    assert User.objects.get(pk=beto.user.pk).name == "~Beto"


def test_the_form_explains_the_mark_and_warns_of_a_new_name():
    _, link, yaya = cast.family("Yaya", seats=3)
    assert "marks a guest" in Client().get(link).text
    assert "also in your clubs and past games" in yaya.get("/").text
    page = yaya.post("/me/name/", {"name": "Abuela"}, follow=True)
    assert "You are now called ~Abuela everywhere" in page.text


async def test_a_new_name_reaches_the_running_game(sockets):
    table, _, yaya, beto = await call(cast.family_playing, "Yaya", "Beto")
    socket = await sockets.at(table, yaya.user)
    await socket.next("view")
    await call(beto.post, "/me/name/", {"name": "Tío Beto"})
    await socket.sees(lambda view: view["seats"][1]["name"] == "~Tío Beto")
