from django.utils import translation
from django.utils.html import strip_tags

from accounts.avatars import AVATARS
from games.models import DealSet
from games.models.kinds import Kind
from games.wording.faces import FACES, shown_names
from tests import cast


def test_computers_of_one_level_are_numbered_and_a_stand_in_keeps_the_name(ana, ivo):
    table = cast.seated([ana, ivo], computers=["normal", "expert", "normal"])
    table.seats.filter(user=ivo).update(level="normal")
    assert shown_names(table.seats.all()) == [
        "Ana",
        "Knight 1 (computer)",
        "King (computer)",
        "Knight 2 (computer)",
        "Ivo",
    ]
    with translation.override("hr"):
        assert shown_names(table.seats.all())[2] == "Kralj (računalo)"
    assert cast.names_at(table)[1:4] == ["Robot 1", "Robot 2", "Robot 3"]


def test_every_face_is_cut_from_its_own_figure():
    ranks = [{AVATARS[name].symbol[:-1] for name in face.avatars} for face in FACES.values()]
    assert ranks == [{"card-10"}, {"card-11"}, {"card-12"}]


def test_the_lobby_and_the_history_show_the_face(client, ana, ivo):
    table = cast.playing([ana, ivo], computers=["easy"])
    assert "Ana · Jack (computer) · Ivo" in strip_tags(client.get("/").text)
    cast.resign(table, 1)
    cast.resign(table, 2)
    history = client.get("/players/Ana/").text
    assert ("Jack (computer)" in history, "Robot" in history) == (True, False)


def test_the_next_level_keeps_the_length_and_the_rules(client_of, ana):
    options = {"preset": "conga", "house_rules": {"close_at_most": "4"}, "limit": 70}
    table = cast.playing([ana], computers=["easy"], **options)
    cast.resign(table, 1)
    client = client_of(ana)
    offer = client.get(table.get_absolute_url()).context["same_game"]
    following = client.post("/practice/", offer | {"level": "normal"}, follow=True).context["table"]
    assert following != table
    assert (following.limit, following.chosen_rules) == (70, table.chosen_rules)


def test_a_game_on_shared_deals_offers_no_next_level(client_of, ana):
    table = cast.playing([ana], computers=["easy"])
    assert "data-next-level" in client_of(ana).get(table.get_absolute_url()).text
    table.kind, table.deal_set = Kind.CHALLENGE, DealSet.objects.create()
    table.save()
    assert "data-next-level" not in client_of(ana).get(table.get_absolute_url()).text
